//! Who is where, who ate whom, and who is stuck.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Creature, Presence, World};

use crate::nav::RoomGraphs;
use crate::physics::fits;

pub struct Census {
    /// For each room that has anyone in it, how many there are of each kind.
    pub residents: BTreeMap<Rc<str>, BTreeMap<Rc<str>, u32>>,
    /// For each eater and prey, how many times.
    pub meals: BTreeMap<[Rc<str>; 2], u32>,
    /// Ids, and why.
    pub stuck: Vec<(u32, &'static str)>,
}

impl World {
    pub fn census(&self) -> Census {
        let mut census = Census { residents: BTreeMap::new(), meals: self.meals.clone(), stuck: Vec::new() };
        // Looking for ways home builds graphs, which only the world's own tick may do to it.
        let mut scout = self.clone();
        for creature in self.creatures.iter() {
            let (room, kind) =
                (&self.content.room(creature.room).name, &self.content.personalities.get(creature.kind).name);
            *census.residents.entry(Rc::clone(room)).or_default().entry(Rc::clone(kind)).or_default() += 1;
            census.stuck.extend(scout.trouble_of(creature).map(|why| (creature.id, why)));
        }
        census
    }

    fn trouble_of(&mut self, creature: &Creature) -> Option<&'static str> {
        let graph = self.charts(creature.kind).graph(creature.room);
        let here = creature.footing();
        let has_a_den = self.content.places.has_den_for(creature.kind, &self.content.personalities);
        match &creature.presence {
            _ if creature.vitals.health == 0 => None,
            Presence::OnScreen(figure) if !fits(graph.terrain(), figure.body.bounds()) => {
                Some("it is inside a wall")
            }
            Presence::OnScreen(figure) if figure.locomotion.is_stranded(self.tick) => {
                Some("it finds no way back to a place that it knows")
            }
            Presence::OnScreen(figure) if figure.locomotion.origin().is_none() => None,
            _ if graph.place_near(here.at).is_none() => Some("there is nowhere near for it to stand"),
            _ => (has_a_den && self.nearest_den(creature.kind, here).is_none())
                .then_some("it has no way to a den"),
        }
    }
}
