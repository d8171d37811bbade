//! Who is where, who ate whom, and who is stuck.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::context::TickContext;
use super::rooms::Rooms;
use super::{Creature, ScreenPresence, World};
use crate::creature::CreatureId;
use crate::nav::RoomGraphs;
use crate::physics::fits;

pub struct Census {
    /// For each room that has anyone in it, how many there are of each kind.
    pub residents: BTreeMap<Rc<str>, BTreeMap<Rc<str>, u32>>,
    /// For each eater and prey, how many times.
    pub meals: BTreeMap<[Rc<str>; 2], u32>,
    /// Ids, and why.
    pub stuck: Vec<(CreatureId, &'static str)>,
}

impl World {
    pub fn census(&self) -> Census {
        let Self { ctx, creatures, .. } = self;
        let mut census =
            Census { residents: BTreeMap::new(), meals: creatures.meals.clone(), stuck: Vec::new() };
        // Looking for ways home builds graphs, which only the world's own tick may do to it.
        let mut rooms = self.rooms.clone();
        for creature in creatures.iter() {
            let kinds = census.residents.entry(ctx.room_name(creature.room)).or_default();
            *kinds.entry(Rc::clone(&ctx.personality(creature.kind).name)).or_default() += 1;
            if let Some(why) = why_stuck(ctx, &mut rooms, creature) {
                census.stuck.push((creature.id, why));
            }
        }
        census
    }
}

fn why_stuck(ctx: &TickContext, rooms: &mut Rooms, creature: &Creature) -> Option<&'static str> {
    let mut graphs = rooms.graphs(&ctx.content, creature.kind);
    let (graph, here) = (graphs.graph(creature.room), creature.footing());
    let has_a_den = ctx.content.places.has_den_for(creature.kind, &ctx.content.personalities);
    match &creature.presence {
        _ if creature.vitals.health == 0 || graph.agent.gait.phases => None,
        ScreenPresence::OnScreen(own) if !fits(graph.terrain(), own.body.bounds()) => {
            Some("it is inside a wall")
        }
        ScreenPresence::OnScreen(own) if own.locomotion.is_stranded(ctx.now) => {
            Some("it finds no way back to a place that it knows")
        }
        ScreenPresence::OnScreen(own) if own.locomotion.origin().is_none() => None,
        _ if graph.place_near(here.at).is_none() => Some("there is nowhere near for it to stand"),
        _ if has_a_den && graphs.nearest_den(here).is_none() => Some("it has no way to a den"),
        _ => None,
    }
}
