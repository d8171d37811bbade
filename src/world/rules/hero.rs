//! The player's side of the rules: the lamp, footsteps, health and shelters.

use serde::Serialize;

use super::Maker;
use crate::content::Content;
use crate::creature::WorldPoint;
use crate::geometry::{Aabb, Cell, DT, Vec2, approach, to_ticks, vec2};
use crate::level::RoomId;
use crate::physics::{Input, Key, PlayerMoveEvents, launch_speed, touches_spikes};
use crate::world::{Event, World};

/// Brushing the side of a spike does no harm.
const SPIKE_MERCY: f32 = 0.15;
/// An invincible player who bounces on spikes this often in a row is taken back to the shelter.
const MOST_BOUNCES: u32 = 4;
/// A landing from less than this height is silent.
const SOFT_LANDING: f32 = 1.2;

#[derive(Clone, Debug, Serialize)]
pub struct Hero {
    pub lamp_open: bool,
    pub health: u32,
    /// Ticks for which the player cannot be hit.
    pub grace: u32,
    /// With no health left: ticks until the player wakes in the last shelter.
    pub down: u32,
    /// Gathered so far.
    pub embers: u32,
    /// From 0, shuttered, to 1, open. It follows `lamp_open`.
    aperture: f32,
    /// The last shelter visited.
    shelter: Option<(RoomId, Cell)>,
    sheltered: bool,
    /// Tiles run since the last footstep.
    stride: f32,
    /// Ticks until another stone can be thrown.
    reload: u32,
    pub invincible: bool,
    /// Bounces off spikes since the player last stood on safe ground.
    bounces: u32,
}

impl Hero {
    pub(super) fn new(content: &Content) -> Self {
        Self {
            lamp_open: true,
            health: content.tuning.combat.player_health,
            grace: 0,
            down: 0,
            embers: 0,
            aperture: 1.0,
            shelter: None,
            sheltered: false,
            stride: 0.0,
            reload: 0,
            invincible: false,
            bounces: 0,
        }
    }

    pub(super) fn adopt(&mut self, content: &Content, renumbered: &[Option<RoomId>]) {
        self.health = self.health.min(content.tuning.combat.player_health);
        self.shelter = self.shelter.and_then(|(room, cell)| {
            let room = renumbered[room.index()]?;
            Some((room, content.room(room).nearest_shelter(cell)?))
        });
    }
}

impl World {
    pub fn hero(&self) -> &Hero {
        &self.rules.hero
    }

    /// How far the player sees now.
    pub fn lamp_radius(&self) -> f32 {
        let (tuning, shut) = (&self.content.tuning, 1.0 - self.rules.hero.aperture);
        tuning.sight.radius * (1.0 - shut * (1.0 - tuning.senses.shuttered_radius))
    }

    pub(in crate::world) fn set_invincible(&mut self, invincible: bool) {
        self.rules.hero.invincible = invincible;
    }

    pub(in crate::world) fn last_shelter(&self) -> Option<(RoomId, Cell)> {
        self.rules.hero.shelter
    }

    pub(in crate::world) fn wake_in_shelter(&mut self, room: RoomId, cell: Cell) {
        (self.rules.hero.shelter, self.rules.hero.sheltered) = (Some((room, cell)), true);
        self.put_player(room, cell.feet());
    }

    /// The keys that the player's body obeys.
    pub(in crate::world) fn heeded(&self, input: Input) -> Input {
        if self.rules.hero.health == 0 { Input::NONE } else { input }
    }

    pub(super) fn tend_hero(&mut self, input: Input, moves: PlayerMoveEvents) {
        let (tuning, hero) = (&self.content.tuning, &mut self.rules.hero);
        for timer in [&mut hero.grace, &mut hero.down, &mut hero.reload] {
            *timer = timer.saturating_sub(1);
        }
        if moves.pressed.is_held(Key::Lamp) {
            hero.lamp_open = !hero.lamp_open;
            self.events.push(Event::Lamp { open: hero.lamp_open });
        }
        hero.aperture =
            approach(hero.aperture, f32::from(hero.lamp_open), DT / tuning.senses.shutter_time.max(DT));
        if hero.health == 0 {
            return if hero.down == 0 {
                self.respawn()
            };
        }
        if moves.pressed.is_held(Key::Throw) && hero.reload == 0 {
            hero.reload = to_ticks(tuning.stones.interval);
            self.throw_stone(input);
        }
        self.tread(moves);
        self.take_shelter();
        self.meet_spikes();
    }

    fn meet_spikes(&mut self) {
        let (tuning, player, hero) = (&self.content.tuning, &mut self.player, &mut self.rules.hero);
        let narrowed = Aabb::standing(player.body.feet, player.body.size - vec2(2.0 * SPIKE_MERCY, 0.0));
        let bounce = vec2(0.0, -launch_speed(&tuning.physics, tuning.player.spike_bounce));
        if !touches_spikes(&self.rooms[player.room.index()].terrain, narrowed) {
            hero.bounces = if player.body.grounded { 0 } else { hero.bounces };
        } else if !hero.invincible {
            self.hurt_player(1, bounce);
        } else if player.body.velocity.y >= 0.0 {
            hero.bounces += 1;
            player.controls.knock(&mut player.body, bounce);
            if hero.bounces >= MOST_BOUNCES {
                self.respawn();
            }
        }
    }

    fn tread(&mut self, moves: PlayerMoveEvents) {
        let (tuning, player, hero) = (&self.content.tuning, &self.player, &mut self.rules.hero);
        let mut radius = 0.0;
        if player.body.grounded && !player.controls.crawling {
            hero.stride += player.body.velocity.x.abs() * DT;
            if hero.stride >= tuning.noise.stride {
                (hero.stride, radius) = (0.0, tuning.noise.step);
            }
        }
        if let Some(speed) =
            moves.contacts.landing.filter(|&speed| speed > launch_speed(&tuning.physics, SOFT_LANDING))
        {
            let hardness = speed / launch_speed(&tuning.physics, tuning.physics.terminal_drop);
            radius = (tuning.noise.landing * hardness.min(1.0)).max(radius);
        }
        self.make_noise(player.room, player.body.feet, radius, Maker::Player);
    }

    fn take_shelter(&mut self) {
        let (room, touched) = (self.player.room, self.player.body.bounds().cells());
        let shelter = self.content.room(room).shelters.iter().copied().find(|&cell| touched.contains(cell));
        let hero = &mut self.rules.hero;
        let was_sheltered = std::mem::replace(&mut hero.sheltered, shelter.is_some());
        if let Some(cell) = shelter.filter(|_| !was_sheltered) {
            (hero.shelter, hero.health) = (Some((room, cell)), self.content.tuning.combat.player_health);
            self.events.push(Event::Sheltered { room: self.room_name(room), at: cell.feet() });
        }
    }

    /// Whether creatures can sense the player, and attacks land, at all.
    pub fn player_is_exposed(&self) -> bool {
        self.rules.hero.health > 0 && !self.rules.hero.sheltered && self.player.pipe.is_none()
    }

    pub(in crate::world) fn hurt_player(&mut self, damage: u32, knock: Vec2) {
        if self.rules.hero.grace > 0 || self.rules.hero.invincible || !self.player_is_exposed() {
            return;
        }
        let (combat, hero, player) = (&self.content.tuning.combat, &mut self.rules.hero, &mut self.player);
        (hero.health, hero.grace) =
            (hero.health.saturating_sub(damage), to_ticks(combat.player_grace).max(1));
        hero.down = if hero.health == 0 { to_ticks(combat.respawn) } else { 0 };
        player.controls.knock(&mut player.body, knock);
        let (health, at) = (hero.health, player.body.centre());
        self.events.push(Event::Hit { id: None, room: self.room_name(self.player.room), at, health });
        self.events.extend((health == 0).then_some(Event::Died { id: None }));
    }

    /// Back to the last shelter, or to the start, with the embers kept.
    fn respawn(&mut self) {
        let (combat, hero) = (&self.content.tuning.combat, &mut self.rules.hero);
        (hero.health, hero.grace) = (combat.player_health, to_ticks(combat.player_grace));
        let start = (Content::START, self.content.room(Content::START).start.unwrap_or_default());
        let (room, cell) = hero.shelter.unwrap_or(start);
        self.put_player(room, cell.feet());
        self.events.push(Event::Respawned);
    }

    pub(super) fn player_point(&self) -> WorldPoint {
        WorldPoint { room: self.player.room, at: self.player.body.feet }
    }
}
