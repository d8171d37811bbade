//! Health, embers, the forecast and the keys.

use glam::Vec3;

use super::draw_list::{FontStyle, UiDrawList};
use crate::geometry::{Cell, Vec2, vec2};
use crate::locomotion::AnimState;
use crate::physics::Key;
use crate::view::camera::CameraView;
use crate::view::draw::{DANGER, EMBER, FLAME, PALE, circle, smoothstep};
use crate::view::pickups::coin_colour;
use crate::view::snapshot::ViewSnapshot;
use crate::world::{WeatherPhase, WeatherSummary};

/// More health than this is shown as a number.
const MAX_PIPS: u32 = 10;

/// The name of the real key for each of the player's.
pub type BoundKeyNames = [String; Key::ALL.len()];

/// What the window adds to the HUD.
#[derive(Clone, Copy, Default)]
pub struct HudText<'a> {
    /// Each key and what it does.
    pub keys: &'a [(String, &'a str)],
    /// For prompts and signs, which do not show without them.
    pub key_names: Option<&'a BoundKeyNames>,
    /// A passing message, and its seconds left.
    pub notice: Option<(&'a str, f32)>,
}

pub fn paint_hud(ui: &mut UiDrawList, snapshot: &ViewSnapshot, hud: HudText) {
    let (player, mut at) = (&snapshot.player, vec2(32.0, 32.0));
    if snapshot.game.hud.health {
        at.x = paint_health(ui, player.health, snapshot.tuning.combat.player_health, at) + 14.0;
    }
    if player.shows_embers {
        paint_embers(ui, snapshot, at);
    }
    if let Some((text, seconds)) = hud.notice {
        let (left, alpha) = (ui.size.x - 28.0 - ui.width(text, FontStyle::Small), smoothstep(seconds * 2.0));
        ui.rounded_rect(vec2(left - 12.0, 18.0), vec2(ui.size.x - 16.0, 46.0), 8.0, Vec3::ZERO, 0.6 * alpha);
        ui.text(text, vec2(left, 37.0), FontStyle::Small, PALE, alpha);
    }
    paint_forecast(ui, snapshot.weather, player.is_sheltered, &snapshot.game.shelter.name);
    paint_keys(ui, hud.keys);
}

/// Returns where it ends.
fn paint_health(ui: &mut UiDrawList, health: u32, max_health: u32, mut at: Vec2) -> f32 {
    let corners = [vec2(0.0, -1.0), vec2(0.78, 0.0), vec2(0.0, 1.0), vec2(-0.78, 0.0)];
    let diamond = |at: Vec2, size: f32| corners.map(|corner| at + corner * size);
    let pips = if max_health > MAX_PIPS { 1 } else { max_health };
    for pip in 0..pips {
        ui.shape(diamond(at, 13.0), PALE, 0.55);
        ui.shape(diamond(at, 11.0), Vec3::splat(0.04), 1.0);
        if pip < health {
            ui.shape(diamond(at, 8.5), DANGER.lerp(FLAME, 0.12), 1.0);
        }
        at.x += 26.0;
    }
    if max_health > MAX_PIPS {
        at.x += ui.text(&health.to_string(), at + vec2(-8.0, 8.0), FontStyle::Large, PALE, 1.0) + 6.0;
    }
    at.x
}

fn paint_embers(ui: &mut UiDrawList, snapshot: &ViewSnapshot, mut at: Vec2) {
    let (player, beacon) = (&snapshot.player, &snapshot.game.beacon);
    if let Some(sprite) = &snapshot.pickup_sprite {
        ui.icon(sprite.portrait(), at, 26.0);
        at.x += 3.0;
    } else if let Some(colour) = coin_colour(&snapshot.game) {
        for (radius, shade) in [(9.5, 0.7), (7.0, 1.0)] {
            ui.shape(circle(16).skip(1).map(|unit| at + unit * radius), colour * shade, 1.0);
        }
    } else {
        for (radius, colour) in [(7.5, EMBER), (4.0, FLAME)] {
            let bowl = circle(12).take(7).map(|unit| at + Vec2::Y * 4.0 + unit * radius);
            ui.shape(bowl.chain([at + vec2(1.0, 4.0 - radius * 2.2)]), colour, 1.0);
        }
    }
    at.x += ui.text(&player.embers.to_string(), at + vec2(15.0, 9.0), FontStyle::Large, FLAME, 1.0);
    if !snapshot.beacon_lit
        && let Some(needed) = player.embers_needed
        && needed > 0
    {
        let text = if player.embers < needed {
            format!("/ {needed}")
        } else {
            format!("Enough to {} the {}", beacon.verb, beacon.name)
        };
        ui.text(&text, at + vec2(21.0, 8.0), FontStyle::Small, PALE, 0.75);
    }
}

/// Over the lever, pipe or beacon that the player is touching, the shelter in which to wait out the rain, or
/// a creature that can be used.
pub fn paint_prompt(ui: &mut UiDrawList, snapshot: &ViewSnapshot, view: CameraView, names: &BoundKeyNames) {
    let thing = usable_thing(snapshot).map(|(cell, action)| (cell.feet() - Vec2::Y * 2.1, action));
    let body =
        snapshot.usable_creature.and_then(|id| snapshot.creature(id)).map(|creature| creature.actor.body);
    let creature = body.map(|body| (body.feet - Vec2::Y * (body.size.y + 1.0).max(2.1), "use"));
    if let Some((point, action)) = thing.or(creature) {
        let at = view.to_pixels(point) / ui.scale;
        paint_key_row(ui, &[(names[Key::Use as usize].clone(), action)], at);
    }
}

/// Where the prompt goes, and what it says.
fn usable_thing(snapshot: &ViewSnapshot) -> Option<(Cell, &str)> {
    let (room, player) = (&snapshot.room, &snapshot.player);
    let touched = player.actor.body.bounds().cells();
    let is_touched = |cell: Cell| touched.contains(cell) && player.actor.anim != AnimState::Pipe;
    if let Some(lever) = room.levers.iter().find(|lever| is_touched(lever.cell)) {
        Some((lever.cell, "pull"))
    } else if !snapshot.beacon_lit
        && let Some(beacon) = room.beacon.filter(|beacon| is_touched(beacon.cell))
    {
        Some((beacon.cell, &snapshot.game.beacon.verb))
    } else if let Some(&pipe) = room.pipes.iter().flatten().find(|&&cell| is_touched(cell)) {
        Some((pipe, "enter"))
    } else if snapshot.weather.is_threatening() && player.is_sheltered == Some(true) {
        Some((room.nearest_shelter(touched.max)?.offset(0, -2), "rest until it is dry"))
    } else {
        None
    }
}

/// A countdown to the rain, and then to its end.
fn paint_forecast(ui: &mut UiDrawList, weather: WeatherSummary, is_sheltered: Option<bool>, shelter: &str) {
    let seconds = weather.seconds_left.ceil();
    let red = DANGER.lerp(Vec3::ONE, 0.35);
    let (text, colour) = match (weather.phase, is_sheltered) {
        (WeatherPhase::Dry, _) | (_, None) => return,
        (WeatherPhase::Warning, Some(false)) => (format!("Rain in {seconds} s. Find a {shelter}."), FLAME),
        (WeatherPhase::Warning, Some(true)) => (format!("Rain in {seconds} s. You are sheltered."), PALE),
        (WeatherPhase::Rain, Some(false)) => (format!("The rain hurts! Get to a {shelter}."), red),
        (WeatherPhase::Rain, Some(true)) => (format!("The rain ends in {seconds} s."), PALE),
    };
    let (middle, half) = (vec2(ui.size.x / 2.0, 40.0), 185.0);
    ui.rounded_rect(middle - vec2(half, 26.0), middle + vec2(half, 20.0), 8.0, Vec3::ZERO, 0.55);
    ui.text(&text, middle - Vec2::X * ui.width(&text, FontStyle::Large) / 2.0, FontStyle::Large, colour, 1.0);
    let left = (half - 16.0) * (1.0 - weather.progress) + 2.0;
    ui.rounded_rect(middle + vec2(-left, 9.0), middle + vec2(left, 13.0), 2.0, colour, 0.8);
}

/// Centred along the bottom, on as many rows as the window needs.
fn paint_keys(ui: &mut UiDrawList, keys: &[(String, &str)]) {
    let overflows = |row: &[(String, &str)]| width_of(ui, row) > ui.size.x - 20.0;
    let mut lengths = (1..=keys.len()).map(|rows| keys.len().div_ceil(rows));
    let length = lengths.find(|&length| !keys.chunks(length).any(overflows)).unwrap_or(1);
    for (row, keys) in keys.chunks(length).rev().enumerate() {
        paint_key_row(ui, keys, vec2(ui.size.x / 2.0, ui.size.y - 18.0 - 32.0 * row as f32));
    }
}

fn width_of(ui: &UiDrawList, keys: &[(String, &str)]) -> f32 {
    let width = |text: &str| ui.width(text, FontStyle::Small);
    keys.iter().map(|(key, action)| width(key) + width(action) + 38.0).sum()
}

/// `middle` is on the baseline.
fn paint_key_row(ui: &mut UiDrawList, keys: &[(String, &str)], middle: Vec2) {
    let width = width_of(ui, keys);
    let mut at = middle + Vec2::X * (13.0 - width / 2.0);
    ui.rounded_rect(at - vec2(11.0, 20.0), at + vec2(width - 15.0, 10.0), 8.0, Vec3::ZERO, 0.7);
    for entry @ (key, action) in keys {
        let cap = ui.width(key, FontStyle::Small);
        ui.rounded_rect(at - vec2(6.0, 16.0), at + vec2(cap + 6.0, 6.0), 5.0, PALE, 0.13);
        ui.text(key, at, FontStyle::Small, Vec3::ONE, 0.9);
        ui.text(action, at + Vec2::X * (cap + 13.0), FontStyle::Small, PALE, 0.85);
        at.x += width_of(ui, std::slice::from_ref(entry));
    }
}
