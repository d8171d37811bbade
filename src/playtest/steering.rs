//! One move, such as a step or a jump, as keys. It steers by where the body is, as a player does, so that a
//! move works from a stand or at a run.

use crate::geometry::{Cell, DT};
use crate::physics::{Body, Input, Key, PlayerController, PlayerMoveParams};

/// A step hands over to the next move this far before the middle of its cell, so that a run is unbroken.
const STEP_OVERLAP: f32 = 0.25;
/// Steering stops this near to its aim.
const AIM_TOLERANCE: f32 = 0.08;
/// A ladder is reached for from this far to its side.
const LADDER_REACH: f32 = 0.45;

/// How a move begins. If that leaves the body in the air, it then steers to its aim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveKind {
    /// To the next column, or off a ledge.
    Step {
        from: Cell,
        side: f32,
    },
    Jump {
        side: f32,
        takeoff_x: f32,
        hold_ticks: u32,
    },
    Climb {
        to_y: f32,
        is_up: bool,
    },
    /// Down through a platform.
    Drop,
    Pipe,
    /// Stands until a lift has carried it off.
    Ride,
    /// Comes to a stand at its aim.
    Stop,
    /// For a body that is in the air already.
    Fall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovePlan {
    pub kind: MoveKind,
    pub aim_x: f32,
    /// Ticks in the air before it steers, which takes it round an overhang.
    pub steer_delay: u32,
    pub grabs_ladder: bool,
}

/// How far a jump is from what was meant.
#[derive(Clone, Copy, Debug, Default)]
pub struct JumpError {
    /// Tiles farther on.
    pub takeoff: f32,
    pub aim: f32,
    pub hold_ticks: i32,
}

impl MovePlan {
    pub const FULL_HOLD: u32 = 1000;

    pub fn new(kind: MoveKind, aim_x: f32) -> Self {
        Self { kind, aim_x, steer_delay: 0, grabs_ladder: false }
    }

    pub fn with_error(self, error: JumpError) -> Self {
        let MoveKind::Jump { side, takeoff_x, hold_ticks } = self.kind else { return self };
        let hold_ticks = hold_ticks.saturating_add_signed(error.hold_ticks).max(1);
        let kind = MoveKind::Jump { side, takeoff_x: takeoff_x + side * error.takeoff, hold_ticks };
        Self { kind, aim_x: self.aim_x + side * error.aim, ..self }
    }
}

/// The part of the player that keys act on.
#[derive(Clone, Copy, Debug)]
pub struct PlayerMotion {
    pub body: Body,
    pub controls: PlayerController,
}

pub struct MoveFollower {
    plan: MovePlan,
    crawls: bool,
    ticks: u32,
    /// `None` until it has left the ground.
    air_ticks: Option<u32>,
}

impl MoveFollower {
    pub fn new(plan: MovePlan, crawls: bool) -> Self {
        Self { plan, crawls, ticks: 0, air_ticks: (plan.kind == MoveKind::Fall).then_some(0) }
    }

    pub fn has_left_ground(&self) -> bool {
        self.air_ticks.is_some()
    }

    /// The keys for the next tick, or `None` once the move is over. `footing` is the cell that it stands in.
    pub fn keys(
        &mut self,
        motion: &PlayerMotion,
        footing: Option<Cell>,
        params: &PlayerMoveParams,
    ) -> Option<Input> {
        self.ticks += 1;
        let is_falling = !motion.body.grounded && !motion.controls.climbing;
        // A jump's run-up may go on over the edge.
        if is_falling && !matches!(self.plan.kind, MoveKind::Jump { .. }) {
            self.air_ticks.get_or_insert(0);
        }
        match self.air_ticks {
            None => self.ground_keys(motion, footing, params),
            Some(_) if footing.is_some() => None,
            Some(ticks) => Some(self.air_keys(ticks, &motion.body, params)),
        }
    }

    fn ground_keys(
        &mut self,
        PlayerMotion { body, controls }: &PlayerMotion,
        footing: Option<Cell>,
        params: &PlayerMoveParams,
    ) -> Option<Input> {
        let holds_jump = controls.held().is_held(Key::Jump);
        match self.plan.kind {
            MoveKind::Step { from, side } => {
                let is_there = (body.feet.x - from.feet().x) * side >= 1.0 - STEP_OVERLAP
                    && footing.is_some_and(|cell| cell.col != from.col);
                (!is_there).then(|| self.walking(toward(side), body))
            }
            MoveKind::Jump { side, takeoff_x, .. } if (takeoff_x - body.feet.x) * side > AIM_TOLERANCE => {
                Some(toward(side))
            }
            MoveKind::Jump { .. } | MoveKind::Drop if holds_jump => Some(Input::NONE),
            MoveKind::Jump { .. } => Some(self.air_keys(0, body, params)),
            MoveKind::Drop => (self.ticks <= 2).then_some(Input::NONE.with(Key::Down).with(Key::Jump)),
            MoveKind::Climb { to_y, is_up: true } => {
                (body.feet.y > to_y).then_some(Input::NONE.with(Key::Up))
            }
            MoveKind::Climb { to_y, is_up: false } => {
                (body.feet.y + params.tuning.climb_speed * DT <= to_y).then_some(Input::NONE.with(Key::Down))
            }
            MoveKind::Pipe => (self.ticks == 1).then_some(Input::NONE.with(Key::Use)),
            MoveKind::Ride => (self.ticks == 1).then_some(Input::NONE),
            MoveKind::Stop | MoveKind::Fall => {
                let keys = steer(body, self.plan.aim_x, params.acceleration(false));
                (keys != Input::NONE || body.velocity.x != 0.0).then(|| self.walking(keys, body))
            }
        }
    }

    /// Down with no direction would drop through a platform.
    fn walking(&self, keys: Input, body: &Body) -> Input {
        if self.crawls && body.grounded && keys != Input::NONE { keys.with(Key::Down) } else { keys }
    }

    fn air_keys(&mut self, ticks: u32, body: &Body, params: &PlayerMoveParams) -> Input {
        let MovePlan { kind, aim_x, steer_delay, grabs_ladder } = self.plan;
        self.air_ticks = Some(ticks + 1);
        let mut keys =
            if ticks >= steer_delay { steer(body, aim_x, params.acceleration(true)) } else { Input::NONE };
        if matches!(kind, MoveKind::Jump { hold_ticks, .. } if ticks < hold_ticks) {
            keys = keys.with(Key::Jump);
        }
        if grabs_ladder && (aim_x - body.feet.x).abs() < LADDER_REACH {
            keys = keys.with(Key::Up);
        }
        keys
    }
}

pub fn toward(side: f32) -> Input {
    Input::NONE.with(if side < 0.0 { Key::Left } else { Key::Right })
}

/// Heads for `x`, and lets go in time to stop there.
fn steer(body: &Body, x: f32, acceleration: f32) -> Input {
    let speed = body.velocity.x;
    let gap = x - body.feet.x - speed * speed.abs() / (2.0 * acceleration.max(1.0));
    let is_braking = gap * speed < 0.0;
    if is_braking || gap.abs() < AIM_TOLERANCE { Input::NONE } else { toward(gap) }
}
