//! A folder of scripts into a cast: parse, read, run, inherit, compile.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::bind::{PersonalityDecl, ScriptLoader};
use super::check::{FunctionArities, SourceChecker, map_keys};
use super::check_members::LiteralArg;
use super::compile::{CompileInfo, TreeCompiler};
use super::draft::ScriptNode;
use super::inherit::{Inheritance, MergedPersonality};
use super::library::ScriptFiles;
use super::runtime::ClosureRuntime;
use super::sandbox::{self, OperationCounter, ScriptLimits};
use crate::creature::{
    CreatureTree, KindId, KindSet, Params, Personalities, Personality, Relations, TargetNames, TreeRole,
};
use crate::diagnostic::{Problem, SourceFile, did_you_mean, has_errors};

/// In all the trees of all personalities.
const MAX_TOTAL_NODES: usize = 500_000;
/// A call with more arguments than this, that is known to be wrong, ends its file's run.
const MAX_STUB_ARITY: usize = 8;

/// The cast, unless a script has an error. `files` are keyed by their paths inside `scripts/`, and `markers`
/// are the names that rooms give to places. Every problem found is added to `problems`.
pub fn load(
    files: &BTreeMap<String, SourceFile>,
    markers: &[&str],
    problems: &mut Vec<Problem>,
) -> Option<Personalities> {
    let mut found = Vec::new();
    let (basics, meter) = (sandbox::basics(), OperationCounter::new(ScriptLimits::FILE));
    let mut engine = sandbox::engine_with(basics.clone(), &meter);
    let runtime = ClosureRuntime::new(ScriptFiles::parse(files, &engine, &mut found), basics);
    let (loading, library) =
        (ScriptLoader::bind(&mut engine, runtime.clone(), meter.clone()), &runtime.scripts);
    let checker = SourceChecker {
        scripts: library,
        loading: FunctionArities::of_engine(&engine),
        running: FunctionArities::of_engine(&runtime.engine),
        keys: library.files.iter().map(|file| file.ast.as_ref().map(map_keys).unwrap_or_default()).collect(),
    };
    for file in 0..library.files.len() {
        stub_bad_calls(&mut engine, checker.check_calls(file, &mut found));
    }
    for file in 0..library.files.len() {
        meter.start();
        loading.run(&engine, file);
    }
    meter.finish();
    found.append(&mut loading.problems.take());

    let declarations = loading.declarations.take();
    let declarations = distinct(&declarations, &mut found);
    let names = target_names(&declarations, library, markers);
    let family = Inheritance { declarations, names: &names, keys: &checker.keys };
    let mut members = compile_all(&family, &mut found);
    check_closures(&checker, &mut members, &names, &mut found);
    check_slots(&members, &mut found);

    // Reading a file often finds the mistake that ended its run, and says more about it.
    let mut crashes = loading.crashes.take();
    crashes.retain(|crash| {
        !found.iter().any(|other| {
            other.is_error() && (&other.file, other.position.line) == (&crash.file, crash.position.line)
        })
    });
    found.append(&mut crashes);
    found.sort_by(|a, b| (&a.file, a.position, &a.message).cmp(&(&b.file, b.position, &b.message)));
    found.dedup();
    let sound = !has_errors(&found);
    problems.append(&mut found);
    sound.then(|| Personalities {
        all: assemble(members, &names),
        targets: names,
        interpreter: Some(runtime.clone()),
    })
}

/// Lets a file run on past calls that are known to be wrong, so that its other mistakes are found too.
fn stub_bad_calls(engine: &mut Engine, calls: BTreeSet<(String, usize)>) {
    for (name, arity) in calls.into_iter().filter(|&(_, arity)| arity <= MAX_STUB_ARITY) {
        engine.register_raw_fn(name, vec![TypeId::of::<Dynamic>(); arity], |_, _| Ok(ScriptNode::BROKEN));
    }
}

fn distinct<'a>(
    declarations: &'a [PersonalityDecl],
    problems: &mut Vec<Problem>,
) -> BTreeMap<Rc<str>, &'a PersonalityDecl> {
    let mut by_name = BTreeMap::<_, &PersonalityDecl>::new();
    for declaration in declarations {
        let name = &declaration.name;
        let cause = match by_name.get(name) {
            Some(PersonalityDecl { origin, .. }) => {
                format!(
                    "the personality `{name}` is declared twice; the other is at {}:{}",
                    origin.source.name, origin.spot.line
                )
            }
            None if name.trim().is_empty() => "a personality needs a name".into(),
            None if &**name == TargetNames::PLAYER => "`player` names the player; choose another name".into(),
            None => {
                by_name.insert(name.clone(), declaration);
                continue;
            }
        };
        problems.push(declaration.origin.error(cause));
    }
    by_name
}

/// Includes what a file that did not load seems to declare, so that no other file is blamed for naming it.
fn target_names(
    declarations: &BTreeMap<Rc<str>, &PersonalityDecl>,
    library: &ScriptFiles,
    markers: &[&str],
) -> TargetNames {
    let broken = library.files.iter().filter(|file| !matches!(file.module.get(), Some(Some(_))));
    let calls = broken.flat_map(|file| file.source.text.split("personality(").skip(1));
    let presumed =
        calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()).map(Rc::from);
    let kinds: BTreeSet<Rc<str>> = declarations.keys().cloned().chain(presumed).collect();
    TargetNames {
        kinds: kinds.into_iter().zip((0..).map(KindId)).collect(),
        markers: markers.iter().map(|&name| name.into()).collect(),
    }
}

/// A personality whose trees are compiled.
struct CompiledPersonality {
    name: Rc<str>,
    /// With itself.
    ancestors: Vec<Rc<str>>,
    merged: MergedPersonality,
    info: CompileInfo,
    trees: [CreatureTree; TreeRole::ALL.len()],
}

fn compile_all(family: &Inheritance, problems: &mut Vec<Problem>) -> Vec<CompiledPersonality> {
    let (mut members, mut nodes) = (Vec::new(), 0);
    for (name, declaration) in &family.declarations {
        let Some(line) = family.ancestry(declaration, problems) else {
            // Without its ancestors its trees cannot be judged, but its own fields can.
            let mut own = Vec::new();
            family.merge(&[declaration], &mut own);
            problems.extend(own.into_iter().filter(|problem| !problem.message.starts_with("unknown param")));
            continue;
        };
        let mut merged = family.merge(&line, problems);
        let mut compiler = TreeCompiler::new(&mut merged, family.names, problems);
        let trees = TreeRole::ALL.map(|role| compiler.tree(role));
        compiler.check_unused_slots();
        let findings = compiler.info;
        nodes += findings.nodes;
        if nodes > MAX_TOTAL_NODES {
            problems.push(
                declaration.origin.error("together, the personalities pass the limit of 500,000 nodes"),
            );
            break;
        }
        let ancestors = line.iter().map(|ancestor| ancestor.name.clone()).collect();
        members.push(CompiledPersonality { name: name.clone(), ancestors, merged, info: findings, trees });
    }
    members
}

/// Reads every function for what it asks of `me`. A leaf's own closure is checked against the params of each
/// personality that uses it, and any other function against those of them all.
fn check_closures(
    checker: &SourceChecker,
    members: &mut [CompiledPersonality],
    names: &TargetNames,
    problems: &mut Vec<Problem>,
) {
    let leaves = members.iter().flat_map(|member| member.info.closures.iter().cloned()).collect();
    let mut literals = Vec::new();
    for file in 0..checker.scripts.files.len() {
        checker.check_members(file, &leaves, &mut literals, problems);
    }
    let mut by_function = BTreeMap::<_, Vec<_>>::new();
    for LiteralArg { file, function, usage } in literals {
        by_function.entry((file, function)).or_default().push(usage);
    }
    let (mut all_params, complete) = (Params::new(), members.len() == names.kinds.len());
    for member in members {
        let params = member.merged.params(0.0);
        for usage in
            member.info.closures.clone().iter().filter_map(|(closure, _)| by_function.get(closure)).flatten()
        {
            problems.extend(usage.check(names, &params).err().map(|cause| usage.origin.error(cause)));
            if ["last_seen", "seconds_since_seen"].contains(&usage.function) {
                member.info.watch(&usage.arg);
            }
        }
        all_params.extend(params);
    }
    let others = by_function
        .iter()
        .filter(|(function, _)| !leaves.contains_key(function))
        .flat_map(|(_, usages)| usages);
    for usage in others {
        // A module may serve personalities that this folder does not have, so only a likely slip is an error.
        let Err(cause) = usage.check(names, &all_params) else { continue };
        let likely = cause.contains("did you mean") || !cause.starts_with("unknown");
        let problem = usage.origin.error(cause);
        problems.extend(if likely { Some(problem) } else { complete.then(|| problem.into_warning()) });
    }
}

/// A slot that no tree uses is an error if it looks like a misspelling of one that its ancestors have.
fn check_slots(members: &[CompiledPersonality], problems: &mut Vec<Problem>) {
    for member in members {
        for (name, layers) in member.merged.slots.iter().filter(|(_, layers)| layers[0].author == member.name)
        {
            let mut users = members.iter().filter(|other| other.ancestors.contains(&member.name));
            if member.info.slots_used.contains(name)
                || users.any(|other| other.info.slots_used.contains(name))
            {
                continue;
            }
            let inherited = member.merged.slots.iter().filter(|(_, layers)| layers[0].author != member.name);
            problems.push(match did_you_mean(name, inherited.map(|(name, _)| &**name)) {
                hint if hint.is_empty() => {
                    layers[0].origin.error(format!("no tree uses the slot `{name}`")).into_warning()
                }
                hint => layers[0].origin.error(format!("unknown slot `{name}`: no tree uses it{hint}")),
            });
        }
    }
}

fn assemble(members: Vec<CompiledPersonality>, names: &TargetNames) -> Vec<Rc<Personality>> {
    let mut families = BTreeMap::<Rc<str>, Vec<KindId>>::new();
    for member in &members {
        for ancestor in &member.ancestors {
            families.entry(ancestor.clone()).or_default().push(names.kinds[&member.name]);
        }
    }
    let kin = |named: &Vec<Rc<str>>| {
        let kinds: BTreeSet<KindId> =
            named.iter().filter_map(|name| families.get(name)).flatten().copied().collect();
        KindSet {
            player: named.iter().any(|name| &**name == TargetNames::PLAYER),
            kinds: kinds.into_iter().collect(),
        }
    };

    let personality = |CompiledPersonality { name, merged, info: findings, trees, .. }| {
        let [prey, threats, pack] = merged.relations.each_ref().map(kin);
        Rc::new(Personality {
            id: names.kinds[&name],
            family: families[&name].clone(),
            name,
            gait: merged.fields.gait,
            routes: merged.fields.routes,
            look: Rc::new(merged.look),
            health: merged.health,
            senses: merged.fields.senses,
            relations: Relations { prey, threats, pack },
            param_defaults: merged.param_defaults,
            structural: merged.structural,
            field_sources: merged.field_sources,
            param_uses: findings.usages,
            watches: findings.watches,

            has_closures: !findings.closures.is_empty(),
            trees,
        })
    };
    members.into_iter().map(personality).collect()
}
