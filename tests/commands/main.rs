//! The command line, the files that it reads, and live reloading.

mod architecture;
mod calls;
mod damage;
mod determinism;
mod export;
mod frozen;
#[path = "../fuzz/readers.rs"]
mod fuzz;
mod install;
mod ldtk;
mod limits;
mod lsp;
mod media;
mod other_systems;
mod outputs;
mod playtest;
mod progress;
mod reloading;
mod rooms;
mod saves;
#[path = "../support/mod.rs"]
mod support;
mod tiled;
mod tuning;

const YARD: &str = "
    ################
    #..............#
    #.....m........#
    #....===.......#
    #.@........w...#
    ################";
const LEGEND: &str = "'w': Creature(\"walker\"), 'm': Marker(\"perch\")";

/// A walker that says `word` on every tick.
fn saying(word: &str) -> String {
    format!("personality(\"walker\", #{{ brain: say(\"{word}\") }});")
}
