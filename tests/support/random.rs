//! Seeded rooms and bodies.

use fastrand::Rng;
use gloam::internals::nav::Gait;

type GaitMaker = fn(&mut Rng) -> Gait;

/// Defines every glyph that [`tiles`] uses.
pub const LEGEND: &str = "'p': Pipe, 'L': Lift(travel: (0, -4)), 'M': Lift(travel: (4, -1), speed: 4)";

/// A walled room of ledges, pillars, ramps, ladders, platforms, spikes and loose cells.
pub fn tiles(rng: &mut Rng, width: usize, height: usize) -> String {
    let mut grid = vec![vec!['.'; width]; height];
    let mut put = |col: usize, row: usize, glyph| {
        if let Some(cell) = grid.get_mut(row).and_then(|cells| cells.get_mut(col)) {
            *cell = glyph;
        }
    };
    for _ in 0..width * height / rng.usize(12..45) {
        let (col, row, length) = (rng.usize(..width), rng.usize(..height), rng.usize(1..7));
        let shape = rng.u8(..12);
        for step in 0..length {
            match shape {
                0..=2 => put(col + step, row, '#'),
                3 | 4 => put(col, row + step, '#'),
                5 => put(col + step, row, '='),
                6 => put(col, row + step, 'H'),
                7 | 8 => {
                    let (row, glyph) =
                        if shape == 7 { (row.wrapping_sub(step), '/') } else { (row + step, '\\') };
                    put(col + step, row, glyph);
                    put(col + step, row.wrapping_add(1), '#');
                }
                9 if step < 3 => {
                    put(col + step, row, '^');
                    put(col + step, row + 1, '#');
                }
                _ => put(
                    col + rng.usize(..3),
                    row + rng.usize(..3),
                    rng.choice(['#', '#', '.', '=', '/', '\\', 'H']).unwrap(),
                ),
            }
        }
    }
    for (row, cells) in grid.iter_mut().enumerate() {
        for (col, cell) in cells.iter_mut().enumerate() {
            if row == 0 || col == 0 || row == height - 1 || col == width - 1 {
                *cell = '#';
            }
        }
    }
    if rng.bool() {
        let (col, row) = (rng.usize(2..width - 9), rng.usize(7..height - 2));
        let (lift, far_col, far_row) = if rng.bool() { ('L', col, row - 4) } else { ('M', col + 4, row - 1) };
        grid[row][col - 1..col + 2].copy_from_slice(&['#', lift, lift]);
        grid[far_row][far_col + 2] = '#';
    }
    grid[rng.usize(1..height / 2)][rng.usize(1..width - 1)] = 'p';
    grid[rng.usize(height / 2..height - 1)][rng.usize(1..width - 1)] = 'p';
    grid.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
}

pub fn gait(rng: &mut Rng) -> Gait {
    let mut side = || match rng.u8(..10) {
        0 => rng.u8(1..=3).into(),
        1..=5 => 0.4 + rng.f32() * 0.6,
        _ => 0.4 + rng.f32() * 2.6,
    };
    Gait {
        water_cost: 1.0,
        width: side(),
        height: side(),
        speed: 1.5 + rng.f32() * 12.0,
        jump_up: rng.u8(..6),
        jump_across: rng.u8(..8),
        jump_down: rng.u8(..10),
        clings: false,
        phases: false,
        climbs: rng.bool(),
        crawls: rng.bool(),
        pipes: rng.bool(),
        flies: rng.u8(..8) == 0,
    }
}

pub fn clinging_gait(rng: &mut Rng) -> Gait {
    Gait { clings: true, flies: false, ..gait(rng) }
}

/// Each seed with its maker of gaits: all with the usual one, then the first half again with bodies that
/// cling.
pub fn with_clingers(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, GaitMaker)> {
    let again = (0..seeds.end / 2).map(|seed| (seed, clinging_gait as GaitMaker));
    seeds.map(|seed| (seed, gait as GaitMaker)).chain(again)
}

/// A personality's `body` field.
pub fn body_of(gait: &Gait) -> String {
    // The cost of water is set under `routes`.
    format!("{gait:?}").replace("Gait {", "#{").replace("water_cost: 1.0, ", "")
}
