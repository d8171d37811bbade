//! The ghost over the room: what will happen in solid colour, and what happened before in dashes.

use egui_macroquad::egui::{self, Color32, Rect, Stroke, StrokeKind};

use super::canvas::Canvas;
use super::ghost_sprites::paint_ghost_sprite;
use super::theme::{self, seconds};
use crate::creature::Subject;
use crate::geometry::{TICKS_PER_SECOND, Vec2};
use crate::workbench::ghost::{GhostPrediction, GhostPreview, GhostTrail, GhostTrailPoint};
use crate::world::Event;

/// A body that moves farther in a tick has not travelled there.
const TELEPORT_DISTANCE: f32 = 2.0;
/// Seconds that the moving outlines wait at the end, before they start again.
const RESTART_DELAY: f64 = 0.8;

/// Only the first so many summonings, changes of kind and vanishings are labelled.
const MAX_CHANGES: usize = 24;

/// `time` is in seconds.
pub fn paint(canvas: &Canvas, ghost: &GhostPreview, selected: Option<u32>, time: f64) {
    let lap = time % (f64::from(seconds(ghost.until - ghost.from)) + RESTART_DELAY);
    let tick = (ghost.from + (lap * f64::from(TICKS_PER_SECOND)) as u64).min(ghost.until);
    let paint_outline = |trail: &GhostTrail, fill, edge| {
        // One that has not left its body yet would only hide it.
        if let Some(step) = trail.at(tick)
            && (trail.steps[0].tick > ghost.from
                || !step.body.bounds().overlaps(trail.steps[0].body.bounds()))
        {
            paint_ghost_body(canvas, step, fill, edge);
        }
    };
    let is_minor = |who: Subject| who.id().zip(selected).is_some_and(|(id, selected)| id != selected);
    let shade = |who: Subject, colour: Color32| colour.gamma_multiply(if is_minor(who) { 0.45 } else { 1.0 });
    for (&who, trail) in ghost.before.iter().flat_map(|before| &before.trails) {
        let colour = shade(who, theme::TEXT.gamma_multiply(0.8));
        // A little lower, so that it shows beside a ghost that takes the same way.
        let lower = Vec2::Y * 5.0 / canvas.scale;
        for steps in unbroken_runs(trail) {
            canvas.dashes(steps.iter().map(|step| step.body.centre() + lower), 1.5, colour);
        }
        paint_outline(trail, Color32::TRANSPARENT, colour);
    }
    for (&who, trail) in &ghost.now.trails {
        let colour = shade(who, if who != Subject::Player { theme::BLUE } else { theme::AMBER });
        for (width, colour) in [(7.0, colour.gamma_multiply(0.16)), (2.0, colour)] {
            for steps in unbroken_runs(trail) {
                canvas.line(steps.iter().map(|step| step.body.centre()), width, colour);
            }
        }
        let on_the_second = trail.steps.iter().filter(|step| (step.tick - ghost.from).is_multiple_of(60));
        for step in on_the_second.skip(1) {
            canvas.dot(step.body.centre(), 3.5, colour);
        }
        paint_outline(trail, colour.gamma_multiply(0.3), colour);
    }
}

/// `tags` are the labels that are already there, and the new ones keep clear of them.
pub fn label(canvas: &Canvas, ghost: &GhostPreview, selected: Option<u32>, tags: &mut Vec<Rect>) {
    let after = |tick: u64| seconds(tick - ghost.from);
    // The first hit is the one that matters. The time line has the rest.
    let mut label_hit = |prediction: &GhostPrediction, words: &str, colour| {
        let Some(trail) = prediction.trails.get(&Subject::Player) else { return };
        let Some(step) = prediction.player_hits().find_map(|tick| trail.at(tick)) else { return };
        let top = step.body.feet - Vec2::Y * (step.body.size.y + 0.1);
        canvas.cross(top, 5.0, colour);
        let text = format!("{words} {:.2} s", after(step.tick));
        canvas.stacked_tag(top - Vec2::Y * 8.0 / canvas.scale, text, colour, tags);
    };
    if let Some(before) = &ghost.before
        && before.player_hits().next() != ghost.now.player_hits().next()
    {
        label_hit(before, "was hit at", theme::TEXT);
    }
    label_hit(&ghost.now, "hit at", theme::RED);
    label_changes(canvas, ghost, tags);
    if let Some(trail) = selected.and_then(|id| ghost.now.trails.get(&Subject::Creature(id))) {
        // Only the leaves that run for more than a few ticks.
        let ends = trail.running_leaves.iter().skip(2).map(|&(tick, _)| tick).chain([u64::MAX]);
        let lasting = trail.running_leaves.iter().skip(1).zip(ends).filter(|((from, _), to)| to - from > 6);
        for (step, leaf) in lasting.filter_map(|((from, leaf), _)| trail.at(*from).zip(leaf.as_ref())) {
            canvas.painter.circle(canvas.at(step.body.centre()), 3.5, theme::BLACK, (1.5, theme::BLUE));
            let (at, text) = (canvas.under(step.body.feet), format!("{leaf} {:.1} s", after(step.tick)));
            canvas.tag_if_clear(at, text, theme::BLUE, tags);
        }
    }
    let errors = ghost.now.events.iter().filter_map(|(tick, event)| match event {
        Event::ScriptError(problem) => Some((tick, problem)),
        _ => None,
    });
    let foot = canvas.point_at(canvas.painter.clip_rect().center_bottom() - egui::vec2(0.0, 8.0));
    for (tick, problem) in errors.take(3) {
        let text = format!("In {:.1} s, {}", after(*tick), theme::problem_line(problem));
        canvas.stacked_tag(foot, text, theme::RED, tags);
    }
}

/// Where creatures will be summoned, change kind or vanish.
fn label_changes(canvas: &Canvas, ghost: &GhostPreview, tags: &mut Vec<Rect>) {
    let changes = ghost.now.events.iter().filter_map(|(tick, event)| {
        let (id, text) = match event {
            Event::Summoned { id, kind, .. } => (id, format!("new {kind}")),
            Event::Became { id, kind } => (id, format!("becomes {kind}")),
            Event::Vanished { id, .. } => (id, "vanishes".into()),
            _ => return None,
        };
        let trail = ghost.now.trails.get(&Subject::Creature(*id))?;
        Some((
            trail.at(*tick).or(trail.at(tick - 1))?.body,
            format!("{text} {:.1} s", seconds(tick - ghost.from)),
        ))
    });
    for (body, text) in changes.take(MAX_CHANGES) {
        canvas.outline(body.bounds(), 1.0, theme::BLUE);
        canvas.tag_if_clear(body.feet - Vec2::Y * body.size.y, text, theme::BLUE, tags);
    }
}

fn unbroken_runs(trail: &GhostTrail) -> impl Iterator<Item = &[GhostTrailPoint]> {
    trail.steps.chunk_by(|a, b| a.tick + 1 == b.tick && a.body.feet.distance(b.body.feet) < TELEPORT_DISTANCE)
}

/// Its sprite, or else an outline with an eye. It moves along the trail in real time, so that waiting shows too.
fn paint_ghost_body(canvas: &Canvas, step: &GhostTrailPoint, fill: Color32, edge: Color32) {
    if let Some(sprite) = &step.sprite {
        let opacity = if fill == Color32::TRANSPARENT { 0.3 } else { 0.7 };
        return paint_ghost_sprite(
            canvas,
            sprite,
            Color32::WHITE.lerp_to_gamma(edge, 0.6).gamma_multiply(opacity),
        );
    }
    let rect = canvas.rect(step.body.bounds());
    let round = (rect.size().min_elem() / 2.0) as u8;
    let corners = egui::CornerRadius { nw: round, ne: round, sw: 2, se: 2 };
    canvas.painter.rect(rect, corners, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let eye = rect.lerp_inside(egui::vec2(0.5 + 0.2 * step.facing.sign(), 0.3));
    canvas.painter.circle_filled(eye, 2.0, edge);
}
