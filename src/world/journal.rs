//! What the player has done, by name and cell, so that it still means something after rooms are edited.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::{Event, World};
use crate::geometry::Cell;
use crate::level::RoomId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedProgress {
    /// The last one visited.
    pub shelter: Option<(Rc<str>, Cell)>,
    /// The glyphs of those gathered.
    pub embers: Vec<(Rc<str>, Cell)>,
    pub open_gates: Vec<Rc<str>>,
    pub visited: Vec<Rc<str>>,
    pub day: u32,
    /// Played in all.
    pub ticks: u64,
    pub beacon_lit: bool,
}

/// The part of the journal that nothing else in the world keeps.
#[derive(Clone, Default, Serialize)]
pub(super) struct Story {
    pub visited: BTreeSet<Rc<str>>,
    ticks_before: u64,
    beacon_lit: bool,
}

impl World {
    pub fn saved_progress(&self) -> SavedProgress {
        SavedProgress {
            shelter: self.last_shelter().map(|(room, cell)| (self.room_name(room), cell)),
            embers: self.gathered_embers().cloned().collect(),
            open_gates: self.open_gates.iter().cloned().collect(),
            visited: self.story.visited.iter().cloned().collect(),
            day: self.weather().day,
            ticks: self.story.ticks_before + self.tick,
            beacon_lit: self.story.beacon_lit,
        }
    }

    pub fn has_visited(&self, room: RoomId) -> bool {
        self.story.visited.contains(&self.content.room(room).name)
    }

    pub fn is_beacon_lit(&self) -> bool {
        self.story.beacon_lit
    }

    /// Takes up a journal in a new world, at dawn. Embers are kept even if their glyphs have gone since; a
    /// shelter that has gone gives way to the nearest in its room, or to the start.
    pub(super) fn resume(&mut self, journal: SavedProgress) {
        self.story.visited.extend(journal.visited);
        (self.story.ticks_before, self.story.beacon_lit) = (journal.ticks, journal.beacon_lit);
        self.begin_day(journal.day);
        self.regather_embers(journal.embers);
        for name in journal.open_gates {
            if !self.is_gate_open(&name) {
                self.toggle_gate(&name);
            }
        }
        let shelter = journal.shelter.and_then(|(name, cell)| {
            let room = self.content.find_room(&name)?;
            Some((room, self.content.room(room).nearest_shelter(cell)?))
        });
        if let Some((room, cell)) = shelter {
            self.wake_in_shelter(room, cell);
        }
        self.events.clear();
    }

    /// The player has used a beacon that takes this many embers.
    pub(super) fn kindle(&mut self, embers: u32) {
        if !self.story.beacon_lit {
            let lacking = embers.saturating_sub(self.hero().embers);
            self.story.beacon_lit = lacking == 0;
            self.events.push(Event::Beacon { lit: lacking == 0, lacking });
        }
    }
}
