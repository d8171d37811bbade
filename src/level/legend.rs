//! The `legend` of a room: what its own glyphs stand for. These types are the stored format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::{FixedLight, MAX_SIDE, RoomParamValue, Tile};
use crate::diagnostic::{Problem, RawRon, RonMapEntries, RonReader, TextPosition, too_many_errors};
use crate::geometry::Facing;
use crate::look::Colour;

pub const START_GLYPH: char = '@';
pub const EMBER_GLYPH: char = '*';

pub const EXAMPLES: [&str; 20] = [
    "Creature(\"kind\")",
    "Spawn(kind: \"kind\", facing: Left, params: {\"patience\": 1})",
    "Marker(\"perch\")",
    "Exit(room: \"cellar\", glyph: 'b')",
    "Portal(room: \"cellar\", cell: (3, 1))",
    "Pipe",
    "Gate(\"name\")",
    "Lever(\"name\")",
    "Plate(\"name\")",
    "Zone(\"name\")",
    "Crumble",
    "Lift(travel: (0, -6), speed: 3, pause: 1.2)",
    "Den(\"kind\")",
    "Shelter",
    "Sign(\"{jump} jumps\")",
    "Beacon(embers: 12)",
    "Reeds",
    "Alcove",
    "Water",
    "Light(radius: 5, colour: \"#ffb866\", signal: \"name\", off: \"name\")",
];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LegendItem {
    Creature(String),
    Spawn {
        kind: String,
        #[serde(default)]
        facing: Facing,
        #[serde(default, serialize_with = "as_map")]
        params: RonMapEntries<String, RoomParamValue>,
    },
    Marker(String),
    Sign(String),
    Exit {
        room: String,
        glyph: char,
    },
    /// With no `room`, it leads within its own.
    Portal {
        #[serde(skip_serializing_if = "Option::is_none")]
        room: Option<String>,
        cell: (i32, i32),
    },
    Pipe,
    Gate(String),
    Lever(String),
    Plate(String),
    Zone(String),
    Crumble,
    Lift {
        travel: (i32, i32),
        #[serde(skip_serializing_if = "Option::is_none")]
        speed: Option<f32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pause: Option<f32>,
    },
    Den(String),
    Shelter,
    Beacon {
        embers: u32,
    },
    Reeds,
    Alcove,
    Water,
    Light {
        #[serde(skip_serializing_if = "Option::is_none")]
        radius: Option<f32>,
        #[serde(alias = "color", skip_serializing_if = "Option::is_none")]
        colour: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        signal: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        off: Option<String>,
    },
}

impl LegendItem {
    pub const PLAIN_LIGHT: Self = Self::Light { radius: None, colour: None, signal: None, off: None };

    /// A creature with no params, in the shortest form.
    pub fn creature(kind: &str, facing: Facing) -> Self {
        match facing {
            Facing::Right => Self::Creature(kind.into()),
            Facing::Left => Self::Spawn { kind: kind.into(), facing, params: RonMapEntries::default() },
        }
    }

    /// The personality that it names.
    pub fn kind(&self) -> Option<&str> {
        match self {
            Self::Creature(kind) | Self::Spawn { kind, .. } | Self::Den(kind) => Some(kind),
            _ => None,
        }
    }

    /// As a legend has it.
    pub fn text(&self) -> String {
        super::write::to_ron(self)
    }

    /// The tile in a cell where its glyph is drawn.
    pub fn tile(&self) -> Tile {
        if matches!(self, Self::Gate(_) | Self::Crumble) { Tile::Solid } else { Tile::Air }
    }
}

fn as_map<S: Serializer>(params: &RonMapEntries<String, RoomParamValue>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(params.0.iter().cloned())
}

/// Each glyph's item and where it is written; `None` if it has a problem, so that its cells get no errors
/// too.
pub type Legend = BTreeMap<char, Option<(LegendItem, TextPosition)>>;

pub fn read<'a>(ron: RonReader<'a>, text: &'a str, problems: &mut Vec<Problem>) -> Result<Legend, Problem> {
    let entries: RonMapEntries<char, RawRon> =
        ron.parse(text).map_err(|problem| with_example(problem, "'w': Creature(\"kind\"),"))?;
    let (mut legend, mut spots) = (Legend::new(), ron.0.positions());
    for (glyph, entry) in entries.0 {
        if too_many_errors(problems) {
            break;
        }
        let entry = entry.trim().get_ron();
        if Tile::from_glyph(glyph).is_some() || [START_GLYPH, EMBER_GLYPH].contains(&glyph) {
            problems.push(ron.error(entry, format!("the glyph '{glyph}' is built in; choose another")));
            continue;
        }
        if legend.insert(glyph, None).is_some() {
            problems.push(ron.error(entry, format!("the glyph '{glyph}' is defined twice")));
        }
        match read_item(ron, entry) {
            Ok(item) => _ = legend.insert(glyph, Some((item, spots.at(ron.0.byte_of(entry))))),
            Err(problem) => problems.push(problem),
        }
    }
    Ok(legend)
}

/// A parser's complaint is followed by how an item of that name is written.
pub fn read_item<'a>(ron: RonReader<'a>, entry: &'a str) -> Result<LegendItem, Problem> {
    let example = || EXAMPLES.into_iter().find(|it| item_name(it) == item_name(entry)).unwrap_or(EXAMPLES[0]);
    if entry == "Light" {
        return Ok(LegendItem::PLAIN_LIGHT);
    }
    let item = ron.parse(entry).map_err(|problem| with_example(problem, example()))?;
    check_item(&item).map_err(|cause| ron.error(entry, cause))?;
    Ok(item)
}

/// The name that an entry starts with.
pub fn item_name(entry: &str) -> &str {
    entry.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

pub fn item_names() -> impl Iterator<Item = &'static str> {
    EXAMPLES.into_iter().map(item_name)
}

fn with_example(mut problem: Problem, example: &str) -> Problem {
    // A message with advice of its own has a semicolon.
    if !problem.message.contains(';') {
        problem.message += &format!("; write it like {example}");
    }
    problem
}

fn check_item(item: &LegendItem) -> Result<(), String> {
    let outside = |value: Option<f32>, min: f32, max: f32| value.is_some_and(|v| !(min..=max).contains(&v));
    match item {
        LegendItem::Exit { room, .. } if room.is_empty() || room.contains(['/', '\\', ':']) => Err(format!(
            "`{room}` is not a room's name; an exit names a file in the same folder, without .ron"
        )),
        LegendItem::Spawn { params, .. } => {
            for (index, (name, value)) in params.0.iter().enumerate() {
                if matches!(value, RoomParamValue::Number(number) if !number.is_finite()) {
                    return Err(format!("the param `{name}` must be a finite number"));
                } else if params.0[..index].iter().rev().take(256).any(|(earlier, _)| earlier == name) {
                    return Err(format!("the param `{name}` is set twice"));
                }
            }
            Ok(())
        }
        LegendItem::Lift { travel: (cols, rows), .. }
            if !(1..=MAX_SIDE as u32).contains(&cols.unsigned_abs().max(rows.unsigned_abs())) =>
        {
            Err(format!("a lift's travel is (columns, rows) to its far stop, from 1 to {MAX_SIDE} away"))
        }
        LegendItem::Lift { speed, .. } if outside(*speed, 0.5, 20.0) => {
            Err("a lift's speed must be from 0.5 to 20 (tiles/s)".into())
        }
        LegendItem::Lift { pause, .. } if outside(*pause, 0.5, 60.0) => {
            Err("a lift's pause must be from 0.5 to 60 (seconds)".into())
        }
        LegendItem::Light { radius, .. } if outside(*radius, 1.0, FixedLight::MAX_RADIUS) => {
            Err(format!("a light's radius must be from 1 to {} (tiles)", FixedLight::MAX_RADIUS))
        }
        LegendItem::Light { colour: Some(colour), .. } => colour.parse::<Colour>().map(drop),
        _ => Ok(()),
    }
}
