//! What the time line shows: marks for events, the keys held, and what the selected creature is doing.

use std::ops::RangeInclusive;
use std::rc::Rc;

use egui_macroquad::egui::{Align2, Color32, Painter, Pos2, Rangef, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::theme::{self, clock};
use crate::creature::Subject;
use crate::physics::Key;
use crate::runner::GameRunner;
use crate::timeline::Timeline;
use crate::workbench::{Debugger, Prediction};
use crate::world::{Event, StagingEdit, World, WorldCommand};

const KEYS: f32 = 13.0;
const LANE: f32 = 18.0;
pub const HEIGHT: f32 = KEYS + 2.0 * LANE + 2.0;

/// Between ticks and points.
#[derive(Clone, Copy)]
pub struct TickScale {
    pub across: Rangef,
    pub left: f64,
    pub span: f64,
}

impl TickScale {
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
    cause: Result<&'a Event, &'a WorldCommand>,
}

impl<'a> TimelineMark<'a> {
    fn of(event: &'a Event) -> Option<Self> {
        let (colour, is_major) = match *event {
            Event::Hit { id: Subject::Player, .. } | Event::ScriptError(_) => (theme::DANGER, true),
            Event::Crossed { .. } => (theme::MOSS, true),
            Event::Gate { .. } => (theme::MOSS, false),
            Event::Alert { state: "hunting", .. }
            | Event::Hit { .. }
            | Event::Died { id: Subject::Creature(_) } => (theme::DANGER, false),
            Event::Alert { state: "suspicious", .. } => (theme::LAMP, false),
            Event::Say { .. } => (theme::TEXT, false),
            _ => return None,
        };
        Some(Self { colour, is_major, cause: Ok(event) })
    }

    fn describe(&self, world: &World) -> String {
        let name = |id: u32| {
            let kind =
                world.creature(id).map(|creature| &*world.content().personalities.get(creature.kind).name);
            format!("{} {id}", kind.unwrap_or("creature"))
        };
        match self.cause {
            Ok(Event::Hit { id: Subject::Player, health, .. }) => format!("you are hit; {health} left"),
            Ok(&Event::Hit { id: Subject::Creature(id), .. }) => format!("{} is hit", name(id)),
            Ok(&Event::Died { id: Subject::Creature(id) }) => format!("{} dies", name(id)),
            Ok(Event::ScriptError(problem)) => {
                format!("{}:{}: {}", problem.file, problem.position.line, problem.message)
            }
            Ok(Event::Crossed { to, .. }) => format!("you enter {to}"),
            Ok(Event::Gate { name, open }) => {
                format!("the gate {name} {}", if *open { "opens" } else { "shuts" })
            }
            Ok(&Event::Alert { id, state }) => format!("{} is {state}", name(id)),
            Ok(Event::Say { id, text }) => format!("{} says {text:?}", name(*id)),
            Ok(_) => String::new(),
            Err(WorldCommand::Stage(StagingEdit::Spawn { kind, .. })) => format!("a {kind} is placed"),
            Err(&WorldCommand::Stage(StagingEdit::Remove { id })) => format!("{} is removed", name(id)),
            Err(&WorldCommand::Stage(StagingEdit::Drag { id, .. })) => format!("{} is moved", name(id)),
            Err(WorldCommand::Stage(StagingEdit::PutPlayer { .. })) => "you are moved".into(),
            Err(command) => command.description().into(),
        }
    }

    fn paint(&self, painter: &Painter, at: Pos2, is_hollow: bool) {
        let (fill, stroke) = match is_hollow {
            true => (theme::NIGHT, Stroke::new(1.0, self.colour)),
            false => (self.colour, Stroke::NONE),
        };
        let diamond = [vec2(0.0, -6.0), vec2(5.0, 0.0), vec2(0.0, 6.0), vec2(-5.0, 0.0)]
            .map(|corner| at - vec2(0.0, 1.0) + corner);
        match self.is_major {
            true => painter.add(Shape::convex_polygon(diamond.into(), fill, stroke)),
            false => painter.circle(at, 3.0, fill, stroke),
        };
    }
}

pub fn marks_at(timeline: &Timeline, tick: u64) -> impl Iterator<Item = TimelineMark<'_>> {
    timeline.record(tick).into_iter().flat_map(|beat| {
        let commands = beat.commands.iter().map(|command| TimelineMark {
            colour: theme::VIOLET,
            is_major: true,
            cause: Err(command),
        });
        beat.events.iter().filter_map(TimelineMark::of).chain(commands)
    })
}

/// Returns what there is to say about the marks under the pointer.
pub fn paint(
    ui: &Ui,
    ruler: Rect,
    lanes: Rect,
    scale: TickScale,
    runner: &GameRunner,
    bench: &Debugger,
    pointer: Option<Pos2>,
) -> Option<String> {
    let timeline = runner.timeline()?;
    let (history, painter) = (timeline.history()?, ui.painter_at(ruler.union(lanes)));
    let (keys, rest) = lanes.split_top_bottom_at_y(lanes.top() + KEYS);
    let (upper, lower) = rest.split_top_bottom_at_y(rest.top() + LANE);
    let name = |lane: Rect, text: &str, colour| {
        ui.painter().text(
            pos2(ui.max_rect().left(), lane.center().y),
            Align2::LEFT_CENTER,
            text,
            theme::SMALL,
            colour,
        );
    };
    name(keys, "keys", theme::DIM);
    paint_keys(&painter, keys, scale, timeline);

    let before = bench.ghost.as_ref().and_then(|ghost| ghost.before.as_ref());
    match (&bench.decision_history, &bench.ghost) {
        (Some(biography), ghost) => {
            let id = biography.id;
            let paint_future = |lane: Rect, future: &Prediction| {
                let Some(trail) = future.trails.get(&Subject::Creature(id)) else { return };
                let doings = trail.running_leaves.iter().map(|(tick, doing)| (*tick, doing.as_ref()));
                paint_doings(&painter, lane, scale, doings, trail.steps.last().map_or(0, |step| step.tick));
            };
            name(upper, if before.is_some() { "before" } else { "doing" }, theme::DIM);
            let until = ghost.as_ref().filter(|_| before.is_some()).map_or(u64::MAX, |ghost| ghost.from);
            paint_doings(&painter, upper, scale, biography.running_leaves(), biography.read_to().min(until));
            before.into_iter().for_each(|before| paint_future(upper, before));
            if let Some(ghost) = ghost {
                name(lower, "ghost", theme::GHOST);
                paint_future(lower, &ghost.now);
            }
        }
        (None, _) => {
            let text = "Click a creature to see here what it was doing. Drag to go back in time.";
            painter.text(
                rest.left_center() + vec2(10.0, 0.0),
                Align2::LEFT_CENTER,
                text,
                theme::SMALL,
                theme::DIM,
            );
        }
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
        marks_at(timeline, tick).for_each(|mark| put(mark, tick, ruler.bottom() - 5.0, when));
    }
    // Where the ghost only repeats the history, so would its marks.
    let foreseen = bench.ghost.iter().flat_map(|ghost| &ghost.now.events);
    for (tick, event) in foreseen.filter(|&&(tick, _)| before.is_some() || tick > history.last()) {
        TimelineMark::of(event)
            .filter(|mark| mark.is_major)
            .into_iter()
            .for_each(|mark| put(mark, *tick, lower.center().y + 1.0, " (ghost)"));
    }
    if let Some(tick) = runner.diverged_at() {
        painter.vline(scale.x(tick), ruler.union(lanes).y_range(), (1.0, theme::DANGER));
        painter.text(
            pos2(scale.x(tick) + 4.0, keys.center().y),
            Align2::LEFT_CENTER,
            "diverged",
            theme::SMALL,
            theme::DANGER,
        );
    }
    (!hints.is_empty()).then(|| hints.join("\n"))
}

/// Three thin rows: jump, the directions, and the tools.
fn paint_keys(painter: &Painter, lane: Rect, scale: TickScale, timeline: &Timeline) {
    let rows: [(&[Key], Color32); 3] = [
        (&[Key::Jump], theme::LAMP),
        (&[Key::Left, Key::Right, Key::Up, Key::Down], theme::DIM),
        (&[Key::Use, Key::Throw, Key::Lamp], theme::MOSS),
    ];
    for (row, (keys, colour)) in rows.into_iter().enumerate() {
        let is_held =
            |tick| timeline.record(tick).is_some_and(|beat| keys.iter().any(|&key| beat.input.is_held(key)));
        let mut since = None;
        for tick in scale.ticks().chain([u64::MAX]) {
            match (since, is_held(tick)) {
                (None, true) => since = Some(tick - 1),
                (Some(from), false) => {
                    painter.hline(
                        scale.range(from, (tick - 1).min(*scale.ticks().end())),
                        lane.top() + 3.0 + 3.5 * row as f32,
                        (2.5, colour),
                    );
                    since = None;
                }
                _ => {}
            }
        }
    }
}

fn paint_doings<'a>(
    painter: &Painter,
    lane: Rect,
    scale: TickScale,
    doings: impl Iterator<Item = (u64, Option<&'a Rc<str>>)>,
    until: u64,
) {
    let mut doings = doings.take_while(|&(from, _)| from < until).peekable();
    while let Some((from, doing)) = doings.next() {
        let across = scale.range(from, doings.peek().map_or(until, |&(next, _)| next));
        let Some(name) = doing.filter(|_| across.intersects(lane.x_range())) else { continue };
        let block = Rect::from_x_y_ranges(across.intersection(lane.x_range()), lane.y_range().shrink(1.0));
        painter.rect_filled(
            block.with_max_x((block.right() - 1.0).max(block.left() + 1.0)),
            3,
            theme::colour_of(name),
        );
        if block.width() > 22.0 {
            let label = block.left_center() + vec2(4.0, 0.0);
            painter.with_clip_rect(block.shrink2(vec2(2.0, 0.0))).text(
                label,
                Align2::LEFT_CENTER,
                name,
                theme::SMALL,
                theme::TEXT,
            );
        }
    }
}
