//! Themes: the colours and background layers of a room, from `assets/themes/NAME.ron`.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use serde::Deserialize;

use super::ink::rgb;
use crate::diagnostic::{Problem, Raw, RonText, Source, did_you_mean};
use crate::level::Room;

const FOLDER: &str = "assets/themes/";
const DEFAULT: &str = "ruins";
const MAX_LAYERS: usize = 10;
const FIELDS: [&str; 14] = [
    "sky", "haze", "shade", "moon", "shafts", "rock", "stone", "lit", "moss", "spark", "masonry", "growth",
    "drizzle", "layers",
];

/// `assets/themes/ruins.ron` explains each field.
#[derive(Debug, PartialEq)]
pub struct Theme {
    pub sky: Vec3,
    pub haze: Vec3,
    pub shade: Vec3,
    pub moon: f32,
    pub shafts: f32,
    pub rock: Vec3,
    pub stone: Vec3,
    pub lit: Vec3,
    pub moss: Vec3,
    pub spark: Vec3,
    pub masonry: f32,
    pub growth: f32,
    pub drizzle: f32,
    /// The farthest first.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub motif: Motif,
    #[serde(default = "one")]
    pub size: f32,
    #[serde(default = "one")]
    pub density: f32,
}

fn one() -> f32 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Motif {
    Towers,
    Arches,
    Wall,
    Pillars,
    Chains,
    Wheels,
    Trees,
    Roots,
    Reeds,
    Crags,
}

impl Theme {
    fn read(source: &Source) -> Result<Self, Problem> {
        let ron = RonText(source);
        let fields = ron.fields(&source.text)?;
        if let Some((unknown, _)) = fields.iter().find(|(name, _)| !FIELDS.contains(name)) {
            let cause = format!("a theme has no field `{unknown}`{}", did_you_mean(unknown, FIELDS));
            return Err(ron.error(unknown, cause));
        }
        let field = |wanted: &str| {
            let written = fields.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
            written.ok_or_else(|| ron.error(&source.text, format!("a theme needs `{wanted}`")))
        };
        let colour = |name: &str| {
            let written = field(name)?;
            ron.parse::<String>(written)?.parse().map(rgb).map_err(|cause| ron.error(written, cause))
        };
        let number = |name: &str, max: f32| {
            let written = field(name)?;
            let value = written.parse().ok().filter(|value| (0.0..=max).contains(value));
            value.ok_or_else(|| ron.error(written, format!("`{name}` must be a number from 0 to {max}")))
        };
        Ok(Self {
            sky: colour("sky")?,
            haze: colour("haze")?,
            shade: colour("shade")?,
            moon: number("moon", 8.0)?,
            shafts: number("shafts", 1.0)?,
            rock: colour("rock")?,
            stone: colour("stone")?,
            lit: colour("lit")?,
            moss: colour("moss")?,
            spark: colour("spark")?,
            masonry: number("masonry", 1.0)?,
            growth: number("growth", 1.0)?,
            drizzle: number("drizzle", 1.0)?,
            layers: read_layers(ron, field("layers")?)?,
        })
    }
}

fn read_layers<'a>(ron: RonText<'a>, written: &'a str) -> Result<Vec<Layer>, Problem> {
    let entries: Vec<Raw> = ron.parse(written)?;
    if entries.len() > MAX_LAYERS {
        return Err(ron.error(written, format!("this theme is over the limit of {MAX_LAYERS} layers")));
    }
    let read = |entry: Raw<'a>| {
        let entry = entry.trim().get_ron();
        let layer: Layer = ron.parse(entry)?;
        let in_range = (0.4..=2.0).contains(&layer.size) && (0.0..=3.0).contains(&layer.density);
        let cause = "a layer's size must be from 0.4 to 2, and its density from 0 to 3";
        in_range.then_some(layer).ok_or_else(|| ron.error(entry, cause))
    };
    entries.into_iter().map(read).collect()
}

/// The last good version of each theme.
#[derive(Default)]
pub struct Themes(BTreeMap<String, Option<Rc<Theme>>>);

impl Themes {
    /// Reads the themes among `assets`. One that has a problem stays as it was.
    pub fn adopt(&mut self, assets: &[Source]) -> Vec<Problem> {
        let mut before = std::mem::take(&mut self.0);
        let mut problems = Vec::new();
        for source in assets {
            if let Some(name) = source.name.strip_prefix(FOLDER).and_then(|file| file.strip_suffix(".ron")) {
                let old = before.remove(name).flatten();
                let new = Theme::read(source).map_err(|problem| problems.push(problem)).ok();
                // An unchanged theme keeps its identity, and so the meshes that were built from it.
                let changed = new.filter(|new| old.as_deref() != Some(new));
                self.0.insert(name.to_owned(), changed.map(Rc::new).or(old));
            }
        }
        problems
    }

    /// The room's theme, or else the default one.
    pub fn of(&self, room: &Room) -> Option<&Rc<Theme>> {
        let named = |name: &str| self.0.get(name)?.as_ref();
        room.theme.as_deref().and_then(named).or_else(|| named(DEFAULT))
    }

    /// A problem if the room names a theme that has no file.
    pub fn check(&self, room: &Room) -> Option<Problem> {
        let name = room.theme.as_deref().filter(|&name| !self.0.contains_key(name))?;
        let ron = RonText(&room.source);
        let fields = ron.fields(&room.source.text).unwrap_or_default();
        let written = fields.iter().find(|(field, _)| *field == "theme").map_or(&*room.source.text, |f| f.1);
        let hint = did_you_mean(name, self.0.keys().map(String::as_str));
        Some(ron.error(written, format!("there is no theme `{name}` in {FOLDER}{hint}")))
    }
}
