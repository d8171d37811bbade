//! All that a survey reads of the content, for telling when it need not be run again. A survey that comes to
//! read more must add it here.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::graphs::switched_signals;
use super::mount_kinds;
use crate::content::Content;
use crate::creature::KindId;
use crate::diagnostic::SourceFile;
use crate::nav::Gait;
use crate::tuning::Tuning;

/// Most edits of a script leave it equal.
#[derive(PartialEq)]
pub struct SurveyInputs {
    tuning: Tuning,
    /// Each with its hash.
    rooms: Vec<(SourceFile, u64)>,
    /// Each with its ancestors, whose dens it shares.
    kinds: Vec<(Rc<str>, Gait, Vec<KindId>)>,
    mounts: BTreeSet<String>,
    signals: BTreeSet<String>,
}

impl SurveyInputs {
    pub fn of(content: &Content) -> Self {
        let kinds = content.personalities.all.iter();
        Self {
            tuning: content.tuning.clone(),
            rooms: content.rooms().map(|(_, room)| (room.source.clone(), room.content_hash)).collect(),
            kinds: kinds.map(|it| (it.name.clone(), it.gait, it.ancestors.to_vec())).collect(),
            mounts: mount_kinds(content).into_iter().map(String::from).collect(),
            signals: switched_signals(content).into_iter().map(String::from).collect(),
        }
    }
}
