//! What any system may use: the content, the clock, the world's random stream and its two output queues.

use std::rc::Rc;

use serde::Serialize;

use super::Event;
use crate::content::Content;
use crate::creature::{Effect, KindId, Personality, Subject};
use crate::level::RoomId;
use crate::rng::RngState;

#[derive(Clone, Serialize)]
pub struct TickContext {
    #[serde(skip)]
    pub content: Rc<Content>,
    /// Ticks done so far, counting the one under way.
    pub now: u64,
    pub rng: RngState,
    /// Since they were last taken.
    #[serde(skip)]
    pub events: Vec<Event>,
    /// Waiting to be applied, each with whoever caused it. Empty between ticks.
    #[serde(skip)]
    pub effects: Vec<(Subject, Effect)>,
}

impl TickContext {
    pub fn new(content: Rc<Content>, seed: u64) -> Self {
        Self { content, now: 0, rng: RngState(seed), events: Vec::new(), effects: Vec::new() }
    }

    pub fn personality(&self, kind: KindId) -> &Personality {
        self.content.personalities.get(kind)
    }

    pub fn room_name(&self, room: RoomId) -> Rc<str> {
        Rc::clone(&self.content.room(room).name)
    }
}
