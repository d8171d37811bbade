//! Overlays of sight, sound, bodies and zones.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use egui_macroquad::egui::{Color32, Mesh, Rect, vec2};

use super::canvas::Canvas;
use super::overlay_settings::{OverlayLayer, OverlaySettings};
use super::theme;
use crate::creature::Subject;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::physics::Body;
use crate::sight::visibility_polygon;
use crate::timeline::Timeline;
use crate::tuning::SightTuning;
use crate::workbench::JumpPreviewPath;
use crate::workbench::lookup::{creatures_here, personality_of, player_room};
use crate::workbench::senses::range_for_player;
use crate::world::{Creature, CreatureBody, Event, World};

/// A noise is drawn for this many ticks.
const NOISE_TICKS: u64 = 45;
const MAX_CONES: usize = 24;

pub fn paint(canvas: &Canvas, layers: &OverlaySettings, timeline: &Timeline, selected: Option<u32>) {
    let world = timeline.world();
    let is_in_view = |body: &Body| canvas.cells(8).contains(Cell::of_feet(body.feet));
    let in_view = || creatures_here(world).filter(|(_, on_screen)| is_in_view(&on_screen.body));
    paint_zones(canvas, world);
    for (_, on_screen) in in_view().filter(|(creature, _)| personality_of(world, creature).look.hidden) {
        let Aabb { min, max } = on_screen.body.bounds();
        canvas.dashes([min, min.with_x(max.x), max, min.with_y(max.y), min], 1.5, theme::VIOLET);
    }
    if layers.shows(OverlayLayer::Rays) {
        paint_rays(canvas, world);
    }
    if layers.shows(OverlayLayer::Cones) {
        let chosen = in_view().filter(|(creature, _)| selected.is_none_or(|id| id == creature.id));
        for (creature, on_screen) in chosen.take(MAX_CONES) {
            paint_senses(canvas, world, creature, on_screen);
        }
    }
    if layers.shows(OverlayLayer::Noises) {
        paint_noises(canvas, timeline);
    }
    if layers.shows(OverlayLayer::Bodies) {
        for (_, on_screen) in in_view() {
            paint_body(canvas, &on_screen.body, theme::GREEN);
        }
        for shot in world.projectiles().iter().filter(|shot| shot.from.room == world.player().room) {
            paint_body(canvas, &shot.body, theme::RED);
        }
        paint_body(canvas, &world.player().body, theme::AMBER);
    }
}

/// Each is brighter while its signal is on, and is named once.
fn paint_zones(canvas: &Canvas, world: &World) {
    let mut named = BTreeSet::new();
    for zone in player_room(world).zones.iter().filter(|zone| canvas.cells(0).contains(zone.cell)) {
        let alpha = if world.rooms().signals.contains(&zone.name) { 0.3 } else { 0.12 };
        canvas.painter.rect_filled(canvas.rect(zone.cell.bounds()), 0, theme::VIOLET.gamma_multiply(alpha));
        if named.insert(&zone.name) {
            canvas.tag(zone.cell.feet() - Vec2::Y, format!("zone {}", zone.name), theme::VIOLET);
        }
    }
}

fn paint_body(canvas: &Canvas, body: &Body, colour: Color32) {
    let Aabb { min, max } = body.bounds();
    canvas.outline(body.bounds(), 1.5, colour);
    canvas.dot(body.eye(), 2.5, colour);
    canvas.line([body.centre(), body.centre() + body.velocity * 0.15], 2.0, theme::TEXT);
    if body.grounded {
        canvas.line([min.with_y(max.y), max], 4.0, colour);
    }
}

/// What it sees plainly, what it glimpses, and where it believes things to be.
fn paint_senses(canvas: &Canvas, world: &World, creature: &Creature, on_screen: &CreatureBody) {
    let (terrain, tuning, eye) =
        (world.terrain(creature.room), &world.content().tuning.sight, on_screen.body.eye());
    let (senses, colour) = (personality_of(world, creature).senses, theme::alert_colour(creature.alert));
    let senses = senses.while_clinging(on_screen.locomotion.surface().is_some());
    let (ahead, range) = (Vec2::X * on_screen.locomotion.facing.sign(), range_for_player(world, creature));
    for (scale, alpha) in [(1.0 + senses.edge, 0.07), (1.0, 0.16)] {
        let mut rim = visibility_polygon(terrain, eye, range * scale, tuning).points;
        let half = (senses.fov * scale / 2.0).to_radians().min(PI);
        let angle = |point: &Vec2| ahead.angle_between(*point - eye);
        rim.retain(|point| *point != eye && angle(point).abs() <= half);
        rim.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        let mut mesh = Mesh::default();
        for &point in [eye].iter().chain(&rim) {
            mesh.colored_vertex(canvas.at(point), colour.gamma_multiply(alpha));
        }
        for corner in 2..=rim.len() as u32 {
            mesh.add_triangle(0, corner - 1, corner);
        }
        canvas.painter.add(mesh);
        if scale == 1.0 {
            let outline = if half < PI { [vec![eye], rim, vec![eye]].concat() } else { rim };
            canvas.line(outline, 1.0, colour.gamma_multiply(0.7));
        }
    }
    let memory = creature.mind.memory();
    let (point, text) = match (memory.entry(Subject::Player), memory.hunch) {
        (Some(entry), _) if entry.certainty > 0.0 => {
            (entry.position.point, format!("you, {:.0}% sure", entry.certainty * 100.0))
        }
        (_, Some((point, _))) => (point, "hunch".into()),
        _ => return,
    };
    if point.room == creature.room {
        canvas.dashes([eye, point.at], 1.0, colour);
        canvas.ring(point.at, 0.25, colour);
        canvas.tag(canvas.under(canvas.under(point.at)), text, colour);
    }
}

fn paint_noises(canvas: &Canvas, timeline: &Timeline) {
    let (world, now) = (timeline.world(), timeline.world().now());
    let (here, muffling) = (&player_room(world).name, world.content().tuning.senses.muffling);
    for age in 0..NOISE_TICKS.min(now) {
        let fade = 1.0 - age as f32 / NOISE_TICKS as f32;
        for event in timeline.record(now - age).into_iter().flat_map(|record| &record.events) {
            match *event {
                Event::Noise { ref room, at, radius, .. } if room == here => {
                    canvas.dot(at, radius * muffling * canvas.scale, theme::AMBER.gamma_multiply(0.1 * fade));
                    canvas.ring(at, radius, theme::AMBER.gamma_multiply(fade));
                    canvas.dot(at, 3.0, theme::AMBER.gamma_multiply(fade));
                }
                Event::Call { id, radius } => {
                    let caller = creatures_here(world).find(|(creature, _)| creature.id == id);
                    if let Some((_, on_screen)) = caller {
                        canvas.ring(on_screen.body.feet, radius, theme::VIOLET.gamma_multiply(fade));
                    }
                }
                _ => {}
            }
        }
    }
}

/// The steps are found by casting the rays again with one more halving each time.
fn paint_rays(canvas: &Canvas, world: &World) {
    let (player, tuning) = (world.player(), world.content().tuning.sight);
    let (eye, terrain) = (player.body.eye(), world.terrain(player.room));
    let cast = |refine_steps, corner_steps| {
        let tuning = SightTuning { refine_steps, corner_steps, ..tuning };
        visibility_polygon(terrain, eye, world.lamp_radius(), &tuning)
    };
    let mut last = cast(tuning.refine_steps, 0);
    for &end in &last.points {
        canvas.line([eye, end], 1.0, theme::AMBER.gamma_multiply(0.22));
    }
    for step in 0..tuning.refine_steps {
        let short = cast(step, 0).points.into_iter().zip(&last.points).filter(|(so_far, end)| so_far != *end);
        let fade = (step + 1) as f32 / tuning.refine_steps as f32;
        for (so_far, _) in short {
            canvas.dot(so_far, 2.0, theme::VIOLET.gamma_multiply(0.4 + 0.6 * fade));
        }
    }
    for step in 1..=tuning.corner_steps {
        let (next, fade) = (cast(tuning.refine_steps, step), step as f32 / tuning.corner_steps as f32);
        let mut known = last.points.iter().peekable();
        for &end in &next.points {
            if known.next_if_eq(&&end).is_none() {
                canvas.line([eye, end], 1.0, theme::BLUE.gamma_multiply(0.1 + 0.3 * fade));
                canvas.dot(end, 2.0, theme::BLUE);
            }
        }
        last = next;
    }
    let (rays, halvings) = (tuning.rays, last.points.len() - tuning.rays as usize);
    let colours = format!("{halvings} more toward corners (blue) · steps toward slopes (violet)");
    let legend = format!("{rays} rays · {colours} · {} probes", last.probes);
    canvas.screen_tag(canvas.painter.clip_rect().center_top() + vec2(0.0, 40.0), legend, theme::TEXT);
}

/// Its label is added to `tags`.
pub fn paint_arc(canvas: &Canvas, timeline: &Timeline, tags: &mut Vec<Rect>) {
    let arc = |is_held| JumpPreviewPath::new(timeline.world(), timeline.content(), is_held);
    let (Some(held), Some(tapped)) = (arc(true), arc(false)) else { return };
    canvas.dashes(tapped.path, 1.5, theme::GREEN);
    canvas.line(held.path.iter().copied(), 2.0, theme::GREEN);
    for &point in held.path.iter().step_by(6) {
        canvas.dot(point, 3.0, theme::GREEN);
    }
    let (size, extent) = (timeline.content().athletics.size(), held.extent());
    canvas.outline(Aabb::standing(held.apex(), size), 1.0, theme::GREEN.gamma_multiply(0.6));
    let time = theme::seconds(held.path.len() as u64 - 1);
    let text = format!("{:.1} up · {:.1} across · {time:.2} s", extent.y, extent.x);
    let highest = canvas.under(canvas.point_at(canvas.painter.clip_rect().min)).y;
    tags.push(canvas.tag(held.apex().with_y((held.apex().y - size.y).max(highest)), text, theme::GREEN));
}
