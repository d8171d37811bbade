//! A screen of choices over the game.

use glam::{UVec2, Vec2, Vec3, vec2};

use super::draw_list::{FontStyle, UiDrawList, scale_for, wrap};
use crate::view::draw::{EMBER, FLAME, PALE};

const ROW: Vec2 = vec2(380.0, 40.0);
const LINE_HEIGHT: f32 = 22.0;
const COLUMNS: usize = 70;
const MAX_LINES: usize = 20;
/// Where a stepped value's two arrows are, from the left of its row.
const ARROWS: [f32; 2] = [262.0, 354.0];

pub struct Menu {
    pub heading: String,
    pub style: MenuPlacement,
    pub lines: Vec<String>,
    pub entries: Vec<MenuEntry>,
    pub selected: usize,
}

/// How a menu sits on the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuPlacement {
    /// In the middle, with the picture dimmed.
    Plain,
    /// The same, with only the column behind it dimmed, so that the picture can be judged.
    Column,
    /// High up, over the player's head.
    Title,
    /// Low down, under the beacon.
    Ending,
}

pub struct MenuEntry {
    pub label: &'static str,
    pub value: Option<String>,
    /// Whether the value has an arrow to each side.
    pub has_arrows: bool,
}

/// Where in an entry the pointer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEntryPart {
    /// On the arrow that lowers its value.
    LeftArrow,
    Other,
}

impl MenuEntry {
    pub fn plain(label: &'static str) -> Self {
        Self { label, value: None, has_arrows: false }
    }

    pub fn with_value(label: &'static str, value: String) -> Self {
        Self { value: Some(value), ..Self::plain(label) }
    }
}

impl Menu {
    pub fn entry_at(&self, pixel: Vec2, window: UVec2) -> Option<(usize, MenuEntryPart)> {
        let scale = scale_for(window);
        let (corner, row) = self.rows(window.as_vec2() / scale);
        let within = pixel / scale - corner;
        let index = (within.y / row.y) as usize;
        if within.y < 0.0 || !(0.0..row.x).contains(&within.x) {
            return None;
        }
        let is_on_arrow = self.entries.get(index)?.has_arrows && (within.x - ARROWS[0]).abs() < 40.0;
        Some((index, if is_on_arrow { MenuEntryPart::LeftArrow } else { MenuEntryPart::Other }))
    }

    fn wrapped(&self) -> Vec<String> {
        self.lines.iter().flat_map(|line| wrap(line, COLUMNS)).take(MAX_LINES).collect()
    }

    /// The first row's corner and the size of each. In a short window they close up.
    fn rows(&self, size: Vec2) -> (Vec2, Vec2) {
        let (above, count) = (110.0 + self.wrapped().len() as f32 * LINE_HEIGHT, self.entries.len() as f32);
        let height = ((size.y - above) / count).clamp(22.0, ROW.y);
        let spare = (size.y - above - height * count).max(0.0);
        let vertical_position = match self.style {
            MenuPlacement::Plain | MenuPlacement::Column => 0.42,
            MenuPlacement::Title => 0.22,
            MenuPlacement::Ending => 0.94,
        };
        (vec2((size.x - ROW.x) / 2.0, above + spare * vertical_position), vec2(ROW.x, height))
    }

    pub(in crate::view) fn paint(&self, ui: &mut UiDrawList, is_over_bright_art: bool) {
        let (lines, (corner, row)) = (self.wrapped(), self.rows(ui.size));
        let centred = |ui: &mut UiDrawList, text: &str, y: f32, style: FontStyle, colour: Vec3| {
            let at = vec2((ui.size.x - ui.width(text, style)) / 2.0, y);
            ui.text(text, at + vec2(-1.0, 2.0), style, Vec3::ZERO, 0.6);
            ui.text(text, at, style, colour, 1.0);
        };
        let top = corner.y - lines.len() as f32 * LINE_HEIGHT - 16.0;
        if self.style == MenuPlacement::Plain {
            ui.rounded_rect(-Vec2::ONE * 8.0, ui.size + 8.0, 2.0, Vec3::ZERO, 0.72);
        } else if self.style == MenuPlacement::Column {
            ui.rounded_rect(
                vec2(corner.x - 20.0, -8.0),
                vec2(corner.x + row.x + 20.0, ui.size.y + 8.0),
                2.0,
                Vec3::ZERO,
                0.72,
            );
        } else {
            let (from, to) = (top - 90.0, corner.y + row.y * self.entries.len() as f32);
            ui.shadow(vec2(ui.size.x, from + to) / 2.0, vec2(320.0, (to - from) / 2.0 + 50.0), 0.5);
            if is_over_bright_art {
                ui.rounded_rect(-Vec2::ONE * 8.0, ui.size + 8.0, 2.0, Vec3::ZERO, 0.55);
            }
        }
        let fits = |font: &FontStyle| {
            let is_allowed = self.style == MenuPlacement::Title || !matches!(font, FontStyle::Title);
            is_allowed && ui.width(&self.heading, *font) < ui.size.x
        };
        let sizes = [FontStyle::Title, FontStyle::Heading, FontStyle::Large];
        let font = sizes.into_iter().find(fits).unwrap_or(FontStyle::Small);
        centred(ui, &self.heading, top - 26.0, font, FLAME);
        for (index, line) in lines.iter().enumerate() {
            centred(ui, line, top + 12.0 + index as f32 * LINE_HEIGHT, FontStyle::Small, PALE);
        }
        for (index, entry) in self.entries.iter().enumerate() {
            let (min, is_selected) = (corner + Vec2::Y * index as f32 * row.y, index == self.selected);
            let middle = min + Vec2::Y * row.y / 2.0;
            let colour = if is_selected { FLAME } else { PALE * 0.85 };
            if is_selected {
                ui.rounded_rect(min + Vec2::Y * 2.0, min + row - Vec2::Y * 2.0, 8.0, EMBER * 0.2, 0.75);
                let diamond = [vec2(0.0, -7.0), vec2(5.0, 0.0), vec2(0.0, 7.0), vec2(-5.0, 0.0)];
                ui.shape(diamond.map(|at| middle + Vec2::X * 18.0 + at), EMBER, 1.0);
            }
            let Some(value) = &entry.value else {
                centred(ui, entry.label, middle.y + 7.0, FontStyle::Large, colour);
                continue;
            };
            ui.text(entry.label, middle + vec2(36.0, 7.0), FontStyle::Large, colour, 1.0);
            let width = ui.width(value, FontStyle::Large);
            let left = ((ARROWS[0] + ARROWS[1] - width) / 2.0).min(row.x - 14.0 - width);
            ui.text(value, middle + vec2(left, 7.0), FontStyle::Large, colour, 1.0);
            if entry.has_arrows {
                let arrow = [vec2(-3.0, -7.0), vec2(6.0, 0.0), vec2(-3.0, 7.0)];
                ui.shape(arrow.map(|at| middle + Vec2::X * ARROWS[0] - at), colour, 0.8);
                ui.shape(arrow.map(|at| middle + Vec2::X * ARROWS[1] + at), colour, 0.8);
            }
        }
    }
}
