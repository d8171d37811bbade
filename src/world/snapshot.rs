//! A copy of the world that keeps no graph alive, so that a history of many edits stays small.

use std::rc::Rc;

use super::World;
use crate::content::Content;
use crate::nav::{NavGraph, RoomGraphs};

pub struct WorldWithoutGraphs(World);

impl WorldWithoutGraphs {
    pub fn of(world: &World) -> Self {
        let (mut world, mut placeholder) = (world.clone(), None);
        for room in &mut world.rooms.states {
            room.graphs = Vec::new();
        }
        for own in world.creatures.iter_mut().filter_map(|creature| creature.on_screen_mut()) {
            own.graph =
                Rc::clone(placeholder.get_or_insert_with(|| Rc::new(NavGraph::empty(own.graph.agent))));
        }
        Self(world)
    }

    /// The world as it was. A graph that is no longer in the cache is repaired or baked.
    pub fn restored(&self) -> World {
        let mut world = self.0.clone();
        let World { ctx, rooms, creatures, .. } = &mut world;
        for creature in creatures.iter_mut() {
            let (room, kind) = (creature.room, creature.kind);
            if let Some(own) = creature.on_screen_mut() {
                own.graph = rooms.graphs(&ctx.content, kind).graph(room);
            }
        }
        world
    }

    pub fn now(&self) -> u64 {
        self.0.now()
    }

    pub fn content(&self) -> &Rc<Content> {
        self.0.content()
    }
}
