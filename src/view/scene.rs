//! One tick of the player's room as plain data: all that the picture knows of the world.

use std::rc::Rc;

use crate::creature::AlertLevel;
use crate::geometry::{Aabb, Cell, Facing, Vec2};
use crate::level::{Room, Terrain};
use crate::locomotion::AnimState;
use crate::look::Look;
use crate::physics::Body;
use crate::sight::sees_box;
use crate::tuning::Tuning;
use crate::world::Weather;

pub struct ViewSnapshot {
    pub tick: u64,
    /// The game is paused on this tick.
    pub is_still: bool,
    pub tuning: Tuning,
    pub room: Rc<Room>,
    /// As it is now, with gates and crumbling blocks.
    pub terrain: Terrain,
    pub player: PlayerView,
    /// Every creature in the room, seen or not, in order of id.
    pub figures: Vec<CreatureView>,
    pub embers: Vec<Vec2>,
    pub stones: Vec<MovingObject>,
    pub shots: Vec<MovingObject>,
    pub falling_blocks: Vec<MovingObject>,
    /// Blocks that are about to fall.
    pub trembling: Vec<Cell>,
    pub open_gates: Vec<Rc<str>>,
    pub weather: Weather,
    pub beacon_lit: bool,
    /// What happened during the tick.
    pub cues: Vec<VisualEvent>,
}

impl ViewSnapshot {
    pub fn player_sees(&self, bounds: Aabb) -> bool {
        sees_box(&self.terrain, self.player.actor.body.eye(), self.player.lamp_radius, bounds)
    }
}

/// What the player and creatures have in common.
#[derive(Clone)]
pub struct ActorView {
    pub body: Body,
    /// The body's height when it is not crawling.
    pub stature: f32,
    pub facing: Facing,
    pub anim: AnimState,
}

pub struct PlayerView {
    pub actor: ActorView,
    pub lamp_radius: f32,
    pub health: u32,
    pub max_health: u32,
    /// Just hit, and safe for a moment.
    pub shielded: bool,
    pub embers: u32,
    /// For the beacon, if the world has one.
    pub embers_needed: Option<u32>,
    /// Whether the player is under a shelter. `None` in a world without one, where the rain does no harm.
    pub covered: Option<bool>,
}

pub struct CreatureView {
    pub id: u32,
    pub actor: ActorView,
    pub look: Rc<Look>,
    /// The script's animation, if it is playing one.
    pub pose: Option<Rc<str>>,
    pub alert: AlertLevel,
    pub gaze: Option<Vec2>,
    pub carries_ember: bool,
}

#[derive(Clone, Copy)]
pub struct MovingObject {
    /// The middle.
    pub at: Vec2,
    pub velocity: Vec2,
}

impl MovingObject {
    pub fn of(body: &Body) -> Self {
        Self { at: body.centre(), velocity: body.velocity }
    }
}

pub struct VisualEvent {
    pub at: Vec2,
    /// The creature that it would give away.
    pub owner: Option<u32>,
    pub kind: VisualEventKind,
}

pub enum VisualEventKind {
    Noise { radius: f32 },
    Speech(Rc<str>),
    Hit,
    Splash,
    Rubble,
    EmberTaken,
    Sheltered,
}
