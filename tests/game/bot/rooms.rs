//! The way from room to room, which a playtest of one room does not need.

use std::rc::Rc;

use gloam::internals::geometry::Cell;
use gloam::internals::level::{Room, RoomId};
use gloam::internals::nav::{NavAgentParams, NavGraph, RoomCell, RoomGraphs, first_exit};
use gloam::internals::playtest::{BotGoal, WayOut};
use gloam::internals::world::World;

/// One body's graphs, for the rooms as they are now.
pub struct BotGraphs<'a> {
    pub world: &'a World,
    pub agent: NavAgentParams,
}

impl<'a> BotGraphs<'a> {
    pub fn of_player(world: &'a World) -> Self {
        Self { world, agent: world.content().player_agent() }
    }
}

impl RoomGraphs for BotGraphs<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<NavGraph> {
        self.world.content().graph(id, self.world.terrain(id), &self.agent)
    }

    fn room(&self, id: RoomId) -> &Room {
        self.world.content().room(id)
    }

    fn exit_target(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.world.content().exit_target(room, exit)
    }
}

/// The exit to take toward a place. `None` if the way there takes no exit, or there is no way.
pub fn way_toward(world: &World, to: RoomCell) -> Option<BotGoal> {
    let (mut graphs, player) = (BotGraphs::of_player(world), world.player());
    let from = graphs.graph(player.room).place_near(player.body.feet)?.cell;
    let exit = first_exit(&mut graphs, (player.room, from), to)?;
    Some(BotGoal::Leave(Vec::from_iter(WayOut::of(world.content(), player.room, exit))))
}
