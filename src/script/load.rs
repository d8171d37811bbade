//! A folder of scripts into personalities: parse, read, run, inherit, compile.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Engine};

use super::bind::{PersonalityDecl, ScriptLoadState};
use super::check::{
    FunctionArities, SourceChecker, check_animations, check_bodies, check_closures, check_keys, check_slots,
    check_summons, map_keys,
};
use super::compile::{PersonalityWithTrees, compile};
use super::files::ScriptFiles;
use super::inherit::InheritanceResolver;
use super::node::ScriptNode;
use super::runtime::ClosureRuntime;
use super::sandbox::{self, OperationCounter, ScriptLimits};
use crate::behaviour::{NodeKind, SourceLocation};
use crate::creature::{
    ArgType, CreatureTree, KindId, KindSet, Params, Personalities, Personality, Relations, ValidTargetNames,
};
use crate::diagnostic::{Problem, SourceFile, has_errors};

/// In all the trees of all personalities.
const MAX_TOTAL_NODES: usize = 500_000;
/// A call with more arguments than this, that is known to be wrong, ends its file's run.
const MAX_STUB_ARITY: usize = 8;

/// The personalities, unless a script has an error. `files` are keyed by their paths inside `scripts/`, and
/// `markers` are the names that rooms give to places. Every problem found is added to `problems`.
pub fn load(
    files: &BTreeMap<String, SourceFile>,
    markers: &[&str],
    cues: &[String],
    problems: &mut Vec<Problem>,
) -> Option<Personalities> {
    let mut found = Vec::new();
    let (mut engine, loader) = parse(files, &mut found);
    let (runtime, scripts) = (&loader.runtime, &loader.runtime.scripts);
    let checker = SourceChecker {
        scripts,
        loading: FunctionArities::of_engine(&engine),
        running: FunctionArities::of_engine(&runtime.engine),
        keys: scripts.files.iter().map(|file| file.ast.as_ref().map(map_keys).unwrap_or_default()).collect(),
    };
    for file in 0..scripts.files.len() {
        stub_bad_calls(&mut engine, checker.check_calls(file, &mut found));
    }
    loader.run_all(&engine);
    found.append(&mut loader.problems.take());

    let declarations = loader.declarations.take();
    let declarations = distinct(&declarations, &mut found);
    let names = target_names(&declarations, scripts, markers);
    let inheritance = InheritanceResolver { declarations, names: &names, keys: &checker.keys };
    let mut all = compile_all(&inheritance, &mut found);
    check_closures(&checker, &mut all, &names, &mut found);
    check_slots(&all, &mut found);
    let (mut signals, mut sounds) = Default::default();
    if !has_errors(&found) && loader.crashes.borrow().is_empty() {
        (signals, sounds) = check_keys(scripts, &all, &mut found);
    }
    check_bodies(&all, &mut found);
    check_animations(&all, cues, &mut found);

    // Reading a file often finds the mistake that ended its run, and says more about it.
    let mut crashes = loader.crashes.take();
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
    if !sound {
        return None;
    }
    let interpreter = Some(runtime.clone() as _);
    let personalities =
        Personalities { all: assemble(all, &names), targets: names, signals, sounds, interpreter };
    let errors = check_summons(&personalities);
    if errors.is_empty() {
        return Some(personalities);
    }
    problems.extend(errors);
    None
}

/// The name of each personality that running the files declares, whatever else is wrong with them.
pub fn declared_kinds(files: &BTreeMap<String, SourceFile>) -> Vec<(Rc<str>, SourceLocation)> {
    let (engine, loader) = parse(files, &mut Vec::new());
    loader.run_all(&engine);
    loader.declarations.take().into_iter().map(|declared| (declared.name, declared.origin)).collect()
}

fn parse(files: &BTreeMap<String, SourceFile>, problems: &mut Vec<Problem>) -> (Engine, Rc<ScriptLoadState>) {
    let (basics, counter) = (sandbox::basics(), OperationCounter::new(ScriptLimits::FILE));
    let mut engine = sandbox::engine_with(basics.clone(), &counter);
    super::maths::allow_fast_operators(&mut engine, files.values().map(|file| &*file.text));
    let runtime =
        ClosureRuntime::new(ScriptFiles::parse(files, &engine, problems), basics, engine.fast_operators());
    let loader = ScriptLoadState::bind(&mut engine, runtime, counter);
    (engine, loader)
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
                format!("the personality `{name}` is declared twice; the other is at {origin}")
            }
            None if name.trim().is_empty() => "a personality needs a name".into(),
            None if &**name == ValidTargetNames::PLAYER => {
                "`player` names the player; choose another name".into()
            }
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
    scripts: &ScriptFiles,
    markers: &[&str],
) -> ValidTargetNames {
    let broken = scripts.files.iter().filter(|file| !matches!(file.module.get(), Some(Some(_))));
    let calls = broken.flat_map(|file| file.source.text.split("personality(").skip(1));
    let presumed =
        calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()).map(Rc::from);
    let kinds: BTreeSet<Rc<str>> = declarations.keys().cloned().chain(presumed).collect();
    ValidTargetNames {
        kinds: kinds.into_iter().zip((0..).map(KindId)).collect(),
        markers: markers.iter().map(|&name| name.into()).collect(),
    }
}

fn compile_all(inheritance: &InheritanceResolver, problems: &mut Vec<Problem>) -> Vec<PersonalityWithTrees> {
    let (mut all, mut nodes) = (Vec::new(), 0);
    for declaration in inheritance.declarations.values() {
        let line = match inheritance.ancestry(declaration) {
            Ok(line) => line,
            Err(problem) => {
                problems.extend(problem);
                // Without its ancestors its trees cannot be judged, but its own fields can.
                inheritance.merge(&[declaration], problems);
                continue;
            }
        };
        let ancestors = line.iter().map(|ancestor| ancestor.name.clone()).collect();
        let compiled = compile(ancestors, inheritance.merge(&line, problems), inheritance.names, problems);
        nodes += compiled.info.nodes;
        if nodes > MAX_TOTAL_NODES {
            let cause = "together, the personalities pass the limit of 500,000 nodes";
            problems.push(declaration.origin.error(cause));
            break;
        }
        all.push(compiled);
    }
    all
}

fn assemble(all: Vec<PersonalityWithTrees>, names: &ValidTargetNames) -> Vec<Rc<Personality>> {
    let mut families = BTreeMap::<Rc<str>, Vec<KindId>>::new();
    for own in &all {
        for ancestor in &own.ancestors {
            families.entry(ancestor.clone()).or_default().push(names.kinds[&own.name]);
        }
    }
    let kind_set = |named: &Vec<Rc<str>>| {
        let kinds: BTreeSet<KindId> =
            named.iter().filter_map(|name| families.get(name)).flatten().copied().collect();
        let player = named.iter().any(|name| &**name == ValidTargetNames::PLAYER);
        KindSet { player, kinds: kinds.into_iter().collect() }
    };

    let personality = |PersonalityWithTrees { name, ancestors, merged, info, trees }| {
        let [prey, threats, pack] = merged.relations.each_ref().map(kind_set);
        let creates = kinds_created(&trees, &merged.params(0.0), names);
        Rc::new(Personality {
            creates,
            id: names.kinds[&name],
            family: families[&name].clone(),
            ancestors: ancestors.iter().map(|name| names.kinds[name]).collect(),
            name,
            gait: merged.fields.gait,
            routes: merged.fields.routes,
            traits: merged.fields.traits,
            contact: merged.fields.contact,
            light: merged.fields.light,
            persistent: merged.persistent,
            look: Rc::new(merged.look),
            animations: info.animations,
            health: merged.health,
            senses: merged.fields.senses,
            relations: Relations { prey, threats, pack },
            param_defaults: merged.param_defaults,
            structural: merged.structural,
            field_sources: merged.field_sources,
            param_uses: info.arg_uses,
            watches: info.watches,
            has_closures: !info.closures.is_empty(),
            trees,
        })
    };
    all.into_iter().map(personality).collect()
}

fn kinds_created(trees: &[CreatureTree], params: &Params, names: &ValidTargetNames) -> Vec<KindId> {
    let mut kinds = Vec::new();
    for (tree, node) in trees.iter().flat_map(|tree| (0..tree.len()).map(move |node| (tree, node))) {
        let NodeKind::Leaf(leaf) = tree.kind(node) else { continue };
        for (def, arg) in leaf.def.signature.all_params().zip(leaf.args.iter()) {
            if def.ty == ArgType::Kind
                && let Some(name) = arg.value(params)
            {
                kinds.extend(names.kinds.get(&name.to_text()));
            }
        }
    }
    kinds
}
