//! Checks that need every personality compiled: what closures ask of `me`, and slots that nothing uses.

use std::collections::BTreeMap;

use super::SourceChecker;
use crate::creature::{Params, TargetNames};
use crate::diagnostic::{Problem, did_you_mean};
use crate::script::compile::CompiledPersonality;

/// A leaf's own closure is checked against the params of each personality that uses it, and any other function
/// against those of them all.
pub fn check_closures(
    checker: &SourceChecker,
    all: &[CompiledPersonality],
    names: &TargetNames,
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
pub fn check_slots(all: &[CompiledPersonality], problems: &mut Vec<Problem>) {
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
