//! The `tiles` text of a room, cut into rows of glyphs.

use super::MAX_SIDE;
use crate::diagnostic::{Problem, RonReader, TextPosition};

pub struct GlyphGrid {
    pub width: usize,
    /// Row by row, from the top left.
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
        let opening = literal.split_inclusive('"').next().unwrap_or_default();
        let mut spot = ron.0.position_of(literal).after(opening);
        // Escapes such as \n put several rows on one line of the file, so those all point at the string.
        let rows_are_lines = text.matches('\n').count() == literal.matches('\n').count();
        let (mut glyphs, mut row_spots, mut widths, mut passed) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for row in text.split('\n').map(str::trim).filter(|row| !row.is_empty()) {
            if rows_are_lines {
                let start = row.as_ptr().addr() - text.as_ptr().addr();
                (spot, passed) = (spot.after(&text[passed..start]), start);
            }
            let width = row.chars().count();
            if width > MAX_SIDE || widths.len() == MAX_SIDE {
                let cause = format!("this room is over the limit of {MAX_SIDE} cells on a side");
                return Err(ron.0.error(spot, cause));
            }
            widths.push(width);
            glyphs.extend(row.chars());
            row_spots.push(spot);
        }
        // The odd row is the one that differs from most, even when it is the first.
        let usual = widths.iter().rev().max_by_key(|&width| widths.iter().filter(|&it| it == width).count());
        let width = *usual.ok_or_else(|| ron.error(literal, "`tiles` has no rows"))?;
        if let Some(row) = widths.iter().position(|&other| other != width) {
            let cause = format!("row {row} is {} cells long, but the other rows are {width}", widths[row]);
            return Err(ron.0.error(row_spots[row], cause));
        }
        Ok(Self { width, glyphs, row_spots })
    }
}
