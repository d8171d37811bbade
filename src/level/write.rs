//! A [`Room`] into a room file that reads as the same room.

use std::collections::BTreeMap;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use super::legend::{EMBER_GLYPH, START_GLYPH};
use super::room::{PlacedLegendItem, arrival_cell};
use super::{Beacon, LegendItem, LiftDef, Room, Spawn, Tile};
use crate::diagnostic::RonMapEntries;
use crate::geometry::Cell;

/// `None` if the room needs more glyphs than Unicode has.
pub fn write_room(room: &Room) -> Option<String> {
    let items = if room.is_imported() { &imported_items(room)? } else { &room.items };
    let built_in = [(START_GLYPH, Tile::Air, room.start.as_slice()), (EMBER_GLYPH, Tile::Air, &room.embers)];
    let in_legend = items.iter().map(|placed| (placed.glyph, placed.item.tile(), &placed.cells[..]));
    let (mut rows, mut placed, mut arrivals) = (room.terrain.glyph_rows(), Vec::new(), room.arrivals.clone());
    for (glyph, tile, cells) in built_in.into_iter().chain(in_legend) {
        // A quote would end the tiles, and white space round a row is ignored.
        let can_be_drawn = glyph != '"' && !glyph.is_whitespace() && !glyph.is_control();
        let mut not_drawn = Vec::new();
        for cell in cells {
            let drawn = &mut rows[cell.row as usize][cell.col as usize];
            if can_be_drawn && *drawn == tile.glyph() {
                *drawn = glyph;
            } else {
                not_drawn.push((cell.col, cell.row));
            }
        }
        if !not_drawn.is_empty() {
            placed.push(entry(glyph, not_drawn));
        }
        if arrivals.get(&glyph) == Some(&arrival_cell(cells)) && !cells.is_empty() {
            arrivals.remove(&glyph);
        }
    }

    let mut text = String::from("(\n    version: 1,\n");
    if let Some(theme) = &room.theme {
        text += &format!("    theme: {},\n", to_ron(theme));
    }
    if room.terrain.has_pits {
        text += "    pits: true,\n";
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    text += &format!("    tiles: r\"\n        {}\n    \",\n", rows.join("\n        "));
    let legend = items.iter().map(|placed| entry(placed.glyph, &placed.item)).collect();
    let arrivals = arrivals.into_iter().map(|(glyph, cell)| entry(glyph, (cell.col, cell.row))).collect();
    let links = room.neighbour_links.iter().map(|it| entry(&*it.room, (it.corner.col, it.corner.row)));
    let maps =
        [("legend", legend), ("placed", placed), ("arrivals", arrivals), ("neighbours", links.collect())];
    for (field, entries) in maps {
        if !entries.is_empty() {
            text += &format!("    {field}: {{\n{}    }},\n", entries.concat());
        }
    }
    Some(text + ")")
}

/// An imported room has no glyphs of its own. Glyphs are read in order, so giving them out in order keeps
/// that of every list in the room.
fn imported_items(room: &Room) -> Option<Vec<PlacedLegendItem>> {
    let mut items: Vec<_> = room.items.iter().map(|it| (it.item.clone(), it.cells.clone())).collect();
    // Where some of these were left out with a warning, only the room's own lists say which remain.
    items.retain(|(item, _)| !matches!(item, LegendItem::Lift { .. } | LegendItem::Beacon { .. }));
    for &LiftDef { cell, width, travel, speed, pause } in &room.lifts {
        let deck = (0..width).map(|cols| cell.offset(cols, 0)).collect();
        items.push((LegendItem::Lift { travel, speed: Some(speed), pause: Some(pause) }, deck));
    }
    if let Some(Beacon { cell, embers }) = room.beacon {
        items.push((LegendItem::Beacon { embers }, vec![cell]));
    }
    let order = |cell: Cell| (cell.row, cell.col);
    for dens in room.dens.chunk_by(|a, b| a.kind == b.kind && order(a.cell) < order(b.cell)) {
        items.push((LegendItem::Den(dens[0].kind.to_string()), dens.iter().map(|den| den.cell).collect()));
    }
    // Creatures that share a cell keep their order, and so their ids, if the later have later glyphs.
    let mut creatures: BTreeMap<_, (LegendItem, Vec<Cell>)> = BTreeMap::new();
    for in_one_cell in room.spawns.chunk_by(|a, b| a.cell == b.cell) {
        for (depth, spawn) in in_one_cell.iter().enumerate() {
            let item = spawn_item(spawn);
            creatures.entry((depth, to_ron(&item))).or_insert((item, Vec::new())).1.push(spawn.cell);
        }
    }
    items.extend(creatures.into_values());

    let letters = ('a'..='\u{ffff}').filter(|glyph| glyph.is_alphabetic()).chain('\u{10000}'..=char::MAX);
    let mut glyphs = letters.filter(|glyph| !room.arrivals.contains_key(glyph));
    items
        .into_iter()
        .map(|(item, cells)| Some(PlacedLegendItem { glyph: glyphs.next()?, item, cells }))
        .collect()
}

fn spawn_item(spawn: &Spawn) -> LegendItem {
    let (kind, facing) = (spawn.kind.to_string(), spawn.facing);
    if spawn.params.is_empty() {
        return LegendItem::creature(&kind, facing);
    }
    LegendItem::Spawn { kind, facing, params: RonMapEntries(spawn.params.to_vec()) }
}

/// A line of a map. Rust's escapes in a character or a string are RON's too.
fn entry(key: impl std::fmt::Debug, value: impl Serialize) -> String {
    format!("        {key:?}: {},\n", to_ron(&value))
}

pub(super) fn to_ron(value: &impl Serialize) -> String {
    let one_line = PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true);
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, one_line).expect("RON can hold any legend item")
}
