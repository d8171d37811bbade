//! Tiled maps.

mod calls;
mod formats;
mod guesses;
mod samples;

use gloam::internals::content::Content;
use gloam::internals::level::Room;

pub use crate::support::tiled::*;

const SCRIPT: &str = r#"
    personality("wolf", #{ params: #{ patience: 3, label: "none" } });
    personality("cave_bat", #{});"#;
const YARD: &str = "#....# #....# ######";

/// The damage tests and the fuzzer start from these.
pub const EVERY_KIND_OF_FILE: [(&str, &str); 7] = [
    ("all.world", include_str!("files/all.world")),
    ("west.tmx", include_str!("files/west.tmx")),
    ("east.tmj", include_str!("files/east.tmj")),
    ("rock.tsx", include_str!("files/rock.tsx")),
    ("things.tsj", include_str!("files/things.tsj")),
    ("wolf.tx", include_str!("files/wolf.tx")),
    ("coin.tj", include_str!("files/coin.tj")),
];

fn player(cell: (i32, i32)) -> String {
    objects("Things", &[object(r#"name="Player""#, cell)])
}

/// A room with walls and a player.
fn yard() -> String {
    map(size(YARD), "", &[layer("Walls", YARD), player((1, 1))])
}

fn room(files: &[(&str, &str)]) -> Room {
    draft(files, SCRIPT).content().room(Content::START).clone()
}

/// Its tiles, with `@` for the start, `*` for embers and the first letter of each creature's kind.
fn drawing(room: &Room) -> String {
    let mut rows = room.terrain.glyph_rows();
    let spawns = room.spawns.iter().map(|spawn| (spawn.cell, spawn.kind.chars().next().unwrap()));
    let embers = room.embers.iter().map(|&cell| (cell, '*'));
    for (cell, glyph) in spawns.chain(embers).chain(room.start.map(|cell| (cell, '@'))) {
        rows[cell.row as usize][cell.col as usize] = glyph;
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn drawn(map: &str) -> String {
    drawing(&room(&[("m.tmx", map)]))
}

fn messages(files: &[(&str, &str)]) -> Vec<String> {
    draft(files, SCRIPT).problems().into_iter().map(|problem| problem.message).collect()
}
