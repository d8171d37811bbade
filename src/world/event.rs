//! What the world reports. An event serializes as it stands in a trace.

use std::rc::Rc;

use serde::{Serialize, Serializer};

use crate::creature::{CreatureId, Subject};
use crate::diagnostic::Problem;
use crate::geometry::{Cell, Vec2};
use crate::level::{Patch, Room};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Shown as a speech bubble.
    Say { id: CreatureId, text: Rc<str> },
    /// New content has been swapped in.
    Reloaded,
    /// The last good content runs on.
    ReloadFailed(Box<Problem>),
    /// Once for each place between reloads.
    ScriptError(Box<Problem>),
    /// Off the ground.
    Jumped { id: Subject },
    /// At this downward speed.
    Landed { id: Subject, speed: f32 },
    /// A creature could not finish a link, and avoids it for a while.
    LinkFailed { id: CreatureId, kind: &'static str, from: [i32; 2], to: [i32; 2] },
    /// Through an exit.
    Crossed { id: Subject, from: Rc<str>, to: Rc<str> },
    /// Every gate of this name has moved.
    Gate { name: Rc<str>, open: bool },
    /// A crumbling block has given way.
    BlockFell { room: Rc<str>, at: Vec2 },
    /// It has come to rest, or shattered.
    BlockLanded { room: Rc<str>, at: Vec2 },
    /// A closure's `print` or `debug`.
    Print { id: CreatureId, text: String },
    /// Closures used up a tick's budget, and this many creatures think late. Once between reloads.
    OverBudget { postponed: u32 },
    /// A creature has become calm, suspicious or hunting.
    Alert { id: CreatureId, state: &'static str },
    /// A creature has called its pack.
    Call { id: CreatureId, radius: f32 },
    /// Heard on the next tick.
    Noise {
        room: Rc<str>,
        at: Vec2,
        radius: f32,
        /// Nobody, for a stone.
        #[serde(serialize_with = "noise_maker")]
        by: Option<Subject>,
    },
    /// The player has moved the shutter.
    Lamp { open: bool },
    /// The player has thrown a stone.
    Threw,
    /// A creature has loosed a projectile.
    Shot { id: CreatureId },
    /// A stone or a shot has met a wall or a body.
    MissileLanded { room: Rc<str>, at: Vec2, stone: bool },
    /// With the health that is left, and the creature that did it.
    Hit { id: Subject, room: Rc<str>, at: Vec2, health: u32, by: Option<CreatureId> },
    /// It has lost control of its body for a while.
    Stunned { id: Subject },
    /// Its health has run out.
    Died { id: Subject },
    /// The player is back at the last shelter.
    Respawned,
    /// The player has stepped into a shelter.
    Sheltered { room: Rc<str>, at: Vec2 },
    /// Gathered by the player, or picked up by a creature.
    EmberTaken { id: Subject, room: Rc<str>, at: Vec2 },
    /// A creature has let go of one.
    EmberDropped { id: CreatureId },
    /// A new phase has begun.
    Weather { phase: &'static str, day: u32 },
    /// The player has tried to light the beacon, and lacks this many embers.
    Beacon { lit: bool, lacking: u32 },
    /// In a den.
    Born { id: CreatureId, room: Rc<str> },
    /// One creature has killed another.
    Ate { id: CreatureId, prey: CreatureId, room: Rc<str> },
    /// The workbench has moved the run from one tick to another.
    Rewound { from: u64, to: u64 },
    /// `by` is the creature that made it.
    Summoned { id: CreatureId, kind: Rc<str>, by: CreatureId, room: Rc<str>, at: Vec2 },
    /// It has turned into another personality.
    Became { id: CreatureId, kind: Rc<str> },
    /// It has gone with no death.
    Vanished { id: CreatureId, room: Rc<str>, at: Vec2 },
    /// The player has come down on it.
    Stomped { id: CreatureId, room: Rc<str>, at: Vec2 },
    /// Its shield has stopped a blow.
    Blocked { id: CreatureId, room: Rc<str>, at: Vec2 },
    /// With the health that it now has.
    Healed { id: Subject, health: u32 },
    /// Each is a body's middle.
    Teleported { id: Subject, from: Vec2, to: Vec2 },
    /// A creature has taken hold of it.
    Grabbed { id: Subject, by: CreatureId },
    /// It is no longer held, for whatever reason.
    Released { id: Subject, by: CreatureId },
    /// Just after its `Released`.
    Hurled { id: Subject, by: CreatureId },
    /// The player has swung a blow.
    Struck,
    /// It has changed.
    Signal { name: Rc<str>, on: bool },
    /// By the beacon, or by a script.
    Won,
    /// It has run through water, jumped from it or landed in it.
    Splashed { id: Subject, room: Rc<str>, at: Vec2 },
    /// The same, in reeds.
    Rustled { id: Subject, room: Rc<str>, at: Vec2 },
    /// A script has played a cue.
    Sound { id: CreatureId, name: Rc<str>, room: Rc<str>, at: Vec2 },
}

impl Event {
    /// Every `type`, in order. A test keeps this equal to the variants.
    pub const TYPES: &str = "say reloaded reload_failed script_error jumped landed link_failed crossed gate \
        block_fell block_landed print over_budget alert call noise lamp threw \
        shot missile_landed hit stunned died respawned sheltered ember_taken ember_dropped \
        weather beacon born ate rewound summoned became vanished stomped blocked healed teleported \
        grabbed released hurled struck signal won splashed rustled sound";

    /// What a footfall here stirs, if anything.
    pub(super) fn of_footfall(id: Subject, room: &Room, at: Vec2) -> Option<Self> {
        let is_in = |patch| room.patches.has(patch, Cell::of_feet(at));
        if is_in(Patch::Water) {
            Some(Self::Splashed { id, room: Rc::clone(&room.name), at })
        } else if is_in(Patch::Reeds) {
            Some(Self::Rustled { id, room: Rc::clone(&room.name), at })
        } else {
            None
        }
    }
}

fn noise_maker<S: Serializer>(by: &Option<Subject>, serializer: S) -> Result<S::Ok, S::Error> {
    match by {
        None => serializer.serialize_str("stone"),
        Some(Subject::Player) => serializer.serialize_str("player"),
        Some(Subject::Creature(id)) => serializer.collect_map([("creature", id)]),
    }
}
