//! The eye that says whether the player is hidden.

use std::f32::consts::PI;

use glam::Vec3;

use super::draw_list::{FontStyle, UiDrawList};
use crate::geometry::{Vec2, vec2};
use crate::view::draw::{DANGER, LAMPLIGHT, STEEL, WARNING, circle};
use crate::view::stealth::Exposure;

const CENTRE: Vec2 = vec2(40.0, 72.0);
const HALF_WIDTH: f32 = 17.0;
const INK: Vec3 = Vec3::splat(0.04);

/// Told by its shape and by words, as well as by colour.
pub fn paint_exposure(ui: &mut UiDrawList, exposure: Exposure, has_lamp: bool) {
    let red = DANGER.lerp(Vec3::ONE, 0.35);
    let (label, colour, openness) = match exposure {
        Exposure::Concealed | Exposure::InCover => ("Hidden", STEEL, 0.0),
        Exposure::Dim => ("In shadow", STEEL, 0.25),
        Exposure::InLight => ("In the light", LAMPLIGHT, 0.55),
        Exposure::Lit => (if has_lamp { "Lamp lit" } else { "In the open" }, LAMPLIGHT, 0.55),
        Exposure::Glimpsed => ("Noticed", WARNING, 0.8),
        Exposure::Hunted => ("Hunted", red, 0.8),
        Exposure::Seen => ("Seen", red, 1.0),
    };
    let text = CENTRE + vec2(HALF_WIDTH + 10.0, 6.0);
    let right = text.x + ui.width(label, FontStyle::Small) + 12.0;
    ui.rounded_rect(
        CENTRE - vec2(HALF_WIDTH + 7.0, 16.0),
        vec2(right, CENTRE.y + 16.0),
        8.0,
        Vec3::ZERO,
        0.6,
    );
    ui.shape(lids(2.0 + 9.0 * openness), colour, 1.0);
    if openness > 0.0 {
        let disc = |radius: f32| circle(16).skip(1).map(move |unit| CENTRE + unit * radius);
        ui.shape(disc(6.5), INK, 1.0);
        ui.shape(disc(2.5), colour, 1.0);
    }
    ui.text(label, text, FontStyle::Small, colour, 1.0);
}

/// An almond, clockwise from its left corner.
fn lids(half_height: f32) -> impl Iterator<Item = Vec2> {
    const STEPS: u8 = 10;
    let upper = move |step: u8| {
        let t = f32::from(step) / f32::from(STEPS);
        vec2((2.0 * t - 1.0) * HALF_WIDTH, -(t * PI).sin() * half_height)
    };
    let lower = (0..STEPS).map(move |step| CENTRE - upper(step));
    (0..STEPS).map(move |step| CENTRE + upper(step)).chain(lower)
}
