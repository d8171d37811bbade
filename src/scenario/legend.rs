//! A test's drawing and legend, as the text of a room file.

use rhai::{Dynamic, Engine, EvalAltResult, Map};

/// A legend entry, as a room file spells it.
#[derive(Clone)]
struct TestLegendEntry(String);

pub fn bind(engine: &mut Engine) {
    engine.register_type_with_name::<TestLegendEntry>("legend entry");
    for (name, spelling) in [("marker", "Marker"), ("den", "Den"), ("gate", "Gate"), ("lever", "Lever")] {
        engine.register_fn(name, move |name: &str| TestLegendEntry(format!("{spelling}({name:?})")));
    }
    for (name, spelling) in [("pipe", "Pipe"), ("shelter", "Shelter"), ("crumble", "Crumble")] {
        engine.register_fn(name, move || TestLegendEntry(spelling.into()));
    }
    engine.register_fn("creature", |kind: &str, options: Map| -> Result<TestLegendEntry, Box<EvalAltResult>> {
        let fields = options.iter().map(|(key, value)| match (key.as_str(), value.to_string().as_str(), value.read_lock::<Map>()) {
            ("facing", "left", _) => Ok("facing: Left".to_owned()),
            ("facing", "right", _) => Ok("facing: Right".to_owned()),
            ("params", _, Some(params)) => {
                let params: Vec<_> = params.iter().map(|(name, value)| format!("{:?}: {}", name.as_str(), spelt(value))).collect();
                Ok(format!("params: {{ {} }}", params.join(", ")))
            }
            _ => Err(format!("`creature` takes `facing` (\"left\" or \"right\") and `params` (a map), not `{key}: {value}`")),
        });
        Ok(TestLegendEntry(format!("Spawn(kind: {kind:?}, {})", fields.collect::<Result<Vec<_>, _>>()?.join(", "))))
    });
}

fn spelt(value: &Dynamic) -> String {
    if value.is_string() { format!("{:?}", value.to_string()) } else { value.to_string() }
}

pub fn room_text(tiles: &str, legend: &Map) -> Result<String, String> {
    let entry = |(glyph, meaning): (&str, &Dynamic)| {
        let mut letters = glyph.chars();
        let glyph = letters
            .next()
            .filter(|_| letters.next().is_none())
            .ok_or_else(|| format!("a legend's key is one glyph, not `{glyph}`"))?;
        match meaning.read_lock::<TestLegendEntry>() {
            Some(entry) => Ok(format!("{glyph:?}: {}", entry.0)),
            None if meaning.is_string() => Ok(format!("{glyph:?}: Creature({})", spelt(meaning))),
            None => Err(format!(
                "the glyph `{glyph}` must stand for a personality's name or for a call like `marker(\"perch\")`"
            )),
        }
    };
    let entries =
        legend.iter().map(|(glyph, meaning)| entry((glyph, meaning))).collect::<Result<Vec<_>, String>>()?;
    Ok(format!("(tiles: r\"\n{tiles}\n\", legend: {{\n{}\n}})", entries.join(",\n")))
}
