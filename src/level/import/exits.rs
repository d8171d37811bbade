//! Where an exit leads when it refers to no object: to the level that it names, to the next, or to the ending.

use std::rc::Rc;

use super::layout::{PlacedLevel, touches_another};
use super::map::{ImportedMap, LevelPosition, MapEditor};
use super::mapping::ImportMappingRole;
use super::names::{is_destination, is_level_exit};
use super::objects::{ClassifiedMapObject, PortalTargets};
use super::raster::LevelRaster;
use super::rules::MappingRules;
use super::tiled::{file_stem, is_tiled_json};
use super::{ReadLevelFileFn, objects};
use crate::diagnostic::composed;
use crate::geometry::Cell;
use crate::level::room::arrival_cell;
use crate::level::{LegendItem, RoomParamValue, START_GLYPH};

/// A door this near to the start is the way in.
const ENTRANCE_RANGE: u32 = 3;

pub struct PlainExitResolver<'a> {
    pub map: &'a ImportedMap,
    pub rules: MappingRules<'a>,
    pub placed: &'a [PlacedLevel],
    pub targets: &'a PortalTargets,
    pub fetch: ReadLevelFileFn<'a>,
}

impl PlainExitResolver<'_> {
    pub fn resolve(&mut self, index: usize, level: &mut LevelRaster) {
        let room = &self.placed[index].name;
        let (mut plain, mut has_named) = (Vec::new(), false);
        for (number, object) in level.objects.iter_mut().enumerate() {
            if !object.is_plain_exit(room, self.targets) {
                continue;
            }
            if let Some(to) = self.named_destination(object).filter(|to| to != &**room) {
                self.make(object, LegendItem::Exit { room: to, glyph: START_GLYPH }, None);
                has_named = true;
            } else {
                plain.push(number);
            }
        }
        let is_linear = !matches!(self.map.levels[index].position, LevelPosition::At(_));
        if plain.is_empty() || (!is_linear && touches_another(self.placed, index)) {
            return;
        }
        let start = objects::start_of(&level.objects).unwrap_or_default();
        let distance = |&number: &usize| {
            let Cell { col, row } = arrival_cell(&level.objects[number].cells);
            col.abs_diff(start.col) + row.abs_diff(start.row)
        };
        let is_exit = |object: &ClassifiedMapObject| {
            object.names().any(is_level_exit)
                || object.class.rule.as_ref().is_some_and(|rule| !rule.is_default)
        };
        let mut exits: Vec<usize> = plain.iter().copied().filter(|&it| is_exit(&level.objects[it])).collect();
        if exits.is_empty() && !has_named && (is_linear || self.map.editor == MapEditor::Tiled) {
            exits.extend(
                plain.into_iter().filter(|door| distance(door) > ENTRANCE_RANGE).max_by_key(distance),
            );
        }
        let Some(farthest) = exits.iter().copied().max_by_key(distance) else { return };
        if let Some(to) = self.next_level(index) {
            for number in exits {
                let exit = LegendItem::Exit { room: to.clone(), glyph: START_GLYPH };
                self.make(&mut level.objects[number], exit, Some("is taken to lead to the next level"));
            }
        } else {
            let open: Vec<Cell> =
                level.objects[farthest].cells.iter().copied().filter(|&it| !level.is_solid(it)).collect();
            let object = &mut level.objects[farthest];
            object.cells = vec![arrival_cell(if open.is_empty() { &object.cells } else { &open })];
            let guess = "is taken for the beacon that ends the game, since no level follows";
            self.make(object, LegendItem::Beacon { embers: 0 }, Some(guess));
        }
    }

    fn make(&self, object: &mut ClassifiedMapObject, item: LegendItem, guess: Option<&str>) {
        let is_default = object.class.rule.as_ref().is_some_and(|rule| rule.is_default);
        let guess = guess
            .filter(|_| is_default)
            .map(|guess| object.class.warning(guess, "Ignore", self.rules.project));
        object.class.guess = guess.map(Rc::from);
        object.class.rule = Some(self.rules.implied(ImportMappingRole::Legend(item)).rule);
        object.yields_to_creature = is_default;
        // These would be taken for the exit's own, and need not name anything.
        object.fields.retain(|(name, _)| !["room", "glyph"].contains(&&*name.to_lowercase()));
    }

    fn named_destination(&mut self, object: &ClassifiedMapObject) -> Option<String> {
        object.fields.iter().find_map(|(field, value)| {
            let RoomParamValue::Text(text) = value else { return None };
            if !is_destination(field) {
                return None;
            }
            let stem = file_stem(text);
            let own = self.placed.iter().find(|level| level.name.eq_ignore_ascii_case(&composed(stem)));
            own.map(|level| level.name.to_string()).or_else(|| self.sibling(stem))
        })
    }

    /// The next of its world, or else the map beside it with the next number in its name.
    fn next_level(&mut self, index: usize) -> Option<String> {
        let levels = &self.map.levels;
        if levels.get(index + 1).is_some_and(|next| next.world == levels[index].world) {
            return Some(self.placed[index + 1].name.to_string());
        }
        let name = &self.placed[index].name;
        let (numbered, after) = name.split_at(name.rfind(|c: char| c.is_ascii_digit())? + 1);
        let before = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &numbered[before.len()..];
        let next = digits.parse::<u32>().ok()?.checked_add(1)?;
        self.sibling(&format!("{before}{next:0width$}{after}", width = digits.len().min(10)))
    }

    /// The stem, if a Tiled map has a map of that name and its own format beside it.
    fn sibling(&mut self, stem: &str) -> Option<String> {
        let (_, extension) = self.map.source.name.rsplit_once('.')?;
        let is_alone = self.map.editor == MapEditor::Tiled && !extension.eq_ignore_ascii_case("world");
        if !is_alone || stem.is_empty() || stem.contains(':') {
            return None;
        }
        let file = (self.fetch)(&format!("{stem}.{extension}"))?.ok()?;
        (!extension.eq_ignore_ascii_case("json") || is_tiled_json(&file.text)).then(|| stem.into())
    }
}
