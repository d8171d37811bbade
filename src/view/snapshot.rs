//! One tick of the player's room as plain data: all that the picture knows of the world.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::stealth::Exposure;
use crate::content::{GameInfo, Motion, Sprite};
use crate::creature::{AlertLevel, CarriedLight, Shield, Subject};
use crate::geometry::{Cell, Facing, Vec2, to_ticks};
use crate::level::{FixedLight, Room, Terrain};
use crate::locomotion::{AnimState, Leash};
use crate::look::{Colour, Look};
use crate::nav::Gait;
use crate::physics::{Body, floor_between};

use crate::tuning::Tuning;
use crate::world::{Creature, CrumbleBlock, Player, PlayerVisibilityCheck, Watcher, WeatherSummary, World};

/// How long a look with no sprite holds a pose for `animate`.
const GESTURE_TICKS: u32 = 30;

pub struct ViewSnapshot {
    pub tick: u64,
    /// The game is paused on this tick.
    pub is_paused: bool,
    pub tuning: Tuning,
    pub game: Rc<GameInfo>,
    pub pickup_sprite: Option<Rc<Sprite>>,
    pub beacon_sprite: Option<Rc<Sprite>>,
    pub room: Rc<Room>,
    /// As it is now, with gates and crumbling blocks.
    pub terrain: Terrain,
    pub player: PlayerView,
    pub sight: PlayerVisibilityCheck,
    /// Every creature in the room that has a look, seen or not, in order of id.
    pub creatures: Vec<CreatureView>,
    /// The one that would answer `use`.
    pub usable_creature: Option<u32>,
    pub lights: Vec<(Vec2, CarriedLight)>,
    /// The signals that are on.
    signals: Rc<BTreeSet<Rc<str>>>,
    pub embers: Vec<Vec2>,
    pub stones: Vec<AirborneObjectView>,
    pub shots: Vec<AirborneObjectView>,
    pub falling_blocks: Vec<AirborneObjectView>,
    /// Blocks that are about to fall.
    pub shaking_blocks: Vec<Cell>,
    pub open_gates: Vec<Rc<str>>,
    pub pressed_plates: Vec<Cell>,
    pub weather: WeatherSummary,
    pub beacon_lit: bool,
}

impl ViewSnapshot {
    /// `last_room` is the previous snapshot's, which is shared if it has not changed.
    pub fn new(world: &World, last_room: Option<&Rc<Room>>) -> Self {
        let (content, here) = (world.content(), world.player().room);
        let (room, terrain) = (content.room(here), world.terrain(here));
        let kept = last_room.filter(|last| last.name == room.name && last.content_hash == room.content_hash);
        let (mut stones, mut shots) = (Vec::new(), Vec::new());
        for projectile in world.projectiles().iter().filter(|projectile| projectile.from.room == here) {
            let list = if projectile.shooter.is_none() { &mut stones } else { &mut shots };
            list.push(AirborneObjectView {
                has_trail: projectile.is_curved,
                ..AirborneObjectView::of(&projectile.body)
            });
        }
        let (mut falling_blocks, mut shaking_blocks) = (Vec::new(), Vec::new());
        for (&cell, block) in room.crumbles.iter().zip(&world.rooms()[here].blocks) {
            match block {
                CrumbleBlock::Falling(body) => falling_blocks.push(AirborneObjectView::of(body)),
                CrumbleBlock::Shaking { .. } => shaking_blocks.push(cell),
                _ => {}
            }
        }
        let gates = room.gates.iter().chain(&room.levers).map(|named| &named.name);
        let creatures = world.creatures_in(here).filter_map(|it| creature_view(it, world, terrain));
        Self {
            tick: world.now(),
            is_paused: false,
            tuning: content.tuning.clone(),
            game: Rc::clone(&content.game),
            pickup_sprite: content.sprites().pickup.clone(),
            beacon_sprite: content.sprites().beacon.clone(),
            room: kept.cloned().unwrap_or_else(|| Rc::new(room.clone())),
            terrain: terrain.clone(),
            player: player_view(world),
            sight: PlayerVisibilityCheck::new(world),
            creatures: creatures.collect(),
            usable_creature: world.usable_creature(),
            lights: world.lights(here).collect(),
            signals: Rc::clone(&world.rooms().signals),
            embers: world.embers(here).map(|feet| feet - Vec2::Y * 0.5).collect(),
            stones,
            shots,
            falling_blocks,
            shaking_blocks,
            open_gates: gates.filter(|name| world.rooms().signals.contains(*name)).cloned().collect(),
            pressed_plates: world.pressed_plates(here).collect(),
            weather: world.weather(),
            beacon_lit: world.player().has_won,
        }
    }

    /// Those that are on.
    pub fn fixed_lights(&self) -> impl Iterator<Item = &FixedLight> {
        self.room.lights.iter().filter(|light| light.is_on(&self.signals))
    }

    pub fn creature(&self, id: u32) -> Option<&CreatureView> {
        Some(&self.creatures[self.creatures.binary_search_by_key(&id, |creature| creature.id).ok()?])
    }

    pub fn shows(&self, creature: &CreatureView) -> bool {
        creature.actor.anim != AnimState::Pipe
            && !creature.is_lurking
            && (!self.game.has_darkness || self.sight.shows(creature.actor.body.bounds(), creature.phases))
    }
}

/// What the player and creatures have in common.
#[derive(Clone, Copy)]
pub struct ActorView {
    pub body: Body,
    /// The body's height when it is not crawling.
    pub standing_height: f32,
    pub facing: Facing,
    pub anim: AnimState,
}

pub struct PlayerView {
    pub actor: ActorView,
    /// If the game gives the player a look, which is drawn as a creature's is.
    pub as_creature: Option<CreatureView>,
    pub lamp_radius: f32,
    /// The share of its range from which a creature sees the player, or would if they left cover.
    pub visibility: f32,
    /// Before any creature is counted.
    pub exposure: Exposure,
    pub health: u32,
    /// Just hit, and safe for a moment.
    pub is_invulnerable: bool,
    pub is_stunned: bool,
    /// By its holder.
    pub is_hidden: bool,
    pub is_slowed: bool,
    /// How far through a blow, from 0 to 1.
    pub swing: Option<f32>,
    pub embers: u32,
    pub shows_embers: bool,
    /// For the beacon, if the world has one.
    pub embers_needed: Option<u32>,
    /// Whether the player is under a shelter. `None` in a world without one, where the rain does no harm.
    pub is_sheltered: Option<bool>,
}

#[derive(Clone)]
pub struct CreatureView {
    pub id: u32,
    pub actor: ActorView,
    pub look: Rc<Look>,
    pub sprite: Option<Rc<Sprite>>,
    pub gait: Gait,
    pub health: u32,
    /// The script's animation, if it is playing one.
    pub pose: Option<Rc<str>>,
    pub pose_time: PoseTime,
    /// The last that `animate` started, and the ticks since.
    pub gesture: Option<(Rc<str>, u32)>,
    pub alert: AlertLevel,
    pub watcher: Option<Watcher>,
    pub gaze: Option<Vec2>,
    pub carries_ember: bool,
    pub shield: Shield,
    /// The normal of the wall or ceiling that it clings to.
    pub surface: Option<Vec2>,
    /// Touching it hurts the player.
    pub is_harmful: bool,
    pub is_platform: bool,
    pub phases: bool,
    pub is_lurking: bool,
    pub is_slowed: bool,
    pub leash: Option<Leash>,
    pub light: Option<Colour>,
}

impl CreatureView {
    pub fn motion(&self) -> Motion {
        Motion::of_body(&self.actor.body, self.actor.anim, &self.gait)
    }

    /// Radians from upright, for one that clings.
    pub fn angle(&self) -> f32 {
        self.surface.map_or(0.0, |normal| normal.x.atan2(-normal.y))
    }

    /// The way that it faces before it is turned by that. Half a turn makes it face the other way.
    pub fn facing_along_surface(&self) -> Facing {
        let is_on_ceiling = self.surface.is_some_and(|normal| normal.y > 0.5);
        if is_on_ceiling { self.actor.facing.reversed() } else { self.actor.facing }
    }

    /// With nothing going on.
    fn new(id: u32, actor: ActorView, look: &Rc<Look>, gait: Gait, health: u32) -> Self {
        Self {
            id,
            actor,
            look: Rc::clone(look),
            sprite: None,
            gait,
            health,
            pose: None,
            pose_time: PoseTime::default(),
            gesture: None,
            alert: AlertLevel::Calm,
            watcher: None,
            gaze: None,
            carries_ember: false,
            shield: Shield::default(),
            surface: None,
            is_harmful: false,
            is_platform: false,
            phases: false,
            is_lurking: false,
            is_slowed: false,
            leash: None,
            light: None,
        }
    }
}

/// How far a pose has got.
#[derive(Clone, Copy, Default)]
pub struct PoseTime {
    pub ticks: u32,
    /// From 0 to 1, if it has a set length.
    pub progress: f32,
}

#[derive(Clone, Copy)]
pub struct AirborneObjectView {
    /// The middle.
    pub at: Vec2,
    pub velocity: Vec2,
    pub has_trail: bool,
}

impl AirborneObjectView {
    pub fn of(body: &Body) -> Self {
        Self { at: body.centre(), velocity: body.velocity, has_trail: false }
    }
}

/// A body is not `grounded` until its first tick, and the title screen is drawn before that.
fn with_grounded(body: Body, terrain: &Terrain) -> Body {
    let has_floor = || floor_between(terrain, body.bounds(), body.feet.y, f32::NEG_INFINITY).is_some();
    Body { grounded: body.grounded || (body.velocity == Vec2::ZERO && has_floor()), ..body }
}

pub(super) fn player_view(world: &World) -> PlayerView {
    let (player, content) = (world.player(), world.content());
    let anim = match player.pipe {
        Some(_) => AnimState::Pipe,
        None if player.health == 0 => AnimState::Tumble,
        None if player.controls.climbing => AnimState::Climb,
        None => AnimState::Idle,
    };
    let body = with_grounded(player.body, world.terrain(player.room));
    let standing_height = content.athletics.size().y;
    let actor = ActorView { body, standing_height, facing: player.controls.facing, anim };
    PlayerView {
        actor,
        as_creature: player_as_creature(world, actor),
        lamp_radius: world.lamp_radius(),
        visibility: world.player_visibility_in_the_open().range_share(&content.tuning.senses),
        exposure: Exposure::of_player(world),
        health: player.health,
        is_invulnerable: player.grace > 0,
        is_stunned: player.stunned_ticks > 0 && player.health > 0,
        is_hidden: world.is_hidden_by_holder(Subject::Player),
        is_slowed: player.slow.ticks > 0 && player.health > 0,
        swing: (player.swing_ticks > 0).then(|| 1.0 - player.swing_ticks as f32 / Player::SWING_TICKS as f32),
        embers: player.embers,
        shows_embers: content.game.hud.pickups && content.mentions(|room| !room.embers.is_empty()),
        embers_needed: content.rooms().filter_map(|(_, room)| Some(room.beacon?.embers)).min(),
        is_sheltered: content.has_shelters.then(|| player.is_covered(content)),
    }
}

fn player_as_creature(world: &World, actor: ActorView) -> Option<CreatureView> {
    let (player, content) = (world.player(), world.content());
    let (look, tuning) = (&content.game.player.look.as_ref()?.look, &content.tuning);
    let since = |seconds: f32, left: u32| to_ticks(seconds).saturating_sub(left);
    let (pose, ticks) = if player.health == 0 {
        (Some("dead"), since(tuning.combat.respawn, player.respawn_ticks))
    } else if player.stunned_ticks > 0 {
        (Some("stunned"), world.now() as u32)
    } else if player.swing_ticks > 0 {
        (Some("strike"), Player::SWING_TICKS - player.swing_ticks)
    } else {
        (None, 0)
    };
    let sprite = content.sprites().player.clone();
    let has_thrown = player.throw_cooldown > 0 && sprite.is_some();
    // Keys have one speed, so any step is a run.
    let gait = Gait { height: actor.standing_height, speed: 0.0, ..Gait::default() };
    Some(CreatureView {
        sprite,
        pose: pose.map(Rc::from),
        pose_time: PoseTime { ticks, progress: 0.0 },
        gesture: has_thrown.then(|| ("throw".into(), since(tuning.stones.interval, player.throw_cooldown))),
        ..CreatureView::new(0, actor, look, gait, player.health)
    })
}

pub(super) fn creature_view(creature: &Creature, world: &World, terrain: &Terrain) -> Option<CreatureView> {
    let (on_screen, personality) = (creature.on_screen()?, world.content().personalities.get(creature.kind));
    if personality.look.hidden || world.is_hidden_by_holder(Subject::Creature(creature.id)) {
        return None;
    }
    let is_alive = creature.vitals.health > 0;
    let (body, locomotion) = (with_grounded(on_screen.body, terrain), &on_screen.locomotion);
    let standing_height = personality.gait.size(false).y;
    let since = |tick: u64| world.now().saturating_sub(tick) as u32;
    let (sprite, pose) = (world.content().sprites().of_kind(creature.kind).cloned(), creature.pose.as_ref());
    let gesture = on_screen.gesture.as_ref().map(|(name, began)| (Rc::clone(name), since(*began)));
    let as_pose = gesture.as_ref().filter(|(_, ticks)| sprite.is_none() && *ticks < GESTURE_TICKS);
    Some(CreatureView {
        id: creature.id,
        actor: ActorView { body, standing_height, facing: locomotion.facing, anim: locomotion.anim() },
        look: personality.look.clone(),
        sprite,
        gait: personality.gait,
        health: creature.vitals.health,
        pose: pose.map(|pose| pose.name().into()).or(as_pose.map(|(name, _)| Rc::clone(name))),
        pose_time: pose
            .map(|it| PoseTime { ticks: since(it.began), progress: it.progress })
            .unwrap_or_default(),
        gesture,
        alert: creature.shown_alert(),
        watcher: Watcher::of(creature, world),
        gaze: creature.gaze,
        carries_ember: creature.ember.is_some(),
        shield: if is_alive { on_screen.shield } else { Shield::default() },
        surface: locomotion.surface(),
        is_harmful: is_alive
            && personality.has_contact()
            && personality.contact.damage > 0
            && personality.relations.prey.player,
        is_platform: is_alive && personality.traits.platform,
        phases: personality.gait.phases,
        is_lurking: world.is_lurking(creature),
        is_slowed: is_alive && locomotion.slow.ticks > 0,
        leash: world.leash_of(creature),
        light: (is_alive && personality.light.radius > 0.0).then_some(personality.light.colour),
    })
}
