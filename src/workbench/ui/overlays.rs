//! Overlays of sight, sound and bodies.

use std::f32::consts::PI;

use egui_macroquad::egui::{Color32, Mesh, Rect, vec2};

use super::glass::Canvas;
use super::layers::{OverlayLayer, OverlaySettings};
use super::theme;
use crate::creature::Subject;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::physics::Body;
use crate::sight::visibility_polygon;
use crate::timeline::Timeline;
use crate::tuning::SightTuning;
use crate::workbench::JumpArc;
use crate::workbench::senses::range_for_player;
use crate::world::{Creature, CreatureBody, Event, World};

/// A noise is drawn for this many ticks.
const ECHO: u64 = 45;
const MOST_CONES: usize = 24;

/// The creatures in the player's room, the nearest to the player first.
pub fn nearest_first(world: &World) -> Vec<&Creature> {
    let mut here: Vec<&Creature> = figures(world).map(|(creature, _)| creature).collect();
    let distance = |creature: &Creature| creature.feet().distance(world.player().body.feet);
    here.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    here
}

/// The creatures in the player's room.
pub fn figures(world: &World) -> impl Iterator<Item = (&Creature, &CreatureBody)> {
    world.creatures_in(world.player().room).filter_map(|creature| Some((creature, creature.on_screen()?)))
}

pub fn paint(glass: &Canvas, layers: &OverlaySettings, timeline: &Timeline, selected: Option<u32>) {
    let world = timeline.world();
    let in_view =
        || figures(world).filter(|(_, figure)| glass.cells(8).contains(Cell::of_feet(figure.body.feet)));
    if layers.shows(OverlayLayer::Rays) {
        paint_rays(glass, world);
    }
    if layers.shows(OverlayLayer::Cones) {
        let chosen = in_view().filter(|(creature, _)| selected.is_none_or(|id| id == creature.id));
        chosen.take(MOST_CONES).for_each(|(creature, figure)| paint_senses(glass, world, creature, figure));
    }
    if layers.shows(OverlayLayer::Noises) {
        paint_noises(glass, timeline);
    }
    if layers.shows(OverlayLayer::Bodies) {
        in_view().for_each(|(_, figure)| paint_body(glass, &figure.body, theme::MOSS));
        let here = world.projectiles().iter().filter(|missile| missile.from.room == world.player().room);
        here.for_each(|missile| paint_body(glass, &missile.body, theme::DANGER));
        paint_body(glass, &world.player().body, theme::LAMP);
    }
}

fn paint_body(glass: &Canvas, body: &Body, colour: Color32) {
    let Aabb { min, max } = body.bounds();
    glass.outline(body.bounds(), 1.5, colour);
    glass.dot(body.eye(), 2.5, colour);
    glass.line([body.centre(), body.centre() + body.velocity * 0.15], 2.0, theme::TEXT);
    if body.grounded {
        glass.line([min.with_y(max.y), max], 4.0, colour);
    }
}

/// What it sees plainly, what it glimpses, and where it believes things to be.
fn paint_senses(glass: &Canvas, world: &World, creature: &Creature, figure: &CreatureBody) {
    let (content, eye) = (world.content(), figure.body.eye());
    let (senses, colour) =
        (content.personalities.get(creature.kind).senses, theme::alert_colour(creature.alert));
    let ahead = Vec2::X * figure.locomotion.facing.sign();
    for (share, alpha) in [(1.0 + senses.edge, 0.07), (1.0, 0.16)] {
        let rim = visibility_polygon(
            world.terrain(creature.room),
            eye,
            range_for_player(world, creature) * share,
            &content.tuning.sight,
        )
        .points;
        let half = (senses.fov * share / 2.0).to_radians().min(PI);
        let angle = |point: &Vec2| ahead.angle_between(*point - eye);
        let mut rim: Vec<Vec2> =
            rim.into_iter().filter(|point| *point != eye && angle(point).abs() <= half).collect();
        rim.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        let mut mesh = Mesh::default();
        [eye]
            .iter()
            .chain(&rim)
            .for_each(|&point| mesh.colored_vertex(glass.at(point), colour.gamma_multiply(alpha)));
        (2..=rim.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
        glass.painter.add(mesh);
        if share == 1.0 {
            let tip = (half < PI).then_some(eye);
            glass.line(tip.into_iter().chain(rim).chain(tip), 1.0, colour.gamma_multiply(0.7));
        }
    }
    let memory = creature.mind.memory();
    let of_the_player = memory.entry(Subject::Player).filter(|trace| trace.certainty > 0.0);
    let believed = of_the_player
        .map(|trace| (trace.position.point, format!("you, {:.0}% sure", trace.certainty * 100.0)));
    let believed = believed.or(memory.hunch.map(|(point, _)| (point, "hunch".into())));
    if let Some((point, text)) = believed.filter(|(point, _)| point.room == creature.room) {
        glass.dashes([eye, point.at], 1.0, colour);
        glass.ring(point.at, 0.25, colour);
        glass.tag(glass.under(glass.under(point.at)), text, colour);
    }
}

fn paint_noises(glass: &Canvas, timeline: &Timeline) {
    let (world, now) = (timeline.world(), timeline.world().now());
    let (here, muffling) =
        (&world.content().room(world.player().room).name, world.content().tuning.senses.muffling);
    for age in 0..ECHO.min(now) {
        let fade = 1.0 - age as f32 / ECHO as f32;
        for event in timeline.record(now - age).into_iter().flat_map(|beat| &beat.events) {
            match *event {
                Event::Noise { ref room, at, radius, .. } if room == here => {
                    glass.dot(at, radius * muffling * glass.scale, theme::LAMP.gamma_multiply(0.1 * fade));
                    glass.ring(at, radius, theme::LAMP.gamma_multiply(fade));
                    glass.dot(at, 3.0, theme::LAMP.gamma_multiply(fade));
                }
                Event::Call { id, radius } => {
                    let caller = figures(world).filter(|(creature, _)| creature.id == id);
                    caller.for_each(|(_, figure)| {
                        glass.ring(figure.body.feet, radius, theme::VIOLET.gamma_multiply(fade))
                    });
                }
                _ => {}
            }
        }
    }
}

/// The steps are had by casting the fan again with one more halving each time.
fn paint_rays(glass: &Canvas, world: &World) {
    let (player, tuning) = (world.player(), world.content().tuning.sight);
    let (eye, terrain) = (player.body.eye(), world.terrain(player.room));
    let cast = |refine_steps, corner_steps| {
        visibility_polygon(
            terrain,
            eye,
            world.lamp_radius(),
            &SightTuning { refine_steps, corner_steps, ..tuning },
        )
    };
    let mut last = cast(tuning.refine_steps, 0);
    last.points.iter().for_each(|&end| glass.line([eye, end], 1.0, theme::LAMP.gamma_multiply(0.22)));
    for step in 0..tuning.refine_steps {
        let short = cast(step, 0).points.into_iter().zip(&last.points).filter(|(so_far, end)| so_far != *end);
        let fade = (step + 1) as f32 / tuning.refine_steps as f32;
        short.for_each(|(so_far, _)| glass.dot(so_far, 2.0, theme::VIOLET.gamma_multiply(0.4 + 0.6 * fade)));
    }
    for step in 1..=tuning.corner_steps {
        let (next, fade) = (cast(tuning.refine_steps, step), step as f32 / tuning.corner_steps as f32);
        let mut known = last.points.iter().peekable();
        for &end in next.points.iter().filter(|end| known.next_if_eq(end).is_none()) {
            glass.line([eye, end], 1.0, theme::GHOST.gamma_multiply(0.1 + 0.3 * fade));
            glass.dot(end, 2.0, theme::GHOST);
        }
        last = next;
    }
    let (rays, halvings) = (tuning.rays, last.points.len() - tuning.rays as usize);
    let legend = format!(
        "{rays} rays · {halvings} more toward corners (blue) · steps toward slopes (violet) · {} probes",
        last.probes
    );
    glass.tag(glass.point_at(glass.painter.clip_rect().center_top() + vec2(0.0, 40.0)), legend, theme::TEXT);
}

/// Returns where its label is.
pub fn paint_arc(glass: &Canvas, timeline: &Timeline) -> Option<Rect> {
    let arc = |is_held| JumpArc::new(timeline.world(), timeline.content(), is_held);
    let (held, tapped) = arc(true).zip(arc(false))?;
    glass.dashes(tapped.path, 1.5, theme::MOSS);
    glass.line(held.path.iter().copied(), 2.0, theme::MOSS);
    held.path.iter().step_by(6).for_each(|&point| glass.dot(point, 3.0, theme::MOSS));
    let (size, extent) = (timeline.content().athletics.size(), held.extent());
    glass.outline(Aabb::standing(held.apex(), size), 1.0, theme::MOSS.gamma_multiply(0.6));
    let text = format!(
        "{:.1} up · {:.1} across · {:.2} s",
        extent.y,
        extent.x,
        theme::seconds(held.path.len() as u64 - 1)
    );
    let highest = glass.under(glass.point_at(glass.painter.clip_rect().min)).y;
    Some(glass.tag(held.apex().with_y((held.apex().y - size.y).max(highest)), text, theme::MOSS))
}
