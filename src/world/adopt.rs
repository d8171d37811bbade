//! Moving a running world onto new content. Rooms are matched by name and creatures by kind.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::rooms::RoomState;
use super::{Presence, World};
use crate::content::Content;
use crate::creature::{ReloadMap, WorldPoint};
use crate::geometry::Cell;
use crate::level::{Room, RoomId};
use crate::locomotion::Journey;
use crate::physics::Body;

impl World {
    pub(super) fn adopt(&mut self, new: Rc<Content>) {
        let old = Rc::clone(&self.content);
        let renumbered: Vec<Option<RoomId>> =
            old.rooms().map(|(_, room)| new.find_room(&room.name)).collect();
        let succession =
            ReloadMap::new(Rc::clone(&old.personalities), Rc::clone(&new.personalities), renumbered.clone());
        self.leave_lost_rooms(&renumbered);
        let mut travellers = self.interrupt_legs(self.creatures.iter().map(|creature| creature.id).collect());
        self.adopt_minds(&succession);

        self.content = Rc::clone(&new);
        self.spare.almanacs.clear();
        let mut states: Vec<Option<RoomState>> = self.rooms.drain(..).map(Some).collect();
        let mut dismissed = Vec::new();
        for (_, room) in new.rooms() {
            let before =
                old.find_room(&room.name).and_then(|id| Some((old.room(id), states[id.index()].take()?)));
            self.rooms.push(before.map_or_else(
                || RoomState::new(room),
                |(was, state)| carry_over(was, state, room, &mut dismissed),
            ));
        }
        dismissed.extend(states.into_iter().flatten().flat_map(|state| state.placed).flatten());
        dismissed.sort_unstable();
        self.renumber(&succession, &renumbered, &dismissed);
        self.open_gates
            .retain(|name| new.rooms().any(|(_, room)| room.gates.iter().any(|gate| gate.name == *name)));
        for (id, _) in new.rooms() {
            self.rooms[id.index()].terrain = self.shape_of(id);
        }

        self.move_lifts();
        for stage in 0..self.stages.len() {
            self.refresh_figures(self.stages[stage].room);
        }
        self.refit_player(&old, &renumbered);
        // New ways of moving need new graphs of every room on the way, so then each sets out again in its turn.
        let moves_as_before =
            |(kind, _)| succession.kind(kind).is_none_or(|heir| new.mover(heir) == old.mover(kind));
        if !old.personalities.iter().all(moves_as_before) {
            let is_on_screen =
                |id| self.creature(id).is_some_and(|creature| self.on_screen_room(creature.room).is_some());
            travellers.retain(|&id| is_on_screen(id));
        }
        self.resume_legs(travellers);
        self.refill_placements();
        self.adopt_rules(&renumbered, &succession);
    }

    /// Takes the rooms that are no longer part of the world off screen.
    fn leave_lost_rooms(&mut self, renumbered: &[Option<RoomId>]) {
        while let Some(stage) = self.stages.iter().position(|stage| renumbered[stage.room.index()].is_none())
        {
            self.retire(stage);
        }
    }

    /// Gives everything its new room and kind. A creature whose room is gone goes back to where it was placed.
    fn renumber(&mut self, succession: &ReloadMap, renumbered: &[Option<RoomId>], dismissed: &[u32]) {
        let placements = self.content.rooms().zip(&self.rooms).flat_map(|((id, room), state)| {
            state
                .placed
                .iter()
                .zip(&room.spawns)
                .filter_map(move |(&creature, spawn)| Some((creature?, (id, spawn.cell))))
        });
        let homes: BTreeMap<u32, _> = placements.collect();
        let moved = |journey: Journey| Some(Journey { room: renumbered[journey.room.index()]?, ..journey });
        self.creatures.retain(|creature| {
            let Some(kind) =
                succession.kind(creature.kind).filter(|_| dismissed.binary_search(&creature.id).is_err())
            else {
                return false;
            };
            let home = homes.get(&creature.id);
            let Some(room) = renumbered[creature.room.index()].or(home.map(|&(room, _)| room)) else {
                return false;
            };
            match &mut creature.presence {
                Presence::OnScreen(figure) => figure.locomotion.remap_journey(moved),
                Presence::OffScreen(offscreen) => {
                    offscreen.journey = offscreen.journey.and_then(moved);
                    if let (None, Some((_, cell))) = (renumbered[creature.room.index()], home) {
                        offscreen.feet = cell.feet();
                    }
                }
            }
            (creature.kind, creature.room) = (kind, room);
            self.rooms[room.index()].residents.add(creature);
            true
        });
        for stage in &mut self.stages {
            stage.room = renumbered[stage.room.index()].unwrap_or(stage.room);
            stage.ids.retain(|&id| self.creatures.position(id).is_some());
        }
    }

    fn refit_player(&mut self, old: &Content, renumbered: &[Option<RoomId>]) {
        let Some(room) = renumbered[self.player.room.index()] else {
            let start = self.content.room(Content::START).start.unwrap_or_default();
            return self.put_player(Content::START, start.feet());
        };
        let player = &mut self.player;
        player.room = room;
        if old.athletics.size() != self.content.athletics.size() {
            player.body = Body { size: self.content.athletics.size(), ..player.body };
        }
        player.body.push_out_of_walls(&self.rooms[room.index()].terrain);
        player.in_exit = self.content.room(room).exit_entered(player.body.bounds());
    }

    /// Makes the creatures of new glyphs, and gives the others their glyphs' present places and overrides.
    fn refill_placements(&mut self) {
        let content = Rc::clone(&self.content);
        for (id, room) in content.rooms() {
            for (placement, spawn) in room.spawns.iter().enumerate() {
                match self.rooms[id.index()].placed[placement].map(|creature| self.index_of(creature)) {
                    None => self.fill_placement(id, placement),
                    Some(None) => {}
                    Some(Some(index)) => {
                        let creature = &mut self.creatures[index];
                        let home = WorldPoint { room: id, at: spawn.cell.feet() };
                        creature.mind.reconfigure(
                            content.personalities.get(creature.kind),
                            home,
                            spawn.params.clone(),
                        );
                    }
                }
            }
        }
    }
}

/// An edited room's state. A glyph keeps its creature if it has stayed put, or else in reading order among
/// those of its kind; the creatures left over are added to `dismissed`.
fn carry_over(was: &Room, state: RoomState, now: &Room, dismissed: &mut Vec<u32>) -> RoomState {
    let mut next = RoomState::new(now);
    let blocks: BTreeMap<_, _> = was.crumbles.iter().zip(state.blocks).collect();
    if was.terrain == now.terrain {
        now.crumbles
            .iter()
            .zip(&mut next.blocks)
            .for_each(|(cell, block)| *block = blocks.get(cell).copied().unwrap_or(*block));
    }
    let before = was.spawns.iter().zip(state.placed);
    let mut unclaimed: BTreeSet<_> =
        before.filter_map(|(spawn, id)| Some((&spawn.kind, spawn.cell.row, spawn.cell.col, id?))).collect();
    for in_place in [true, false] {
        for (spawn, placed) in now.spawns.iter().zip(&mut next.placed).filter(|(_, placed)| placed.is_none())
        {
            let (first, last) =
                if in_place { (spawn.cell, spawn.cell) } else { (Cell::default(), Cell::new(0, i32::MAX)) };
            let range = (&spawn.kind, first.row, first.col, 0)..=(&spawn.kind, last.row, last.col, u32::MAX);
            let claimed = unclaimed.range(range).next().copied();
            *placed = claimed.and_then(|key| unclaimed.take(&key)).map(|(.., id)| id);
        }
    }
    dismissed.extend(unclaimed.into_iter().map(|(.., id)| id));
    next
}
