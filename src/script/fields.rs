//! The plain fields of a personality. Each is declared once, with its range and help.

use crate::creature::{ArgType, Personality, Senses, Value};
use crate::nav::{Gait, LinkKind, RoutePreferences};

#[derive(Clone, Copy, Default)]
pub struct PersonalityFields {
    pub gait: Gait,
    pub senses: Senses,
    pub routes: RoutePreferences,
}

pub struct FieldDef {
    pub name: &'static str,
    pub ty: ArgType,
    pub help: &'static str,
    pub show: fn(&PersonalityFields) -> String,
    /// The value fits the shape.
    pub set: fn(&mut PersonalityFields, &Value),
}

macro_rules! number {
    ($name:literal, $($place:tt).+ $([$index:expr])?, $range:expr, $help:literal) => {
        FieldDef {
            name: $name,
            ty: ArgType::Number($range.0, $range.1),
            help: $help,
            show: |traits| traits.$($place).+$([$index as usize])?.to_string(),
            set: |traits, value| traits.$($place).+$([$index as usize])? = value.number().unwrap_or(0.0) as _,
        }
    };
}

macro_rules! flag {
    ($name:ident, $help:literal) => {
        FieldDef {
            name: stringify!($name),
            ty: ArgType::Flag,
            help: $help,
            show: |traits| traits.gait.$name.to_string(),
            set: |traits, value| traits.gait.$name = *value == Value::Flag(true),
        }
    };
}

macro_rules! cost {
    ($name:literal, $kind:ident, $help:literal) => {
        number!($name, routes.costs[LinkKind::$kind], RoutePreferences::COST_RANGE, $help)
    };
}

const BODY: &[FieldDef] = &[
    number!("width", gait.width, Gait::SIDE_RANGE, "Tiles."),
    number!("height", gait.height, Gait::SIDE_RANGE, "Tiles. Its eyes are at 0.8 of this."),
    number!("speed", gait.speed, Gait::SPEED_RANGE, "Tiles a second."),
    number!("jump_up", gait.jump_up, (0.0, Gait::MAX_JUMP_UP as f64), "The most rows that a jump rises."),
    number!(
        "jump_across",
        gait.jump_across,
        (0.0, Gait::MAX_JUMP_ACROSS as f64),
        "The most columns that a jump crosses."
    ),
    number!(
        "jump_down",
        gait.jump_down,
        (0.0, Gait::MAX_JUMP_DOWN as f64),
        "The most rows that a jump descends. Falls have no limit."
    ),
    flag!(climbs, "Uses ladders."),
    flag!(crawls, "Ducks through gaps one tile high."),
    flag!(pipes, "Uses pipes."),
    flag!(flies, "Ignores gravity."),
];

const SENSES: &[FieldDef] = &[
    number!("range", senses.range, (0.0, 10_000.0), "Tiles that it sees, with the lamp open. 0 is blind."),
    number!("fov", senses.fov, (0.0, 360.0), "Degrees of its cone. 360 sees all round."),
    number!(
        "edge",
        senses.edge,
        (0.0, 4.0),
        "How far past the range and the cone it catches glimpses, as a share of each."
    ),
    number!(
        "notice",
        senses.notice,
        (0.0, 600.0),
        "Seconds of plain sight to be sure of something far off. Close by it takes a quarter of that."
    ),
    number!(
        "persistence",
        senses.persistence,
        (0.0, 3_600.0),
        "Seconds for which it stays sure of something that it has lost."
    ),
    number!("memory", senses.memory, (0.0, 86_400.0), "Seconds until a last known position fades."),
    number!("hearing", senses.hearing, (0.0, 100.0), "Times the distance that a noise carries. 0 is deaf."),
];

const ROUTES: &[FieldDef] = &[
    cost!("walk", Walk, "A second of walking counts as this many when routes are compared."),
    cost!("fall", Fall, "The same for stepping off an edge."),
    cost!("jump", Jump, "For jumping."),
    cost!("drop", Drop, "For dropping through a platform."),
    cost!("climb", Climb, "For ladders."),
    cost!("crawl", Crawl, "For crawling."),
    cost!("pipe", Pipe, "For pipes."),
    cost!("lift", Lift, "For lifts."),
    cost!("fly", Fly, "For flying."),
    number!(
        "closest",
        routes.closest,
        (0.0, 1.0),
        "Where it waits for a goal out of reach: 0 is nearest in a straight line, 1 is where the missing link is shortest."
    ),
];

pub const GROUPS: [(&str, &[FieldDef]); 3] = [("body", BODY), ("senses", SENSES), ("routes", ROUTES)];

/// The name, value and help of each field in one of the groups.
pub fn fields_of(personality: &Personality, group: &str) -> Vec<(&'static str, String, &'static str)> {
    let traits =
        PersonalityFields { gait: personality.gait, senses: personality.senses, routes: personality.routes };
    let fields = GROUPS.iter().filter(|(name, _)| *name == group).flat_map(|(_, fields)| *fields);
    fields.map(|field| (field.name, (field.show)(&traits), field.help)).collect()
}

pub const DEFAULT_HEALTH: u32 = 3;
pub const HEALTH: ArgType = ArgType::Whole(1.0, 1e6);
pub const RELATIONS: [&str; 3] = ["prey", "threats", "pack"];

/// The fields of `personality`, with their help.
pub const TOP: [(&str, &str); 12] = [
    ("extends", "A personality to start from, in any file. Maps are merged key by key."),
    ("body", "Its size, and how it can move."),
    ("senses", "What it sees, hears and remembers."),
    ("routes", "Which ways of moving it likes."),
    ("look", "How it is drawn."),
    ("health", "Hits that it takes to kill: a whole number, 3 unless set."),
    (
        "relations",
        "`prey`, `threats` and `pack`: each a list of personalities, which includes their descendants, and perhaps \
         `\"player\"`. Unless set, the prey is `[\"player\"]`.",
    ),
    (
        "params",
        "Plain values, or `vary(low, high)`, for `param` and `me.param`. A descendant or a room may override each.",
    ),
    ("slots", "Nodes for `slot`, which a descendant may replace."),
    ("brain", "The root node. It is ticked on every tick, and starts again on the tick after it ends."),
    (
        "reactions",
        "`hurt`, `stunned` and `dying`: nodes that halt the brain, even in a `commit`, and run in its place.",
    ),
    (
        "small_brain",
        "A second tree, ticked every few seconds on screen and off, that chooses what the creature wants.",
    ),
];
