//! The world's graphs with every gate open that a switch or a script can open.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::content::Content;

use crate::level::{Room, RoomId, Tile};
use crate::nav::{ExitCosts, NavAgentParams, NavGraph, RoomCell, RoomGraphs};

pub fn switched_signals(content: &Content) -> BTreeSet<&str> {
    let signals = &content.personalities.signals;
    let gates = content.rooms().flat_map(|(_, room)| &room.gates).map(|gate| &*gate.name);
    let mut names: BTreeSet<&str> = signals.written.iter().map(|(name, _)| &**name).collect();
    names.extend(content.rooms().flat_map(|(_, room)| room.switches()));
    if signals.has_computed_write {
        names.extend(gates);
    }
    names
}

pub struct AllGatesOpenGraphs<'a> {
    content: &'a Content,
    agent: NavAgentParams,
    levers: BTreeSet<&'a str>,
    graphs: BTreeMap<RoomId, Rc<NavGraph>>,
    exit_costs: ExitCosts,
}

impl<'a> AllGatesOpenGraphs<'a> {
    pub fn new(content: &'a Content, agent: NavAgentParams) -> Self {
        Self {
            content,
            agent,
            levers: switched_signals(content),
            graphs: BTreeMap::new(),
            exit_costs: ExitCosts::default(),
        }
    }

    pub fn with_gates_shut(content: &'a Content, agent: NavAgentParams) -> Self {
        Self { levers: BTreeSet::new(), ..Self::new(content, agent) }
    }

    pub(super) fn place_near(&mut self, (room, cell): RoomCell) -> Option<RoomCell> {
        Some((room, self.graph(room).place_near(cell.feet())?.cell))
    }
}

impl RoomGraphs for AllGatesOpenGraphs<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<NavGraph> {
        let bake = || {
            let room = self.content.room(id);
            let opened = room.gates.iter().filter(|gate| self.levers.contains(&*gate.name));
            let terrain = room.terrain.with(opened.map(|gate| (gate.cell, Tile::Air)));
            Rc::new(NavGraph::bake(room, &terrain, &self.agent))
        };
        Rc::clone(self.graphs.entry(id).or_insert_with(bake))
    }

    fn room(&self, room: RoomId) -> &Room {
        self.content.room(room)
    }

    fn exit_costs(&mut self) -> Option<&mut ExitCosts> {
        Some(&mut self.exit_costs)
    }

    fn exit_target(&self, room: RoomId, exit: usize) -> Option<RoomCell> {
        self.content.exit_arrival(room, exit, &self.agent.gait)
    }
}
