//! What the properties of a tile, a layer or an object say that it is, in the ways that games write them.

use tiled::{Properties, PropertyValue};

use crate::level::import::map::{KIND_FIELDS, MapMarks};
use crate::level::import::names::{is_collision, words};

const COLLIDES: &str = "collides";
const TOP: [&str; 2] = ["up", "top"];
const OTHER_SIDES: [&str; 4] = ["down", "bottom", "left", "right"];

/// A class, the names of flags, and the text of a property such as `type` or `collision`.
pub fn marks_of(class: &str, properties: &Properties) -> MapMarks {
    let (mut marks, mut solid_sides) = (MapMarks::default(), Vec::new());
    marks.present.extend((!class.is_empty()).then(|| class.into()));
    for (name, value) in sorted(properties) {
        let is_kind = KIND_FIELDS.iter().any(|field| name.eq_ignore_ascii_case(field));
        let is_set = match value {
            &PropertyValue::BoolValue(flag) => flag,
            &PropertyValue::FloatValue(number) => number != 0.0,
            // Properties had no types before Tiled 0.16, and many games only look for the name.
            PropertyValue::StringValue(text) => match &*text.to_lowercase() {
                "" if is_kind => continue,
                "" | "true" | "yes" | "1" => true,
                "false" | "no" | "0" | "none" => false,
                _ => {
                    marks.present.extend((is_kind || is_collision(name)).then(|| text.as_str().into()));
                    marks.present.extend((!is_kind).then(|| name.as_str().into()));
                    continue;
                }
            },
            _ => continue,
        };
        let side =
            words(name).into_iter().find(|word| TOP.contains(&&**word) || OTHER_SIDES.contains(&&**word));
        let (name, is_set) = match side.filter(|_| is_collision(name)) {
            Some(side) => {
                solid_sides.extend(is_set.then_some(side));
                continue;
            }
            None if name.eq_ignore_ascii_case("passable") => (COLLIDES, !is_set),
            None => (name.as_str(), is_set),
        };
        if is_set { &mut marks.present } else { &mut marks.denied }.push(name.into());
    }
    if !solid_sides.is_empty() {
        let is_one_way = solid_sides.iter().all(|side| TOP.contains(&&**side));
        marks.present.push(if is_one_way { "one_way" } else { COLLIDES }.into());
    }
    marks
}

/// The names of the properties that are switched on. A static body, as physics engines have it, `collides`.
pub fn flags_of(mut properties: Properties) -> Vec<String> {
    let is_static = |(name, value): (&String, &PropertyValue)| {
        let is_body = words(name).iter().any(|word| word == "body");
        is_body && matches!(value, PropertyValue::StringValue(text) if text.eq_ignore_ascii_case("static"))
    };
    let of_body = properties.iter().any(is_static).then(|| COLLIDES.to_owned());
    properties.retain(|name, value| match value {
        PropertyValue::StringValue(text) => {
            ["", "true", "yes"].contains(&&*text.to_lowercase()) || name == "blockers"
        }
        value => matches!(value, PropertyValue::BoolValue(_)),
    });
    marks_of("", &properties).present.iter().map(|flag| flag.to_string()).chain(of_body).collect()
}

pub fn sorted(properties: &Properties) -> Vec<(&String, &PropertyValue)> {
    let mut sorted: Vec<_> = properties.iter().collect();
    sorted.sort_by_key(|&(name, _)| name);
    sorted
}
