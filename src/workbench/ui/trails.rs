//! The ghost over the room: what will happen in solid colour, and what happened before in dashes.

use egui_macroquad::egui::{self, Color32, Rect, Stroke, StrokeKind};

use super::glass::Canvas;
use super::theme::{self, seconds};
use crate::creature::Subject;
use crate::geometry::{TICKS_PER_SECOND, Vec2};
use crate::workbench::ghost::{GhostTrail, TrailPoint};
use crate::workbench::{GhostPreview, Prediction};
use crate::world::Event;

/// A body that moves farther in a tick has not travelled there.
const LEAP: f32 = 2.0;
/// Seconds for which the runners rest at the end, before they set off again.
const REST: f64 = 0.8;

/// `time` is in seconds.
pub fn paint(glass: &Canvas, ghost: &GhostPreview, selected: Option<u32>, time: f64) {
    let lap = time % (f64::from(seconds(ghost.until - ghost.from)) + REST);
    let tick = (ghost.from + (lap * f64::from(TICKS_PER_SECOND)) as u64).min(ghost.until);
    // One that has not left its body yet would only hide it.
    let runner = |trail: &GhostTrail| {
        trail.at(tick).copied().filter(|step| !step.body.bounds().overlaps(trail.steps[0].body.bounds()))
    };
    let is_minor = |who: Subject| who.id().zip(selected).is_some_and(|(id, selected)| id != selected);
    let shade = |who: Subject, colour: Color32| colour.gamma_multiply(if is_minor(who) { 0.45 } else { 1.0 });
    for (&who, trail) in ghost.before.iter().flat_map(|before| &before.trails) {
        let colour = shade(who, theme::TEXT.gamma_multiply(0.8));
        // A little lower, so that it shows beside a ghost that takes the same way.
        let lower = Vec2::Y * 5.0 / glass.scale;
        stretches(trail)
            .for_each(|steps| glass.dashes(steps.iter().map(|step| step.body.centre() + lower), 1.5, colour));
        runner(trail).into_iter().for_each(|step| paint_runner(glass, &step, Color32::TRANSPARENT, colour));
    }
    for (&who, trail) in &ghost.now.trails {
        let colour = shade(who, if who != Subject::Player { theme::GHOST } else { theme::LAMP });
        for (width, colour) in [(7.0, colour.gamma_multiply(0.16)), (2.0, colour)] {
            stretches(trail)
                .for_each(|steps| glass.line(steps.iter().map(|step| step.body.centre()), width, colour));
        }
        let on_the_second = trail.steps.iter().filter(|step| (step.tick - ghost.from).is_multiple_of(60));
        on_the_second.skip(1).for_each(|step| glass.dot(step.body.centre(), 3.5, colour));
        runner(trail)
            .into_iter()
            .for_each(|step| paint_runner(glass, &step, colour.gamma_multiply(0.3), colour));
    }
}

/// `tags` are the labels that are already there, and the new ones keep clear of them.
pub fn label(glass: &Canvas, ghost: &GhostPreview, selected: Option<u32>, tags: &mut Vec<Rect>) {
    let after = |tick: u64| seconds(tick - ghost.from);
    let differs = |before: &&Prediction| before.player_hits().next() != ghost.now.player_hits().next();
    let futures = ghost.before.iter().filter(differs).map(|before| (before, "was hit at", theme::TEXT));
    for (future, words, colour) in futures.chain([(&ghost.now, "hit at", theme::DANGER)]) {
        // The first blow is the one that matters. The time line has the rest.
        if let Some(step) =
            future.player_hits().find_map(|tick| future.trails.get(&Subject::Player)?.at(tick))
        {
            glass.cross(top(step), 5.0, colour);
            let (above, text) =
                (top(step) - Vec2::Y * 8.0 / glass.scale, format!("{words} {:.2} s", after(step.tick)));
            tags.push(glass.tag_clear_of(above, text, colour, tags));
        }
    }
    if let Some(trail) = selected.and_then(|id| ghost.now.trails.get(&Subject::Creature(id))) {
        // Not what it only passes through.
        let ends = trail.running_leaves.iter().skip(2).map(|&(tick, _)| tick).chain([u64::MAX]);
        let lasting = trail.running_leaves.iter().skip(1).zip(ends).filter(|((from, _), to)| to - from > 6);
        for (step, doing) in lasting.filter_map(|((from, doing), _)| trail.at(*from).zip(doing.as_ref())) {
            glass.painter.circle(glass.at(step.body.centre()), 3.5, theme::NIGHT, (1.5, theme::GHOST));
            let (at, text) = (glass.under(step.body.feet), format!("{doing} {:.1} s", after(step.tick)));
            tags.extend(glass.tag_if_clear(at, text, theme::GHOST, tags));
        }
    }
    let mistakes = ghost.now.events.iter().filter_map(|(tick, event)| match event {
        Event::ScriptError(problem) => Some((tick, problem)),
        _ => None,
    });
    let foot = glass.point_at(glass.painter.clip_rect().center_bottom() - egui::vec2(0.0, 8.0));
    for (tick, problem) in mistakes.take(3) {
        let (place, cause) = (format!("{}:{}", problem.file, problem.position.line), &problem.message);
        tags.push(glass.tag_clear_of(
            foot,
            format!("In {:.1} s, {place}: {cause}", after(*tick)),
            theme::DANGER,
            tags,
        ));
    }
}

fn stretches(trail: &GhostTrail) -> impl Iterator<Item = &[TrailPoint]> {
    trail.steps.chunk_by(|a, b| a.tick + 1 == b.tick && a.body.feet.distance(b.body.feet) < LEAP)
}

fn top(step: &TrailPoint) -> Vec2 {
    step.body.feet - Vec2::Y * (step.body.size.y + 0.1)
}

/// A sheet with an eye, which runs the trail in real time so that waiting shows too.
fn paint_runner(glass: &Canvas, step: &TrailPoint, fill: Color32, edge: Color32) {
    let rect = glass.rect(step.body.bounds());
    let round = (rect.size().min_elem() / 2.0) as u8;
    let corners = egui::CornerRadius { nw: round, ne: round, sw: 2, se: 2 };
    glass.painter.rect(rect, corners, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    let eye = rect.lerp_inside(egui::vec2(0.5 + 0.2 * step.facing.sign(), 0.3));
    glass.painter.circle_filled(eye, 2.0, edge);
}
