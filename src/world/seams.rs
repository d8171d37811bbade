//! Crossing from one room into another that touches it.

use super::{Event, OffScreenState, Presence, World};
use crate::geometry::Cell;
use crate::level::RoomId;
use crate::physics::fits;

impl World {
    /// Takes the player into the room that the body has strayed into, with all of its motion.
    pub(super) fn cross_seam(&mut self) {
        let left = self.player.room;
        let Some((room, feet)) = self.content.room_beyond_edge(left, self.player.body.feet) else { return };
        let [from, to] = [left, room].map(|room| self.room_name(room));
        self.events.push(Event::Crossed { id: None, from, to });
        let (player, terrain) = (&mut self.player, &self.rooms[room.index()].terrain);
        (player.room, player.body.feet) = (room, feet);
        if !fits(terrain, player.body.bounds()) {
            player.body.push_out_of_walls(terrain);
        }
        player.in_exit = None;
        self.realize(room);
        self.witness_exit(left);
    }

    /// Where a creature comes out that takes an exit.
    pub(super) fn passage(&self, index: usize, exit: usize) -> Option<(RoomId, Cell)> {
        let creature = &self.creatures[index];
        self.content.exit_arrival(creature.room, exit, &self.content.personalities.get(creature.kind).gait)
    }

    /// Takes over the edge the creatures that have fallen, leapt or been knocked out of their rooms.
    pub(super) fn follow_strays(&mut self) {
        for stage in 0..self.stages.len() {
            let left = self.stages[stage].room;
            if self.content.room(left).neighbours.is_empty() {
                continue;
            }
            let strayed = |&id: &u32| {
                let figure =
                    self.creature(id)?.on_screen().filter(|figure| figure.locomotion.origin().is_none())?;
                Some((id, self.content.room_beyond_edge(left, figure.body.feet)?))
            };
            let strays: Vec<_> = self.stages[stage].ids.iter().filter_map(strayed).collect();
            for (id, (room, feet)) in strays {
                let Some(index) = self.send_off(stage, id, room, Cell::of_feet(feet)) else { continue };
                if let Presence::OffScreen(OffScreenState { feet: at, .. }) =
                    &mut self.creatures[index].presence
                {
                    *at = feet;
                }
                self.settle_in(index);
            }
        }
    }
}
