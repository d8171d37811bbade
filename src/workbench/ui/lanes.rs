//! What the time line shows: marks for events, the keys held, and what the selected creature is doing.

use std::ops::RangeInclusive;
use std::rc::Rc;

use egui_macroquad::egui::{Color32, Painter, Pos2, Rangef, Rect, Response, Shape, Stroke, Ui, pos2, vec2};

use super::theme::{self, clock, paint_label};
use crate::creature::Subject;
use crate::physics::Key;
use crate::runner::GameRunner;
use crate::timeline::Timeline;
use crate::workbench::lookup::{body_name, creature_name};
use crate::workbench::{Debugger, GhostPrediction};
use crate::world::{Event, WorkbenchWorldEdit, World, WorldCommand};

pub const RULER: f32 = 22.0;
const KEYS: f32 = 13.0;
const LANE: f32 = 18.0;
pub const HEIGHT: f32 = KEYS + 2.0 * LANE + 2.0;

/// Between ticks and points.
#[derive(Clone, Copy)]
pub struct TickToPixelScale {
    pub across: Rangef,
    pub left: f64,
    pub span: f64,
}

impl TickToPixelScale {
    pub fn x(self, tick: u64) -> f32 {
        self.across.min + ((tick as f64 - self.left) / self.span) as f32 * self.across.span()
    }

    pub fn range(self, from: u64, to: u64) -> Rangef {
        Rangef::new(self.x(from), self.x(to))
    }

    pub fn tick_at(self, x: f32) -> u64 {
        (self.left + f64::from((x - self.across.min) / self.across.span()) * self.span).round() as u64
    }

    pub fn ticks(self) -> RangeInclusive<u64> {
        self.left as u64..=(self.left + self.span) as u64 + 1
    }
}

pub struct TimelineMark<'a> {
    pub colour: Color32,
    /// It shows in the strip of the whole history too.
    pub is_major: bool,
    cause: TimelineMarkCause<'a>,
}

enum TimelineMarkCause<'a> {
    Event(&'a Event),
    Command(&'a WorldCommand),
}

impl<'a> TimelineMark<'a> {
    fn of(event: &'a Event) -> Option<Self> {
        let (colour, is_major) = match *event {
            Event::Hit { id: Subject::Player, .. } | Event::ScriptError(_) => (theme::RED, true),
            Event::Crossed { .. } | Event::Won => (theme::GREEN, true),
            Event::Gate { .. } | Event::Signal { .. } | Event::Healed { .. } => (theme::GREEN, false),
            Event::Summoned { .. }
            | Event::Became { .. }
            | Event::Vanished { .. }
            | Event::Teleported { .. } => (theme::BLUE, false),
            Event::Stomped { .. }
            | Event::Blocked { .. }
            | Event::Grabbed { .. }
            | Event::Hurled { .. }
            | Event::Stunned { id: Subject::Player } => (theme::RED, false),
            Event::Alert { state: "hunting", .. }
            | Event::Hit { .. }
            | Event::Died { id: Subject::Creature(_) } => (theme::RED, false),
            Event::Alert { state: "suspicious", .. } => (theme::AMBER, false),
            Event::Say { .. } => (theme::TEXT, false),
            _ => return None,
        };
        Some(Self { colour, is_major, cause: TimelineMarkCause::Event(event) })
    }

    fn describe(&self, world: &World) -> String {
        let name = |id: &u32| creature_name(world, *id);
        match self.cause {
            TimelineMarkCause::Event(event) => match event {
                Event::Hit { id: Subject::Player, health, .. } => format!("you are hit; {health} left"),
                Event::Hit { id: Subject::Creature(id), .. } => format!("{} is hit", name(id)),
                Event::Died { id: Subject::Creature(id) } => format!("{} dies", name(id)),
                Event::ScriptError(problem) => theme::problem_line(problem),
                Event::Crossed { to, .. } => format!("you enter {to}"),
                Event::Gate { name, open: true } => format!("the gate {name} opens"),
                Event::Gate { name, open: false } => format!("the gate {name} shuts"),
                Event::Alert { id, state } => format!("{} is {state}", name(id)),
                Event::Say { id, text } => format!("{} says {text:?}", name(id)),
                Event::Summoned { id, kind, by, .. } => format!("{} summons {kind} {id}", name(by)),
                Event::Became { id, kind } => format!("creature {id} becomes {kind}"),
                Event::Vanished { id, .. } => format!("{} vanishes", name(id)),
                Event::Teleported { id: Subject::Creature(id), .. } => format!("{} teleports", name(id)),
                Event::Teleported { id: Subject::Player, .. } => "you are teleported".into(),
                Event::Stomped { id, .. } => format!("you stomp on {}", name(id)),
                Event::Blocked { id, .. } => format!("{} blocks a blow", name(id)),
                Event::Grabbed { id, by } => format!("{} grabs {}", name(by), body_name(world, *id)),
                Event::Hurled { id, by } => format!("{} hurls {}", name(by), body_name(world, *id)),
                Event::Stunned { .. } => "you are stunned".into(),
                Event::Healed { id: Subject::Player, health } => format!("you are healed to {health}"),
                Event::Healed { id: Subject::Creature(id), health } => {
                    format!("{} is healed to {health}", name(id))
                }
                Event::Signal { name, on } => {
                    format!("the signal {name} turns {}", if *on { "on" } else { "off" })
                }
                Event::Won => "you win".into(),
                _ => String::new(),
            },
            TimelineMarkCause::Command(command) => match command {
                WorldCommand::Stage(WorkbenchWorldEdit::Spawn { kind, .. }) => format!("a {kind} is placed"),
                WorldCommand::Stage(WorkbenchWorldEdit::Remove { id }) => format!("{} is removed", name(id)),
                WorldCommand::Stage(WorkbenchWorldEdit::Drag { id, .. }) => format!("{} is moved", name(id)),
                WorldCommand::Stage(WorkbenchWorldEdit::PutPlayer { .. }) => "you are moved".into(),
                WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate(name)) => {
                    format!("you toggle the signal {name}")
                }
                _ => command.description().into(),
            },
        }
    }

    fn paint(&self, painter: &Painter, at: Pos2, is_hollow: bool) {
        let fill = if is_hollow { theme::BLACK } else { self.colour };
        let stroke = if is_hollow { Stroke::new(1.0, self.colour) } else { Stroke::NONE };
        if self.is_major {
            let diamond = [vec2(0.0, -7.0), vec2(5.0, -1.0), vec2(0.0, 5.0), vec2(-5.0, -1.0)];
            painter.add(Shape::convex_polygon(diamond.map(|corner| at + corner).into(), fill, stroke));
        } else {
            painter.circle(at, 3.0, fill, stroke);
        }
    }
}

pub fn marks_at(timeline: &Timeline, tick: u64) -> impl Iterator<Item = TimelineMark<'_>> {
    let of_command = |cause| TimelineMark { colour: theme::VIOLET, is_major: true, cause };
    timeline.record(tick).into_iter().flat_map(move |record| {
        let commands = record.commands.iter().map(TimelineMarkCause::Command).map(of_command);
        record.events.iter().filter_map(TimelineMark::of).chain(commands)
    })
}

/// The marks under the pointer are described in a tooltip.
pub fn paint(ui: &Ui, track: Response, scale: TickToPixelScale, runner: &GameRunner, debugger: &Debugger) {
    let Some(timeline) = runner.timeline() else { return };
    let Some(history) = timeline.history() else { return };
    let (ruler, lanes) = track.rect.split_top_bottom_at_y(track.rect.top() + RULER);
    let (painter, pointer) = (ui.painter_at(track.rect), track.hover_pos());
    let (keys, rest) = lanes.split_top_bottom_at_y(lanes.top() + KEYS);
    let (upper, lower) = rest.split_top_bottom_at_y(rest.top() + LANE);
    let left = ui.max_rect().left();
    let name = |lane: Rect, text, ink| paint_label(ui.painter(), pos2(left, lane.center().y), text, ink);
    name(keys, "keys", theme::DIM);
    paint_keys(&painter, keys, scale, timeline);

    let before = debugger.ghost.as_ref().and_then(|ghost| ghost.before.as_ref());
    if let Some(decisions) = &debugger.decision_history {
        let paint_prediction = |lane: Rect, prediction: &GhostPrediction| {
            let Some(trail) = prediction.trails.get(&Subject::Creature(decisions.id)) else { return };
            let leaves = trail.running_leaves.iter().map(|(tick, leaf)| (*tick, leaf.as_ref()));
            paint_leaves(&painter, lane, scale, leaves, trail.steps.last().map_or(0, |step| step.tick));
        };
        let mut until = decisions.read_to();
        if let Some(ghost) = &debugger.ghost {
            name(lower, "ghost", theme::BLUE);
            paint_prediction(lower, &ghost.now);
            if let Some(before) = before {
                paint_prediction(upper, before);
                until = until.min(ghost.from);
            }
        }
        name(upper, if before.is_some() { "before" } else { "doing" }, theme::DIM);
        paint_leaves(&painter, upper, scale, decisions.running_leaves(), until);
    } else {
        let text = "Click a creature to see here what it was doing. Drag to go back in time.";
        paint_label(&painter, rest.left_center() + vec2(10.0, 0.0), text, theme::DIM);
    }

    let mut hints = Vec::new();
    let mut put = |mark: TimelineMark, tick: u64, y: f32, when: &str| {
        let at = pos2(scale.x(tick), y);
        mark.paint(&painter, at, when == " (before)");
        if pointer.is_some_and(|pointer| (pointer.x - at.x).abs() < 6.0) && hints.len() < 8 {
            hints.push(format!("{}{when}  {}", clock(tick), mark.describe(timeline.world())));
        }
    };
    for tick in scale.ticks() {
        let when = if tick > history.last() { " (before)" } else { "" };
        for mark in marks_at(timeline, tick) {
            put(mark, tick, ruler.bottom() - 5.0, when);
        }
    }
    for (tick, event) in debugger.ghost.iter().flat_map(|ghost| &ghost.now.events) {
        // Where the ghost only repeats the history, so would its marks.
        let is_new = before.is_some() || *tick > history.last();
        if is_new && let Some(mark) = TimelineMark::of(event).filter(|mark| mark.is_major) {
            put(mark, *tick, lower.center().y + 1.0, " (ghost)");
        }
    }
    if let Some(tick) = runner.diverged_at() {
        painter.vline(scale.x(tick), track.rect.y_range(), (1.0, theme::RED));
        paint_label(&painter, pos2(scale.x(tick) + 4.0, keys.center().y), "diverged", theme::RED);
    }
    if !hints.is_empty() && !track.dragged() {
        track.on_hover_text_at_pointer(hints.join("\n"));
    }
}

/// Three thin rows: jump, the directions, and the tools.
fn paint_keys(painter: &Painter, lane: Rect, scale: TickToPixelScale, timeline: &Timeline) {
    let rows: [(&[Key], Color32); 3] = [
        (&[Key::Jump], theme::AMBER),
        (&[Key::Left, Key::Right, Key::Up, Key::Down], theme::DIM),
        (&[Key::Use, Key::Throw, Key::Lamp, Key::Strike], theme::GREEN),
    ];
    for (row, (keys, colour)) in rows.into_iter().enumerate() {
        let input_at = |tick| timeline.record(tick).map(|record| record.input);
        let is_held = |tick| input_at(tick).is_some_and(|input| keys.iter().any(|&key| input.is_held(key)));
        let mut since = None;
        for tick in scale.ticks().chain([u64::MAX]) {
            match (since, is_held(tick)) {
                (None, true) => since = Some(tick - 1),
                (Some(from), false) => {
                    let across = scale.range(from, (tick - 1).min(*scale.ticks().end()));
                    painter.hline(across, lane.top() + 3.0 + 3.5 * row as f32, (2.5, colour));
                    since = None;
                }
                _ => {}
            }
        }
    }
}

/// A block for each leaf, for as long as it ran.
fn paint_leaves<'a>(
    painter: &Painter,
    lane: Rect,
    scale: TickToPixelScale,
    running_leaves: impl Iterator<Item = (u64, Option<&'a Rc<str>>)>,
    until: u64,
) {
    let mut running_leaves = running_leaves.take_while(|&(from, _)| from < until).peekable();
    while let Some((from, leaf)) = running_leaves.next() {
        let across = scale.range(from, running_leaves.peek().map_or(until, |&(next, _)| next));
        let (Some(name), true) = (leaf, across.intersects(lane.x_range())) else { continue };
        let block = Rect::from_x_y_ranges(across.intersection(lane.x_range()), lane.y_range().shrink(1.0));
        let right = (block.right() - 1.0).max(block.left() + 1.0);
        painter.rect_filled(block.with_max_x(right), 3, theme::colour_of(name));
        if block.width() > 22.0 {
            let clipped = painter.with_clip_rect(block.shrink2(vec2(2.0, 0.0)));
            paint_label(&clipped, block.left_center() + vec2(4.0, 0.0), name, theme::TEXT);
        }
    }
}
