//! Seeded worlds for the shipped creatures: three rooms in a ring, with slopes, gates, lifts and spikes.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::support::{random, room_text};

const ROOMS: [&str; 3] = ["start", "second", "third"];
const KINDS: [&str; 11] = [
    "shambler",
    "wolf",
    "lurker",
    "lizard",
    "stalker_lizard",
    "cliff_lizard",
    "pipe_lizard",
    "listener",
    "spitter",
    "moth",
    "skitter",
];
const WIDTH: usize = 44;
const HEIGHT: usize = 20;

/// Writes only rooms, so that the scripts and the tuning are the built-in ones.
pub fn write_world(folder: &Path, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    fs::create_dir_all(folder.join("levels")).unwrap();
    for (index, name) in ROOMS.iter().enumerate() {
        let [before, after] = [2, 1].map(|step| ROOMS[(index + step) % ROOMS.len()]);
        let mut legend = format!(
            "{}, '<': Exit(room: {before:?}, glyph: '>'), '>': Exit(room: {after:?}, glyph: '<'), \
             '|': Gate({name:?}), 'j': Lever({name:?}), '%': Crumble, '+': Shelter",
            random::LEGEND
        );
        for (creature, den) in "abcde".chars().zip("ABCDE".chars()) {
            let kind = rng.choice(KINDS).unwrap();
            legend += &format!(", '{creature}': Creature({kind:?}), '{den}': Den({kind:?})");
        }
        fs::write(folder.join(format!("levels/{name}.ron")), room_text(&tiles(rng), &legend)).unwrap();
    }
}

fn tiles(rng: &mut Rng) -> String {
    let mut grid: Vec<Vec<char>> =
        random::tiles(rng, WIDTH, HEIGHT).lines().map(|row| row.chars().collect()).collect();
    for row in &mut grid[HEIGHT - 3..HEIGHT - 1] {
        (row[0], row[WIDTH - 1]) = ('<', '>');
        for col in [1, 2, WIDTH - 3, WIDTH - 2] {
            if !"pLM".contains(row[col]) {
                row[col] = '.';
            }
        }
    }
    let mut floors: Vec<(usize, usize)> = (2..HEIGHT - 1)
        .flat_map(|row| (3..WIDTH - 3).map(move |col| (row, col)))
        .filter(|&(row, col)| {
            grid[row - 1][col] == '.' && grid[row][col] == '.' && "#=".contains(grid[row + 1][col])
        })
        .collect();
    rng.shuffle(&mut floors);
    // The player's things are on the lowest floor, where it is least likely to be shut in.
    floors.sort_by_key(|&(row, _)| row == HEIGHT - 2);
    for (glyph, (row, col)) in "@+j".chars().zip(floors.split_off(floors.len() - 3)) {
        grid[row][col] = glyph;
    }
    rng.shuffle(&mut floors);
    for (glyph, (row, col)) in "abcdeABC**|||%%%".chars().zip(floors) {
        grid[row][col] = glyph;
        if glyph == '|' {
            grid[row - 1][col] = glyph;
        }
    }
    grid.iter().flat_map(|row| [&'\n'].into_iter().chain(row)).collect()
}
