//! Content in which one link at a time can be tested.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Content;
use super::sources::LoadedRoom;
use crate::creature::MarkerAndDenIndex;
use crate::diagnostic::SourceFile;
use crate::geometry::Cell;
use crate::level::RoomId;
use crate::nav::Gait;
use crate::script;

impl Content {
    /// One room with nobody in it and nowhere to go, and one personality that has `gait` and no wishes.
    pub fn for_link_test(&self, room: RoomId, gait: &Gait) -> Option<Self> {
        let Gait {
            width,
            height,
            speed,
            jump_up,
            jump_across,
            jump_down,
            climbs,
            crawls,
            pipes,
            flies,
            clings,
            ..
        } = gait;
        let text = format!(
            "personality(\"understudy\", #{{ brain: idle(), body: #{{ width: {width}, height: {height}, \
             speed: {speed}, jump_up: {jump_up}, jump_across: {jump_across}, jump_down: {jump_down}, \
             climbs: {climbs}, crawls: {crawls}, pipes: {pipes}, flies: {flies}, clings: {clings} }} }});"
        );
        let name = "understudy.rhai";
        let scripts = BTreeMap::from([(name.to_owned(), SourceFile::new(name, &text))]);
        let mut room = self.room(room).clone();
        let start = *room.start.get_or_insert(Cell::default());
        room.spawns.clear();
        room.dens.clear();
        room.crumbles.clear();
        Some(Self {
            game: Rc::clone(&self.game),
            sprites: Rc::default(),
            media: self.media.clone(),
            tuning: self.tuning.clone(),
            athletics: self.athletics,
            personalities: Rc::new(script::load(&scripts, &[], &[], &mut Vec::new())?),
            places: Rc::new(MarkerAndDenIndex::new([&room].into_iter())),
            assets: BTreeMap::new(),
            fingerprint: 0,
            start,
            gates: BTreeMap::new(),
            has_shelters: false,
            ids: BTreeMap::from([(room.name.clone(), Self::START)]),
            rooms: vec![LoadedRoom::new(room, Vec::new())],
            exit_targets: vec![Vec::new()],
            graphs: self.graphs.clone(),
        })
    }
}
