//! Realized rooms: the bodies in them, and how they come on and go off.

use serde::Serialize;

use super::charts::Charts;
use super::{Event, Presence, World};
use crate::geometry::{Cell, to_ticks};
use crate::level::RoomId;
use crate::locomotion::PlanContext;
use crate::nav::{RoomGraphs, RoutePlanner};
use crate::physics::{LiftPlatform, LiftSchedule};

#[derive(Clone, Serialize)]
pub struct OnScreenRoom {
    pub room: RoomId,
    /// The creatures here, in order.
    pub ids: Vec<u32>,
    pub planner: RoutePlanner,
    /// The room's lifts on this tick.
    #[serde(skip)]
    pub decks: Vec<LiftPlatform>,
    /// Whoever plans first has the whole budget, so the turn passes on from whoever used it up.
    first_to_plan: u32,
    /// The last tick on which the player was here.
    last_watched: u64,
    /// Creatures that have reached an exit on this tick, and which.
    leaving: Vec<(u32, usize)>,
}

impl World {
    /// Brings a room on screen, unless it is already.
    pub(super) fn realize(&mut self, room: RoomId) {
        self.story.visited.insert(self.room_name(room));
        if self.on_screen_room(room).is_some() {
            return;
        }
        let (ids, decks, leaving) = Default::default();
        self.stages.push(OnScreenRoom {
            room,
            ids,
            planner: RoutePlanner::default(),
            decks,
            first_to_plan: 0,
            last_watched: self.tick,
            leaving,
        });
        self.move_lifts();
        for id in self.residents(room) {
            if let Some(index) = self.index_of(id) {
                self.come_to_rest(index);
                self.settle_in(index);
            }
        }
    }

    /// Takes off screen the rooms that the player left long enough ago, and all but the last one left.
    pub(super) fn retire_stages(&mut self) {
        let linger = u64::from(to_ticks(self.content.tuning.world.linger));
        for stage in self.stages.iter_mut().filter(|stage| stage.room == self.player.room) {
            stage.last_watched = self.tick;
        }
        while let Some((oldest, stage)) =
            self.stages.iter().enumerate().min_by_key(|(_, stage)| stage.last_watched)
            && stage.room != self.player.room
            && (self.stages.len() > 2 || self.tick > stage.last_watched + linger)
        {
            self.retire(oldest);
        }
    }

    pub(super) fn retire(&mut self, stage: usize) {
        let ids = self.stages[stage].ids.clone();
        self.halt_minds(stage, &ids);
        self.stages.remove(stage);
        for id in ids {
            if let Some(index) = self.index_of(id) {
                self.disembody(index);
                self.settle_in(index);
            }
        }
    }

    pub(super) fn move_lifts(&mut self) {
        for stage in &mut self.stages {
            stage.decks.clear();
            stage.decks.extend(
                self.content
                    .room(stage.room)
                    .lifts
                    .iter()
                    .map(|lift| LiftSchedule::of(lift).platform_at(self.tick)),
            );
        }
    }

    /// Plans, locomotion and physics for everyone in one room.
    pub(super) fn move_figures(&mut self, stage: usize) {
        let (content, tick) = (&*self.content, self.tick);
        let OnScreenRoom { room, ids, planner, decks, leaving, first_to_plan, .. } = &mut self.stages[stage];
        planner.begin_tick(tick, &content.tuning.nav);
        let (later, first) = ids.split_at(ids.partition_point(|id| id < first_to_plan));
        for &id in first.iter().chain(later) {
            let Some(index) = self.creatures.position(id) else { continue };
            let creature = &mut self.creatures[index];
            let Presence::OnScreen(figure) = &mut creature.presence else { continue };
            let graph = &figure.graph;
            let atlas = &mut Charts::new(content, &mut self.rooms, &mut self.spare.almanacs, creature.kind);
            let had_budget = !planner.is_out_of_budget();
            let taste = &content.personalities.get(creature.kind).routes;
            figure.locomotion.plan(
                &mut figure.body,
                PlanContext {
                    tick,
                    creature: id,
                    room: *room,
                    graph,
                    preferences: taste,
                    planner,
                    graphs: atlas,
                },
            );

            if had_budget && planner.is_out_of_budget() {
                *first_to_plan = id + 1;
            }

            let stride = figure.locomotion.drive(&mut figure.body, graph, decks, tick, &content.tuning.nav);
            self.events.extend(stride.jumped.then_some(Event::Jumped { id: Some(id) }));
            self.events.extend(stride.landing.map(|speed| Event::Landed { id: Some(id), speed }));
            self.events.extend(stride.failed.map(|link| {
                let [from, to] = [link.from.cell, link.to.cell].map(|cell| [cell.col, cell.row]);
                Event::LinkFailed { id, kind: link.kind.name(), from, to }
            }));
            leaving.extend(stride.exit.map(|exit| (id, exit)));
            if let Some((journey, progress)) = figure.locomotion.report().ended {
                creature.journey_ended(&journey, progress);
            }
        }
    }

    /// Takes the creatures that have reached an exit through it.
    pub(super) fn cross_doors(&mut self) {
        for stage in 0..self.stages.len() {
            while let Some((id, exit)) = self.stages[stage].leaving.pop() {
                let Some((room, door)) = self.index_of(id).and_then(|index| self.passage(index, exit)) else {
                    continue;
                };
                if let Some(index) = self.send_off(stage, id, room, door) {
                    self.settle_in(index);
                }
            }
        }
    }

    /// Takes a creature off its stage and into another room, where it has yet to settle in.
    pub(super) fn send_off(&mut self, stage: usize, id: u32, room: RoomId, door: Cell) -> Option<usize> {
        if self.on_screen_room(room).is_none() {
            self.halt_minds(stage, &[id]);
        }
        let index = self.index_of(id)?;
        self.stages[stage].ids.retain(|&other| other != id);
        self.disembody(index);
        self.arrive(index, room, door);
        Some(index)
    }

    /// Gives everyone in a realized room its present graph.
    pub(super) fn refresh_figures(&mut self, room: RoomId) {
        let Some(stage) = self.stages.iter_mut().find(|stage| stage.room == room) else { return };
        stage.planner.drop_searches();
        for id in stage.ids.clone() {
            let Some(index) = self.index_of(id) else { continue };
            let graph = self.charts(self.creatures[index].kind).graph(room);
            if let Some(figure) = self.creatures[index].figure_mut() {
                figure.adopt(graph);
            }
        }
    }
}
