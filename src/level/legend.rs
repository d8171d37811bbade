//! The `legend` of a room: what its own glyphs stand for. These types are the stored format.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{MAX_SIDE, ParamValue, Tile};
use crate::diagnostic::{MapEntries, Problem, RawRon, RonReader, TextPosition, too_many_errors};
use crate::geometry::Facing;

pub const START_GLYPH: char = '@';
pub const EMBER_GLYPH: char = '*';

const FORMS: [&str; 13] = [
    "Creature(\"kind\")",
    "Spawn(kind: \"kind\", facing: Left, params: {\"patience\": 1})",
    "Marker(\"perch\")",
    "Exit(room: \"cellar\", glyph: 'b')",
    "Pipe",
    "Gate(\"name\")",
    "Lever(\"name\")",
    "Crumble",
    "Lift(travel: (0, -6), speed: 3, pause: 1.2)",
    "Den(\"kind\")",
    "Shelter",
    "Sign(\"{jump} jumps\")",
    "Beacon(embers: 12)",
];

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LegendItem {
    Creature(String),
    Spawn {
        kind: String,
        #[serde(default)]
        facing: Facing,
        #[serde(default)]
        params: MapEntries<String, ParamValue>,
    },
    Marker(String),
    Sign(String),
    Exit {
        room: String,
        glyph: char,
    },
    Pipe,
    Gate(String),
    Lever(String),
    Crumble,
    Lift {
        travel: (i32, i32),
        speed: Option<f32>,
        pause: Option<f32>,
    },
    Den(String),
    Shelter,
    Beacon {
        embers: u32,
    },
}

impl LegendItem {
    /// The personality that it names.
    pub fn kind(&self) -> Option<&str> {
        match self {
            Self::Creature(kind) | Self::Spawn { kind, .. } | Self::Den(kind) => Some(kind),
            _ => None,
        }
    }
}

pub struct LegendEntry {
    pub meaning: LegendItem,
    pub spot: TextPosition,
}

/// Each glyph's entry; `None` where the entry has a problem, so that its cells are not reported too.
pub type Legend = BTreeMap<char, Option<LegendEntry>>;

pub fn read<'a>(
    ron: RonReader<'a>,
    written: &'a str,
    problems: &mut Vec<Problem>,
) -> Result<Legend, Problem> {
    let entries = ron
        .parse::<MapEntries<char, RawRon>>(written)
        .map_err(|problem| advised(problem, "'w': Creature(\"kind\"),"))?;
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
        let meaning =
            meaning(ron, entry).map(|meaning| LegendEntry { meaning, spot: spots.at(ron.0.byte_of(entry)) });
        if legend.insert(glyph, meaning.map_err(|problem| problems.push(problem)).ok()).is_some() {
            problems.push(ron.error(entry, format!("the glyph '{glyph}' is defined twice")));
        }
    }
    Ok(legend)
}

/// Reads one entry. A parser's complaint is followed by how an entry of that name is written.
pub fn meaning<'a>(ron: RonReader<'a>, entry: &'a str) -> Result<LegendItem, Problem> {
    let form = || FORMS.into_iter().find(|form| head_of(form) == head_of(entry)).unwrap_or(FORMS[0]);
    let meaning = ron.parse(entry).map_err(|problem| advised(problem, form()))?;
    fault(&meaning).map_or(Ok(meaning), |cause| Err(ron.error(entry, cause)))
}

/// The name that an entry starts with.
pub fn head_of(entry: &str) -> &str {
    entry.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

pub fn heads() -> impl Iterator<Item = &'static str> {
    FORMS.into_iter().map(head_of)
}

fn advised(mut problem: Problem, form: &str) -> Problem {
    // A message with advice of its own has a semicolon.
    if !problem.message.contains(';') {
        problem.message += &format!("; write it like {form}");
    }
    problem
}

fn fault(meaning: &LegendItem) -> Option<String> {
    let outside = |value: Option<f32>, min: f32, max: f32| value.is_some_and(|v| !(min..=max).contains(&v));
    match meaning {
        LegendItem::Exit { room, .. } if room.is_empty() || room.contains(['/', '\\', ':']) => Some(format!(
            "`{room}` is not a room's name; an exit names a file in the same folder, without .ron"
        )),
        LegendItem::Spawn { params, .. } => params.0.iter().enumerate().find_map(|(index, (name, value))| {
            if matches!(value, ParamValue::Number(number) if !number.is_finite()) {
                Some(format!("the param `{name}` must be a finite number"))
            } else {
                let repeated = params.0[..index].iter().rev().take(256).any(|(earlier, _)| earlier == name);
                repeated.then(|| format!("the param `{name}` is set twice"))
            }
        }),
        LegendItem::Lift { travel: (cols, rows), .. }
            if !(1..=MAX_SIDE as u32).contains(&cols.unsigned_abs().max(rows.unsigned_abs())) =>
        {
            Some(format!("a lift's travel is (columns, rows) to its far stop, from 1 to {MAX_SIDE} away"))
        }
        LegendItem::Lift { speed, .. } if outside(*speed, 0.5, 20.0) => {
            Some("a lift's speed must be from 0.5 to 20 (tiles/s)".into())
        }
        LegendItem::Lift { pause, .. } if outside(*pause, 0.5, 60.0) => {
            Some("a lift's pause must be from 0.5 to 60 (seconds)".into())
        }
        _ => None,
    }
}
