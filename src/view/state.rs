//! Everything in the picture that remembers earlier ticks. It needs no window, and the same snapshots in
//! the same order always leave it the same.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::camera::{CameraView, FollowCamera};
use super::dawn::Dawn;
use super::draw::{lerp, smoothstep};
use super::particles::Particles;
use super::rig::{CreatureRig, PlayerRig};
use super::snapshot::{AirborneObjectView, CreatureView, ViewSnapshot};
use super::stealth::Exposure;
use crate::creature::Subject;
use crate::geometry::{DT, TICKS_PER_SECOND, Vec2, approach};
use crate::locomotion::AnimState;
use crate::physics::Body;
use crate::world::{Event, WeatherPhase, WeatherSummary, World};

/// Seconds that a gate takes to rise, and a room to fade in.
const GATE_TIME: f32 = 0.35;
const FADE_TIME: f32 = 0.3;
/// Each room has masonry of its own, so the light dips to this for a moment as the player crosses a seam.
const SEAM_FADE: f32 = 0.6;
/// Seconds that the full rain takes to come or go, and the beacon to catch.
const RAMP_TIME: f32 = 2.0;
/// Creatures are animated until they are this far out of the lamp's reach.
const ANIMATION_MARGIN: f32 = 6.0;
/// This many creatures have a rig, and any more that are seen are drawn as plain shapes.
const MAX_RIGS: usize = 150;
/// The larger a crowd, the fewer of it have rigs, down to this.
const MIN_RIGS: usize = 40;
/// A creature with a rig counts as this much nearer, so that rigs are not remade on every tick.
const RIG_PREFERENCE: f32 = 0.7;
/// The shaders' clock starts again after this many ticks, before an `f32` grows too coarse for it.
pub(super) const CLOCK_PERIOD: u64 = 1 << 20;

pub struct ViewState {
    pub(super) snapshot: ViewSnapshot,
    pub(super) camera: FollowCamera,
    pub(super) player_rig: PlayerRig,
    /// In its place, if the game gives the player a look.
    pub(super) player_look: Option<CreatureRig>,
    pub(super) creatures: BTreeMap<u32, AnimatedCreature>,
    /// Those that are seen and have no rig, as indices into the snapshot's.
    pub(super) crowd: Vec<usize>,
    pub(super) particles: Particles,
    eye_before: Vec2,
    /// The radius that is drawn, which eases after the real one.
    pub(super) lamp_radius: f32,
    /// The player's `visibility`, eased in the same way.
    pub(super) visibility: f32,
    /// 1 while the player is in cover, eased too.
    pub(super) cover: f32,
    /// How far each gate is open.
    gates: BTreeMap<Rc<str>, f32>,
    /// How hard it rains, from 0 to 1.
    pub(super) rain_strength: f32,
    /// How high the beacon burns, from 0 to 1.
    pub(super) beacon_fire: f32,
    /// Since it was lit.
    pub(super) beacon_ticks: u32,
    pub(super) dawn: Dawn,
    /// Ticks spent paused. They count toward the clock that plants sway by.
    paused_ticks: u64,
    /// 0 is black.
    pub(super) fade: f32,
    /// Creatures are drawn whether or not the player sees them.
    pub(super) is_revealed: bool,
}

/// A creature that is near enough to be animated.
pub(super) struct AnimatedCreature {
    pub rig: CreatureRig,
    pub is_visible: bool,
    /// What it last said, and for how many more seconds that shows.
    pub speech: Option<(Rc<str>, f32)>,
}

/// How much a view has to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewCounts {
    /// Creatures that are seen, with a rig and without.
    pub rigs: usize,
    pub crowd: usize,
    pub particles: usize,
}

/// What one frame draws: the view's state between two ticks, and the camera.
#[derive(Clone, Copy)]
pub struct InterpolatedFrame<'a> {
    pub state: &'a ViewState,
    pub snapshot: &'a ViewSnapshot,
    /// 0 is the tick before the snapshot's, 1 is the snapshot's.
    pub blend: f32,
    pub view: CameraView,
}

impl ViewState {
    pub fn new(world: &World) -> Self {
        Self::from_snapshot(ViewSnapshot::new(world, None), false)
    }

    pub fn reveal(&mut self, is_revealed: bool) {
        if self.is_revealed != is_revealed {
            self.is_revealed = is_revealed;
            self.animate_creatures();
        }
    }

    pub fn counts(&self) -> ViewCounts {
        let rigs = self.creatures.values().filter(|animated| animated.is_visible).count();
        ViewCounts { rigs, crowd: self.crowd.len(), particles: self.particles.count() }
    }

    /// Where a creature's head is drawn, if it is seen and has a rig.
    pub fn head_of(&self, id: u32) -> Option<Vec2> {
        Some(self.creatures.get(&id).filter(|animated| animated.is_visible)?.rig.head(1.0))
    }

    /// The frame that a body's sprite shows, if it is near enough to be animated.
    pub fn sprite_frame(&self, who: Subject) -> Option<usize> {
        match who {
            Subject::Player => self.player_look.as_ref()?.sprite_frame(),
            Subject::Creature(id) => self.creatures.get(&id)?.rig.sprite_frame(),
        }
    }

    /// Only the creatures that the player sees count, or this would give the others away.
    pub fn exposure(&self) -> Exposure {
        let own = self.snapshot.player.exposure;
        if own == Exposure::Concealed {
            return own;
        }
        let seen = self.snapshot.creatures.iter().filter(|creature| self.is_visible(creature));
        seen.filter_map(|creature| Exposure::to_watcher(creature.watcher?)).fold(own, Exposure::max)
    }

    fn is_visible(&self, creature: &CreatureView) -> bool {
        self.creatures.get(&creature.id).is_some_and(|animated| animated.is_visible)
    }

    /// Full brightness at once, whatever fade is under way.
    pub fn skip_fade(&mut self) {
        self.fade = 1.0;
    }

    /// Call after every tick, with its events.
    pub fn after_tick(&mut self, world: &World, events: &[Event]) {
        self.advance(ViewSnapshot::new(world, Some(&self.snapshot.room)), events);
    }

    /// Call in place of a tick while the game is paused. Plants go on swaying, and reloads show.
    pub fn while_paused(&mut self, world: &World) {
        let mut snapshot = ViewSnapshot::new(world, Some(&self.snapshot.room));
        snapshot.player.actor.body.velocity.x = 0.0;
        for creature in snapshot.creatures.iter_mut().chain(&mut snapshot.player.as_creature) {
            creature.actor.body.velocity.x = 0.0;
        }
        let ViewSnapshot { stones, shots, falling_blocks, .. } = &mut snapshot;
        for object in stones.iter_mut().chain(shots).chain(falling_blocks) {
            object.velocity = Vec2::ZERO;
        }
        snapshot.is_paused = true;
        self.advance(snapshot, &[]);
        self.paused_ticks += 1;
    }

    fn from_snapshot(snapshot: ViewSnapshot, is_revealed: bool) -> Self {
        let player = &snapshot.player;
        let mut state = Self {
            camera: FollowCamera::new(&snapshot),
            player_rig: PlayerRig::new(&player.actor, &snapshot.terrain),
            player_look: player.as_creature.as_ref().map(|own| CreatureRig::new(own, &snapshot.terrain)),
            creatures: BTreeMap::new(),
            crowd: Vec::new(),
            particles: Particles::default(),
            eye_before: player.actor.body.eye(),
            lamp_radius: player.lamp_radius,
            visibility: player.visibility,
            cover: 0.0,
            gates: snapshot.open_gates.iter().map(|name| (name.clone(), 1.0)).collect(),
            rain_strength: rain_strength(snapshot.weather),
            beacon_ticks: if snapshot.beacon_lit { CLOCK_PERIOD as u32 } else { 0 },
            beacon_fire: if snapshot.beacon_lit { 1.0 } else { 0.0 },
            dawn: Dawn::settled(&snapshot),
            paused_ticks: 0,
            fade: 1.0,
            is_revealed,
            snapshot,
        };
        state.animate_creatures();
        state
    }

    fn advance(&mut self, snapshot: ViewSnapshot, events: &[Event]) {
        let old = &self.snapshot;
        let neighbour = old.room.neighbours.iter().find(|neighbour| neighbour.room == snapshot.room.name);
        let corner = neighbour.map_or(Vec2::ZERO, |neighbour| neighbour.area.min.bounds().min);
        let moved = (snapshot.player.actor.body.feet + corner).distance(old.player.actor.body.feet);
        let has_teleported = moved > old.tuning.camera.height / 3.0;
        if neighbour.is_some() && !has_teleported {
            let mut camera = self.camera.relative_to(corner);
            camera.advance(&snapshot);
            *self = Self { camera, fade: SEAM_FADE, ..Self::from_snapshot(snapshot, self.is_revealed) };
            return;
        }
        let has_slept = snapshot.weather.day != old.weather.day && old.weather.seconds_left > 1.0;
        if snapshot.room.name != old.room.name || has_teleported || has_slept {
            *self = Self { fade: 0.0, ..Self::from_snapshot(snapshot, self.is_revealed) };
            return;
        }
        let before = std::mem::replace(&mut self.snapshot, snapshot);
        let snapshot = &self.snapshot;
        self.eye_before = before.player.actor.body.eye();
        self.lamp_radius = lerp(self.lamp_radius, snapshot.player.lamp_radius, 0.22);
        self.visibility = lerp(self.visibility, snapshot.player.visibility, 0.3);
        let cover = if snapshot.player.exposure == Exposure::InCover { 1.0 } else { 0.0 };
        self.cover = lerp(self.cover, cover, 0.2);
        self.fade = match snapshot.player.health {
            0 => approach(self.fade, 0.0, DT / snapshot.tuning.combat.respawn.max(DT)),
            _ => approach(self.fade, 1.0, DT / FADE_TIME),
        };
        self.rain_strength = approach(self.rain_strength, rain_strength(snapshot.weather), DT / RAMP_TIME);
        self.beacon_fire =
            approach(self.beacon_fire, if snapshot.beacon_lit { 1.0 } else { 0.0 }, DT / RAMP_TIME);
        self.beacon_ticks = if snapshot.beacon_lit { self.beacon_ticks.saturating_add(1) } else { 0 };
        self.dawn.advance(snapshot);
        self.camera.advance(snapshot);
        if snapshot.player.health < before.player.health {
            self.camera.shake();
        }
        self.player_rig.is_swinging = snapshot.player.swing.is_some();
        self.player_rig.advance(&snapshot.player.actor, &snapshot.terrain);
        self.player_look = snapshot.player.as_creature.as_ref().map(|own| {
            let mut rig = self.player_look.take().unwrap_or_else(|| CreatureRig::new(own, &snapshot.terrain));
            rig.advance(own, &snapshot.terrain);
            rig
        });
        for name in &snapshot.open_gates {
            self.gates.entry(name.clone()).or_default();
        }
        for (name, open) in &mut self.gates {
            let target = if snapshot.open_gates.contains(name) { 1.0 } else { 0.0 };
            *open = approach(*open, target, DT / GATE_TIME);
        }
        self.animate_creatures();
        self.update_particles(&before, events);
        for event in events {
            let (Event::Say { id, .. } | Event::Summoned { id, .. } | Event::Became { id, .. }) = event
            else {
                continue;
            };
            let Some(animated) = self.creatures.get_mut(id) else { continue };
            match event {
                Event::Say { text, .. } => {
                    animated.speech = Some((text.clone(), (1.6 + text.len() as f32 * 0.05).min(6.0)))
                }
                Event::Summoned { .. } => animated.rig.grow_from(0.15),
                _ => animated.rig.grow_from(0.7),
            }
        }
    }

    fn animate_creatures(&mut self) {
        let snapshot = &self.snapshot;
        let mut before = std::mem::take(&mut self.creatures);
        let eye = snapshot.player.actor.body.eye();
        let range = snapshot.tuning.sight.radius + ANIMATION_MARGIN;
        let mut near = Vec::new();
        for (index, creature) in snapshot.creatures.iter().enumerate() {
            let distance = creature.actor.body.feet.distance(eye);
            let is_visible = if self.is_revealed {
                creature.actor.anim != AnimState::Pipe
            } else {
                snapshot.shows(creature)
            };
            if is_visible || self.is_revealed || distance < range {
                let preference = if before.contains_key(&creature.id) { RIG_PREFERENCE } else { 1.0 };
                near.push(CreatureRigPriority { index, is_visible, order: distance * preference });
            }
        }
        self.crowd = take_crowd(&mut near, snapshot);
        for CreatureRigPriority { index, is_visible, .. } in near {
            let creature = &snapshot.creatures[index];
            let (mut rig, speech) = match before.remove(&creature.id) {
                Some(old) => (old.rig, old.speech),
                None => (CreatureRig::new(creature, &snapshot.terrain), None),
            };
            rig.advance(creature, &snapshot.terrain);
            let speech = speech.map(|(text, left)| (text, left - DT)).filter(|&(_, left)| left > 0.0);
            self.creatures.insert(creature.id, AnimatedCreature { rig, is_visible, speech });
        }
    }

    fn update_particles(&mut self, before: &ViewSnapshot, events: &[Event]) {
        let (snapshot, tick) = (&self.snapshot, self.snapshot.tick);
        let is_visible = |id: u32| self.creatures.get(&id).is_some_and(|animated| animated.is_visible);
        self.particles.advance();
        for event in events {
            self.particles.spawn(event, before, snapshot, is_visible);
        }
        if !snapshot.is_paused {
            self.particles.spawn_trails(before);
        }
        let mut kick_up_dust = |was: &Body, now: &Body, owner: Option<u32>| {
            let force = match (was.grounded, now.grounded) {
                (false, true) => (was.velocity.y / 20.0).min(1.0),
                (true, false) if now.velocity.y < 0.0 => 0.35,
                (true, true) if now.velocity.x.abs() > 5.0 && tick.is_multiple_of(9) => 0.09,
                _ => 0.0,
            };
            if force > 0.08 && !snapshot.room.patches.wets(now.feet) {
                self.particles.spawn_dust(if now.grounded { now.feet } else { was.feet }, force, owner, tick);
            }
        };
        kick_up_dust(&before.player.actor.body, &snapshot.player.actor.body, None);
        for creature in snapshot.creatures.iter().filter(|creature| is_visible(creature.id)) {
            if let Some(was) = before.creature(creature.id) {
                kick_up_dust(&was.actor.body, &creature.actor.body, Some(creature.id));
            }
        }
        self.particles.drop_oldest();
    }
}

struct CreatureRigPriority {
    /// Among the snapshot's creatures.
    index: usize,
    is_visible: bool,
    /// The lowest get rigs.
    order: f32,
}

/// Leaves at most `MAX_RIGS`, and returns those of the rest that are seen. A hidden creature takes no rig
/// from one that is seen, and the kinds take turns, so that a swarm leaves its summoner one.
fn take_crowd(candidates: &mut Vec<CreatureRigPriority>, snapshot: &ViewSnapshot) -> Vec<usize> {
    if candidates.len() <= MAX_RIGS {
        return Vec::new();
    }
    let by_order = |a: &CreatureRigPriority, b: &CreatureRigPriority| {
        b.is_visible.cmp(&a.is_visible).then(a.order.total_cmp(&b.order))
    };
    candidates.sort_by(by_order);
    let mut turns = BTreeMap::new();
    for candidate in candidates.iter_mut() {
        let turn = turns.entry(Rc::as_ptr(&snapshot.creatures[candidate.index].look)).or_insert(0.0);
        *turn += 1.0;
        candidate.order = *turn;
    }
    candidates.sort_by(by_order);
    let seen = candidates.partition_point(|candidate| candidate.is_visible);
    let rigs = (MAX_RIGS * MAX_RIGS / seen.max(MAX_RIGS)).max(MIN_RIGS);
    let mut crowd: Vec<usize> =
        candidates.drain(rigs..).filter(|it| it.is_visible).map(|it| it.index).collect();
    crowd.sort_unstable();
    crowd
}

fn rain_strength(weather: WeatherSummary) -> f32 {
    match weather.phase {
        WeatherPhase::Dry => 0.0,
        WeatherPhase::Warning => lerp(0.2, 0.6, weather.progress),
        WeatherPhase::Rain => 1.0,
    }
}

impl<'a> InterpolatedFrame<'a> {
    /// Seconds, for whatever sways or flickers.
    pub fn time(self) -> f32 {
        (((self.snapshot.tick + self.state.paused_ticks) % CLOCK_PERIOD) as f32 + self.blend)
            / TICKS_PER_SECOND
    }

    pub fn eye(self) -> Vec2 {
        self.state.eye_before.lerp(self.snapshot.player.actor.body.eye(), self.blend)
    }

    /// 1 with the shutter open, nearing 0 as it closes.
    pub fn lamp_openness(self) -> f32 {
        smoothstep((self.state.lamp_radius / self.snapshot.tuning.sight.radius - 0.3) / 0.7)
    }

    /// How far the gates of this name have risen.
    pub fn gate_openness(self, name: &str) -> f32 {
        smoothstep(self.state.gates.get(name).copied().unwrap_or(0.0))
    }

    /// Seconds by which the frame is behind the snapshot.
    pub fn lag(self) -> f32 {
        if self.snapshot.is_paused { 0.0 } else { DT * (1.0 - self.blend) }
    }

    pub fn position_of(self, object: &AirborneObjectView) -> Vec2 {
        object.at - object.velocity * DT * (1.0 - self.blend)
    }

    /// The creatures that the player sees. No other may leave any mark on the picture.
    pub(super) fn visible_creatures(self) -> impl Iterator<Item = (&'a CreatureView, &'a AnimatedCreature)> {
        let visible = move |id| self.state.creatures.get(&id).filter(|animated| animated.is_visible);
        self.snapshot.creatures.iter().filter_map(move |creature| Some((creature, visible(creature.id)?)))
    }
}
