//! Everything in the picture that remembers earlier ticks. It needs no window, and the same scenes in the
//! same order always leave it the same.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::camera::FollowCamera;
use super::chance::{ArtSeed, mix, smooth};
use super::effects::Particles;
use super::figure::{CreatureRig, PlayerRig};
use super::observe::observe;
use super::scene::{ActorView, CreatureView, MovingObject, ViewSnapshot, VisualEventKind};
use crate::geometry::{DT, TICKS_PER_SECOND, Vec2, approach};
use crate::locomotion::AnimState;
use crate::world::{Event, Weather, WeatherPhase, World};

/// Seconds that a gate takes to rise, and a room to fade in.
const GATE_TIME: f32 = 0.35;
const FADE_TIME: f32 = 0.3;
/// Each room has masonry of its own, so the light dips to this for a moment as the player crosses a seam.
const SEAM_DIP: f32 = 0.6;
/// Seconds that the full rain takes to come or go, and the beacon to catch.
const SWELL_TIME: f32 = 2.0;
/// Creatures are animated until they are this far out of the lamp's reach.
const WINGS: f32 = 6.0;
/// The shaders' clock starts again after this many ticks, before an `f32` grows too coarse for it.
const CLOCK_PERIOD: u64 = 1 << 20;

pub struct ViewState {
    pub(super) scene: ViewSnapshot,
    pub(super) camera: FollowCamera,
    pub(super) wanderer: PlayerRig,
    pub(super) cast: BTreeMap<u32, AnimatedCreature>,
    pub(super) effects: Particles,
    eye_before: Vec2,
    /// The radius that is drawn, which eases after the real one.
    lamp_radius: f32,
    /// How far each gate is open.
    gates: BTreeMap<Rc<str>, f32>,
    /// How hard it rains, from 0 to 1.
    pub(super) storm: f32,
    /// How high the beacon burns, from 0 to 1.
    pub(super) blaze: f32,
    /// Ticks that the wind has blown while the game stood still.
    lingered: u64,
    /// 0 is black.
    pub(super) fade: f32,
    /// Creatures are drawn whether or not the player sees them.
    pub(super) is_revealed: bool,
}

/// A creature on the stage.
pub(super) struct AnimatedCreature {
    pub rig: CreatureRig,
    pub seen: bool,
    /// What it last said, and for how many more seconds that shows.
    pub speech: Option<(Rc<str>, f32)>,
}

/// The stage at an instant between two ticks.
#[derive(Clone, Copy)]
pub struct FrameState<'a> {
    pub stage: &'a ViewState,
    pub scene: &'a ViewSnapshot,
    /// 0 is the tick before the scene's, 1 is the scene's.
    pub blend: f32,
}

impl ViewState {
    pub fn new(world: &World) -> Self {
        Self::from_snapshot(observe(world, &[], None), false)
    }

    pub fn reveal(&mut self, is_revealed: bool) {
        if std::mem::replace(&mut self.is_revealed, is_revealed) != is_revealed {
            self.animate_creatures();
        }
    }

    /// For a frame that will be looked at, however dark the game has it.
    pub fn skip_fade(&mut self) {
        self.fade = 1.0;
    }

    /// Call after every tick, with its events.
    pub fn after_tick(&mut self, world: &World, events: &[Event]) {
        self.advance(observe(world, events, Some(&self.scene.room)));
    }

    /// Call in place of a tick while the game stands still. The wind blows on, and reloads show.
    pub fn while_paused(&mut self, world: &World) {
        let mut scene = observe(world, &[], Some(&self.scene.room));
        let actors =
            scene.figures.iter_mut().map(|figure| &mut figure.actor).chain([&mut scene.player.actor]);
        actors.for_each(|actor| actor.body.velocity.x = 0.0);
        let movers = scene.stones.iter_mut().chain(&mut scene.shots).chain(&mut scene.falling_blocks);
        movers.for_each(|mover| mover.velocity = Vec2::ZERO);
        scene.is_still = true;
        self.advance(scene);
        self.lingered += 1;
    }

    fn from_snapshot(scene: ViewSnapshot, is_revealed: bool) -> Self {
        let player = &scene.player;
        let mut stage = Self {
            camera: FollowCamera::new(&scene),
            wanderer: PlayerRig::new(&player.actor, &scene.terrain),
            cast: BTreeMap::new(),
            effects: Particles::default(),
            eye_before: player.actor.body.eye(),
            lamp_radius: player.lamp_radius,
            gates: scene.open_gates.iter().map(|name| (name.clone(), 1.0)).collect(),
            storm: rain_strength(scene.weather),
            blaze: scene.beacon_lit.into(),
            lingered: 0,
            fade: 1.0,
            is_revealed,
            scene,
        };
        stage.animate_creatures();
        stage
    }

    fn advance(&mut self, scene: ViewSnapshot) {
        let far = self.scene.tuning.camera.height / 3.0;
        let next_door = self.scene.room.neighbours.iter().find(|neighbour| neighbour.room == scene.room.name);
        let corner = next_door.map_or(Vec2::ZERO, |neighbour| neighbour.area.min.bounds().min);
        let moved = (scene.player.actor.body.feet + corner).distance(self.scene.player.actor.body.feet);
        if next_door.is_some() && moved <= far {
            let mut camera = self.camera.relative_to(corner);
            camera.advance(&scene);
            *self = Self { camera, fade: SEAM_DIP, ..Self::from_snapshot(scene, self.is_revealed) };
            return;
        }
        let has_slept = scene.weather.day != self.scene.weather.day && self.scene.weather.seconds_left > 1.0;
        if scene.room.name != self.scene.room.name || moved > far || has_slept {
            *self = Self { fade: 0.0, ..Self::from_snapshot(scene, self.is_revealed) };
            return;
        }
        let before = std::mem::replace(&mut self.scene, scene);
        let scene = &self.scene;
        self.eye_before = before.player.actor.body.eye();
        self.lamp_radius = mix(self.lamp_radius, scene.player.lamp_radius, 0.22);
        self.fade = match scene.player.health {
            0 => approach(self.fade, 0.0, DT / scene.tuning.combat.respawn.max(DT)),
            _ => approach(self.fade, 1.0, DT / FADE_TIME),
        };
        self.storm = approach(self.storm, rain_strength(scene.weather), DT / SWELL_TIME);
        self.blaze = approach(self.blaze, scene.beacon_lit.into(), DT / SWELL_TIME);
        self.camera.advance(scene);
        if scene.player.health < before.player.health {
            self.camera.jolt();
        }
        self.wanderer.advance(&scene.player.actor, &scene.terrain);
        for name in &scene.open_gates {
            self.gates.entry(name.clone()).or_default();
        }
        for (name, open) in &mut self.gates {
            *open = approach(*open, f32::from(scene.open_gates.contains(name)), DT / GATE_TIME);
        }
        self.animate_creatures();
        self.update_particles(&before);
    }

    fn animate_creatures(&mut self) {
        let scene = &self.scene;
        let mut before = std::mem::take(&mut self.cast);
        let (eye, reach) = (
            scene.player.actor.body.eye(),
            if self.is_revealed { f32::INFINITY } else { scene.tuning.sight.radius + WINGS },
        );
        for figure in scene.figures.iter().filter(|figure| figure.actor.body.feet.distance(eye) < reach) {
            let seen = figure.actor.anim != AnimState::Pipe
                && (self.is_revealed || scene.player_sees(figure.actor.body.bounds()));
            let fresh =
                || AnimatedCreature { rig: CreatureRig::new(figure, &scene.terrain), seen, speech: None };
            let mut member = before.remove(&figure.id).unwrap_or_else(fresh);
            member.rig.advance(figure, &scene.terrain);
            let speech = member.speech.map(|(text, left)| (text, left - DT)).filter(|&(_, left)| left > 0.0);
            self.cast.insert(figure.id, AnimatedCreature { seen, speech, ..member });
        }
    }

    fn update_particles(&mut self, before: &ViewSnapshot) {
        let scene = &self.scene;
        let seed = ArtSeed::named("effects").with(scene.tick as i32);
        self.effects.advance();
        for cue in &scene.cues {
            let member = cue.owner.and_then(|id| self.cast.get_mut(&id));
            match (&cue.kind, member) {
                (VisualEventKind::Speech(text), Some(member)) => {
                    member.speech = Some((text.clone(), (1.6 + text.len() as f32 * 0.05).min(6.0)));
                }
                (_, member) if cue.owner.is_none() || member.as_ref().is_some_and(|member| member.seen) => {
                    self.effects.spawn(cue, seed)
                }
                _ => {}
            }
        }
        let mut kick_up = |was: &ActorView, now: &ActorView, owner: Option<u32>| {
            let (was, now) = (&was.body, &now.body);
            let force = match (was.grounded, now.grounded) {
                (false, true) => (was.velocity.y / 20.0).min(1.0),
                (true, false) if now.velocity.y < 0.0 => 0.35,
                (true, true) if now.velocity.x.abs() > 5.0 && scene.tick.is_multiple_of(9) => 0.09,
                _ => 0.0,
            };
            if force > 0.08 {
                self.effects.spawn_dust(if now.grounded { now.feet } else { was.feet }, force, owner, seed);
            }
        };
        kick_up(&before.player.actor, &scene.player.actor, None);
        let is_seen = |figure: &&CreatureView| self.cast.get(&figure.id).is_some_and(|member| member.seen);
        for figure in scene.figures.iter().filter(is_seen) {
            if let Ok(was) = before.figures.binary_search_by_key(&figure.id, |was| was.id) {
                kick_up(&before.figures[was].actor, &figure.actor, Some(figure.id));
            }
        }
    }

    pub(super) fn at(&self, blend: f32) -> FrameState<'_> {
        FrameState { stage: self, scene: &self.scene, blend: blend.clamp(0.0, 1.0) }
    }
}

fn rain_strength(weather: Weather) -> f32 {
    match weather.phase {
        WeatherPhase::Dry => 0.0,
        WeatherPhase::Warning => mix(0.2, 0.6, weather.progress),
        WeatherPhase::Rain => 1.0,
    }
}

impl<'a> FrameState<'a> {
    /// Seconds, for whatever sways or flickers.
    pub fn time(self) -> f32 {
        (((self.scene.tick + self.stage.lingered) % CLOCK_PERIOD) as f32 + self.blend) / TICKS_PER_SECOND
    }

    pub fn eye(self) -> Vec2 {
        self.stage.eye_before.lerp(self.scene.player.actor.body.eye(), self.blend)
    }

    pub fn lamp_radius(self) -> f32 {
        self.stage.lamp_radius
    }

    /// 1 with the shutter open, nearing 0 as it closes.
    pub fn lamp_openness(self) -> f32 {
        smooth((self.stage.lamp_radius / self.scene.tuning.sight.radius - 0.3) / 0.7)
    }

    /// How far the gates of this name have risen.
    pub fn gate_openness(self, name: &str) -> f32 {
        smooth(self.stage.gates.get(name).copied().unwrap_or(0.0))
    }

    pub fn position_of(self, mover: &MovingObject) -> Vec2 {
        mover.at - mover.velocity * DT * (1.0 - self.blend)
    }

    /// The creatures that the player sees. No other may leave any mark on the picture.
    pub(super) fn visible_creatures(self) -> impl Iterator<Item = (&'a CreatureView, &'a AnimatedCreature)> {
        let figures = self.scene.figures.iter();
        figures.filter_map(move |figure| {
            Some((figure, self.stage.cast.get(&figure.id).filter(|member| member.seen)?))
        })
    }
}
