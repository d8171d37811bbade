//! A folder of scripts into a cast: parse, read, run, inherit, compile.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::bind::{Declaration, Loading};
use super::check::{Checker, Functions, map_keys};
use super::check_members::Literal;
use super::compile::{Compiler, Findings, Mentions};
use super::draft::Node;
use super::inherit::{Family, Merged};
use super::library::Library;
use super::runtime::Runtime;
use super::sandbox::{self, Limits, Meter};
use crate::creature::{Brain, Cast, Kin, KindId, Names, Params, Personality, Relations, Role};
use crate::diagnostic::{Problem, Source, did_you_mean, has_errors};

/// In all the trees of all personalities.
const MOST_NODES_IN_ALL: usize = 500_000;
/// A call with more arguments than this, that is known to be wrong, ends its file's run.
const WIDEST_STAND_IN: usize = 8;

/// The cast, unless a script has an error. `files` are keyed by their paths inside `scripts/`, and `markers`
/// are the names that rooms give to places. Every problem found is added to `problems`.
pub fn load(files: &BTreeMap<String, Source>, markers: &[&str], problems: &mut Vec<Problem>) -> Option<Cast> {
    let mut found = Vec::new();
    let (basics, meter) = (sandbox::basics(), Meter::new(Limits::FILE));
    let mut engine = sandbox::engine_with(basics.clone(), &meter);
    let runtime = Runtime::new(Library::parse(files, &engine, &mut found), basics);
    let (loading, library) = (Loading::bind(&mut engine, runtime.clone(), meter.clone()), &runtime.library);
    let checker = Checker {
        library,
        loading: Functions::of_engine(&engine),
        running: Functions::of_engine(&runtime.engine),
        keys: library.files.iter().map(|file| file.ast.as_ref().map(map_keys).unwrap_or_default()).collect(),
    };
    for file in 0..library.files.len() {
        stand_in(&mut engine, checker.check_calls(file, &mut found));
    }
    for file in 0..library.files.len() {
        meter.start();
        loading.run(&engine, file);
    }
    meter.finish();
    found.append(&mut loading.problems.take());

    let declarations = loading.declarations.take();
    let declarations = distinct(&declarations, &mut found);
    let names = name_everything(&declarations, library, markers);
    let family = Family { declarations, names: &names, keys: &checker.keys };
    let mut members = compile_all(&family, &mut found);
    check_closures(&checker, &mut members, &names, &mut found);
    check_slots(&members, &mut found);

    // Reading a file often finds the mistake that ended its run, and says more about it.
    let mut crashes = loading.crashes.take();
    crashes.retain(|crash| {
        !found
            .iter()
            .any(|other| other.is_error() && (&other.file, other.spot.line) == (&crash.file, crash.spot.line))
    });
    found.append(&mut crashes);
    found.sort_by(|a, b| (&a.file, a.spot, &a.message).cmp(&(&b.file, b.spot, &b.message)));
    found.dedup();
    let sound = !has_errors(&found);
    problems.append(&mut found);
    sound.then(|| Cast {
        personalities: assemble(members, &names, library),
        targets: names,
        interpreter: Some(runtime.clone()),
    })
}

/// Lets a file run on past calls that are known to be wrong, so that its other mistakes are found too.
fn stand_in(engine: &mut Engine, calls: BTreeSet<(String, usize)>) {
    for (name, arity) in calls.into_iter().filter(|&(_, arity)| arity <= WIDEST_STAND_IN) {
        engine.register_raw_fn(name, vec![TypeId::of::<Dynamic>(); arity], |_, _| Ok(Node::BROKEN));
    }
}

fn distinct<'a>(
    declarations: &'a [Declaration],
    problems: &mut Vec<Problem>,
) -> BTreeMap<Rc<str>, &'a Declaration> {
    let mut by_name = BTreeMap::<_, &Declaration>::new();
    for declaration in declarations {
        let name = &declaration.name;
        let cause = match by_name.get(name) {
            Some(Declaration { origin, .. }) => {
                format!(
                    "the personality `{name}` is declared twice; the other is at {}:{}",
                    origin.source.name, origin.spot.line
                )
            }
            None if name.trim().is_empty() => "a personality needs a name".into(),
            None if &**name == Names::PLAYER => "`player` names the player; choose another name".into(),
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
fn name_everything(
    declarations: &BTreeMap<Rc<str>, &Declaration>,
    library: &Library,
    markers: &[&str],
) -> Names {
    let broken = library.files.iter().filter(|file| !matches!(file.module.get(), Some(Some(_))));
    let calls = broken.flat_map(|file| file.source.text.split("personality(").skip(1));
    let presumed =
        calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()).map(Rc::from);
    let kinds: BTreeSet<Rc<str>> = declarations.keys().cloned().chain(presumed).collect();
    Names {
        kinds: kinds.into_iter().zip((0..).map(KindId)).collect(),
        markers: markers.iter().map(|&name| name.into()).collect(),
    }
}

/// A personality whose trees are compiled.
struct Member {
    name: Rc<str>,
    /// With itself.
    ancestors: Vec<Rc<str>>,
    merged: Merged,
    findings: Findings,
    trees: [Brain; Role::ALL.len()],
}

fn compile_all(family: &Family, problems: &mut Vec<Problem>) -> Vec<Member> {
    let (mut members, mut nodes) = (Vec::new(), 0);
    for (name, declaration) in &family.declarations {
        let Some(line) = family.line(declaration, problems) else {
            // Without its ancestors its trees cannot be judged, but its own fields can.
            let mut own = Vec::new();
            family.merge(&[declaration], &mut own);
            problems.extend(own.into_iter().filter(|problem| !problem.message.starts_with("unknown param")));
            continue;
        };
        let mut merged = family.merge(&line, problems);
        let mut compiler = Compiler::new(&mut merged, family.names, problems);
        let trees = Role::ALL.map(|role| compiler.tree(role));
        compiler.check_spare_slots();
        let findings = compiler.findings;
        nodes += findings.nodes;
        if nodes > MOST_NODES_IN_ALL {
            problems.push(
                declaration.origin.error("together, the personalities pass the limit of 500,000 nodes"),
            );
            break;
        }
        let ancestors = line.iter().map(|ancestor| ancestor.name.clone()).collect();
        members.push(Member { name: name.clone(), ancestors, merged, findings, trees });
    }
    members
}

/// Reads every function for what it asks of `me`. A leaf's own closure is checked against the params of each
/// personality that uses it, and any other function against those of them all.
fn check_closures(checker: &Checker, members: &mut [Member], names: &Names, problems: &mut Vec<Problem>) {
    let leaves = members.iter().flat_map(|member| member.findings.closures.iter().cloned()).collect();
    let mut literals = Vec::new();
    for file in 0..checker.library.files.len() {
        checker.check_members(file, &leaves, &mut literals, problems);
    }
    let mut by_function = BTreeMap::<_, Vec<_>>::new();
    for Literal { file, function, usage } in literals {
        by_function.entry((file, function)).or_default().push(usage);
    }
    let (mut all_params, complete) = (Params::new(), members.len() == names.kinds.len());
    for member in members {
        let params = member.merged.params(0.0);
        for usage in member
            .findings
            .closures
            .clone()
            .iter()
            .filter_map(|(closure, _)| by_function.get(closure))
            .flatten()
        {
            problems.extend(usage.check(names, &params).err().map(|cause| usage.origin.error(cause)));
            if ["last_seen", "seconds_since_seen"].contains(&usage.word) {
                member.findings.watch(&usage.arg);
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
fn check_slots(members: &[Member], problems: &mut Vec<Problem>) {
    for member in members {
        for (name, layers) in member.merged.slots.iter().filter(|(_, layers)| layers[0].author == member.name)
        {
            let mut users = members.iter().filter(|other| other.ancestors.contains(&member.name));
            if member.findings.slots_used.contains(name)
                || users.any(|other| other.findings.slots_used.contains(name))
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

fn assemble(members: Vec<Member>, names: &Names, library: &Library) -> Vec<Rc<Personality>> {
    let mut families = BTreeMap::<Rc<str>, Vec<KindId>>::new();
    for member in &members {
        for ancestor in &member.ancestors {
            families.entry(ancestor.clone()).or_default().push(names.kinds[&member.name]);
        }
    }
    let kin = |named: &Vec<Rc<str>>| {
        let kinds: BTreeSet<KindId> =
            named.iter().filter_map(|name| families.get(name)).flatten().copied().collect();
        Kin { player: named.iter().any(|name| &**name == Names::PLAYER), kinds: kinds.into_iter().collect() }
    };
    let in_functions: Vec<_> = library.texts.iter().filter(|text| families.contains_key(*text)).collect();
    let kinds = |Mentions { names, has_closures }| {
        let written = in_functions.iter().filter(|_| has_closures).copied().cloned();
        kin(&names.into_iter().chain(written).collect()).kinds
    };
    let personality = |Member { name, merged, findings, trees, .. }| {
        let [prey, threats, pack] = merged.relations.each_ref().map(kin);
        Rc::new(Personality {
            id: names.kinds[&name],
            family: families[&name].clone(),
            name,
            gait: merged.traits.gait,
            taste: merged.traits.taste,
            look: Rc::new(merged.look),
            health: merged.health,
            senses: merged.traits.senses,
            relations: Relations { prey, threats, pack },
            presets: merged.presets,
            structural: merged.structural,
            credits: merged.credits,
            usages: findings.usages,
            watches: findings.watches,
            pondered_kinds: kinds(findings.pondered),
            named_kinds: kinds(findings.mentions),
            has_closures: !findings.closures.is_empty(),
            trees,
        })
    };
    members.into_iter().map(personality).collect()
}
