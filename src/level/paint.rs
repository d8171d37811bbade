//! Changes cells in the text of a room file, and not a byte besides, but for a new entry in its legend.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::legend::{self, START_GLYPH};
use super::{LegendItem, Tile};
use crate::diagnostic::{Problem, RawRon, RonMapEntries, RonReader, SourceFile, with_entry};
use crate::geometry::Cell;

#[derive(Clone, PartialEq)]
pub enum Brush {
    /// A built-in glyph, or one of the room's legend. Air erases.
    Glyph(char),
    /// It is added to the legend if it is not there.
    Item(LegendItem),
}

impl Brush {
    /// Whether a stroke is meant to leave one of it, and not a row.
    pub fn is_single(&self) -> bool {
        use LegendItem::{Alcove, Crumble, Reeds, Water};
        match self {
            Self::Glyph(glyph) => *glyph == START_GLYPH,
            Self::Item(item) => !matches!(item, Alcove | Crumble | Reeds | Water),
        }
    }
}

/// With its bytes in the file, which are several for an escape.
type DrawnGlyph = (char, Range<usize>);
/// Bytes of the file, and what takes their place.
type Splice = (Range<usize>, String);

/// The file's text with the brush in those of the cells that are in the room. Whether that is a valid room is
/// for the loader to say.
pub fn paint_room(file: &SourceFile, brush: &Brush, cells: &[Cell]) -> Result<String, Problem> {
    let (source, glyph) = match brush {
        Brush::Glyph(glyph) => (file.clone(), *glyph),
        Brush::Item(item) => with_legend_item(file, item)?,
    };
    let (ron, cells) = (RonReader(&source), FxHashSet::from_iter(cells.iter().copied()));
    let tiles = field(ron, "tiles")?.ok_or_else(|| ron.error(&source.text, "a room needs `tiles`"))?;
    let written = match glyph {
        '\\' | '"' if !is_raw(tiles) => format!("\\{glyph}"),
        _ => glyph.to_string(),
    };
    let (mut splices, mut is_inside) = (Vec::new(), false);
    let mut old_starts = Vec::new();
    for (row, glyphs) in drawn_rows(ron, tiles)?.into_iter().enumerate() {
        for (col, (old, bytes)) in glyphs.into_iter().enumerate() {
            if cells.contains(&Cell::new(col as i32, row as i32)) {
                is_inside = true;
                // A space is air already.
                if Tile::from_glyph(old).map_or(old, Tile::glyph) != glyph {
                    splices.push((bytes, written.clone()));
                }
            } else if old == START_GLYPH && glyph == START_GLYPH {
                old_starts.push((bytes, Tile::Air.glyph().to_string()));
            }
        }
    }
    if !is_inside {
        return Ok(file.text.to_string());
    }
    splices.append(&mut old_starts);
    splices.extend(unplaced(ron, |placed, cell| match glyph {
        START_GLYPH => placed == START_GLYPH,
        _ => glyph == Tile::Air.glyph() && cells.contains(&cell),
    })?);
    Ok(spliced(&source.text, splices))
}

fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(bytes, _)| bytes.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (bytes, new) in splices {
        result.extend([&text[copied..bytes.start], &new]);
        copied = bytes.end;
    }
    result + &text[copied..]
}

fn field<'a>(ron: RonReader<'a>, wanted: &str) -> Result<Option<&'a str>, Problem> {
    Ok(ron.fields(&ron.0.text)?.into_iter().find(|(name, _)| *name == wanted).map(|(_, value)| value))
}

fn is_raw(literal: &str) -> bool {
    literal.starts_with('r')
}

/// Of the `tiles` string.
fn drawn_rows<'a>(ron: RonReader<'a>, literal: &'a str) -> Result<Vec<Vec<DrawnGlyph>>, Problem> {
    ron.parse::<String>(literal)?;
    let inside = literal.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"'));
    let (mut rest, mut glyphs) = (inside.map_or("", |(inside, _)| inside), Vec::new());
    while let Some(first) = rest.chars().next() {
        let (glyph, length) = if first == '\\' && !is_raw(literal) {
            unescape(rest)
                .ok_or_else(|| ron.error(rest, "this escape cannot be painted; write the character"))?
        } else {
            (first, first.len_utf8())
        };
        let start = ron.0.byte_of(rest);
        glyphs.push((glyph, start..start + length));
        rest = &rest[length..];
    }
    let trimmed = |line: &[DrawnGlyph]| {
        let is_drawn = |(glyph, _): &(char, _)| !glyph.is_whitespace();
        Some(line[line.iter().position(is_drawn)?..=line.iter().rposition(is_drawn)?].to_vec())
    };
    Ok(glyphs.split(|(glyph, _)| *glyph == '\n').filter_map(trimmed).collect())
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
fn unescape(text: &str) -> Option<(char, usize)> {
    const LONGEST: usize = "\\xf0\\x9f\\x90\\xba".len();
    (2..=LONGEST).find_map(|length| {
        let unescaped: String = ron::from_str(&format!("\"{}\"", text.get(..length)?)).ok()?;
        Some((unescaped.chars().next()?, length))
    })
}

/// What takes the chosen cells out of the `placed` field.
fn unplaced(ron: RonReader, is_chosen: impl Fn(char, Cell) -> bool) -> Result<Vec<Splice>, Problem> {
    let Some(placed) = field(ron, "placed")? else { return Ok(Vec::new()) };
    let mut splices = Vec::new();
    for (glyph, cells) in ron.parse::<RonMapEntries<char, Vec<RawRon>>>(placed)?.0 {
        for written in cells.into_iter().map(|raw| raw.trim().get_ron()) {
            let (col, row) = ron.parse(written)?;
            if is_chosen(glyph, Cell::new(col, row)) {
                let start = ron.0.byte_of(written);
                let after = &ron.0.text[start + written.len()..];
                let after =
                    after.trim_start().strip_prefix(',').map_or(after, |it| it.trim_start_matches(' '));
                splices.push((start..ron.0.byte_of(after), String::new()));
            }
        }
    }
    Ok(splices)
}

/// The file with this item in its legend, and the item's glyph.
fn with_legend_item(file: &SourceFile, item: &LegendItem) -> Result<(SourceFile, char), Problem> {
    // With one more line end, since a raw value cannot end in a comment.
    let source = SourceFile::new(&file.name, &format!("{}\n", file.text));
    let ron = RonReader(&source);
    if let Some(glyph) = glyph_of(&source, item) {
        return Ok((file.clone(), glyph));
    }
    let glyph = free_glyph(ron, item)?;
    let entry = format!("{glyph:?}: {}", item.text());
    let candidates = match field(ron, "legend")? {
        Some(body) => {
            let entries = ron.parse::<RonMapEntries<RawRon, RawRon>>(body)?.0.into_iter();
            let entries = entries.map(|(key, value)| (key.trim().get_ron(), value.trim().get_ron()));
            with_entry(&source, body, &entries.collect::<Vec<_>>(), &entry)
        }
        None => {
            let top = ron.parse::<RawRon>(&source.text)?.trim().get_ron();
            with_entry(&source, top, &ron.fields(&source.text)?, &format!("legend: {{ {entry} }}"))
        }
    };
    let mut edited = candidates.iter().map(|text| SourceFile::new(&file.name, &text[..text.len() - 1]));
    let found = edited.find(|edited| glyph_of(edited, item) == Some(glyph));
    let cause = || Problem::in_file(&*file.name, format!("there is no safe place to write `{entry}`"));
    Ok((found.ok_or_else(cause)?, glyph))
}

fn glyph_of(source: &SourceFile, item: &LegendItem) -> Option<char> {
    let ron = RonReader(source);
    let legend = legend::read(ron, field(ron, "legend").ok()??, &mut Vec::new()).ok()?;
    let is_it = |glyph: char, other: &LegendItem| other == item && glyph != '"' && !glyph.is_whitespace();
    legend
        .into_iter()
        .find(|(glyph, entry)| entry.as_ref().is_some_and(|it| is_it(*glyph, &it.0)))
        .map(|it| it.0)
}

/// A letter of the item's name if one is free, so that the file stays easy to read.
fn free_glyph(ron: RonReader, item: &LegendItem) -> Result<char, Problem> {
    let mut taken = FxHashSet::default();
    for name in ["legend", "arrivals"] {
        if let Some(map) = field(ron, name)? {
            taken
                .extend(ron.parse::<RonMapEntries<char, RawRon>>(map)?.0.into_iter().map(|(glyph, _)| glyph));
        }
    }
    let text = item.text().to_lowercase();
    let name = match item {
        LegendItem::Marker(name) => name,
        _ => item.kind().unwrap_or(legend::item_name(&text)),
    };
    let own = name.chars().filter(char::is_ascii).flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
    let mut letters = own.chain('a'..='z').chain('0'..=char::MAX).filter(|glyph| glyph.is_alphanumeric());
    let free = letters.find(|glyph| !taken.contains(glyph) && Tile::from_glyph(*glyph).is_none());
    free.ok_or_else(|| Problem::in_file(&*ron.0.name, "the legend has no glyph left"))
}
