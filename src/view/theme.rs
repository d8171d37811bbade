//! Themes: the colours and background layers of a room, from `assets/themes/NAME.ron`.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use serde::Deserialize;

use super::draw::rgb;
use crate::content::Content;
use crate::diagnostic::{
    Problem, RawRon, RonReader, SourceFile, composed, did_you_mean, did_you_mean_or_list,
};
use crate::level::Room;

const FOLDER: &str = "assets/themes/";
const DEFAULT: &str = "ruins";
const FORMAT_VERSION: u32 = 1;
const MAX_LAYERS: usize = 10;
const FIELDS: [&str; 15] = [
    "version", "sky", "haze", "shade", "moon", "shafts", "rock", "stone", "lit", "moss", "spark", "masonry",
    "growth", "drizzle", "layers",
];

/// `assets/themes/ruins.ron` explains each field.
#[derive(Debug, PartialEq)]
pub struct RoomTheme {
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
    pub layers: Vec<ThemeLayer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
pub struct ThemeLayer {
    pub motif: BackdropMotif,
    #[serde(default = "one")]
    pub size: f32,
    #[serde(default = "one")]
    pub density: f32,
}

fn one() -> f32 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Motif")]
pub enum BackdropMotif {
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

impl RoomTheme {
    fn read(source: &SourceFile) -> Result<Self, Problem> {
        let ron = RonReader(source);
        let fields = ron.fields(&source.text)?;
        ron.check_version(&fields, FORMAT_VERSION)?;
        if let Some((unknown, _)) = fields.iter().find(|(name, _)| !FIELDS.contains(name)) {
            let cause = format!("a theme has no field `{unknown}`{}", did_you_mean(unknown, FIELDS));
            return Err(ron.error(unknown, cause));
        }
        let field = |wanted: &str| {
            let text = fields.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
            text.ok_or_else(|| ron.error(&source.text, format!("a theme needs `{wanted}`")))
        };
        let colour = |name: &str| {
            let text = field(name)?;
            ron.parse::<String>(text)?.parse().map(rgb).map_err(|cause| ron.error(text, cause))
        };
        let number = |name: &str, max: f32| {
            let text = field(name)?;
            let value = text.parse().ok().filter(|value| (0.0..=max).contains(value));
            value.ok_or_else(|| ron.error(text, format!("`{name}` must be a number from 0 to {max}")))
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

fn read_layers<'a>(ron: RonReader<'a>, text: &'a str) -> Result<Vec<ThemeLayer>, Problem> {
    let entries: Vec<RawRon> = ron.parse(text)?;
    if entries.len() > MAX_LAYERS {
        return Err(ron.error(text, format!("this theme is over the limit of {MAX_LAYERS} layers")));
    }
    let mut layers = Vec::new();
    for text in entries.iter().map(|entry| entry.trim().get_ron()) {
        let layer: ThemeLayer = ron.parse(text)?;
        if !(0.4..=2.0).contains(&layer.size) || !(0.0..=3.0).contains(&layer.density) {
            return Err(ron.error(text, "a layer's size must be from 0.4 to 2, and its density from 0 to 3"));
        }
        layers.push(layer);
    }
    Ok(layers)
}

#[derive(Clone, Default)]
pub struct ThemeSet(BTreeMap<String, Rc<RoomTheme>>);

impl ThemeSet {
    /// Takes the content's themes, unless any of them or any room's choice among them has a problem.
    pub fn adopt(&mut self, content: &Content) -> Vec<Problem> {
        let theme_name = |path| str::strip_prefix(path, FOLDER)?.strip_suffix(".ron");
        let files =
            content.assets.iter().filter_map(|(path, source)| Some((composed(theme_name(path)?), source)));
        let files = Vec::from_iter(files);
        let names: Vec<&str> = files.iter().map(|(name, _)| &**name).collect();
        let mut problems: Vec<Problem> =
            content.rooms().filter_map(|(_, room)| unknown_theme(room, &names)).collect();
        let mut themes = BTreeMap::new();
        for (name, source) in &files {
            match RoomTheme::read(source) {
                Ok(theme) => {
                    // An unchanged theme keeps its identity, and so the meshes that were built from it.
                    let unchanged = self.0.get(name).filter(|old| ***old == theme).cloned();
                    themes.insert(name.to_owned(), unchanged.unwrap_or_else(|| Rc::new(theme)));
                }
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() {
            self.0 = themes;
        }
        problems
    }

    /// The room's theme, or else the default one.
    pub fn for_room(&self, room: &Room) -> Option<&Rc<RoomTheme>> {
        room.theme.as_ref().and_then(|name| self.0.get(&composed(name))).or_else(|| self.0.get(DEFAULT))
    }
}

fn unknown_theme(room: &Room, known: &[&str]) -> Option<Problem> {
    let name = room.theme.as_deref().filter(|name| !known.contains(&&*composed(name)))?;
    let ron = RonReader(&room.source);
    let fields = ron.fields(&room.source.text).unwrap_or_default();
    let text = fields.iter().find(|(key, _)| *key == "theme").map_or(&*room.source.text, |&(_, value)| value);
    let hint = did_you_mean_or_list(name, known.iter().copied());
    Some(ron.error(text, format!("there is no theme `{name}` in {FOLDER}{hint}")))
}
