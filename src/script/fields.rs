//! The plain fields of a personality. Each is declared once, with its range and help.

use crate::creature::{ArgType, BodyTraits, CarriedLight, Contact, MindTreeRole, Personality, Senses, Value};
use crate::look::{Look, LookField, LookFieldKind, look_fields};
use crate::nav::{Gait, LinkKind, RoutePreferences};

#[derive(Clone, Copy, Default)]
pub struct PersonalityFields {
    pub gait: Gait,
    pub senses: Senses,
    pub routes: RoutePreferences,
    pub traits: BodyTraits,
    pub contact: Contact,
    pub light: CarriedLight,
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
            show: |fields| fields.$($place).+$([$index as usize])?.to_string(),
            set: |fields, value| fields.$($place).+$([$index as usize])? = value.number().unwrap_or(0.0) as _,
        }
    };
}

macro_rules! flag {
    ($group:ident . $name:ident, $help:literal) => {
        FieldDef {
            name: stringify!($name),
            ty: ArgType::Flag,
            help: $help,
            show: |fields| fields.$group.$name.to_string(),
            set: |fields, value| fields.$group.$name = *value == Value::Flag(true),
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
    flag!(gait.climbs, "Uses ladders."),
    flag!(gait.crawls, "Ducks through gaps one tile high."),
    flag!(gait.pipes, "Uses pipes."),
    flag!(gait.flies, "Ignores gravity."),
    flag!(gait.phases, "With `flies`: passes through terrain. It vanishes 3 tiles outside the room."),
    number!(
        "acceleration",
        traits.acceleration,
        (0.0, 10_000.0),
        "Tiles a second that its velocity can change by in a second, from 0.5 up. 0 is at once. Only a flyer \
         has it on a route."
    ),
    flag!(
        traits.hovers,
        "With `flies`: a blow knocks it back level, and it falls only if stunned, hurled or dead."
    ),
    flag!(gait.clings, "Walks on walls and ceilings. A stun makes it fall."),
    number!("weight", traits.weight, (0.05, 10_000.0), "Knock-back and `push` are divided by this."),
    flag!(traits.platform, "The player and other creatures can stand on it, and are carried."),
    number!("spacing", traits.spacing, (0.0, 20.0), "Tiles that it keeps from others when it stops."),
    flag!(
        traits.lurks,
        "While it keeps still in reeds or an alcove, the player sees it only from within 3 tiles."
    ),
    flag!(traits.intangible, "It is drawn, but never sensed, touched or hit: a shadow or a warning mark."),
    flag!(traits.stuns, "Whether stones stun it."),
    number!(
        "leash",
        traits.leash,
        (0.0, 1_000.0),
        "Tiles that it can get from its living summoner or, if a room placed it, from its home. 0 is no limit."
    ),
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
    cost!("cling", Cling, "For walls and ceilings."),
    number!(
        "water",
        gait.water_cost,
        RoutePreferences::COST_RANGE,
        "For any of those in water, on top of its own."
    ),
    number!(
        "closest",
        routes.closest,
        (0.0, 1.0),
        "Where it waits for a goal out of reach: 0 is nearest in a straight line, 1 is where the missing \
         link is shortest."
    ),
];

const CONTACT: &[FieldDef] = &[
    FieldDef {
        ty: ArgType::Whole(0.0, 1e6),
        ..number!("damage", contact.damage, (0.0, 0.0), "Hits to its prey while their boxes overlap.")
    },
    flag!(
        contact.stomp,
        "The player who lands on it is unharmed. `stomped` runs, or else it loses 1 health."
    ),
    number!("bounce", contact.bounce, (0.0, 64.0), "Tiles that the player rises after a stomp."),
];

const LIGHT: &[FieldDef] = &[
    number!("radius", light.radius, (0.0, 64.0), "Tiles that its light reaches. Walls block it. 0 is none."),
    FieldDef {
        name: "colour",
        ty: ArgType::Colour,
        help: "Of its light.",
        show: |fields| format!("\"{}\"", fields.light.colour),
        set: |fields, value| fields.light.colour = value.to_text().parse().unwrap_or(fields.light.colour),
    },
];

pub const GROUPS: [(&str, &[FieldDef]); 5] =
    [("body", BODY), ("contact", CONTACT), ("light", LIGHT), ("senses", SENSES), ("routes", ROUTES)];

/// The name, value and help of each field in one of the groups.
pub fn fields_of(personality: &Personality, group: &str) -> Vec<(&'static str, String, &'static str)> {
    let &Personality { gait, senses, routes, traits, contact, light, .. } = personality;
    let values = PersonalityFields { gait, senses, routes, traits, contact, light };
    let fields = GROUPS.iter().filter(|(name, _)| *name == group).flat_map(|(_, fields)| *fields);
    fields.map(|field| (field.name, (field.show)(&values), field.help)).collect()
}

pub const DEFAULT_HEALTH: u32 = 3;
pub const HEALTH: ArgType = ArgType::Whole(1.0, 1e6);
pub const RELATIONS: [&str; 3] = ["prey", "threats", "pack"];

/// The fields of `personality`, with their help.
pub const TOP: [(&str, &str); 15] = [
    ("extends", "A personality to start from, in any file. Maps are merged key by key."),
    ("body", "Its size, and how it can move."),
    ("contact", "What comes of touching it."),
    ("light", "A light that it carries. The player sees what it lights."),
    ("persistent", "If `true`, its death and its blackboard are kept in the saved game."),
    ("senses", "What it sees, hears and remembers."),
    ("routes", "Which ways of moving it likes."),
    ("look", "How it is drawn."),
    ("health", "Hits that it takes to kill: a whole number, 3 unless set."),
    (
        "relations",
        "`prey`, `threats` and `pack`: each a list of personalities, which includes their descendants, and \
         perhaps `\"player\"`. Unless set, the prey is `[\"player\"]`.",
    ),
    (
        "params",
        "Plain values, or `vary(low, high)`, for `param` and `me.param`. A descendant or a room may \
         override each.",
    ),
    ("slots", "Nodes for `slot`, which a descendant may replace."),
    ("brain", "The root node. It is ticked on every tick, and starts again on the tick after it ends."),
    (
        "reactions",
        "`hurt`, `stunned` and `dying`: nodes that halt the brain, even in a `commit`, and run in its \
         place. `touched`, `stomped`, `used`, `blocked` and `released` do so only if they last more than a \
         tick. `()` removes an inherited one.",
    ),
    (
        "small_brain",
        "A second tree, ticked every few seconds on screen and off, that chooses what the creature wants.",
    ),
];

/// A field as the reference and editors show it.
pub struct FieldInfo {
    pub name: &'static str,
    pub help: &'static str,
    /// `None` for a list of personalities.
    pub ty: Option<ArgType>,
    /// For a plain value: as a script would write it, and what else it may be.
    pub default: Option<String>,
    pub takes: Option<String>,
}

/// The fields of one of a personality's maps, or with no `group` its own.
pub fn field_infos(group: Option<&str>) -> Vec<FieldInfo> {
    let plain = |name, help, ty: ArgType, default| FieldInfo {
        name,
        help,
        ty: Some(ty),
        default: Some(default),
        takes: Some(ty.to_string()),
    };
    let other = |name, help, ty| FieldInfo { name, help, ty, default: None, takes: None };
    let group_help = TOP.iter().find(|(name, _)| Some(*name) == group).map_or("", |(_, help)| help);
    match group {
        None => TOP.map(|(name, help)| other(name, help, Some(type_of_field(name)))).into(),
        Some("relations") => RELATIONS.map(|name| other(name, group_help, None)).into(),
        Some("reactions") => {
            MindTreeRole::REACTIONS.map(|role| other(role.name(), group_help, Some(ArgType::Node))).into()
        }
        Some("look") => {
            let ty = |kind| match kind {
                LookFieldKind::Colour => ArgType::Colour,
                LookFieldKind::Flag => ArgType::Flag,
                LookFieldKind::File => ArgType::Text,
                LookFieldKind::Pair { .. } => ArgType::Plain,
                LookFieldKind::Animations => ArgType::Map,
                LookFieldKind::Whole { min, max } => ArgType::Whole(min, max),
                LookFieldKind::Number { min, max } => ArgType::Number(min, max),
            };
            let info = |it: &LookField| FieldInfo {
                takes: Some(it.kind.to_string()),
                ..plain(it.name, it.help, ty(it.kind), (it.show)(&Look::default()))
            };
            look_fields().map(info).collect()
        }
        Some(group) => {
            let fields = GROUPS.iter().filter(|(name, _)| *name == group).flat_map(|(_, fields)| *fields);
            fields.map(|it| plain(it.name, it.help, it.ty, (it.show)(&Default::default()))).collect()
        }
    }
}

/// Takes one of [`TOP`].
pub fn type_of_field(field: &str) -> ArgType {
    match field {
        "extends" => ArgType::Kind,
        "health" => HEALTH,
        "persistent" => ArgType::Flag,
        "brain" | "small_brain" => ArgType::Node,
        _ => ArgType::Map,
    }
}
