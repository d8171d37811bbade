//! A world file: which maps it holds, and where each lies.

use regex_lite::Regex;
use serde::Deserialize;

use super::path_beside;
use crate::diagnostic::{Problem, SourceFile};
use crate::level::MAX_ROOMS;
use crate::level::import::json::{LocatedJsonString, json_error};
use crate::level::import::{FOLDER_LISTING, ReadLevelFileFn};

const MAX_PATTERNS: usize = 100;

pub struct WorldMap {
    /// From the world's folder.
    pub path: String,
    /// In pixels.
    pub corner: [f64; 2],
    pub byte: usize,
}

#[derive(Deserialize)]
#[serde(expecting = "a world")]
struct WorldJson<'a> {
    #[serde(borrow, default)]
    maps: Vec<MapJson<'a>>,
    #[serde(borrow, default)]
    patterns: Vec<PatternJson<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map's file name and place")]
struct MapJson<'a> {
    #[serde(borrow)]
    file_name: LocatedJsonString<'a>,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// The two groups of `regexp` capture a map's column and row in the world.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pattern")]
struct PatternJson<'a> {
    #[serde(borrow)]
    regexp: LocatedJsonString<'a>,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

pub fn read_world(source: &SourceFile, fetch: ReadLevelFileFn) -> Result<Vec<WorldMap>, Problem> {
    let world: WorldJson =
        serde_json::from_str(&source.text).map_err(|error| json_error(source, &error, "Tiled"))?;
    let mut maps = Vec::new();
    for MapJson { file_name, x, y } in world.maps {
        let name = file_name.locate(source);
        maps.push(WorldMap { path: path_beside("", &name.text), corner: [x, y], byte: name.byte });
    }
    let patterns_byte = source.text.find("\"patterns\"").unwrap_or(0);
    let error = |cause: String| source.error(source.position_at(patterns_byte), cause);
    if world.patterns.len() > MAX_PATTERNS {
        return Err(error(format!("this world is over the limit of {MAX_PATTERNS} patterns")));
    }
    let listing = if world.patterns.is_empty() { None } else { fetch(FOLDER_LISTING).transpose()? };
    for pattern in world.patterns {
        let text = &pattern.regexp.0;
        let regex =
            Regex::new(text).map_err(|cause| error(format!("the pattern `{text}` is wrong: {cause}")))?;
        if regex.captures_len() != 3 {
            return Err(error(format!("the pattern `{text}` needs two groups, for a map's x and y")));
        }
        for file in listing.iter().flat_map(|listing| listing.text.lines()) {
            let Some(groups) = regex.captures(file) else { continue };
            let [x, y] = [1, 2].map(|group| groups.get(group).and_then(|it| it.as_str().parse::<i32>().ok()));
            let corner = [
                f64::from(x.unwrap_or(0)) * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x,
                f64::from(y.unwrap_or(0)) * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y,
            ];
            maps.push(WorldMap { path: file.into(), corner, byte: patterns_byte });
        }
    }
    if let Some(map) = maps.get(MAX_ROOMS) {
        let cause = format!("this world is over the limit of {MAX_ROOMS} rooms");
        return Err(source.error(source.position_at(map.byte), cause));
    }
    Ok(maps)
}
