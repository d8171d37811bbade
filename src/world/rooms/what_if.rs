//! Routes as they would be if gates opened, or if fallen blocks were back in their places.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::graphs::{KindNavGraphs, search_for_den};
use super::{CrumbleBlock, RoomState};
use crate::content::Content;
use crate::creature::WorldPoint;
use crate::level::{Room, RoomId, Tile};
use crate::nav::{NavAgentParams, NavGraph, RoomCell, RoomGraphs, has_room_route};

struct WhatIfGraphs<'a> {
    content: &'a Content,
    rooms: &'a [RoomState],
    agent: NavAgentParams,
    opens_gates: bool,
    restores_blocks: bool,
    graphs: BTreeMap<RoomId, Rc<NavGraph>>,
}

impl RoomGraphs for WhatIfGraphs<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<NavGraph> {
        let graph = self.graphs.entry(id).or_insert_with(|| {
            let (room, state, mut changes) = (self.content.room(id), &self.rooms[id.index()], Vec::new());
            if self.opens_gates {
                changes.extend(room.gates.iter().map(|gate| (gate.cell, Tile::Air)));
            }
            if self.restores_blocks {
                let filled =
                    room.crumbles.iter().zip(&state.blocks).filter_map(|(&home, block)| block.cell(home));
                let cells = filled.chain(room.crumbles.iter().copied());
                changes.extend(cells.map(|cell| (cell, room.terrain.tile(cell))));
            }
            self.content.graph(id, &state.terrain.with(changes), &self.agent)
        });
        Rc::clone(graph)
    }

    fn room(&self, room: RoomId) -> &Room {
        self.content.room(room)
    }

    fn exit_target(&self, room: RoomId, exit: usize) -> Option<RoomCell> {
        self.content.exit_arrival(room, exit, &self.agent.gait)
    }
}

impl KindNavGraphs<'_> {
    fn what_if(&self, opens_gates: bool, restores_blocks: bool) -> WhatIfGraphs<'_> {
        let (content, rooms, agent) = (self.content, &*self.rooms, self.content.mover(self.kind));
        WhatIfGraphs { content, rooms, agent, opens_gates, restores_blocks, graphs: BTreeMap::new() }
    }

    /// Whether there is no route now, but would be once gates open or blocks grow back.
    pub fn way_may_open(&mut self, from: RoomCell, to: WorldPoint) -> bool {
        let key = (from, to.room, to.at.to_array().map(f32::to_bits));
        if let Some(&known) = self.cache.way_may_open.get(&key) {
            return known;
        }
        let has_route = |graphs: &mut dyn RoomGraphs| {
            graphs
                .graph(to.room)
                .place_near(to.at)
                .is_some_and(|end| has_room_route(graphs, from, (to.room, end.cell)))
        };
        let may_open =
            !has_route(self) && has_route(&mut self.what_if(true, self.content.tuning.blocks.regrow > 0.0));
        self.cache.way_may_open.insert(key, may_open);
        may_open
    }

    /// The den that replaces a creature with this home: the nearest, or the one that fallen blocks have cut off.
    pub fn den_for_home(&mut self, home: WorldPoint) -> Option<WorldPoint> {
        self.nearest_den(home).or_else(|| {
            let has_fallen_block = |state: &RoomState| {
                state.blocks.iter().any(|block| matches!(block, CrumbleBlock::Fallen { .. }))
            };
            if !self.rooms.iter().any(has_fallen_block) {
                return None;
            }
            let mut graphs = self.what_if(false, true);
            let from = graphs.graph(home.room).place_near(home.at)?.cell;
            search_for_den(self.content, self.kind, &mut graphs, (home.room, from))
        })
    }
}
