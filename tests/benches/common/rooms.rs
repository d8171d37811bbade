//! Seeded rooms to measure in.

use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::content::{self, Content, LoadOptions};
use gloam::internals::files::ContentFolder;
use gloam::internals::level::Room;
use gloam::internals::nav::{Gait, NavAgentParams, NavGraph};
use gloam::internals::tuning::Tuning;

use super::support;

/// Rows from one floor of a ruin to the next.
const STOREY: usize = 16;

pub struct Drawing(pub Vec<Vec<char>>);

impl Drawing {
    pub fn text(&self) -> String {
        self.0.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
    }

    pub fn room(&self) -> Room {
        support::room(&self.text(), "")
    }

    /// Every empty cell with rock or a platform under it, and two cells of headroom, as `(column, row)`.
    pub fn floors(&self) -> Vec<(usize, usize)> {
        let cells = (1..self.0.len() - 1).flat_map(|row| (0..self.0[0].len()).map(move |col| (col, row)));
        let column = |(col, row): (usize, usize)| [row - 1, row, row + 1].map(|row| self.0[row][col]);
        cells.filter(|&cell| matches!(column(cell), ['.', '.', '#' | '='])).collect()
    }

    /// Puts each glyph on a floor cell of its own.
    pub fn scatter(&mut self, rng: &mut Rng, glyphs: impl IntoIterator<Item = char>) {
        let mut floors = self.floors();
        rng.shuffle(&mut floors);
        for glyph in glyphs {
            let (col, row) = floors.pop().expect("the room has floor enough");
            self.0[row][col] = glyph;
        }
    }

    /// Draws over empty cells only.
    fn put(&mut self, col: usize, row: usize, glyph: char) {
        let cell = self.0.get_mut(row).and_then(|cells| cells.get_mut(col));
        cell.into_iter().filter(|cell| **cell == '.').for_each(|cell| *cell = glyph);
    }

    fn block(&mut self, col: usize, row: usize, width: usize, height: usize, glyph: char) {
        (row..row + height).for_each(|row| (col..col + width).for_each(|col| self.put(col, row, glyph)));
    }

    fn wall_in(&mut self) {
        let (width, height) = (self.0[0].len(), self.0.len());
        [0, height - 1].iter().for_each(|&row| self.0[row].fill('#'));
        self.0.iter_mut().for_each(|row| (row[0], row[width - 1]) = ('#', '#'));
    }
}

/// Storeys of ledges, platforms, pillars, ramps and spikes, joined by ladders and by stairs of ledges. It has
/// about as many standing places to a cell as the shipped rooms. `height` is a multiple of 16.
pub fn ruin(rng: &mut Rng, width: usize, height: usize) -> Drawing {
    let mut ruin = Drawing(vec![vec!['.'; width]; height]);
    ruin.wall_in();
    for floor in (STOREY - 3..height).step_by(STOREY) {
        let (mut col, is_lowest) = (4, floor + STOREY > height);
        ruin.block(0, floor, 4, 3, '#');
        while col + 12 < width {
            let length = rng.usize(4..9);
            let mut is_whole = true;
            match rng.u8(..8) {
                0 => ruin.block(col + 1, floor - rng.usize(1..4), 2, 3, '#'),
                1 => {
                    ruin.put(col, floor - 1, '/');
                    ruin.block(col + 1, floor - 1, length - 2, 1, '#');
                    ruin.put(col + length - 1, floor - 1, '\\');
                }
                2 => ruin.block(col + 1, floor, 2, 1, '^'),
                3 if !is_lowest => {
                    ruin.block(col + 1, floor, 1, STOREY - 1, 'H');
                    ruin.block(col + 1, floor + STOREY - 1, 1, 1, 'H');
                }
                4 if !is_lowest => {
                    is_whole = false;
                    for step in 1..4 {
                        ruin.block(col + step % 2 * 2, floor + step * 4, 2, 1, '=');
                    }
                }
                5 | 6 => {
                    ruin.block(col, floor - rng.usize(3..5), length - 1, 1, rng.choice(['#', '=']).unwrap())
                }
                _ => ruin.block(col + 1, floor - rng.usize(6..9), length - 2, rng.usize(1..3), '#'),
            }
            ruin.block(col, floor, if is_whole { length } else { 0 }, 3, '#');
            col += length;
        }
        ruin.block(col, floor, width, 3, '#');
    }
    ruin
}

/// Winding caverns from a cellular automaton, with a slope in every corner of the floor.
pub fn cave(rng: &mut Rng, width: usize, height: usize) -> Drawing {
    let mut noise = || (0..width).map(|_| if rng.f32() < 0.45 { '#' } else { '.' }).collect();
    let mut cave = Drawing((0..height).map(|_| noise()).collect());
    let inside = || (1..height - 1).flat_map(|row| (1..width - 1).map(move |col| (col, row)));
    for _ in 0..4 {
        cave.wall_in();
        let before = cave.0.clone();
        for (col, row) in inside() {
            let around = before[row - 1..=row + 1].iter().flat_map(|cells| &cells[col - 1..=col + 1]);
            cave.0[row][col] = if around.filter(|&&cell| cell == '#').count() >= 5 { '#' } else { '.' };
        }
    }
    for (col, row) in inside() {
        match (cave.0[row][col - 1], cave.0[row][col + 1], cave.0[row - 1][col], cave.0[row + 1][col]) {
            ('.', '#', '.', '#') => cave.put(col, row, '/'),
            ('#', '.', '.', '#') => cave.put(col, row, '\\'),
            _ => {}
        }
    }
    cave
}

/// The columns and rows of one of a [`castle`]'s halls.
pub const HALL: (usize, usize) = (40, 24);

/// Halls of ledges and platforms, joined by doorways, ladders and drops. As in a game that was drawn for other
/// abilities, many of its ledges and embers are out of reach, and some of its halls have no way back.
pub fn castle(rng: &mut Rng, across: usize, down: usize) -> Drawing {
    let (width, height) = HALL;
    let mut castle = Drawing(vec![vec!['#'; across * width]; down * height]);
    let halls = || (0..down).flat_map(|row| (0..across).map(move |col| (col * width, row * height)));
    let mut dig = |col: usize, row: usize, cols: usize, rows: usize, glyph: char| {
        for cells in &mut castle.0[row..row + rows] {
            cells[col..col + cols].fill(glyph);
        }
    };
    for (left, top) in halls() {
        dig(left + 2, top + 2, width - 4, height - 4, '.');
        for _ in 0..10 {
            let (col, row) = (left + rng.usize(2..width - 9), top + rng.usize(5..height - 5));
            let (rows, glyph) = rng.choice([(1, '='), (1, '#'), (2, '#')]).unwrap();
            dig(col, row, rng.usize(3..8), rows, glyph);
        }
    }
    for (left, top) in halls() {
        let floor = top + height - 2;
        if left + width < across * width && (top == 0 || rng.u8(..4) > 0) {
            dig(left + width - 2, floor - 3, 4, 3, '.');
        }
        if top + height < down * height && (left == 0 || rng.bool()) {
            let col = left + rng.usize(8..width - 8);
            dig(col, floor, 3, 4, '.');
            if rng.u8(..4) > 0 {
                dig(col, floor, 1, height, 'H');
            }
        }
    }
    castle.0[height - 3][3] = '@';
    castle.scatter(rng, "**m".repeat(across * down).chars());
    castle
}

/// Rooms and bodies that are within the limits, and very dear to bake.
pub fn extremes(open_side: usize, rubble_side: usize) -> [(&'static str, Room, NavAgentParams); 2] {
    let open = Drawing(vec![vec!['.'; open_side]; open_side]).room();
    let rubble = support::random::tiles(&mut Rng::with_seed(1), rubble_side, rubble_side);
    let rubble = support::room(&rubble, support::random::LEGEND);
    let flyer = Gait { flies: true, ..Gait::default() };
    let leaper = Gait { jump_up: 20, jump_across: 24, jump_down: 64, ..Gait::default() };
    [("a flyer in the open", open, flyer), ("the longest jumps in rubble", rubble, leaper)]
        .map(|(name, room, gait)| (name, room, NavAgentParams::new(gait, &Tuning::default())))
}

/// The default body, which also climbs.
pub fn hunter() -> NavAgentParams {
    NavAgentParams::new(Gait { climbs: true, ..Gait::default() }, &Tuning::default())
}

pub fn bake(room: &Room) -> NavGraph {
    NavGraph::bake(room, &room.terrain, &hunter())
}

pub fn shipped_folder() -> ContentFolder {
    ContentFolder::find(Some(env!("CARGO_MANIFEST_DIR").as_ref()), None)
}

pub fn shipped() -> Rc<Content> {
    let content = content::load(&shipped_folder().read(), &LoadOptions::default(), &mut Vec::new());
    Rc::new(content.expect("the shipped game loads"))
}
