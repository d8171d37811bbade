//! A creature is an identity and a mind. It has a body only while its room is realized.

use std::rc::Rc;

use serde::Serialize;

use super::{OffScreenState, Vitals, World};
use crate::creature::{KindId, Mind, WorldPoint};
use crate::geometry::{Facing, Vec2};
use crate::level::{ParamValue, RoomId};
use crate::locomotion::{Journey, Locomotion};
use crate::nav::NavGraph;
use crate::physics::{Body, free_spot};

#[derive(Clone, Serialize)]
pub struct Creature {
    pub id: u32,
    pub kind: KindId,
    pub room: RoomId,
    pub mind: Mind,
    pub vitals: Vitals,
    pub presence: Presence,
}

#[derive(Clone, Serialize)]
pub enum Presence {
    OnScreen(Box<CreatureBody>),
    OffScreen(OffScreenState),
}

/// A creature's body on screen, and the legs that move it.
#[derive(Clone, Serialize)]
pub struct CreatureBody {
    pub body: Body,
    pub locomotion: Locomotion,
    /// Its room's graph for its gait, as the room is now.
    #[serde(skip)]
    pub graph: Rc<NavGraph>,
}

impl Creature {
    pub fn on_screen(&self) -> Option<&CreatureBody> {
        if let Presence::OnScreen(figure) = &self.presence { Some(figure) } else { None }
    }

    pub(super) fn figure_mut(&mut self) -> Option<&mut CreatureBody> {
        if let Presence::OnScreen(figure) = &mut self.presence { Some(figure) } else { None }
    }

    /// The place that it is at, or will next be at.
    pub(super) fn footing(&self) -> WorldPoint {
        let place = self.on_screen().and_then(|figure| figure.locomotion.origin());
        WorldPoint { room: self.room, at: place.map_or(self.feet(), |place| place.feet) }
    }

    /// Where it is going.
    pub fn destination(&self) -> Option<(RoomId, Vec2)> {
        self.journey().map(|journey| (journey.room, journey.point))
    }

    pub(super) fn journey(&self) -> Option<Journey> {
        match &self.presence {
            Presence::OnScreen(figure) => figure.locomotion.journey(),
            Presence::OffScreen(offscreen) => offscreen.journey,
        }
    }

    /// Where its body is, or off screen the last place that it passed.
    pub fn feet(&self) -> Vec2 {
        match &self.presence {
            Presence::OnScreen(figure) => figure.body.feet,
            Presence::OffScreen(offscreen) => offscreen.feet,
        }
    }
}

impl CreatureBody {
    /// A body that is on no place yet. It finds its own way onto the graph.
    pub(super) fn loose(graph: Rc<NavGraph>, feet: Vec2, facing: Facing) -> Box<Self> {
        let body = Body::new(feet, graph.agent.gait.size(false));
        let mut figure = Box::new(Self { body, locomotion: Locomotion::new(facing), graph });
        figure.unbury();
        figure
    }

    /// Takes the room's new graph. A body that no longer fits where it is moves to free space.
    pub(super) fn adopt(&mut self, graph: Rc<NavGraph>) {
        let was_crouched = self.body.size.y < self.graph.agent.gait.size(false).y;
        self.body.size = graph.agent.gait.size(was_crouched && graph.agent.gait.crawls);
        self.locomotion.revalidate(&mut self.body, &graph);
        self.graph = graph;
        self.unbury();
    }

    /// Crouches if that is enough, else moves to the nearest free space.
    fn unbury(&mut self) {
        let (gait, terrain, feet) = (&self.graph.agent.gait, self.graph.terrain(), self.body.feet);
        let sizes = std::iter::once(self.body.size).chain(gait.crawls.then(|| gait.size(true)));
        let spots = sizes.filter_map(|size| Some((free_spot(terrain, feet, size)?, size)));
        let nearest = spots.min_by(|(a, _), (b, _)| a.distance(feet).total_cmp(&b.distance(feet)));
        if let Some((spot, size)) = nearest.filter(|&found| found != (feet, self.body.size)) {
            self.body = Body::new(spot, size);
            self.locomotion.release();
        }
    }
}

impl World {
    /// Where a creature is in its room, for a map: off screen, part of the way along a straight line.
    pub fn map_position(&self, creature: &Creature) -> Vec2 {
        let Presence::OffScreen(OffScreenState { leg: Some(leg), feet, .. }) = creature.presence else {
            return creature.feet();
        };
        feet.lerp(leg.to.feet(), (self.tick - leg.began) as f32 / (leg.ends - leg.began) as f32)
    }

    pub(super) fn figure_mut(&mut self, id: u32) -> Option<&mut CreatureBody> {
        let index = self.index_of(id)?;
        self.creatures[index].figure_mut()
    }

    /// Makes the creature that a room's file places, by its position in `Room::spawns`.
    pub(super) fn fill_placement(&mut self, room: RoomId, placement: usize) {
        let content = Rc::clone(&self.content);
        let spawn = &content.room(room).spawns[placement];
        let home = WorldPoint { room, at: spawn.cell.feet() };
        let id = content
            .personalities
            .find(&spawn.kind)
            .map(|kind| self.spawn(kind, home, home, spawn.facing, spawn.params.clone()));
        self.rooms[room.index()].placed[placement] = id;
    }

    pub(super) fn spawn(
        &mut self,
        kind: KindId,
        WorldPoint { room, at: feet }: WorldPoint,
        home: WorldPoint,
        facing: Facing,
        params: Rc<[(String, ParamValue)]>,
    ) -> u32 {
        let personality = Rc::clone(self.content.personalities.get(kind));
        let seed = self.dice.draw(|rng| rng.u64(..));
        self.last_id += 1;
        let index = self.creatures.add(Creature {
            id: self.last_id,
            kind,
            room,
            mind: Mind::new(&personality, params, home, seed),
            vitals: Vitals::new(&personality),
            presence: Presence::OffScreen(OffScreenState::resting(feet, facing)),
        });
        self.rooms[room.index()].residents.add(&self.creatures[index]);
        self.settle_in(index);
        self.last_id
    }

    /// Takes a creature out of the world for good.
    pub(super) fn remove_creature(&mut self, id: u32) {
        if let Some(creature) = self.creatures.remove(id) {
            self.rooms[creature.room.index()].residents.remove(&creature);
            self.stages.iter_mut().for_each(|stage| stage.ids.retain(|&other| other != id));
        }
    }
}
