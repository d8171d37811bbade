//! One tick of a creature's body.

use super::{ADRIFT, Anim, Footing, Locomotion, Order, Progress};
use crate::geometry::{DT, TICKS_PER_SECOND, Vec2, approach, to_ticks, vec2};
use crate::nav::{Graph, Helm, Hold, Link, LinkKind, Pilot, Place, SLOWEST_PACE, Site, Status, Way};
use crate::physics::{Body, Deck, JumpLimits, Motion, Space, fits, step, touches_spikes};
use crate::tuning::NavTuning;

const ORDER_GAP_TICKS: u8 = 2;
/// A quarry in mid-air that has been still this long is not coming down.
const HANGING_TICKS: u8 = 12;
/// A leap is this much flatter than a travelling jump, and a flyer's dart this much faster than its flight.
const LEAP_HASTE: f32 = 2.0;

/// What happened to the body during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub jumped: bool,
    /// The speed at which it met the ground.
    pub landing: Option<f32>,
    /// A link that it could not finish.
    pub failed: Option<Link>,
    /// It has reached the exit that its journey leads through.
    pub exit: Option<usize>,
}

impl Locomotion {
    pub fn drive(
        &mut self,
        body: &mut Body,
        graph: &Graph,
        decks: &[Deck],
        tick: u64,
        tuning: &NavTuning,
    ) -> Stride {
        let (before, site) = (*body, graph.site());
        let mut stride = Stride::default();
        self.ended = None;
        if let Some(Order::Leap(point)) = self.order.filter(|_| self.report().has_footing) {
            self.leap(body, site, point);
        }
        if let Footing::On { pilot, charted: true } = self.footing
            && pilot.is_approaching()
            && self.journey().is_none()
            && !self.rehearsing
        {
            self.footing = Footing::At(pilot.link.from);
        }
        if let Footing::At(place) = self.footing {
            self.set_out(body, site, graph, place);
        }
        match self.footing {
            Footing::Loose { limp, knocked } => {
                self.drift(body, Space { decks, ..site.space() }, site, limp, knocked)
            }
            Footing::At(place) => self.stand(body, Some(place.hold)),
            Footing::On { pilot, .. }
                if self.order == Some(Order::Stop)
                    && pilot.has_footing()
                    && !touches_spikes(site.terrain, body.bounds()) =>
            {
                self.stand(body, pilot.hold())
            }
            Footing::On { pilot, charted } => {
                stride.failed = self.travel(body, site, graph, tick, pilot, charted);
                if let Some(link) = stride.failed {
                    let ends = (link.from.cell, link.to.cell);
                    self.failed_links.extend((!self.failed_links.contains(&ends)).then_some(ends));
                    self.forgive_at = tick + u64::from(to_ticks(tuning.avoid_failed));
                }
            }
        }
        self.rehearsing &= matches!(self.footing, Footing::On { .. });
        if let Footing::At(place) = self.footing {
            stride.exit = self.conclude(body, graph, place);
        }
        if !matches!(self.footing, Footing::Loose { knocked: true, .. }) {
            self.facing = self.facing.toward(body.velocity.x);
        }
        let ballistic = matches!(self.anim, Anim::Jump | Anim::Fall | Anim::Tumble);
        stride.jumped = before.grounded && self.anim == Anim::Jump;
        stride.landing = (body.grounded
            && !before.grounded
            && (ballistic || before.velocity.y > site.mover.hover_speed()))
        .then_some(before.velocity.y);
        stride
    }

    /// Starts the route's next link, or the last few steps to the very point.
    fn set_out(&mut self, body: &Body, site: Site, graph: &Graph, place: Place) {
        let exact_x = self.exact_x(place.cell == self.aim.map_or(place.cell, |aim| aim.place));
        if let Some(mut link) = self.route.pop_front() {
            let last = self.aim.is_some_and(|aim| aim.place == link.to.cell) && self.route.is_empty();
            let exact_end = self.exact_x(last && link.way == Way::Ground);
            if let Some(steps) = exact_end.and_then(|x| graph.shuffle(site, link.to, link.to.feet, x)) {
                link.to = steps.to;
            }
            self.footing = Footing::On { pilot: Pilot::new(link), charted: true };
        } else if let Some(link) = exact_x.and_then(|x| graph.shuffle(site, place, body.feet, x)) {
            self.footing = Footing::On { pilot: Pilot::new(link), charted: false };
        } else if place.hold == Hold::Doorway {
            self.let_go();
        }
    }

    /// The x to end at, if `wanted` and the journey ends in this room at a point that can be reached.
    fn exact_x(&self, wanted: bool) -> Option<f32> {
        let aim = self.aim.filter(|aim| wanted && aim.reaches && aim.exit.is_none());
        aim.and(self.journey()).map(|journey| journey.point.x)
    }

    /// Returns the link if it failed.
    fn travel(
        &mut self,
        body: &mut Body,
        site: Site,
        graph: &Graph,
        tick: u64,
        mut pilot: Pilot,
        charted: bool,
    ) -> Option<Link> {
        self.halted = 0;
        let link = pilot.link;
        let pace = self
            .journey()
            .filter(|_| link.kind != LinkKind::Lift)
            .map_or(1.0, |journey| journey.pace.clamp(SLOWEST_PACE, 1.0));
        let next = self.route.front().filter(|next| next.crouched == link.crouched);
        let status = pilot.tick(body, site, Helm { tick, pace, run_on_to: next.and_then(Link::first_step) });
        self.anim = match pilot.hold() {
            None if pilot.is_in_pipe() => Anim::Pipe,
            None => airborne(body),
            Some(Hold::Floor) if link.kind == LinkKind::Lift && body.velocity.x == 0.0 => Anim::Idle,
            Some(Hold::Floor) if link.crouched => Anim::Crawl,
            Some(Hold::Floor) => Anim::Run,
            Some(_) if site.mover.gait.flies => Anim::Fly,
            Some(_) => Anim::Climb,
        };
        match status {
            Status::Moving => self.footing = Footing::On { pilot, charted },
            Status::Arrived => {
                let place = graph.place_at(link.to.cell).unwrap_or(link.to);
                (body.grounded, self.footing) = (place.hold == Hold::Floor, Footing::At(place));
            }
            Status::Failed => self.let_go(),
        }
        (status == Status::Failed).then_some(link)
    }

    fn stand(&mut self, body: &mut Body, hold: Option<Hold>) {
        body.velocity = Vec2::ZERO;
        self.halted = self.halted.saturating_add(1);
        // A tree takes a tick or two to notice an arrival and start again, which should not show.
        let between_orders = self.halted <= ORDER_GAP_TICKS && self.order != Some(Order::Stop);
        if !(between_orders && matches!(self.anim, Anim::Run | Anim::Crawl | Anim::Fly)) {
            self.anim = if hold == Some(Hold::Grip) { Anim::Climb } else { Anim::Idle };
        }
    }

    /// Records how the journey has ended, if it has. Returns the exit to take if it goes on from here.
    fn conclude(&mut self, body: &mut Body, graph: &Graph, place: Place) -> Option<usize> {
        if self.route.is_empty() {
            body.try_height(graph.terrain(), graph.mover.gait.size(place.crouched).y);
        }
        let (journey, aim) = (self.journey()?, self.aim.filter(|aim| aim.place == place.cell)?);
        // A last link through the air leaves a few steps to take; standing still means that none could be.
        let steps_left = aim.reaches
            && body.velocity != Vec2::ZERO
            && place.hold == Hold::Floor
            && graph.nearest_x(place, journey.point.x) != body.feet.x;
        let may_come_down = aim.airborne && journey.quarry.is_some() && self.stillness < HANGING_TICKS;
        if aim.exit.is_none() && !steps_left && !may_come_down {
            self.ended = Some((journey, if aim.reaches { Progress::Arrived } else { Progress::Thwarted }));
        }
        aim.exit
    }

    fn drift(&mut self, body: &mut Body, space: Space, site: Site, limp: u32, knocked: bool) {
        let gait = &site.mover.gait;
        body.try_height(space.terrain, gait.size(false).y);
        // A body that found no way back onto the graph walks on until it drops off, or meets, one.
        let wedged = !fits(space.terrain, body.bounds());
        let blunders =
            body.grounded && !knocked && !wedged && body.velocity.y >= 0.0 && self.journey().is_some();
        self.ended = self.journey().filter(|_| wedged).map(|journey| (journey, Progress::Thwarted));
        if blunders {
            body.velocity.x = self.facing.sign() * gait.speed / 2.0;
        } else if body.grounded && body.velocity.y >= 0.0 && (knocked || !gait.flies) {
            body.velocity.x = approach(body.velocity.x, 0.0, space.physics.friction * DT);
        }
        let darting = gait.flies && !knocked && limp > 0;
        if step(body, space, if darting { Motion::WEIGHTLESS } else { Motion::PLAIN }).wall && blunders {
            self.facing = self.facing.toward(-self.facing.sign());
        }
        self.footing = Footing::Loose { limp: limp.saturating_sub(1), knocked };
        self.anim = match body.grounded {
            _ if knocked => Anim::Tumble,
            _ if darting => Anim::Fly,
            true if blunders => Anim::Run,
            true => Anim::Idle,
            false => airborne(body),
        };
    }

    fn leap(&mut self, body: &mut Body, site: Site, point: Vec2) {
        let gait = &site.mover.gait;
        let (up, across, down) =
            (f32::from(gait.jump_up), f32::from(gait.jump_across), f32::from(gait.jump_down));
        let offset = (point - body.feet).clamp(vec2(-across, -up), vec2(across, down));
        self.let_go();
        if gait.flies {
            let ticks = (offset.length() / (gait.speed * LEAP_HASTE) * TICKS_PER_SECOND).ceil().max(1.0);
            (body.velocity, body.grounded) = (offset / ticks * TICKS_PER_SECOND, false);
            self.footing = Footing::Loose { limp: ticks as u32, knocked: false };
            return;
        }
        let limits = site.mover.jump_limits();
        let limits = JumpLimits { easy_stride: limits.easy_stride * LEAP_HASTE, ..limits };
        if let Some(arc) = limits.ideal(&site.mover.physics, body.feet, body.feet + offset) {
            body.velocity = vec2((arc.stride * TICKS_PER_SECOND).copysign(offset.x), -arc.launch);
            self.footing = ADRIFT;
        }
    }
}

fn airborne(body: &Body) -> Anim {
    if body.velocity.y < 0.0 { Anim::Jump } else { Anim::Fall }
}
