//! One creature: an identity, a mind and its health. It has a body only while its room is on screen.

use std::rc::Rc;

use serde::Serialize;

use super::OffScreenState;
use super::spacing::StepAsideState;
use crate::content::Content;
use crate::creature::{
    Actor, AlertLevel, CreatureId, KindId, Mind, Personalities, ReactionCause, ScriptedAnimation, Shield,
    Subject, WorldPoint,
};
use crate::geometry::{Aabb, Facing, Vec2};
use crate::level::RoomId;
use crate::locomotion::{AnimState, Journey, Locomotion};
use crate::nav::{NavGraph, NavPlaceKind};
use crate::physics::{Body, free_spot, has_floor};
use crate::world::rules::embers::EmberId;

#[derive(Clone, Serialize)]
pub struct Creature {
    pub id: CreatureId,
    pub kind: KindId,
    pub room: RoomId,
    /// Boxed, since it is large and is taken out to think.
    pub mind: Box<Mind>,
    pub vitals: Vitals,
    pub ember: Option<EmberId>,
    pub alert: AlertLevel,
    /// The animation that its script is playing.
    pub pose: Option<ScriptedAnimation>,
    /// What its eyes are turned to.
    pub gaze: Option<Vec2>,
    pub presence: ScreenPresence,
}

#[derive(Clone, Default, Serialize)]
pub struct Vitals {
    pub health: u32,
    /// The tick of the last blow that it took.
    pub hit_at: Option<u64>,
    pub stunned_until: Option<u64>,
    /// Whose blows its shield has lately stopped, of what sort, and on which tick.
    pub blocked: Vec<(Subject, ReactionCause, u64)>,
    /// The tick on which it last became another kind.
    pub changed_at: Option<u64>,
}

#[derive(Clone, Serialize)]
pub enum ScreenPresence {
    OnScreen(Box<CreatureBody>),
    OffScreen(OffScreenState),
}

#[derive(Clone, Serialize)]
pub struct CreatureBody {
    pub body: Body,
    pub locomotion: Locomotion,
    /// What `animate` last started, and on which tick. Only the picture knows how long it lasts.
    pub gesture: Option<(Rc<str>, u64)>,
    /// Its room's graph for its gait, as the room is now.
    #[serde(skip)]
    pub graph: Rc<NavGraph>,
    /// Where its feet were before this tick's move.
    pub previous_feet: Vec2,
    pub shield: Shield,
    /// Those that it overlapped on the last tick, if it cares.
    pub touching: Vec<Subject>,
    /// While it is keeping its distance from others.
    pub aside: Option<StepAsideState>,
}

impl Creature {
    pub fn on_screen(&self) -> Option<&CreatureBody> {
        if let ScreenPresence::OnScreen(own) = &self.presence { Some(own) } else { None }
    }

    pub fn on_screen_mut(&mut self) -> Option<&mut CreatureBody> {
        if let ScreenPresence::OnScreen(own) = &mut self.presence { Some(own) } else { None }
    }

    /// Its body, if it is alive and not inside a pipe.
    pub fn tangible(&self) -> Option<&CreatureBody> {
        self.on_screen().filter(|own| self.vitals.health > 0 && !own.locomotion.is_in_pipe())
    }

    /// Where its body is, or off screen the last place that it passed.
    pub fn feet(&self) -> Vec2 {
        match &self.presence {
            ScreenPresence::OnScreen(own) => own.body.feet,
            ScreenPresence::OffScreen(state) => state.feet,
        }
    }

    /// The place that it is at, or will next be at.
    pub fn footing(&self) -> WorldPoint {
        let place = self.on_screen().and_then(|own| own.locomotion.origin());
        WorldPoint { room: self.room, at: place.map_or(self.feet(), |place| place.feet) }
    }

    /// For a map: off screen, part of the way along a straight line.
    pub fn map_position(&self, now: u64) -> Vec2 {
        let ScreenPresence::OffScreen(OffScreenState { leg: Some(leg), feet, .. }) = self.presence else {
            return self.feet();
        };
        feet.lerp(leg.to.feet(), (now - leg.began) as f32 / (leg.ends - leg.began) as f32)
    }

    pub fn journey(&self) -> Option<Journey> {
        match &self.presence {
            ScreenPresence::OnScreen(own) => own.locomotion.journey(),
            ScreenPresence::OffScreen(state) => state.journey,
        }
    }

    /// Where it comes out if it takes this exit.
    pub fn arrival(&self, content: &Content, exit: usize) -> Option<WorldPoint> {
        let (room, cell) =
            content.exit_arrival(self.room, exit, &content.personalities.get(self.kind).gait)?;
        Some(WorldPoint { room, at: cell.feet() })
    }

    /// What its small brain wants.
    pub fn wish_name(&self) -> Option<&str> {
        self.mind.wish().map(|wish| wish.kind.name())
    }

    /// The animation that a trace names: its script's, or else what its body is doing.
    pub fn anim(&self) -> &str {
        let Some(own) = self.on_screen() else { return AnimState::Idle.name() };
        self.pose.as_ref().map_or(own.locomotion.anim().name(), ScriptedAnimation::name)
    }

    /// What the player is shown and told. One that never acts on its senses stays calm.
    pub fn shown_alert(&self) -> AlertLevel {
        if self.mind.shows_alert() { self.alert } else { AlertLevel::Calm }
    }

    pub fn is_stunned(&self, now: u64) -> bool {
        self.vitals.stunned_until.is_some_and(|until| now <= until)
    }

    pub fn actor(&self, personalities: &Personalities) -> Actor {
        let (body, facing) = match &self.presence {
            ScreenPresence::OnScreen(own) => (own.body, own.locomotion.facing),
            ScreenPresence::OffScreen(state) => {
                (Body::new(state.feet, personalities.get(self.kind).gait.size(false)), state.facing)
            }
        };
        Actor {
            who: Subject::Creature(self.id),
            kind: Some(self.kind),
            body,
            facing,
            health: self.vitals.health,
        }
    }

    /// Takes away its body, and leaves it at the place that it was at or was about to land on.
    pub fn leave_screen(&mut self) {
        let Some(CreatureBody { body, locomotion, graph, .. }) = self.on_screen() else { return };
        let mut feet = body.feet;
        if !locomotion.report().has_footing || locomotion.links().next().is_some() {
            let origin = locomotion.origin().filter(|place| place.support != NavPlaceKind::MidairExit);
            feet = origin.or_else(|| graph.place_near(feet)).map_or(feet, |place| place.feet);
        }
        let (facing, journey) = (locomotion.facing, locomotion.journey());
        self.presence = ScreenPresence::OffScreen(OffScreenState { feet, facing, journey, leg: None });
    }
}

impl CreatureBody {
    /// A body that is on no place yet. It finds its own way onto the graph.
    pub fn new(graph: Rc<NavGraph>, feet: Vec2, facing: Facing) -> Self {
        let body = Body::new(feet, graph.agent.gait.size(false));
        let (locomotion, (previous_feet, shield, touching, aside)) =
            (Locomotion::new(facing), Default::default());
        let mut new = Self { body, locomotion, gesture: None, graph, previous_feet, shield, touching, aside };
        new.unbury();
        new.locomotion.take_hold(&mut new.body, &new.graph);
        new.previous_feet = new.body.feet;
        new
    }

    /// Sets it down at rest, with nothing swept on the way.
    pub fn put_at(&mut self, feet: Vec2) {
        self.body = Body::new(feet, self.graph.agent.gait.size(false));
        self.locomotion.release();
        self.unbury();
        self.locomotion.take_hold(&mut self.body, &self.graph);
        self.previous_feet = self.body.feet;
        self.body.grounded =
            !self.graph.agent.gait.phases && has_floor(self.graph.terrain(), self.body.bounds());
    }

    /// All that it covered on this tick.
    pub fn swept(&self) -> Aabb {
        Aabb::swept(self.previous_feet, self.body.feet, self.body.size)
    }

    /// A body that no longer fits where it is moves to free space.
    pub fn set_graph(&mut self, graph: Rc<NavGraph>) {
        let was_crouched = self.body.size.y < self.graph.agent.gait.size(false).y;
        let is_resized_on_surface =
            self.locomotion.surface().is_some() && self.body.size != graph.body_size(false);
        self.body.size = graph.agent.gait.size(was_crouched && graph.agent.gait.crawls);
        self.locomotion.revalidate(&mut self.body, &graph);
        self.graph = graph;
        self.unbury();
        if is_resized_on_surface {
            self.locomotion.take_hold(&mut self.body, &self.graph);
        }
    }

    /// Crouches if that is enough, else moves to the nearest free space.
    fn unbury(&mut self) {
        let (gait, terrain, feet) = (&self.graph.agent.gait, self.graph.terrain(), self.body.feet);
        if gait.phases {
            return;
        }
        let sizes = if gait.crawls { &[self.body.size, gait.size(true)][..] } else { &[self.body.size] };
        let spots = sizes.iter().filter_map(|&size| Some((free_spot(terrain, feet, size)?, size)));
        let nearest = spots.min_by(|(a, _), (b, _)| a.distance(feet).total_cmp(&b.distance(feet)));
        if let Some((spot, size)) = nearest.filter(|&found| found != (feet, self.body.size)) {
            self.body = Body::new(spot, size);
            self.locomotion.release();
        }
    }
}
