//! Movement with no route: walking, steering, hopping, and passing through terrain.

use serde::Serialize;

use super::drive::airborne_anim;
use super::inertia::arrival_velocity;
use super::{AnimState, EdgeRule, Journey, JourneyStatus, Locomotion, LocomotionMode, MoveOrder};
use crate::geometry::{Aabb, DT, Facing, GRAIN, TICKS_PER_SECOND, Vec2, point_to_grain, vec2};
use crate::nav::NavGraph;
use crate::physics::{Body, LiftPlatform, MAX_SPEED, PhysicsScene, STEP_SLACK, StepContacts, StepOptions};
use crate::physics::{
    fits, floor_between, gravity_step, launch_speed, step, touches_spikes, touches_surface,
};
use crate::tuning::PhysicsTuning;

/// A hop in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HopInProgress {
    speed_x: f32,
    /// Until it is back at the height that it left, where a flyer's hop ends.
    ticks_left: u32,
}

/// Whether a wall is within `distance` of the body's side. A slope that it can walk up is none.
pub fn wall_ahead(body: &Body, scene: PhysicsScene, facing: Facing, distance: f32) -> bool {
    let mut probe = Body { velocity: vec2(facing.sign() * distance * TICKS_PER_SECOND, 0.0), ..*body };
    step(&mut probe, scene, StepOptions::NORMAL).wall
}

/// Whether the floor that it stands on ends, or turns to spikes, within `distance` of the body's side.
pub fn ledge_ahead(body: &Body, scene: PhysicsScene, facing: Facing, distance: f32) -> bool {
    if !body.grounded {
        return false;
    }
    let toe = Aabb::standing(
        body.feet + vec2(facing.sign() * (body.size.x / 2.0 + distance), 0.0),
        vec2(2.0 * GRAIN, GRAIN),
    );
    let around = Aabb {
        min: toe.min.min(body.bounds().min),
        max: toe.max.max(body.bounds().max) + Vec2::Y * STEP_SLACK,
    };
    // A box goes down a slope on its back corner, with its front in the air.
    let is_on_slope = around.cells().cells().any(|cell| scene.terrain.tile(cell).is_slope());
    let lowest = body.feet.y + STEP_SLACK + if is_on_slope { body.size.x + distance } else { 0.0 };
    let is_on_lift = |lift: &LiftPlatform| {
        (lift.left..lift.right).contains(&toe.min.x) && (lift.top - body.feet.y).abs() < 0.5
    };
    let has_floor = !fits(scene.terrain, toe)
        || floor_between(scene.terrain, toe, lowest, f32::NEG_INFINITY).is_some()
        || scene.lifts.iter().any(is_on_lift);
    !has_floor || (touches_spikes(scene.terrain, toe) && !touches_spikes(scene.terrain, body.bounds()))
}

impl Locomotion {
    /// Leaves the graph, if the order is a direct one and the body is free to obey it.
    pub(super) fn take_direct_order(&mut self, body: &Body, graph: &NavGraph) {
        let (gait, is_steering) =
            (&graph.agent.gait, matches!(self.order, Some(MoveOrder::Steer(_) | MoveOrder::Glide(_))));
        let is_free = match self.state {
            LocomotionMode::Direct { .. } | LocomotionMode::Free { ticks: 1.., .. } => false,
            LocomotionMode::Free { knocked: true, .. } => {
                gait.flies || is_steering || (body.grounded && body.velocity.x == 0.0)
            }
            LocomotionMode::OnLink { follower, .. } => {
                follower.has_footing() || (is_steering && !follower.is_in_pipe())
            }
            LocomotionMode::Free { .. } | LocomotionMode::AtPlace(_) => true,
        };
        if is_free && (gait.phases || self.order.is_some_and(MoveOrder::is_direct)) {
            self.hold(body.grounded || gait.flies);
        }
    }

    /// Returns the exit that a body that phases has reached.
    pub(super) fn move_directly(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        lifts: &[LiftPlatform],
        mut hop: Option<HopInProgress>,
        acceleration: f32,
    ) -> Option<usize> {
        let (gait, scene, mut exit) = (&graph.agent.gait, PhysicsScene { lifts, ..graph.scene() }, None);
        body.try_height(scene.terrain, gait.size(false).y);
        let is_gliding = matches!(self.order, Some(MoveOrder::Glide(_)));
        if is_gliding {
            (self.surface, hop) = (None, None);
        } else if gait.clings && hop.is_none() && self.move_on_surface(body, graph) {
            return None;
        }
        let momentum = body.velocity;
        if gait.flies && hop.is_none() {
            body.velocity = Vec2::ZERO;
        }
        match (self.order, &mut hop) {
            (Some(MoveOrder::Walk { pace, ledges, .. }), _) => {
                body.velocity.x =
                    self.walk_speed(body, graph, scene, gait.speed * pace * self.slow.pace(), ledges)
            }
            (Some(MoveOrder::Sidestep(way)), None) => {
                self.blocked = !gait.flies && ledge_ahead(body, scene, way, gait.speed * DT);
                body.velocity.x = if self.blocked { 0.0 } else { way.sign() * gait.speed / 2.0 };
            }
            (Some(MoveOrder::Steer(velocity)), _) => {
                let velocity = velocity * self.slow.pace();
                body.velocity = vec2(velocity.x, if gait.flies { velocity.y } else { body.velocity.y });
                hop = None;
            }
            (Some(MoveOrder::Glide(velocity)), _) => body.velocity = velocity,
            (Some(MoveOrder::Hop { across, up }), None) if self.has_footing() => {
                let (speed, ticks_left) = (launch_speed(scene.physics, up), hop_ticks(scene.physics, up));
                let speed_x = (self.facing.sign() * across * self.slow.pace() / ticks_left as f32
                    * TICKS_PER_SECOND)
                    .clamp(-MAX_SPEED, MAX_SPEED);
                (body.velocity, hop) = (vec2(speed_x, -speed), Some(HopInProgress { speed_x, ticks_left }));
            }
            // So that it goes on over a step that it has first bumped into.
            (_, Some(hop)) => body.velocity.x = hop.speed_x,
            (Some(MoveOrder::Go(journey)), _) if gait.phases => {
                exit = self.fly_straight(body, graph, journey, acceleration)
            }
            _ if body.grounded => body.velocity.x = 0.0,
            _ => {}
        }

        let (ordered, has_inertia) = (body.velocity, acceleration > 0.0 && hop.is_none());
        if has_inertia && (gait.flies || is_gliding) {
            body.velocity = momentum.move_towards(ordered, acceleration * DT);
        } else if has_inertia {
            body.velocity.x = self.ground_speed(body, scene, momentum.x, acceleration);
        }
        let (wanted, before) = (body.velocity, body.feet);
        let options = if is_gliding || (gait.flies && hop.is_none()) {
            StepOptions::WEIGHTLESS
        } else {
            StepOptions::NORMAL
        };
        let mut contacts = if gait.phases {
            pass_through(body, scene.physics, options.gravity)
        } else {
            step(body, scene, options)
        };
        // Terrain that it has only drifted into is not in the way of its order.
        contacts.wall &= ordered.x * wanted.x > 0.0;
        contacts.ceiling &= ordered.y < 0.0;
        match self.order {
            Some(MoveOrder::Walk { walls: EdgeRule::Follow, .. }) if contacts.wall && gait.clings => {
                // It may have fallen past the wall since it met it.
                let normal = Vec2::NEG_X * self.facing.sign();
                if touches_surface(scene.terrain, body.bounds(), normal) {
                    (self.surface, hop) = (Some(normal), None);
                }
            }
            Some(MoveOrder::Walk { walls, .. }) if contacts.wall => self.meet_edge(body, scene, walls),
            Some(MoveOrder::Sidestep(_)) => self.blocked |= contacts.wall,
            // It slides along terrain while that keeps a tenth of its speed.
            Some(MoveOrder::Glide(_)) if has_inertia => {
                let is_stopped_y = contacts.ceiling || (body.grounded && ordered.y > 0.0);
                let x = if contacts.wall && body.feet.x == before.x { 0.0 } else { ordered.x };
                let y = if is_stopped_y && body.feet.y == before.y { 0.0 } else { ordered.y };
                self.blocked = vec2(x, y).length() < ordered.length() / 10.0
            }
            Some(MoveOrder::Glide(_)) => {
                self.blocked = body.feet.distance(before) < wanted.length() * DT / 10.0
            }
            Some(MoveOrder::Steer(velocity)) => {
                let is_floored = body.grounded && velocity.y > 0.0 && (gait.flies || velocity.x == 0.0);
                self.blocked = contacts.wall || is_floored || (gait.flies && contacts.ceiling);
            }
            _ => {}
        }

        hop = hop.map(|hop| HopInProgress { ticks_left: hop.ticks_left.saturating_sub(1), ..hop });
        if body.grounded || (gait.flies && hop.is_some_and(|hop| hop.ticks_left == 0)) {
            hop = None;
        }
        let has_footing = body.grounded || self.surface.is_some() || (gait.flies && hop.is_none());
        self.state = LocomotionMode::Direct { has_footing, hop };
        self.anim = match wanted {
            _ if is_gliding && !body.grounded => AnimState::Fly,
            _ if !has_footing => airborne_anim(body),
            Vec2::ZERO => AnimState::Idle,
            _ if gait.flies => AnimState::Fly,
            Vec2 { x: 0.0, .. } => AnimState::Idle,
            _ => AnimState::Run,
        };
        exit
    }

    /// The sideways speed of a walk, which is none on the tick that it meets a ledge.
    fn walk_speed(
        &mut self,
        body: &Body,
        graph: &NavGraph,
        scene: PhysicsScene,
        speed: f32,
        ledges: EdgeRule,
    ) -> f32 {
        if ledges != EdgeRule::Fall
            && !graph.agent.gait.flies
            && ledge_ahead(body, scene, self.facing, speed * DT)
        {
            self.meet_edge(body, scene, ledges);
            return 0.0;
        }
        self.facing.sign() * speed
    }

    fn meet_edge(&mut self, body: &Body, scene: PhysicsScene, rule: EdgeRule) {
        let back = self.facing.reversed();
        let minds_ledges = !matches!(self.order, Some(MoveOrder::Walk { ledges: EdgeRule::Fall, .. }));
        if rule == EdgeRule::Stop {
            self.blocked = true;
        // With nowhere to go either way it stands, and does not turn on every tick.
        } else if !(wall_ahead(body, scene, back, STEP_SLACK)
            || (minds_ledges && ledge_ahead(body, scene, back, STEP_SLACK)))
        {
            self.facing = back;
        }
    }

    /// Heads for the journey's point or its exit, and returns the exit once it is there.
    fn fly_straight(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        journey: Journey,
        acceleration: f32,
    ) -> Option<usize> {
        let to = match self.goal {
            Some(goal) => goal.place.feet(),
            None if self.is_lost => graph.terrain().bounds().max.feet() / 2.0,
            None => journey.point,
        };
        let offset = point_to_grain(to) - body.feet;
        let speed = graph.agent.gait.speed * journey.pace * self.slow.pace();
        body.velocity = arrival_velocity(offset, speed, acceleration);
        self.facing = self.facing.toward(offset.x);
        let exit = self.goal.and_then(|goal| goal.exit);
        if offset != Vec2::ZERO {
            return None;
        } else if exit.is_none() {
            let arrives = self.goal.is_none() && !self.is_lost;
            self.ended =
                Some((journey, if arrives { JourneyStatus::Arrived } else { JourneyStatus::Unreachable }));
        }
        exit
    }

    /// A body that phases has nothing to land on, so after a knock it glides to a stop.
    pub(super) fn drift(&mut self, body: &mut Body, graph: &NavGraph, ticks: u32, knocked: bool) {
        let physics = &graph.agent.physics;
        if knocked {
            body.velocity =
                body.velocity.clamp_length_max((body.velocity.length() - physics.friction * DT).max(0.0));
        }
        pass_through(body, physics, 0.0);
        self.state = LocomotionMode::Free { ticks: ticks.saturating_sub(1), knocked };
        self.anim = if knocked { AnimState::Tumble } else { AnimState::Fly };
    }
}

fn pass_through(body: &mut Body, physics: &PhysicsTuning, gravity: f32) -> StepContacts {
    let (dy, speed) = gravity_step(physics, body.velocity.y, gravity);
    body.feet = point_to_grain(body.feet + vec2(body.velocity.x * DT, dy));
    (body.velocity.y, body.grounded) = (speed, false);
    StepContacts::default()
}

/// By the physics step's own sums, so that the cap on a fall is counted.
fn hop_ticks(physics: &PhysicsTuning, up: f32) -> u32 {
    let (mut y, mut speed, mut ticks) = (0.0, -launch_speed(physics, up), 0);
    while ticks == 0 || y < 0.0 {
        let (dy, after) = gravity_step(physics, speed, 1.0);
        (y, speed, ticks) = (y + dy, after, ticks + 1);
    }
    ticks
}
