//! Reads `assets/game.ron`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::game_info::{GameInfo, ThingInfo, WrittenLook};
use crate::behaviour::SourceLocation;
use crate::diagnostic::{
    Problem, RawRon, RonMapEntries, RonReader, SourceFile, closest, did_you_mean_or_list,
};
use crate::look::{Look, LookValue};

pub const GAME_FILE: &str = "assets/game.ron";
const FORMAT_VERSION: u32 = 1;
/// In characters: a title, a thing's name or an id, and a screen's text.
const LONGEST_TITLE: usize = 80;
const LONGEST_NAME: usize = 40;
const LONGEST_TEXT: usize = 1000;

/// The fields of the file, which is the section with no name, and of each section.
pub const GAME_FIELDS: [(&str, &[&str]); 6] = [
    (
        "",
        &[
            "version",
            "title",
            "id",
            "tagline",
            "ending_title",
            "ending",
            "font",
            "rain",
            "darkness",
            "player",
            "pickup",
            "beacon",
            "shelter",
            "hud",
        ],
    ),
    ("player", &["look", "lamp", "stones"]),
    ("pickup", &["name", "plural", "look"]),
    ("beacon", &["name", "verb", "look"]),
    ("shelter", &["name"]),
    ("hud", &["health", "pickups", "keys"]),
];

impl GameInfo {
    /// A field with a problem keeps its default.
    pub fn read(file: Option<&SourceFile>, problems: &mut Vec<Problem>) -> Self {
        let mut game = Self::default();
        if let Some(source) = file {
            GameFileReader { ron: RonReader(source), problems }.section("", &source.text, &mut game);
        }
        game
    }
}

struct GameFileReader<'a, 'b> {
    ron: RonReader<'a>,
    problems: &'b mut Vec<Problem>,
}

impl<'a> GameFileReader<'a, '_> {
    fn section(&mut self, section: &str, text: &'a str, game: &mut GameInfo) {
        let fields = self.ron.fields(text).and_then(|fields| {
            self.ron.check_version(&fields, FORMAT_VERSION)?;
            Ok(fields)
        });
        let mut fields = match fields {
            Ok(fields) => fields,
            Err(problem) => return self.problems.push(problem),
        };
        // A name sets the plural too, so the plural's own field comes after it.
        fields.sort_by_key(|&(name, _)| name == "plural");
        for (name, value) in fields {
            if let Err(problem) = self.field(section, name, value, game) {
                self.problems.push(problem);
            }
        }
    }

    fn field(
        &mut self,
        section: &str,
        name: &'a str,
        value: &'a str,
        game: &mut GameInfo,
    ) -> Result<(), Problem> {
        let ron = self.ron;
        let flag =
            || value.parse::<bool>().map_err(|_| ron.error(value, format!("`{name}` must be true or false")));
        let text = |longest| text(ron, name, value, longest);
        let word = |longest| word(ron, name, value, longest);
        match (section, name) {
            ("", "version") => {}
            ("", "title") => game.title = Some(word(LONGEST_TITLE)?),
            ("", "id") => {
                game.id = Some(checked_id(word(LONGEST_NAME)?).map_err(|cause| ron.error(value, cause))?)
            }
            ("", "tagline") => game.tagline = Some(text(LONGEST_TEXT)?),
            ("", "ending_title") => game.ending_title = Some(word(LONGEST_TITLE)?),
            ("", "ending") => game.ending = Some(text(LONGEST_TEXT)?),
            ("", "font") => game.font = Some((word(LONGEST_TEXT)?, site(ron.0, value))),
            ("", "rain") => game.has_rain = flag()?,
            ("", "darkness") => game.has_darkness = flag()?,
            ("", "player" | "pickup" | "beacon" | "shelter" | "hud") => self.section(name, value, game),
            ("player", "look") => game.player.look = self.look(value)?,
            ("player", "lamp") => game.player.has_lamp = flag()?,
            ("player", "stones") => game.player.has_stones = flag()?,
            ("pickup", "name") => rename(&mut game.pickup, word(LONGEST_NAME)?),
            ("pickup", "plural") => game.pickup.plural = word(LONGEST_NAME)?,
            ("pickup", "look") => game.pickup.look = self.look(value)?,
            ("beacon", "name") => rename(&mut game.beacon, word(LONGEST_NAME)?),
            ("beacon", "verb") => game.beacon.verb = word(LONGEST_NAME)?,
            ("beacon", "look") => game.beacon.look = self.look(value)?,
            ("shelter", "name") => rename(&mut game.shelter, word(LONGEST_NAME)?),
            ("hud", "health") => game.hud.health = flag()?,
            ("hud", "pickups") => game.hud.pickups = flag()?,
            ("hud", "keys") => game.hud.keys = flag()?,
            _ => return Err(ron.error(name, unknown_field(section, name))),
        }
        Ok(())
    }

    /// `None` if it sets nothing.
    fn look(&mut self, text: &'a str) -> Result<Option<WrittenLook>, Problem> {
        let (ron, mut look, mut sites) = (self.ron, Look::default(), BTreeMap::new());
        for (key, key_text, value_text) in entries(ron, text)? {
            let value = ron.parse(value_text)?;
            if let Err(cause) = look.set(&key, look_value(&value)) {
                self.problems.push(ron.error(key_text, cause));
            } else if key == "animations" {
                for (name, name_text, _) in entries(ron, value_text)? {
                    sites.insert(format!("animations.{name}"), site(ron.0, name_text));
                }
            }
            sites.insert(key, site(ron.0, key_text));
        }
        Ok((!sites.is_empty()).then(|| WrittenLook { look: Rc::new(look), sites }))
    }
}

/// Each key of `{"key": value}` or `(key: value)`, with its text and its value's.
fn entries<'a>(ron: RonReader<'a>, text: &'a str) -> Result<Vec<(String, &'a str, &'a str)>, Problem> {
    if text.starts_with('(') {
        return Ok(ron.fields(text)?.into_iter().map(|(key, value)| (key.to_owned(), key, value)).collect());
    }
    let mut entries = BTreeMap::new();
    for (key, value) in ron.parse::<RonMapEntries<RawRon, RawRon>>(text)?.0 {
        let key = key.trim().get_ron();
        let name = if key.starts_with('"') { ron.parse(key)? } else { key.to_owned() };
        if entries.insert(name, (key, value.trim().get_ron())).is_some() {
            return Err(ron.error(key, format!("{key} is set twice")));
        }
    }
    Ok(entries.into_iter().map(|(name, (key, value))| (name, key, value)).collect())
}

fn look_value(value: &ron::Value) -> LookValue<'_> {
    match value {
        ron::Value::Bool(flag) => LookValue::Flag(*flag),
        ron::Value::Number(number) => LookValue::Number(number.into_f64()),
        ron::Value::String(text) => LookValue::Text(text),
        ron::Value::Seq(items) => LookValue::List(items.iter().map(look_value).collect()),
        ron::Value::Map(map) => {
            let entries = map.iter().map(|(key, item)| match key {
                ron::Value::String(key) => Some((key.as_str(), look_value(item))),
                _ => None,
            });
            entries
                .collect::<Option<_>>()
                .map_or(LookValue::Other("one whose keys lack quotes"), LookValue::Map)
        }
        _ => LookValue::Other("a word without quotes"),
    }
}

fn site(source: &SourceFile, part: &str) -> SourceLocation {
    SourceLocation { source: source.clone(), spot: source.position_of(part) }
}

/// Text of any number of lines, without the white space round each.
fn text<'a>(ron: RonReader<'a>, name: &str, value: &'a str, longest: usize) -> Result<String, Problem> {
    if !value.contains('"') {
        return Err(ron.error(value, format!("`{name}` must be text in double quotes")));
    }
    let text = Vec::from_iter(ron.parse::<String>(value)?.trim().lines().map(str::trim)).join("\n");
    if text.chars().count() > longest {
        return Err(ron.error(value, format!("`{name}` is over the limit of {longest} characters")));
    }
    if text.contains(|c: char| c.is_control() && c != '\n') {
        return Err(ron.error(value, format!("`{name}` has a control character, which cannot be shown")));
    }
    Ok(text)
}

fn word<'a>(ron: RonReader<'a>, name: &str, value: &'a str, longest: usize) -> Result<String, Problem> {
    let text = text(ron, name, value, longest)?;
    if text.lines().count() != 1 {
        return Err(ron.error(value, format!("`{name}` must be one line, and not empty")));
    }
    Ok(text)
}

fn checked_id(id: String) -> Result<String, &'static str> {
    let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    if is_plain { Ok(id) } else { Err("`id` names a folder, so it takes only a to z, digits, `-` and `_`") }
}

fn rename(thing: &mut ThingInfo, name: String) {
    thing.plural = match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| name.ends_with(end)) => format!("{name}es"),
        _ => format!("{name}s"),
    };
    thing.name = name;
}

fn unknown_field(section: &str, name: &str) -> String {
    let own = GAME_FIELDS.iter().find(|(known, _)| *known == section).map_or(&[][..], |(_, fields)| fields);
    let home = GAME_FIELDS[1..].iter().find(|(_, fields)| section.is_empty() && fields.contains(&name));
    let hint = match home {
        Some((home, _)) => format!("; did you mean `{home}: ({name}: …)`?"),
        None if own.contains(&"look")
            && closest(name, own.iter().copied()).is_none()
            && is_look_field(name) =>
        {
            format!("; did you mean `look: {{\"{name}\": …}}`?")
        }
        None => did_you_mean_or_list(name, own.iter().copied()),
    };
    let owner = if section.is_empty() { "a game".to_owned() } else { format!("`{section}`") };
    format!("{owner} has no field `{name}`{hint}")
}

fn is_look_field(name: &str) -> bool {
    crate::look::look_fields().any(|field| field.name == name)
}
