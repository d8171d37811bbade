//! The `tiles` text of a room, cut into rows of glyphs.

use super::MAX_SIDE;
use crate::diagnostic::{Problem, RonReader, TextPosition};
use crate::geometry::Cell;

pub struct GlyphGrid {
    pub width: usize,
    pub glyphs: Vec<char>,
    pub row_spots: Vec<TextPosition>,
}

impl GlyphGrid {
    /// `literal` is the string as written in the file, quotes included.
    pub fn read<'a>(ron: RonReader<'a>, literal: &'a str) -> Result<Self, Problem> {
        let text: String = ron.parse(literal).map_err(|mut problem| {
            if literal.starts_with('"') {
                problem.message += "; start the tiles with r\" so that a backslash is a slope";
            }
            problem
        })?;
        let mut spot =
            ron.0.position_of(literal).after(literal.split_inclusive('"').next().unwrap_or_default());
        // Escapes such as \n put several rows on one line of the file, so those all point at the string.
        let rows_are_lines = text.matches('\n').count() == literal.matches('\n').count();
        let mut grid = Self { width: 0, glyphs: Vec::new(), row_spots: Vec::new() };
        let mut widths = Vec::new();
        let mut passed = 0;
        for row in text.split('\n').map(str::trim).filter(|row| !row.is_empty()) {
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            if rows_are_lines {
                spot = spot.after(&text[std::mem::replace(&mut passed, start)..start]);
            }
            let width = row.chars().count();
            if width > MAX_SIDE || widths.len() == MAX_SIDE {
                return Err(ron
                    .0
                    .error(spot, format!("this room is over the limit of {MAX_SIDE} cells on a side")));
            }
            widths.push(width);
            grid.glyphs.extend(row.chars());
            grid.row_spots.push(spot);
        }
        // The odd row is the one that differs from most, even when it is the first.
        let rows_of = |width: &&usize| widths.iter().filter(|other| other == width).count();
        grid.width = *widths
            .iter()
            .rev()
            .max_by_key(rows_of)
            .ok_or_else(|| ron.error(literal, "`tiles` has no rows"))?;
        match widths.iter().position(|&width| width != grid.width) {
            None => Ok(grid),
            Some(row) => Err(ron.0.error(
                grid.row_spots[row],
                format!("row {row} is {} cells long, but the other rows are {}", widths[row], grid.width),
            )),
        }
    }

    /// Row by row, from the top left.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        let cell = |index: usize| Cell::new((index % self.width) as i32, (index / self.width) as i32);
        self.glyphs.iter().enumerate().map(move |(index, &glyph)| (cell(index), glyph))
    }
}
