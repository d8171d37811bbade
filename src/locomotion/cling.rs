//! Holding on to walls and ceilings, and moving along them with no route.

use super::direct::{ledge_ahead, wall_ahead};
use super::{AnimState, EdgeRule, Locomotion, LocomotionMode, MoveOrder};
use crate::geometry::{Aabb, DT, Facing, GRAIN, TICKS_PER_SECOND, Vec2, to_grain, vec2};
use crate::level::Terrain;
use crate::nav::{NavGraph, NavPlaceKind};
use crate::physics::{Body, CEILING, FLOOR, PhysicsScene, STEP_SLACK, WALLS};
use crate::physics::{fits, has_floor, step_along, surface_in_reach, touches_spikes, touches_surface};

/// A body goes this far round an outer corner at once, so that it always has a surface against it.
const CORNER_STEP: f32 = 4.0 * GRAIN;
const LONGEST_STEP: f32 = 0.25;
/// Enough for the highest speed. It ends the turning of a body that has no room to move.
const MAX_STEPS: usize = 24;

/// The surface that a body is on, which may be a floor, and the way that it goes along it.
#[derive(Clone, Copy)]
pub struct SurfaceGrip {
    normal: Vec2,
    heading: Vec2,
}

/// What ends a step along a surface.
enum ClingStepObstacle {
    InnerCorner,
    OuterCorner,
    Spikes,
}

impl SurfaceGrip {
    /// To face a wall is to head up it, as after walking onto it from the floor.
    pub fn new(normal: Vec2, facing: Facing) -> Self {
        Self { normal, heading: vec2(normal.y.abs(), normal.x) * facing.sign() }
    }

    fn facing(self) -> Facing {
        Facing::Right.toward(self.heading.x + self.heading.y * self.normal.x)
    }

    /// Whether something is in the way within `distance`.
    pub fn wall_ahead(self, body: &Body, scene: PhysicsScene, distance: f32) -> bool {
        if self.normal == FLOOR {
            return wall_ahead(body, scene, self.facing(), distance);
        }
        let mut probe = *body;
        !step_along(&mut probe, scene, self.heading * to_grain(distance), false)
    }

    /// Whether the surface ends, or leads into spikes, within `distance` of the body's front.
    pub fn ledge_ahead(self, body: &Body, scene: PhysicsScene, distance: f32) -> bool {
        if self.normal == FLOOR {
            return ledge_ahead(body, scene, self.facing(), distance);
        }
        let ahead = self.heading * to_grain(distance);
        let toe = body.centre() + (self.heading - self.normal) * (body.size / 2.0 + 2.0 * GRAIN) + ahead;
        let is_open = fits(scene.terrain, Aabb { min: toe - GRAIN, max: toe + GRAIN });
        (is_open && !self.wall_ahead(body, scene, distance + STEP_SLACK))
            || meets_spikes(scene.terrain, body, &Body { feet: body.feet + ahead, ..*body })
    }

    /// Moves by up to `distance`, and no farther than where the surface might end.
    fn advance(self, body: &mut Body, scene: PhysicsScene, distance: f32) -> Option<ClingStepObstacle> {
        let back = (body.centre() - self.heading * body.size / 2.0).dot(self.heading);
        let length = distance.min(LONGEST_STEP).min(back.floor() + 1.0 - back);
        if !step_along(body, scene, self.heading * length, self.normal == FLOOR) {
            Some(ClingStepObstacle::InnerCorner)
        } else if touches_surface(scene.terrain, body.bounds(), self.normal) {
            None
        } else {
            Some(ClingStepObstacle::OuterCorner)
        }
    }

    /// The grip beyond the outer corner that the body is at, if there is anything there to hold.
    fn round_outer_corner(self, body: &mut Body, scene: PhysicsScene) -> Option<Self> {
        let next = Self { normal: self.heading, heading: -self.normal };
        step_along(body, scene, next.heading * CORNER_STEP, next.normal == FLOOR);
        touches_surface(scene.terrain, body.bounds(), next.normal).then_some(next)
    }
}

fn meets_spikes(terrain: &Terrain, before: &Body, after: &Body) -> bool {
    touches_spikes(terrain, after.bounds()) && !touches_spikes(terrain, before.bounds())
}

impl Locomotion {
    /// For a body that has just been put somewhere. If it clings and has no floor, it takes hold of a ceiling
    /// or a wall in reach.
    pub fn take_hold(&mut self, body: &mut Body, graph: &NavGraph) {
        if graph.agent.gait.clings
            && !self.is_stunned()
            && !has_floor(graph.terrain(), body.bounds())
            && let Some((offset, normal)) = surface_in_reach(graph.terrain(), body.bounds())
        {
            (*body, self.surface) = (Body::new(body.feet + offset, body.size), Some(normal));
            self.hold(true);
        }
    }

    /// Keeps the surface and the facing true for a body on the graph, which has just moved by `moved`.
    pub(super) fn update_surface(&mut self, body: &Body, terrain: &Terrain, moved: Vec2) {
        let support = match &self.state {
            LocomotionMode::Direct { .. } => return,
            LocomotionMode::Free { .. } => None,
            LocomotionMode::AtPlace(place) => Some(place.support),
            LocomotionMode::OnLink { follower, .. } => follower.support(),
        };
        if support != Some(NavPlaceKind::Cling) {
            self.surface = None;
            return;
        }
        let fits_move = |normal: &Vec2| normal.dot(moved) == 0.0;
        let mut normals = self.surface.into_iter().chain([CEILING]).chain(WALLS).filter(fits_move);
        self.surface =
            normals.find(|&normal| touches_surface(terrain, body.bounds(), normal)).or(self.surface);
        if let Some(normal) = self.surface {
            self.facing = self.facing.toward(moved.y * normal.x);
        }
    }

    /// One tick off the graph for a body that clings. Returns false if it is left to move as any other does.
    pub(super) fn move_on_surface(&mut self, body: &mut Body, graph: &NavGraph) -> bool {
        let (scene, start) = (graph.scene(), body.feet);
        self.surface = self.surface.filter(|&normal| keep_hold(body, scene, normal));
        match (self.order, self.surface) {
            (Some(MoveOrder::Walk { pace, ledges, walls }), surface) => {
                let follows = ledges == EdgeRule::Follow || walls == EdgeRule::Follow;
                let is_standing = body.velocity.y >= 0.0 && has_floor(scene.terrain, body.bounds());
                // One that is falling goes on to the tick of its landing.
                let is_free_to_follow = follows && is_standing && (body.grounded || body.velocity.y == 0.0);
                let Some(normal) = surface.or(is_free_to_follow.then_some(FLOOR)) else { return false };
                let speed = graph.agent.gait.speed * pace * self.slow.pace();
                body.grounded = normal == FLOOR;
                self.walk_on(body, scene, SurfaceGrip::new(normal, self.facing), speed, [ledges, walls]);
            }
            (_, None) => return false,
            (Some(MoveOrder::Steer(velocity)), Some(normal)) if velocity.dot(normal) > 0.0 => {
                (body.velocity, self.surface) = (velocity, None);
                return false;
            }
            (Some(MoveOrder::Steer(velocity)), Some(normal)) => {
                let along = velocity - normal * velocity.dot(normal);
                self.blocked = along == Vec2::ZERO && velocity != Vec2::ZERO;
                if along != Vec2::ZERO {
                    let grip = SurfaceGrip { normal, heading: along / along.abs().max_element() };
                    self.walk_on(
                        body,
                        scene,
                        grip,
                        along.length() * self.slow.pace(),
                        [EdgeRule::Fall, EdgeRule::Stop],
                    );
                }
            }
            (Some(MoveOrder::Hop { .. }), Some(normal)) => {
                (self.facing, self.surface) = (self.facing.toward(normal.x), None);
                self.state = LocomotionMode::Direct { has_footing: true, hop: None };
                return false;
            }
            _ => {}
        }
        body.velocity = (body.feet - start) * TICKS_PER_SECOND;
        body.grounded = self.surface.is_none() && has_floor(scene.terrain, body.bounds());
        if body.grounded {
            body.velocity.y = 0.0;
        }
        self.state =
            LocomotionMode::Direct { has_footing: body.grounded || self.surface.is_some(), hop: None };
        self.anim = if body.feet == start { AnimState::Idle } else { AnimState::Run };
        true
    }

    /// One tick's walk at `speed`, round as many corners as the rules allow.
    fn walk_on(
        &mut self,
        body: &mut Body,
        scene: PhysicsScene,
        mut grip: SurfaceGrip,
        speed: f32,
        rules: [EdgeRule; 2],
    ) {
        let ([ledges, walls], mut left) = (rules, to_grain(speed * DT).max(GRAIN));
        let minds_ledges = matches!(ledges, EdgeRule::Turn | EdgeRule::Stop);
        let mut stopped_by = None;
        for _ in 0..MAX_STEPS {
            if minds_ledges && grip.ledge_ahead(body, scene, left.min(LONGEST_STEP)) {
                stopped_by = Some(ledges);
                break;
            }
            let before = *body;
            let mut edge = grip.advance(body, scene, left);
            left -= (body.feet - before.feet).dot(grip.heading);
            if ledges != EdgeRule::Fall && meets_spikes(scene.terrain, &before, body) {
                edge = Some(ClingStepObstacle::Spikes);
            }
            match edge {
                None if left <= 0.0 => break,
                None => {}
                Some(ClingStepObstacle::InnerCorner) if walls == EdgeRule::Follow => {
                    grip = SurfaceGrip { normal: -grip.heading, heading: grip.normal };
                }
                Some(ClingStepObstacle::InnerCorner) => stopped_by = Some(walls),
                Some(ClingStepObstacle::OuterCorner) if ledges == EdgeRule::Fall => {
                    (self.facing, self.surface) = (grip.facing(), None);
                    return;
                }
                Some(ClingStepObstacle::OuterCorner) => match grip.round_outer_corner(body, scene) {
                    Some(next) => grip = next,
                    None => (*body, stopped_by) = (before, Some(ledges)),
                },
                Some(ClingStepObstacle::Spikes) => (*body, stopped_by) = (before, Some(ledges)),
            }
            if stopped_by.is_some() {
                break;
            }
        }
        let back = SurfaceGrip { heading: -grip.heading, ..grip };
        if stopped_by == Some(EdgeRule::Stop) {
            self.blocked = true;
        // With nowhere to go either way it stands, and does not turn on every tick.
        } else if stopped_by.is_some()
            && (walls == EdgeRule::Follow || !back.wall_ahead(body, scene, STEP_SLACK))
            && !(minds_ledges && back.ledge_ahead(body, scene, STEP_SLACK))
        {
            grip = back;
        }
        (self.facing, self.surface) = (grip.facing(), Some(grip.normal).filter(|&normal| normal != FLOOR));
    }
}

/// Whether the surface is still there. A body that a link has left at its very corner moves back onto it.
fn keep_hold(body: &mut Body, scene: PhysicsScene, normal: Vec2) -> bool {
    let moved = |by: f32| Body { feet: body.feet + normal.perp() * by, ..*body };
    let holds = |body: &Body| {
        fits(scene.terrain, body.bounds()) && touches_surface(scene.terrain, body.bounds(), normal)
    };
    let held = [0.0, CORNER_STEP, -CORNER_STEP].into_iter().map(moved).find(holds);
    *body = held.unwrap_or(*body);
    held.is_some()
}
