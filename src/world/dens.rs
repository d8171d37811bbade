//! Deaths and births. A den replaces only a creature that a room's file places, so the world can neither
//! empty nor flood.

use std::rc::Rc;

use super::{Event, WeatherPhase, World};
use crate::creature::{KindId, Subject, WorldPoint};
use crate::geometry::to_ticks;
use crate::level::RoomId;

impl World {
    /// A kill feeds the killer, and is counted for the census. Both creatures must still exist.
    pub(super) fn note_meal(&mut self, eater: u32, prey: u32) {
        let Some((eater, prey)) = self.creature(eater).zip(self.creature(prey)) else { return };
        let kinds = [eater.kind, prey.kind].map(|kind| Rc::clone(&self.content.personalities.get(kind).name));
        let event = Event::Ate { id: eater.id, prey: prey.id, room: self.room_name(prey.room) };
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
        if period == 0 || !self.content.places.has_dens() {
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
                let Some(kind) = content.personalities.find(&spawn.kind).filter(|_| is_vacant) else {
                    continue;
                };
                let home = WorldPoint { room, at: spawn.cell.feet() };
                if let Some(den) = self.nearest_den(kind, home) {
                    let id = self.spawn(kind, den, home, spawn.facing, spawn.params.clone());
                    self.rooms[room.index()].placed[placement] = Some(id);
                    self.events.push(Event::Born { id, room: Rc::clone(&content.room(den.room).name) });
                }
            }
        }
    }

    /// The den of this kind that is quickest to get to.
    pub(super) fn nearest_den(&mut self, kind: KindId, from: WorldPoint) -> Option<WorldPoint> {
        let mut charts = self.charts(kind);
        charts.stop_at(from).and_then(|start| charts.nearest_den(start))
    }

    /// The rain takes an off-screen creature that has been knocked or shut out of reach of every den, so that
    /// a den can replace it. Returns whether it did.
    pub(super) fn drown_if_stranded(&mut self, index: usize) -> bool {
        let creature = &self.creatures[index];
        if self.weather().phase != WeatherPhase::Rain || self.is_in_its_den(creature) {
            return false;
        }
        let (id, here, home) = (creature.id, creature.footing(), creature.mind.home());
        let mut charts = self.charts(creature.kind);
        let mut has_a_way = |from| charts.stop_at(from).is_some_and(|start| charts.leads_to_a_den(start));
        let drowns = !has_a_way(here) && has_a_way(home);
        if drowns {
            self.events.push(Event::Died { id: Some(id) });
            self.drop_ember(id);
            self.remove_creature(id);
        }
        drowns
    }
}
