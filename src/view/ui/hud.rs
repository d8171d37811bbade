//! Health, embers, the forecast and the keys.

use glam::Vec3;

use super::page::{FontStyle, UiDrawList};
use crate::geometry::{Vec2, vec2};
use crate::locomotion::AnimState;
use crate::physics::Key;
use crate::view::camera::CameraView;
use crate::view::chance::smooth;
use crate::view::ink::{DANGER, EMBER, FLAME, PALE};
use crate::view::mesh::circle;
use crate::view::scene::ViewSnapshot;
use crate::world::{Weather, WeatherPhase};

/// More health than this is shown as a number.
const MOST_PIPS: u32 = 10;

/// The name of the real key for each of the player's.
pub type KeyNames = [String; Key::ALL.len()];

/// What the window adds to the HUD.
#[derive(Clone, Copy, Default)]
pub struct HudOptions<'a> {
    /// Each key and what it does.
    pub keys: &'a [(String, &'a str)],
    /// For prompts and signs, which do not show without them.
    pub key_names: Option<&'a KeyNames>,
    /// A passing message, and its seconds left.
    pub notice: Option<(&'a str, f32)>,
}

pub fn paint_hud(page: &mut UiDrawList, scene: &ViewSnapshot, hud: HudOptions) {
    let hero = &scene.player;
    let mut at = vec2(32.0, 32.0);
    let diamond = |at: Vec2, size: f32| {
        [vec2(0.0, -1.0), vec2(0.78, 0.0), vec2(0.0, 1.0), vec2(-0.78, 0.0)].map(|corner| at + corner * size)
    };
    let pips = if hero.max_health > MOST_PIPS { 1 } else { hero.max_health };
    for pip in 0..pips {
        page.shape(diamond(at, 13.0), PALE, 0.55);
        page.shape(diamond(at, 11.0), Vec3::splat(0.04), 1.0);
        if pip < hero.health {
            page.shape(diamond(at, 8.5), DANGER.lerp(FLAME, 0.12), 1.0);
        }
        at.x += 26.0;
    }
    if hero.max_health > MOST_PIPS {
        at.x += page.text(&hero.health.to_string(), at + vec2(-8.0, 8.0), FontStyle::Large, PALE, 1.0) + 6.0;
    }
    at.x += 14.0;
    for (radius, colour) in [(7.5, EMBER), (4.0, FLAME)] {
        let bowl = circle(12).take(7).map(|unit| at + Vec2::Y * 4.0 + unit * radius);
        page.shape(bowl.chain([at + vec2(1.0, 4.0 - radius * 2.2)]), colour, 1.0);
    }
    at.x += page.text(&hero.embers.to_string(), at + vec2(15.0, 9.0), FontStyle::Large, FLAME, 1.0);
    if let Some(needed) = hero.embers_needed.filter(|_| !scene.beacon_lit) {
        let text =
            if hero.embers < needed { format!("/ {needed}") } else { "Enough to light the beacon".into() };
        page.text(&text, at + vec2(21.0, 8.0), FontStyle::Small, PALE, 0.75);
    }

    if let Some((text, seconds)) = hud.notice {
        let (left, alpha) = (page.size.x - 28.0 - page.width(text, FontStyle::Small), smooth(seconds * 2.0));
        page.rounded_rect(
            vec2(left - 12.0, 18.0),
            vec2(page.size.x - 16.0, 46.0),
            8.0,
            Vec3::ZERO,
            0.6 * alpha,
        );
        page.text(text, vec2(left, 37.0), FontStyle::Small, PALE, alpha);
    }
    paint_forecast(page, scene.weather, hero.covered);
    paint_keys(page, hud.keys);
}

/// Over the lever, pipe or beacon that the player is touching, or the shelter in which to wait out the rain.
pub fn paint_prompt(page: &mut UiDrawList, scene: &ViewSnapshot, lens: CameraView, names: &KeyNames) {
    let (room, actor) = (&scene.room, &scene.player.actor);
    let levers = room.levers.iter().map(|lever| (lever.cell, "pull"));
    let beacon = room.beacon.filter(|_| !scene.beacon_lit).map(|beacon| (beacon.cell, "light"));
    let mut usable = levers.chain(beacon).chain(room.pipes.iter().flatten().map(|&cell| (cell, "enter")));
    let touched = actor.body.bounds().cells();
    let can_rest = scene.weather.is_threatening() && scene.player.covered == Some(true);
    let bed = room
        .nearest_shelter(touched.max)
        .filter(|_| can_rest)
        .map(|cell| (cell.offset(0, -2), "rest until it is dry"));
    if let Some((cell, does)) =
        usable.find(|&(cell, _)| touched.contains(cell) && actor.anim != AnimState::Pipe).or(bed)
    {
        paint_key_row(
            page,
            &[(names[Key::Use as usize].clone(), does)],
            lens.to_pixels(cell.feet() - Vec2::Y * 2.1) / page.scale,
        );
    }
}

/// A countdown to the rain, and then to its end.
fn paint_forecast(page: &mut UiDrawList, weather: Weather, covered: Option<bool>) {
    let seconds = weather.seconds_left.ceil();
    let (text, colour) = match (weather.phase, covered) {
        (WeatherPhase::Dry, _) | (_, None) => return,
        (WeatherPhase::Warning, Some(false)) => (format!("Rain in {seconds} s. Find a shelter."), FLAME),
        (WeatherPhase::Warning, Some(true)) => (format!("Rain in {seconds} s. You are sheltered."), PALE),
        (WeatherPhase::Rain, Some(false)) => {
            ("The rain hurts! Get to a shelter.".to_owned(), DANGER.lerp(Vec3::ONE, 0.35))
        }
        (WeatherPhase::Rain, Some(true)) => (format!("The rain ends in {seconds} s."), PALE),
    };
    let (middle, half) = (vec2(page.size.x / 2.0, 40.0), 185.0);
    page.rounded_rect(middle - vec2(half, 26.0), middle + vec2(half, 20.0), 8.0, Vec3::ZERO, 0.55);
    page.text(
        &text,
        middle - Vec2::X * page.width(&text, FontStyle::Large) / 2.0,
        FontStyle::Large,
        colour,
        1.0,
    );
    let left = (half - 16.0) * (1.0 - weather.progress) + 2.0;
    page.rounded_rect(middle + vec2(-left, 9.0), middle + vec2(left, 13.0), 2.0, colour, 0.8);
}

/// Centred along the bottom, on as many rows as the window needs.
fn paint_keys(page: &mut UiDrawList, keys: &[(String, &str)]) {
    let overflows = |row: &[(String, &str)]| width_of(page, row) > page.size.x - 20.0;
    let mut lengths = (1..=keys.len()).map(|rows| keys.len().div_ceil(rows));
    let length = lengths.find(|&length| !keys.chunks(length).any(overflows)).unwrap_or(1);
    for (row, keys) in keys.chunks(length).rev().enumerate() {
        paint_key_row(page, keys, vec2(page.size.x / 2.0, page.size.y - 18.0 - 32.0 * row as f32));
    }
}

fn width_of(page: &UiDrawList, keys: &[(String, &str)]) -> f32 {
    keys.iter()
        .map(|(key, does)| page.width(key, FontStyle::Small) + page.width(does, FontStyle::Small) + 38.0)
        .sum()
}

/// `middle` is on the baseline.
fn paint_key_row(page: &mut UiDrawList, keys: &[(String, &str)], middle: Vec2) {
    let width = width_of(page, keys);
    let mut at = middle + Vec2::X * (13.0 - width / 2.0);
    page.rounded_rect(at - vec2(11.0, 20.0), at + vec2(width - 15.0, 10.0), 8.0, Vec3::ZERO, 0.7);
    for entry @ (key, does) in keys {
        let cap = page.width(key, FontStyle::Small);
        page.rounded_rect(at - vec2(6.0, 16.0), at + vec2(cap + 6.0, 6.0), 5.0, PALE, 0.13);
        page.text(key, at, FontStyle::Small, Vec3::ONE, 0.9);
        page.text(does, at + Vec2::X * (cap + 13.0), FontStyle::Small, PALE, 0.85);
        at.x += width_of(page, std::slice::from_ref(entry));
    }
}
