//! A test's drawing and legend, as the text of a room file.

use rhai::{Dynamic, Map};

use crate::creature::{ArgDef, ArgType};

/// What [`creature`] takes, for editors.
pub const CREATURE_OPTIONS: &[ArgDef] = &[
    ArgDef::new("facing", ArgType::OneOf(&["left", "right"])).or_text("right"),
    ArgDef::new("params", ArgType::Overrides).or_nothing(),
];

/// As a room file spells it.
#[derive(Clone)]
pub struct TestLegendEntry(pub String);

impl TestLegendEntry {
    pub fn named(variant: &str, name: &str) -> Self {
        Self(format!("{variant}({name:?})"))
    }
}

pub fn creature(kind: &str, options: &Map) -> Result<TestLegendEntry, String> {
    let mut fields = String::new();
    for (key, value) in options {
        fields += &match (key.as_str(), value.to_string().as_str(), value.read_lock::<Map>()) {
            ("facing", "left", _) => "facing: Left, ".to_owned(),
            ("facing", "right", _) => "facing: Right, ".to_owned(),
            ("params", _, Some(params)) => {
                let params =
                    params.iter().map(|(name, value)| format!("{:?}: {}, ", name.as_str(), to_ron(value)));
                format!("params: {{ {} }}, ", params.collect::<String>())
            }
            _ => {
                let takes = "`facing` (\"left\" or \"right\") and `params` (a map)";
                return Err(format!("`creature` takes {takes}, not `{key}: {value}`"));
            }
        };
    }
    Ok(TestLegendEntry(format!("Spawn(kind: {kind:?}, {fields})")))
}

/// The room's reader checks the fields.
pub fn light(settings: &Map) -> TestLegendEntry {
    let fields = settings.iter().map(|(name, value)| format!("{name}: {}, ", to_ron(value)));
    TestLegendEntry(format!("Light({})", fields.collect::<String>()))
}

fn to_ron(value: &Dynamic) -> String {
    if value.is_string() { format!("{:?}", value.to_string()) } else { value.to_string() }
}

pub fn room_text(tiles: &str, legend: &Map) -> Result<String, String> {
    let mut entries = String::new();
    for (key, meaning) in legend {
        let glyph: char = key.parse().map_err(|_| format!("a legend's key is one glyph, not `{key}`"))?;
        entries += &match meaning.read_lock::<TestLegendEntry>() {
            Some(entry) => format!("{glyph:?}: {},\n", entry.0),
            None if meaning.is_string() => format!("{glyph:?}: Creature({}),\n", to_ron(meaning)),
            None => {
                let wanted = "a personality's name or for a call like `marker(\"perch\")`";
                return Err(format!("the glyph `{glyph}` must stand for {wanted}"));
            }
        };
    }
    Ok(format!("(tiles: r\"\n{tiles}\n\", legend: {{\n{entries}}})"))
}
