//! Deaths and births. A den replaces only a creature that a room's file places, so the world can neither
//! empty nor flood.

use std::rc::Rc;

use super::{Event, World};
use crate::creature::{KindId, Point, Subject};
use crate::geometry::{Cell, to_ticks};
use crate::level::RoomId;
use crate::nav::{Atlas, Explored, Onward, explore};

impl World {
    /// A kill feeds the killer, and is counted for the census. Both creatures must still exist.
    pub(super) fn note_meal(&mut self, eater: u32, prey: u32) {
        let Some((eater, prey)) = self.creature(eater).zip(self.creature(prey)) else { return };
        let kinds = [eater.kind, prey.kind].map(|kind| Rc::clone(&self.content.cast.get(kind).name));
        let event =
            Event::Ate { id: eater.id, prey: prey.id, room: Rc::clone(&self.content.room(prey.room).name) };
        let (eater, prey) = (eater.id, Subject::Creature(prey.id));
        self.events.push(event);
        if let Some(index) = self.index_of(eater) {
            self.creatures[index].mind.feed(prey, self.tick as u32);
        }
        *self.meals.entry(kinds).or_default() += 1;
    }

    /// Each room has its turn once in a while, so that no tick looks at them all.
    pub(super) fn refill_dens(&mut self) {
        let period = u64::from(to_ticks(self.content.tuning.world.refill));
        if period == 0 || !self.content.has_dens {
            return;
        }
        let content = Rc::clone(&self.content);
        for room in ((self.tick % period) as usize..self.rooms.len())
            .step_by(period as usize)
            .map(|index| RoomId(index as u32))
        {
            for (placement, spawn) in content.room(room).spawns.iter().enumerate() {
                let is_vacant =
                    self.rooms[room.index()].placed[placement].is_some_and(|id| self.index_of(id).is_none());
                let Some(kind) = content.cast.find(&spawn.kind).filter(|_| is_vacant) else { continue };
                let home = Point { room, at: spawn.cell.feet() };
                if let Some(den) = self.nearest_den(kind, home) {
                    let id = self.spawn(kind, den, home, spawn.facing, spawn.params.clone());
                    self.rooms[room.index()].placed[placement] = Some(id);
                    self.events.push(Event::Born { id, room: Rc::clone(&content.room(den.room).name) });
                }
            }
        }
    }

    /// The den of this kind that is quickest to get to.
    pub(super) fn nearest_den(&mut self, kind: KindId, from: Point) -> Option<Point> {
        let content = Rc::clone(&self.content);
        let mut charts = self.charts(kind);
        let start = charts.graph(from.room).place_near(from.at)?.cell;
        let mut found = None;
        explore(&mut charts, (from.room, start), |Explored { room, cell, graph, .. }| {
            let places =
                content.landmarks.dens_of(kind, room, &content.cast).filter_map(|den| graph.place_near(den));
            let distance = |to: Cell| to.feet().distance(cell.feet());
            let nearest = places
                .filter(|den| graph.reaches(cell, den.cell))
                .min_by(|a, b| distance(a.cell).total_cmp(&distance(b.cell)));
            found = nearest.map(|den| Point { room, at: den.cell.feet() });
            if found.is_some() { Onward::Stop } else { Onward::Yes }
        });
        found
    }
}
