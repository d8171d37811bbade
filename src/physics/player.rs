//! Keys into the player's movement. Every assist, such as coyote time, is named in the tuning.

use serde::Serialize;

use super::{Body, CRAWL_HEIGHT, Input, Key, PhysicsScene, StepContacts, StepOptions};
use super::{ceiling_between, fits, floor_between, gravity_step, launch_speed, step, touches_ladder};
use crate::geometry::{Aabb, Cell, DT, Facing, GRAIN, TICKS_PER_SECOND, Vec2, approach, to_ticks, vec2};
use crate::level::{Terrain, Tile};
use crate::tuning::{PhysicsTuning, PlayerTuning, Tuning};

/// After jumping off a ladder, a held `up` does not catch it again for this long.
const REGRAB_TICKS: u32 = 14;

/// The player's tuning, with what follows from it worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerMoveParams {
    pub tuning: PlayerTuning,
    /// The upward speed that rises `jump_height` under the real step, hang included.
    jump_speed: f32,
    /// Scales speeds in the air so that gravity leaves a jump's length alone.
    air_speed_scale: f32,
    /// The share of its running, crawling and climbing speed that the body has.
    pace: f32,
}

impl PlayerMoveParams {
    pub fn new(tuning: &Tuning) -> Self {
        let air_speed_scale = (tuning.physics.gravity / tuning.player.home_gravity).sqrt();
        let mut params = Self { tuning: tuning.player, jump_speed: 0.0, air_speed_scale, pace: 1.0 };
        let (mut slow, mut fast) = (0.0, launch_speed(&tuning.physics, tuning.player.jump_height) * 1.5);
        for _ in 0..24 {
            params.jump_speed = (slow + fast) / 2.0;
            let top = params.held_jump(&tuning.physics).fold(0.0, f32::max);
            let is_low = top < tuning.player.jump_height;
            (slow, fast) = if is_low { (params.jump_speed, fast) } else { (slow, params.jump_speed) };
        }
        Self { jump_speed: fast, ..params }
    }

    pub fn at_pace(self, pace: f32) -> Self {
        Self { pace, ..self }
    }

    pub fn size(&self) -> Vec2 {
        Body::exact_size(vec2(self.tuning.width, self.tuning.height))
    }

    pub fn top_speed(&self, grounded: bool) -> f32 {
        self.tuning.run_speed * if grounded { 1.0 } else { self.air_speed_scale }
    }

    /// Toward the held direction, and to a stop.
    pub fn acceleration(&self, in_air: bool) -> f32 {
        let on_ground = self.tuning.run_speed / self.tuning.run_up.max(DT);
        if in_air {
            on_ground * (self.tuning.air_control * self.air_speed_scale * self.air_speed_scale)
        } else {
            on_ground
        }
    }

    /// Tiles covered by a running jump with the key held that lands as high as it left.
    pub fn jump_length(&self, physics: &PhysicsTuning) -> f32 {
        self.held_jump(physics).count() as f32 * DT * self.top_speed(false)
    }

    /// The height after each tick of a held jump, until it is back where it began.
    fn held_jump(self, physics: &PhysicsTuning) -> impl Iterator<Item = f32> {
        let (mut height, mut speed) = (0.0, -self.jump_speed);
        std::iter::from_fn(move || {
            let (dy, after) = gravity_step(physics, speed, self.jump_gravity(speed, true));
            (height, speed) = (height - dy, after);
            (height > 0.0).then_some(height)
        })
    }

    fn jump_gravity(&self, speed: f32, held: bool) -> f32 {
        if held && speed.abs() < self.jump_speed * self.tuning.hang_window {
            self.tuning.hang_gravity
        } else if !held && speed < 0.0 {
            self.tuning.release_gravity
        } else {
            1.0
        }
    }
}

/// What happened to the player's body during a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerMoveEvents {
    /// Keys that went down on this tick.
    pub pressed: Input,
    pub jumped: bool,
    pub contacts: StepContacts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct PlayerController {
    pub facing: Facing,
    pub climbing: bool,
    pub crawling: bool,
    held: Input,
    /// In the air by a jump, so the key still shapes the arc.
    jumping: bool,
    /// Ticks left in which a jump works without ground, and in which a pressed jump waits for ground.
    coyote_ticks: u32,
    jump_buffer_ticks: u32,
    regrab_ticks: u32,
    /// Ticks for which `down` has been held; `None` once it has been used to crawl somewhere.
    drop_hold_ticks: Option<u32>,
}

impl PlayerController {
    /// A hit: the body lets go, and flies as plain physics has it until the player steers.
    pub fn knock(&mut self, body: &mut Body, velocity: Vec2) {
        (self.climbing, self.jumping, self.coyote_ticks) = (false, false, 0);
        (body.velocity, body.grounded) = (velocity, false);
    }

    /// On a floor, on a ladder, or within coyote time after leaving one.
    pub fn can_jump(&self) -> bool {
        self.coyote_ticks > 1 || self.climbing
    }

    /// In the air by a jump, so that the key still shapes the arc.
    pub fn is_jumping(&self) -> bool {
        self.jumping
    }

    /// The keys of the last tick.
    pub fn held(&self) -> Input {
        self.held
    }

    /// Equal for two controllers that leave the player much the same choices.
    pub fn state_key(&self, body: &Body) -> u16 {
        let supported = body.grounded || self.climbing;
        let (holds_jump, no_regrab) = (supported && self.held.is_held(Key::Jump), self.regrab_ticks > 0);
        let flags = [body.grounded, self.climbing, self.crawling, self.jumping, no_regrab, holds_jump];
        let coyote_ticks = if supported { 0 } else { self.coyote_ticks as u16 };
        flags.into_iter().fold(coyote_ticks, |bits, flag| bits << 1 | u16::from(flag))
    }

    /// Returns the keys that have gone down. It is all that a tick does while something else moves the body.
    pub fn read_keys(&mut self, input: Input) -> Input {
        let pressed = input.pressed_since(self.held);
        self.held = input;
        self.facing = self.facing.toward(input.axis_x());
        pressed
    }

    pub fn tick(
        &mut self,
        body: &mut Body,
        input: Input,
        scene: PhysicsScene,
        params: &PlayerMoveParams,
    ) -> PlayerMoveEvents {
        let tuning = &params.tuning;
        let pressed = self.read_keys(input);
        self.update_timers(body, pressed, tuning);
        self.update_climbing(body, scene.terrain);
        self.update_crawling(body, scene.terrain, tuning);

        let mut options = StepOptions::NORMAL;
        let mut jumped = false;
        if self.wants_drop_through(body, scene.terrain, tuning) {
            options.one_way_from = body.feet.y + GRAIN;
            (self.jump_buffer_ticks, self.coyote_ticks, self.drop_hold_ticks) = (0, 0, Some(0));
        } else if self.jump_buffer_ticks > 0 && self.coyote_ticks > 0 {
            self.regrab_ticks = if self.climbing { REGRAB_TICKS } else { 0 };
            (self.jump_buffer_ticks, self.coyote_ticks, self.climbing, self.jumping) = (0, 0, false, true);
            body.velocity.y = -params.jump_speed;
            jumped = true;
        }

        if self.climbing {
            options = self.climb(body, scene.terrain, tuning.climb_speed * params.pace);
        } else {
            self.run(body, params, jumped);
            if self.jumping {
                options.gravity = params.jump_gravity(body.velocity.y, input.is_held(Key::Jump));
            }
            nudge_round_corner(body, scene.terrain, input.axis_x(), tuning.corner_nudge);
        }
        let contacts = step(body, scene, options);
        if body.grounded {
            (self.jumping, self.climbing) = (false, false);
        }
        PlayerMoveEvents { pressed, jumped, contacts }
    }

    fn update_timers(&mut self, body: &Body, pressed: Input, tuning: &PlayerTuning) {
        for ticks in [&mut self.coyote_ticks, &mut self.jump_buffer_ticks, &mut self.regrab_ticks] {
            *ticks = ticks.saturating_sub(1);
        }
        if body.grounded || self.climbing {
            self.coyote_ticks = to_ticks(tuning.ledge_grace) + 1;
        }
        if pressed.is_held(Key::Jump) {
            self.jump_buffer_ticks = to_ticks(tuning.jump_buffer) + 1;
        }
        self.drop_hold_ticks = match self.drop_hold_ticks {
            _ if !self.held.is_held(Key::Down) => Some(0),
            Some(ticks) if self.held.axis_x() == 0.0 => Some((ticks + 1).min(to_ticks(tuning.drop_hold) + 1)),
            _ => None,
        };
    }

    fn update_climbing(&mut self, body: &Body, terrain: &Terrain) {
        let is_running = body.grounded && self.held.axis_x() != 0.0;
        if self.climbing {
            self.climbing = touches_ladder(terrain, body.bounds());
        } else if self.regrab_ticks == 0 && self.held.axis_y() != 0.0 && !is_running {
            let is_ladder = |point| terrain.tile(Cell::containing(point)) == Tile::Ladder;
            self.climbing = if self.held.is_held(Key::Down) {
                is_ladder(body.feet)
            } else {
                is_ladder(body.centre()) || is_ladder(body.feet - vec2(0.0, GRAIN))
            };
            self.jumping &= !self.climbing;
        }
    }

    /// Crawls when down is held, when there is no room to stand, and when pushing into a low gap.
    fn update_crawling(&mut self, body: &mut Body, terrain: &Terrain, tuning: &PlayerTuning) {
        let low = CRAWL_HEIGHT.min(tuning.height);
        let ahead = body.feet + vec2(self.held.axis_x() * GRAIN, -GRAIN);
        let fits_ahead =
            |height: f32| fits(terrain, Aabb::standing(ahead, vec2(body.size.x, height - 2.0 * GRAIN)));
        let ducks_in = self.held.axis_x() != 0.0 && !fits_ahead(tuning.height) && fits_ahead(low);
        let crouches = self.held.is_held(Key::Down) && !self.climbing;
        self.crawling = crouches || ducks_in || !body.try_height(terrain, tuning.height);
        if self.crawling {
            body.try_height(terrain, low);
        }
    }

    fn wants_drop_through(&self, body: &Body, terrain: &Terrain, tuning: &PlayerTuning) -> bool {
        let waited = self.drop_hold_ticks.is_some_and(|ticks| ticks > to_ticks(tuning.drop_hold));
        body.grounded
            && !self.climbing
            && self.held.is_held(Key::Down)
            && (self.jump_buffer_ticks > 0 || waited)
            && floor_between(terrain, body.bounds(), body.feet.y, f32::INFINITY).is_none()
    }

    fn run(&self, body: &mut Body, params: &PlayerMoveParams, jumped: bool) {
        let (tuning, in_air) = (&params.tuning, !body.grounded || jumped);
        let acceleration = params.acceleration(in_air);
        let top_speed = if in_air {
            params.top_speed(false)
        } else if self.crawling {
            tuning.crawl_speed
        } else {
            tuning.run_speed
        };
        body.velocity.x =
            approach(body.velocity.x, self.held.axis_x() * top_speed * params.pace, acceleration * DT);
    }

    fn climb(&self, body: &mut Body, terrain: &Terrain, speed: f32) -> StepOptions {
        let feet_cell = Cell::of_feet(body.feet);
        let is_ladder = |cell| terrain.tile(cell) == Tile::Ladder;
        let near_ladder = (-1..=1).any(|rows| is_ladder(feet_cell.offset(0, rows)));
        body.velocity = vec2(self.held.axis_x(), self.held.axis_y()) * speed;
        if self.held.axis_x() == 0.0 && self.held.axis_y() != 0.0 && near_ladder {
            body.velocity.x = ((feet_cell.feet().x - body.feet.x) * TICKS_PER_SECOND).clamp(-speed, speed);
        }
        // Climbing ends with the feet exactly on the ladder's top, which then holds them.
        let mut row_of_feet = Body { size: vec2(body.size.x, GRAIN), ..*body }.bounds().cells().cells();
        if body.velocity.y < 0.0 && row_of_feet.any(|cell| is_ladder(cell) && terrain.is_one_way(cell)) {
            body.velocity.y = body.velocity.y.max((feet_cell.row as f32 - body.feet.y) * TICKS_PER_SECOND);
        }
        let above = Aabb { max: body.bounds().max - vec2(0.0, GRAIN), ..body.bounds() };
        if self.held.axis_y() <= 0.0 && !touches_ladder(terrain, above) {
            body.velocity.y = 0.0;
            return StepOptions::NORMAL;
        }
        StepOptions::WEIGHTLESS
    }
}

/// Shifts a rising body sideways if that lets its head past a corner, but never against the held key.
fn nudge_round_corner(body: &mut Body, terrain: &Terrain, pushing: f32, max_shift: f32) {
    let bounds = body.bounds();
    let head_after = bounds.min.y + body.velocity.y * DT;
    if body.velocity.y >= 0.0 || ceiling_between(terrain, bounds, head_after).is_none() {
        return;
    }
    let mut shifts = [bounds.max.x.floor() - bounds.max.x, bounds.min.x.ceil() - bounds.min.x];
    shifts.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    let clears = |&shift: &f32| {
        let moved = Aabb::standing(body.feet + vec2(shift, 0.0), body.size);
        shift.abs() <= max_shift
            && shift * pushing >= 0.0
            && fits(terrain, moved)
            && ceiling_between(terrain, moved, head_after).is_none()
    };
    if let Some(shift) = shifts.into_iter().find(clears) {
        body.feet.x += shift;
    }
}
