//! Keys into the player's movement, with every kindness named in the tuning.

use serde::Serialize;

use super::shapes::{ceiling_between, fits, floor_between, touches_ladder};
use super::{Body, CRAWL_HEIGHT, Contacts, Input, Key, Motion, Space, fall, launch_speed, step};
use crate::geometry::{Aabb, Cell, DT, Facing, GRAIN, TICKS_PER_SECOND, Vec2, approach, to_ticks, vec2};
use crate::level::{Terrain, Tile};
use crate::tuning::{PhysicsTuning, PlayerTuning, Tuning};

/// After jumping off a ladder, a held `up` does not catch it again for this long.
const REGRAB_TICKS: u32 = 14;

/// The player's tuning, with what follows from it worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Athletics {
    pub tuning: PlayerTuning,
    /// The upward speed that rises `jump_height` under the real step, hang included.
    launch: f32,
    /// Scales speeds in the air so that gravity leaves a jump's length alone.
    air_tempo: f32,
}

impl Athletics {
    pub fn new(tuning: &Tuning) -> Self {
        let air_tempo = (tuning.physics.gravity / tuning.player.home_gravity).sqrt();
        let mut athletics = Self { tuning: tuning.player, launch: 0.0, air_tempo };
        let (mut slow, mut fast) = (0.0, launch_speed(&tuning.physics, tuning.player.jump_height) * 1.5);
        for _ in 0..24 {
            athletics.launch = (slow + fast) / 2.0;
            let top = athletics.held_jump(&tuning.physics).fold(0.0, f32::max);
            *(if top < tuning.player.jump_height { &mut slow } else { &mut fast }) = athletics.launch;
        }
        Self { launch: fast, ..athletics }
    }

    pub fn size(&self) -> Vec2 {
        Body::exact_size(vec2(self.tuning.width, self.tuning.height))
    }

    pub fn top_speed(&self, grounded: bool) -> f32 {
        self.tuning.run_speed * if grounded { 1.0 } else { self.air_tempo }
    }

    /// Tiles covered by a running jump with the key held that lands as high as it left.
    pub fn jump_length(&self, physics: &PhysicsTuning) -> f32 {
        self.held_jump(physics).count() as f32 * DT * self.top_speed(false)
    }

    /// The height after each tick of a held jump, until it is back where it began.
    fn held_jump(self, physics: &PhysicsTuning) -> impl Iterator<Item = f32> {
        let (mut height, mut speed) = (0.0, -self.launch);
        std::iter::from_fn(move || {
            let (dy, after) = fall(physics, speed, self.jump_gravity(speed, true));
            (height, speed) = (height - dy, after);
            (height > 0.0).then_some(height)
        })
    }

    fn jump_gravity(&self, speed: f32, held: bool) -> f32 {
        if held && speed.abs() < self.launch * self.tuning.hang_window {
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
pub struct Moves {
    /// Keys that went down on this tick.
    pub pressed: Input,
    pub jumped: bool,
    pub contacts: Contacts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Controls {
    pub facing: Facing,
    pub climbing: bool,
    pub crawling: bool,
    held: Input,
    /// In the air by a jump, so the key still shapes the arc.
    jumping: bool,
    /// Ticks left in which a jump works without ground, and in which a pressed jump waits for ground.
    grace: u32,
    buffer: u32,
    regrab: u32,
    /// Ticks for which `down` has been held; `None` once it has been used to crawl somewhere.
    down_alone: Option<u32>,
}

impl Controls {
    /// A hit: the body lets go, and flies as plain physics has it until the player steers.
    pub fn knock(&mut self, body: &mut Body, velocity: Vec2) {
        (self.climbing, self.jumping, self.grace) = (false, false, 0);
        (body.velocity, body.grounded) = (velocity, false);
    }

    /// On a floor, on a ladder, or within the grace after leaving one.
    pub fn can_jump(&self) -> bool {
        self.grace > 1 || self.climbing
    }

    /// In the air by a jump, so that the key still shapes the arc.
    pub fn is_jumping(&self) -> bool {
        self.jumping
    }

    /// Equal for two states of the controls that leave the player much the same choices.
    pub fn likeness(&self, body: &Body) -> u16 {
        let footed = body.grounded || self.climbing;
        let flags = [
            body.grounded,
            self.climbing,
            self.crawling,
            self.jumping,
            self.regrab > 0,
            footed && self.held.holds(Key::Jump),
        ];
        flags
            .into_iter()
            .fold(if footed { 0 } else { self.grace as u16 }, |bits, flag| bits << 1 | u16::from(flag))
    }

    pub fn tick(&mut self, body: &mut Body, input: Input, space: Space, athletics: &Athletics) -> Moves {
        let tuning = &athletics.tuning;
        let pressed = input.pressed_since(self.held);
        self.held = input;
        self.facing = self.facing.toward(input.across());
        self.count_down(body, pressed, tuning);
        self.hold_ladder(body, space.terrain);
        self.choose_posture(body, space.terrain, tuning);

        let mut motion = Motion::PLAIN;
        let mut jumped = false;
        if self.drops(body, space.terrain, tuning) {
            motion.one_way_from = body.feet.y + GRAIN;
            (self.buffer, self.grace, self.down_alone) = (0, 0, Some(0));
        } else if self.buffer > 0 && self.grace > 0 {
            self.regrab = if self.climbing { REGRAB_TICKS } else { 0 };
            (self.buffer, self.grace, self.climbing, self.jumping) = (0, 0, false, true);
            body.velocity.y = -athletics.launch;
            jumped = true;
        }

        if self.climbing {
            motion = self.climb(body, space.terrain, tuning);
        } else {
            self.run(body, athletics, jumped);
            if self.jumping {
                motion.gravity = athletics.jump_gravity(body.velocity.y, input.holds(Key::Jump));
            }
            nudge_round_corner(body, space.terrain, input.across(), tuning.corner_nudge);
        }
        let contacts = step(body, space, motion);
        self.jumping &= !body.grounded;
        self.climbing &= !body.grounded;
        Moves { pressed, jumped, contacts }
    }

    fn count_down(&mut self, body: &Body, pressed: Input, tuning: &PlayerTuning) {
        let renewed = |left: u32, renew: bool, seconds: f32| match renew {
            true => to_ticks(seconds) + 1,
            false => left.saturating_sub(1),
        };
        self.grace = renewed(self.grace, body.grounded || self.climbing, tuning.ledge_grace);
        self.buffer = renewed(self.buffer, pressed.holds(Key::Jump), tuning.jump_buffer);
        self.regrab = self.regrab.saturating_sub(1);
        self.down_alone = match (self.held.holds(Key::Down), self.held.across() == 0.0) {
            (false, _) => Some(0),
            (true, true) => self.down_alone.map(|ticks| (ticks + 1).min(to_ticks(tuning.drop_hold) + 1)),
            (true, false) => None,
        };
    }

    fn hold_ladder(&mut self, body: &Body, terrain: &Terrain) {
        if self.climbing {
            self.climbing = touches_ladder(terrain, body.bounds());
        } else if self.regrab == 0 && self.held.down() != 0.0 && !(body.grounded && self.held.across() != 0.0)
        {
            let is_ladder = |point| terrain.tile(Cell::containing(point)) == Tile::Ladder;
            self.climbing = if self.held.holds(Key::Down) {
                is_ladder(body.feet)
            } else {
                is_ladder(body.centre()) || is_ladder(body.feet - vec2(0.0, GRAIN))
            };
            self.jumping &= !self.climbing;
        }
    }

    /// Crawls when told to, when there is no room to stand, and when pushing into a low gap.
    fn choose_posture(&mut self, body: &mut Body, terrain: &Terrain, tuning: &PlayerTuning) {
        let low = CRAWL_HEIGHT.min(tuning.height);
        let ahead = body.feet + vec2(self.held.across() * GRAIN, -GRAIN);
        let fits_ahead =
            |height: f32| fits(terrain, Aabb::standing(ahead, vec2(body.size.x, height - 2.0 * GRAIN)));
        let ducks_in = self.held.across() != 0.0 && !fits_ahead(tuning.height) && fits_ahead(low);
        let told = self.held.holds(Key::Down) && !self.climbing;
        self.crawling = told || ducks_in || !body.try_height(terrain, tuning.height);
        if self.crawling {
            body.try_height(terrain, low);
        }
    }

    fn drops(&self, body: &Body, terrain: &Terrain, tuning: &PlayerTuning) -> bool {
        let waited = self.down_alone.is_some_and(|ticks| ticks > to_ticks(tuning.drop_hold));
        body.grounded
            && !self.climbing
            && self.held.holds(Key::Down)
            && (self.buffer > 0 || waited)
            && floor_between(terrain, body.bounds(), body.feet.y, f32::INFINITY).is_none()
    }

    fn run(&self, body: &mut Body, athletics: &Athletics, jumped: bool) {
        let tuning = &athletics.tuning;
        let mut acceleration = tuning.run_speed / tuning.run_up.max(DT);
        let top_speed = if !body.grounded || jumped {
            acceleration *= tuning.air_control * athletics.air_tempo * athletics.air_tempo;
            athletics.top_speed(false)
        } else if self.crawling {
            tuning.crawl_speed
        } else {
            tuning.run_speed
        };
        body.velocity.x = approach(body.velocity.x, self.held.across() * top_speed, acceleration * DT);
    }

    fn climb(&self, body: &mut Body, terrain: &Terrain, tuning: &PlayerTuning) -> Motion {
        let speed = tuning.climb_speed;
        let rungs = Cell::of_feet(body.feet);
        let is_ladder = |cell| terrain.tile(cell) == Tile::Ladder;
        let between_rails = (-1..=1).any(|rows| is_ladder(rungs.offset(0, rows)));
        body.velocity = vec2(self.held.across(), self.held.down()) * speed;
        if self.held.across() == 0.0 && self.held.down() != 0.0 && between_rails {
            body.velocity.x = ((rungs.feet().x - body.feet.x) * TICKS_PER_SECOND).clamp(-speed, speed);
        }
        // Climbing ends with the feet exactly on the ladder's top, which then holds them.
        let mut row_of_feet = Body { size: vec2(body.size.x, GRAIN), ..*body }.bounds().cells().cells();
        if body.velocity.y < 0.0 && row_of_feet.any(|cell| is_ladder(cell) && terrain.is_one_way(cell)) {
            body.velocity.y = body.velocity.y.max((rungs.row as f32 - body.feet.y) * TICKS_PER_SECOND);
        }
        let above = Aabb { max: body.bounds().max - vec2(0.0, GRAIN), ..body.bounds() };
        if self.held.down() <= 0.0 && !touches_ladder(terrain, above) {
            body.velocity.y = 0.0;
            return Motion::PLAIN;
        }
        Motion::WEIGHTLESS
    }
}

/// Shifts a rising body sideways if that lets its head past a corner, but never against the held key.
fn nudge_round_corner(body: &mut Body, terrain: &Terrain, pushing: f32, most: f32) {
    let bounds = body.bounds();
    let head_after = bounds.min.y + body.velocity.y * DT;
    if body.velocity.y >= 0.0 || ceiling_between(terrain, bounds, head_after).is_none() {
        return;
    }
    let mut shifts = [bounds.max.x.floor() - bounds.max.x, bounds.min.x.ceil() - bounds.min.x];
    shifts.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    let clears = |&shift: &f32| {
        let moved = Aabb::standing(body.feet + vec2(shift, 0.0), body.size);
        shift.abs() <= most
            && shift * pushing >= 0.0
            && fits(terrain, moved)
            && ceiling_between(terrain, moved, head_after).is_none()
    };
    body.feet.x += shifts.into_iter().find(clears).unwrap_or(0.0);
}
