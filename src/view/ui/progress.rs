//! The bar that shows a long bake going on.

use glam::{Vec3, vec2};

use super::draw_list::{FontStyle, UiDrawList};
use crate::view::draw::{FLAME, PALE};

const HALF_WIDTH: f32 = 110.0;
/// Below the forecast.
const TOP: f32 = 104.0;

pub fn paint_bake_progress(ui: &mut UiDrawList, share: f32) {
    let (left, right) = (ui.size.x / 2.0 - HALF_WIDTH, ui.size.x / 2.0 + HALF_WIDTH);
    ui.rounded_rect(vec2(left - 14.0, TOP), vec2(right + 14.0, TOP + 44.0), 8.0, Vec3::ZERO, 0.7);
    ui.text("Baking graphs", vec2(left, TOP + 20.0), FontStyle::Small, PALE, 1.0);
    let percent = format!("{:.0}%", share * 100.0);
    let at = vec2(right - ui.width(&percent, FontStyle::Small), TOP + 20.0);
    ui.text(&percent, at, FontStyle::Small, PALE, 1.0);
    let (start, end) = (vec2(left, TOP + 29.0), left + 4.0 + (right - left - 4.0) * share);
    ui.rounded_rect(start, vec2(right, TOP + 33.0), 2.0, PALE, 0.2);
    ui.rounded_rect(start, vec2(end, TOP + 33.0), 2.0, FLAME, 0.9);
}
