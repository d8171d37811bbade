//! The font that `game.ron` names.

use std::cell::RefCell;
use std::collections::BTreeMap;

use ab_glyph::{Font as _, FontRef};
use macroquad::text::{Font, load_ttf_font_from_bytes, measure_text};

use crate::content::Content;
use crate::diagnostic::Problem;
use crate::media::BinaryFile;

/// Every glyph is unpacked as the font loads.
const MAX_FONT_BYTES: usize = 32 << 20;
/// A glyph of more than this many ems on a side would flood the atlas.
const MAX_GLYPH_EMS: f32 = 3.0;
/// The screens are laid out for the built-in font, so one that is wider than this is made smaller.
const MAX_WIDTH: f32 = 1.12;
const SAMPLE: &str = "Choose an action, and then press its new key.";

pub struct GameFont {
    pub file: BinaryFile,
    pub font: Font,
    /// A factor on every size.
    pub scale: f32,
    can_draw: RefCell<BTreeMap<char, bool>>,
}

impl GameFont {
    /// It needs a window.
    pub fn load(file: BinaryFile, built_in: &Font) -> Result<Self, String> {
        let font = load_ttf_font_from_bytes(file.bytes())
            .map_err(|error| format!("`{}` is damaged or half written: {error}", file.name))?;
        let mut loaded = Self { file, font, scale: 1.0, can_draw: RefCell::default() };
        if loaded.can_draw(SAMPLE) {
            let width = |font| measure_text(SAMPLE, Some(font), 16, 1.0).width;
            loaded.scale = (MAX_WIDTH * width(built_in) / width(&loaded.font)).clamp(0.4, 1.0);
        }
        Ok(loaded)
    }

    pub fn can_draw(&self, text: &str) -> bool {
        let has = |c| FontRef::try_from_slice(self.file.bytes()).is_ok_and(|font| has_glyph(&font, c));
        text.chars().all(|c| *self.can_draw.borrow_mut().entry(c).or_insert_with(|| has(c)))
    }
}

fn has_glyph(font: &FontRef, c: char) -> bool {
    let (id, largest) = (font.glyph_id(c), font.units_per_em().unwrap_or(0.0) * MAX_GLYPH_EMS);
    let fits = |bounds: ab_glyph::Rect| bounds.width().abs().max(bounds.height().abs()) <= largest;
    id.0 != 0 && font.outline(id).map_or(c.is_whitespace(), |outline| fits(outline.bounds))
}

/// The file, if the game names one, checked as far as it can be without a window.
pub fn font_file(content: &Content) -> Result<Option<BinaryFile>, Problem> {
    let Some((name, site)) = &content.game.font else { return Ok(None) };
    let file =
        content.media.asset(name).or_else(|error| match content.media.asset(&format!("fonts/{name}")) {
            Err(other) if other.is_missing() => Err(error),
            found => found,
        });
    let file = file.map_err(|error| site.error(error.to_string()))?;
    match check_font(file.bytes()) {
        Ok(()) => Ok(Some(file)),
        Err(cause) => Err(site.error(format!("`{}` {cause}", file.name))),
    }
}

fn check_font(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_FONT_BYTES {
        return Err(format!("is over the limit of {} MiB for a font", MAX_FONT_BYTES >> 20));
    }
    match bytes.first_chunk() {
        None if bytes.is_empty() => return Err("is empty".into()),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true") if is_cut_short(bytes) => {
            return Err("is damaged or half written: it ends too soon".into());
        }
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {}
        _ => return Err("is not a TrueType or OpenType font".into()),
    }
    let font = FontRef::try_from_slice(bytes).map_err(|_| "is damaged or half written")?;
    let has_letters = font.codepoint_ids().take(1000).any(|(_, c)| !c.is_whitespace() && has_glyph(&font, c));
    if has_letters { Ok(()) } else { Err("has no letters that can be drawn".into()) }
}

/// The parser skips a table that runs past the end, so half a file may pass for a font.
fn is_cut_short(bytes: &[u8]) -> bool {
    let number = |part: &[u8]| part.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let tables = bytes.get(4..6).and_then(|count| bytes.get(12..12 + 16 * number(count) as usize));
    let is_past_end = |table: &[u8]| number(&table[8..12]) + number(&table[12..]) > bytes.len() as u64;
    tables.is_none_or(|tables| tables.chunks(16).any(is_past_end))
}
