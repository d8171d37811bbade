//! Links into movement and animation state. This layer sits between behaviours and physics: it keeps its
//! order when a behaviour restarts, and gets a body back onto the graph from wherever it is knocked.

mod aim;
mod drive;
mod order;
mod plan;

use std::collections::VecDeque;

pub use aim::Aim;
pub use drive::Stride;
pub use order::{Anim, Journey, Order, Progress, Report};
pub use plan::Planning;
use serde::Serialize;

use crate::geometry::{Cell, Facing, Vec2};
use crate::nav::{Graph, Hold, Link, Pilot, Place};
use crate::physics::{Body, floor_between};

/// An order is kept through this many ticks without one.
const ORDER_PATIENCE: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Footing {
    /// Under plain physics, and helpless for `limp` more ticks.
    Loose {
        limp: u32,
        knocked: bool,
    },
    At(Place),
    /// On a link of the graph if `charted`, else on one made up to get back to it.
    On {
        pilot: Pilot,
        charted: bool,
    },
}

const ADRIFT: Footing = Footing::Loose { limp: 0, knocked: false };

#[derive(Clone, Debug, Serialize)]
pub struct Locomotion {
    pub facing: Facing,
    footing: Footing,
    order: Option<Order>,
    /// Ticks since the order was last given.
    silence: u8,
    /// Ticks for which the journey's point has not moved.
    stillness: u8,
    /// Ticks for which the body has stood still.
    halted: u8,
    aim: Option<Aim>,
    /// The links that follow the one being travelled.
    route: VecDeque<Link>,
    /// The goal that the route answers.
    routed_to: Option<Cell>,

    failed_links: Vec<(Cell, Cell)>,
    /// The tick on which the failed links are forgiven.
    forgive_at: u64,
    /// The first tick on which a stranded body looks for a way back onto the graph again.
    rejoin_at: u64,
    ended: Option<(Journey, Progress)>,
    anim: Anim,
    /// On a link that it was put on, and deaf to orders until that is over.
    rehearsing: bool,
}

impl Locomotion {
    pub fn new(facing: Facing) -> Self {
        Self {
            facing,
            footing: ADRIFT,
            order: None,
            silence: 0,
            stillness: 0,
            halted: 0,
            aim: None,
            route: VecDeque::new(),
            routed_to: None,

            failed_links: Vec::new(),
            forgive_at: 0,
            rejoin_at: 0,
            ended: None,
            anim: Anim::Idle,
            rehearsing: false,
        }
    }

    /// Takes this tick's order, or its absence.
    pub fn obey(&mut self, order: Option<Order>) {
        if self.rehearsing {
            return;
        }
        let before = self.journey();
        self.silence = if order.is_some() { 0 } else { self.silence.saturating_add(1) };
        if order.is_some() || self.silence > ORDER_PATIENCE || matches!(self.order, Some(Order::Leap(_))) {
            self.order = order;
        }
        match (before, self.journey()) {
            (Some(before), Some(now)) if before.point == now.point => {
                self.stillness = self.stillness.saturating_add(1)
            }
            (_, Some(_)) => self.stillness = 0,
            (_, None) => {
                self.forget_route();
                self.ended = None;
            }
        }
    }

    /// For a body that comes on screen in mid-journey.
    pub fn carry_on(&mut self, journey: Journey) {
        self.obey(Some(Order::Go(journey)));
        self.anim = Anim::Run;
    }

    /// At rest, and the last look for a way back onto the graph found none.
    pub fn is_stranded(&self, tick: u64) -> bool {
        self.origin().is_none() && tick < self.rejoin_at
    }

    pub fn report(&self) -> Report {
        let has_footing = match self.footing {
            Footing::Loose { .. } => false,
            Footing::At(_) => true,
            Footing::On { pilot, .. } => pilot.has_footing(),
        };
        Report { ended: self.ended, has_footing, anim: self.anim }
    }

    pub fn anim(&self) -> Anim {
        self.anim
    }

    pub fn journey(&self) -> Option<Journey> {
        if let Some(Order::Go(journey)) = self.order { Some(journey) } else { None }
    }

    /// The place that the body is at or will next be at, from which any new route starts.
    pub fn origin(&self) -> Option<Place> {
        match self.footing {
            Footing::Loose { .. } => None,
            Footing::At(place) => Some(place),
            Footing::On { pilot, charted } if charted && pilot.is_approaching() => Some(pilot.link.from),
            Footing::On { pilot, .. } => Some(pilot.link.to),
        }
    }

    /// The link being travelled, then the rest of the route.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        let present = if let Footing::On { pilot, .. } = &self.footing { Some(&pilot.link) } else { None };
        present.into_iter().chain(&self.route)
    }

    /// Inside a pipe, where nothing can see or touch it.
    pub fn is_in_pipe(&self) -> bool {
        matches!(self.footing, Footing::On { pilot, .. } if pilot.is_in_pipe())
    }

    /// A hit. The plan ends and plain physics takes over, for at least `limp` ticks even if the body flies.
    pub fn knock(&mut self, body: &mut Body, velocity: Vec2, limp: u32) {
        (body.velocity, body.grounded) = (velocity, body.grounded && velocity.y >= 0.0);
        self.let_go();
        self.footing = Footing::Loose { limp, knocked: true };
    }

    /// For a body that something else has moved.
    pub fn let_go(&mut self) {
        if !matches!(self.footing, Footing::Loose { .. }) {
            self.footing = ADRIFT;
        }
        self.forget_route();
        self.ended = None;
    }

    /// Puts the body on a place, as after coming through an exit, with a route to start on at once.
    pub fn set_down(
        &mut self,
        body: &mut Body,
        graph: &Graph,
        place: Place,
        route: impl IntoIterator<Item = Link>,
    ) {
        *body = Body {
            grounded: place.hold == Hold::Floor,
            ..Body::new(place.feet, graph.mover.gait.size(place.crouched))
        };
        self.let_go();
        self.footing = Footing::At(place);
        self.route.extend(route);
    }

    /// Puts the body at the start of `link`, to travel it as it would on any route.
    pub fn rehearse(&mut self, body: &mut Body, graph: &Graph, link: Link) {
        self.set_down(body, graph, link.from, [link]);
        (self.order, self.rehearsing) = (None, true);
    }

    pub fn is_rehearsing(&self) -> bool {
        self.rehearsing
    }

    /// For when rooms are renumbered. The journey is dropped if `moved` has nothing for it.
    pub fn redirect(&mut self, moved: impl Fn(Journey) -> Option<Journey>) {
        if let Some(journey) = self.journey() {
            self.order = moved(journey).map(Order::Go);
        }
        self.ended = self.ended.and_then(|(journey, progress)| Some((moved(journey)?, progress)));
    }

    /// Keeps whatever part of the plan is still true in `graph`.
    pub fn adopt(&mut self, body: &mut Body, graph: &Graph) {
        let exists = |link: &Link| {
            let same = |other: &Link| {
                (other.from, other.to.cell, other.way, other.crouched)
                    == (link.from, link.to.cell, link.way, link.crouched)
            };
            graph.links_from(link.from.cell).iter().any(same)
        };
        let valid = self.route.iter().take_while(|link| exists(link)).count();
        self.route.truncate(valid);
        (self.aim, self.routed_to) = (None, None);
        let holds = match self.footing {
            Footing::Loose { .. } => true,
            Footing::At(place) => {
                let floored =
                    floor_between(graph.terrain(), body.bounds(), body.feet.y, f32::NEG_INFINITY).is_some();
                graph.place_at(place.cell) == Some(place) && (floored || place.hold != Hold::Floor)
            }
            Footing::On { pilot, charted } => charted && exists(&pilot.link),
        };
        if !holds {
            if self.report().has_footing {
                body.velocity = Vec2::ZERO;
            }
            self.let_go();
        }
    }

    /// For when something in another room may have opened or closed the way.
    pub fn reconsider(&mut self) {
        self.aim = None;
    }

    fn forget_route(&mut self) {
        self.route.clear();
        (self.aim, self.routed_to) = (None, None);
    }
}
