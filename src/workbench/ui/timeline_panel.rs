//! The time line: the whole history in a thin strip, and under it the part that is in view.

use egui_macroquad::egui::{self, Align2, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::lanes::{self, RULER, TickToPixelScale};
use super::theme::{self, clock};
use crate::runner::GameRunner;
use crate::timeline::Timeline;
use crate::workbench::debugger::{Debugger, now, seekable};

const STRIP: f32 = 7.0;
pub const HEIGHT: f32 = STRIP + 3.0 + RULER + lanes::HEIGHT;
/// For the lanes' names.
const GUTTER: f32 = 64.0;
/// Of the ticks in view.
const DEFAULT_SPAN: f64 = 900.0;
const MIN_SPAN: f64 = 60.0;
const MAX_SPAN: f64 = 9000.0;

#[derive(Default)]
pub struct TimelinePanel {
    /// The tick at the left end, and how many there are to the right end.
    left: Option<f64>,
    span: Option<f64>,
    /// Where a drag that marks a loop began.
    anchor: Option<u64>,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, debugger: &mut Debugger, runner: &mut GameRunner, wheel: f32) {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let Some((first, end)) = seekable(runner) else {
            let text = "This world is too big to keep a history of. Pausing, stepping and ghosts still work.";
            ui.painter().text(whole.center(), Align2::CENTER_CENTER, text, theme::BODY, theme::DIM);
            return;
        };
        let (strip, track) =
            whole.with_min_x(whole.left() + GUTTER).split_top_bottom_at_y(whole.top() + STRIP + 3.0);
        let mut span = self.span.unwrap_or(DEFAULT_SPAN);
        let length = ((end - first) as f64).max(span);
        let overview = TickToPixelScale { across: strip.x_range(), left: first as f64, span: length };
        // Room is left for the ghost, to the right of the last tick.
        let latest_left = |span: f64| {
            (end as f64 + debugger.ghost_ticks() as f64 - span).min(end as f64 - span * 0.5).max(first as f64)
        };
        let mut left = self.left.unwrap_or(latest_left(span));
        let scale = TickToPixelScale { across: track.x_range(), left, span };

        let cursor = egui::CursorIcon::ResizeHorizontal;
        let drag = |name, rect| ui.interact(rect, ui.id().with(name), Sense::drag()).on_hover_cursor(cursor);
        let (on_strip, on_track) = (drag("strip", strip), drag("track", track));
        if wheel != 0.0
            && let Some(pointer) = on_track.hover_pos()
        {
            span = (span * 0.8f64.powf(wheel.into())).clamp(MIN_SPAN, MAX_SPAN);
            left += (scale.span - span) * f64::from((pointer.x - track.left()) / track.width());
        }
        let latest_left = latest_left(span);
        let before = now(runner);
        for (response, scale) in [(&on_strip, overview), (&on_track, scale)] {
            let Some(pointer) = response.interact_pointer_pos() else { continue };
            let tick = scale.tick_at(pointer.x).clamp(first, end);
            let is_marking = |button| response.dragged_by(button) || response.drag_stopped_by(button);
            if is_marking(egui::PointerButton::Secondary) {
                let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
                let anchor = *self.anchor.get_or_insert(scale.tick_at(origin.x).clamp(first, end));
                debugger.set_loop(anchor.min(tick), anchor.max(tick));
            } else {
                debugger.is_paused = true;
                debugger.seek(runner, tick);
            }
        }
        if !on_strip.dragged() && !on_track.dragged() {
            self.anchor = None;
        }
        let now = now(runner);
        if wheel == 0.0 || now != before {
            // Under a drag the line holds still, unless the pointer has gone past an end.
            let margin = if on_track.dragged() { 0.0 } else { 0.02 };
            left = left.clamp(now as f64 - span * (1.0 - margin), now as f64 - span * margin);
        }
        let is_live = !debugger.is_paused && now == end;
        left = if is_live { latest_left } else { left.clamp(first as f64, latest_left) };
        (self.left, self.span) = (Some(left), Some(span));

        let Some(timeline) = runner.timeline() else { return };
        let scale = TickToPixelScale { across: track.x_range(), left, span };
        paint_strip(ui.painter(), strip.with_max_y(strip.top() + STRIP), overview, scale, timeline);
        let painter = ui.painter_at(track);
        painter.rect_filled(track, 4, theme::BLACK);
        let ruler = track.with_max_y(track.top() + RULER);
        paint_spans(&painter, track, scale, timeline, debugger);
        paint_ruler(&painter, ruler, scale);
        lanes::paint(ui, on_track, scale, runner, debugger);
        let x = scale.x(now);
        painter.vline(x, track.y_range(), (2.0, theme::AMBER));
        let head = [vec2(-6.0, 0.0), vec2(6.0, 0.0), vec2(0.0, 7.0)].map(|at| pos2(x, track.top()) + at);
        painter.add(Shape::convex_polygon(head.into(), theme::AMBER, Stroke::NONE));
        let at = pos2(whole.left(), ruler.center().y - 4.0);
        theme::paint_label(ui.painter(), at, format!("tick {now}"), theme::DIM);
    }
}

fn paint_strip(
    painter: &Painter,
    strip: Rect,
    overview: TickToPixelScale,
    in_view: TickToPixelScale,
    timeline: &Timeline,
) {
    painter.rect_filled(strip, 3, theme::BLACK);
    let seen = overview.range(in_view.left as u64, (in_view.left + in_view.span) as u64);
    let seen = seen.intersection(strip.x_range());
    painter.rect_filled(Rect::from_x_y_ranges(seen, strip.y_range()), 3, theme::LINE);
    for tick in overview.ticks() {
        for mark in lanes::marks_at(timeline, tick).filter(|mark| mark.is_major) {
            painter.vline(overview.x(tick), strip.y_range(), (2.0, mark.colour));
        }
    }
    painter.vline(overview.x(timeline.world().now()), strip.y_range(), (2.0, theme::AMBER));
}

/// What has happened, what has only its keys left, and the loop.
fn paint_spans(
    painter: &Painter,
    track: Rect,
    scale: TickToPixelScale,
    timeline: &Timeline,
    debugger: &Debugger,
) {
    let fill = |span, colour| painter.rect_filled(Rect::from_x_y_ranges(span, track.y_range()), 0, colour);
    let Some(history) = timeline.history() else { return };
    fill(scale.range(history.first(), timeline.end()), theme::RAISED);
    if let Some((_, branched_at)) = timeline.original() {
        fill(scale.range(branched_at, timeline.end()), theme::BLUE.gamma_multiply(0.07));
    }
    if let Some(span) = &debugger.looped {
        let across = scale.range(span.start, span.end);
        fill(across, theme::VIOLET.gamma_multiply(0.16));
        painter.hline(across, track.top() + 1.0, (3.0, theme::VIOLET));
        for x in [across.min, across.max] {
            painter.vline(x, track.y_range(), (1.0, theme::VIOLET));
        }
    }
}

fn paint_ruler(painter: &Painter, ruler: Rect, scale: TickToPixelScale) {
    let fits = |&ticks: &u64| ticks as f32 * ruler.width() / scale.span as f32 >= 64.0;
    let step = [6, 15, 30, 60, 120, 300, 600].into_iter().find(fits).unwrap_or(1800);
    for tick in scale.ticks().filter(|tick| tick.is_multiple_of(step)) {
        let (x, text) = (scale.x(tick), clock(tick));
        painter.vline(x, ruler.y_range(), (1.0, theme::LINE));
        let (at, colour) = (pos2(x + 4.0, ruler.top()), theme::DIM.gamma_multiply(0.8));
        painter.text(at, Align2::LEFT_TOP, text.trim_end_matches(".00"), theme::SMALL, colour);
    }
}
