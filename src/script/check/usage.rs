//! Checks that need every personality compiled: what closures ask of `me`, and slots that nothing uses.

use std::collections::BTreeMap;

use super::SourceChecker;
use crate::behaviour::NodeKind;
use crate::creature::{Arg, ArgType, Params, Personalities, ValidTargetNames, Value};
use crate::diagnostic::{Problem, closest, did_you_mean};
use crate::locomotion::LEAST_ACCELERATION;
use crate::look::POSES;
use crate::script::compile::PersonalityWithTrees;

/// A leaf's own closure is checked against the params of each personality that uses it, and any other
/// function against those of them all. The animations that it names are added to each one's.
pub fn check_closures(
    checker: &SourceChecker,
    all: &mut [PersonalityWithTrees],
    names: &ValidTargetNames,
    problems: &mut Vec<Problem>,
) {
    let leaves = all.iter().flat_map(|own| own.info.closures.iter().cloned()).collect();
    let mut literals = BTreeMap::new();
    for file in 0..checker.scripts.files.len() {
        checker.check_members(file, &leaves, &mut literals, problems);
    }
    let (mut all_params, is_complete) = (Params::new(), all.len() == names.kinds.len());
    for own in all {
        let params = own.merged.params(0.0);
        for literal in own.info.closures.iter().filter_map(|(closure, _)| literals.get(closure)).flatten() {
            if let Err(error) = literal.check(names, &params) {
                problems.push(literal.origin.error(error));
            }
            if let ("animation", Arg::Value(Value::Text(name))) = (literal.param.name, &literal.arg) {
                own.info.animations.push((name.clone(), literal.origin.clone()));
            }
        }
        all_params.extend(params);
    }
    literals.retain(|function, _| !leaves.contains_key(function));
    for literal in literals.values().flatten() {
        // A module may serve personalities that this folder does not have.
        match literal.check(names, &all_params) {
            Err(error) if !error.may_exist_elsewhere => problems.push(literal.origin.error(error)),
            Err(error) if is_complete => problems.push(literal.origin.error(error).into_warning()),
            _ => {}
        }
    }
}

/// A slot that no tree uses is an error if it looks like a misspelling of one that its ancestors have.
pub fn check_slots(all: &[PersonalityWithTrees], problems: &mut Vec<Problem>) {
    for own in all {
        for (name, versions) in own.merged.slots.iter().filter(|(_, versions)| versions[0].author == own.name)
        {
            if all
                .iter()
                .any(|other| other.ancestors.contains(&own.name) && other.info.slots_used.contains(name))
            {
                continue;
            }
            let inherited = own.merged.slots.iter().filter(|(_, versions)| versions[0].author != own.name);
            let (hint, origin) =
                (did_you_mean(name, inherited.map(|(name, _)| &**name)), &versions[0].origin);
            problems.push(if hint.is_empty() {
                origin.error(format!("no tree uses the slot `{name}`")).into_warning()
            } else {
                origin.error(format!("unknown slot `{name}`: no tree uses it{hint}"))
            });
        }
    }
}

/// Fields of `body` that make no sense together.
pub fn check_bodies(all: &[PersonalityWithTrees], problems: &mut Vec<Problem>) {
    for own in all {
        let (gait, traits) = (own.merged.fields.gait, own.merged.fields.traits);
        let (field, cause) = match (gait.flies, gait.phases, gait.clings) {
            (false, true, _) => {
                ("body.phases", "`phases` needs `flies: true`, or the body would fall for ever")
            }
            (true, _, true) => {
                ("body.clings", "a body that `flies` has no need of `clings`; set one of them")
            }
            (_, _, true) if traits.acceleration > 0.0 => {
                ("body.acceleration", "a body that `clings` cannot have `acceleration`")
            }
            (false, ..) if traits.hovers => ("body.hovers", "`hovers` needs `flies: true`"),
            _ if traits.acceleration > 0.0 && traits.acceleration < LEAST_ACCELERATION => {
                ("body.acceleration", "`acceleration` must be 0, which is at once, or at least 0.5")
            }
            _ => continue,
        };
        problems.push(own.merged.field_sources[field].origin.error(cause));
    }
}

/// A script may make up an animation, which shows in traces and plays the cue of its name. One that has no
/// cue and is nearly a known one is likelier a slip. A sprite's are checked when it is read.
pub fn check_animations(all: &[PersonalityWithTrees], cues: &[String], problems: &mut Vec<Problem>) {
    let poses = POSES.map(|(name, _)| name);
    let shapes = all.iter().filter(|own| own.merged.look.sprite.file.is_none());
    for (name, origin) in shapes.flat_map(|own| &own.info.animations) {
        if closest(name, poses).is_some_and(|meant| meant != &**name)
            && !cues.iter().any(|cue| **cue == **name)
        {
            let cause =
                format!("there is no animation `{name}`, so none will show{}", did_you_mean(name, poses));
            problems.push(origin.error(cause).into_warning());
        }
    }
}

/// The params that each `summon` node gives must fit the personality that it makes.
pub fn check_summons(personalities: &Personalities) -> Vec<Problem> {
    let mut problems = Vec::new();
    for own in &personalities.all {
        let params = own.params(&[], 0);
        for (tree, node) in own.trees.iter().flat_map(|tree| (0..tree.len()).map(move |node| (tree, node))) {
            let NodeKind::Leaf(leaf) = tree.kind(node) else { continue };
            let of_type = |ty| {
                leaf.def
                    .signature
                    .all_params()
                    .zip(leaf.args.iter())
                    .find(|(def, _)| def.ty == ty)?
                    .1
                    .value(&params)
            };
            let Some((kind, given)) = of_type(ArgType::Kind).zip(of_type(ArgType::Overrides)) else {
                continue;
            };
            let causes = personalities.check_spawn(&kind.to_text(), &given.overrides().unwrap_or_default());
            problems.extend(causes.into_iter().map(|cause| tree.label(node).origin.error(cause)));
        }
    }
    problems.sort();
    problems.dedup();
    problems
}
