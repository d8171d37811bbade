//! The panels' colours and fonts, and the small widgets that they share.

use egui_macroquad::egui::{
    self, Align, Align2, Button, Color32, Context, FontId, Frame, Layout, Margin, Painter, Pos2, Response,
    RichText, Stroke, TextStyle, Ui, Visuals, vec2,
};

use crate::behaviour::{SourceLocation, Status};
use crate::creature::AlertLevel;
use crate::diagnostic::Problem;
use crate::geometry::TICKS_PER_SECOND;

pub const BLACK: Color32 = Color32::from_rgb(9, 12, 19);
pub const PANEL: Color32 = Color32::from_rgb(16, 21, 32);
pub const RAISED: Color32 = Color32::from_rgb(27, 35, 51);
pub const LINE: Color32 = Color32::from_rgb(46, 58, 80);
pub const TEXT: Color32 = Color32::from_rgb(226, 234, 243);
pub const DIM: Color32 = Color32::from_rgb(148, 164, 186);
pub const AMBER: Color32 = Color32::from_rgb(255, 194, 117);
pub const RED: Color32 = Color32::from_rgb(255, 108, 100);
pub const GREEN: Color32 = Color32::from_rgb(134, 214, 142);
pub const BLUE: Color32 = Color32::from_rgb(122, 226, 255);
pub const VIOLET: Color32 = Color32::from_rgb(190, 158, 255);

pub const SMALL: FontId = FontId::proportional(12.0);
pub const BODY: FontId = FontId::proportional(14.0);
pub const CODE: FontId = FontId::monospace(12.0);

pub fn install(context: &Context) {
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, BLACK);
    (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, LINE), true);
    visuals.selection.bg_fill = Color32::from_rgb(112, 80, 44);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    visuals.indent_has_left_vline = false;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, RAISED, Color32::TRANSPARENT),
        (&mut widgets.hovered, LINE, DIM),
        (&mut widgets.active, LINE, AMBER),
        (&mut widgets.open, LINE, DIM),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, edge));
        (widget.fg_stroke.color, widget.corner_radius, widget.expansion) = (TEXT, 4.into(), 0.0);
    }
    widgets.inactive.bg_fill = LINE;
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        style.visuals = visuals;
        style.text_styles = [
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Heading, FontId::proportional(21.0)),
            (TextStyle::Monospace, CODE),
        ]
        .into();
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        (style.spacing.scroll.floating_allocated_width, style.spacing.scroll.bar_width) = (10.0, 6.0);
        (style.spacing.tooltip_width, style.animation_time) = (380.0, 0.0);
        (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.3);
    });
}

pub fn status_colour(status: Status) -> Color32 {
    match status {
        Status::Running => AMBER,
        Status::Success => GREEN,
        Status::Failure => RED,
    }
}

pub fn alert_colour(alert: AlertLevel) -> Color32 {
    [DIM, AMBER, RED][alert as usize]
}

pub fn problem_colour(problem: &Problem) -> Color32 {
    if problem.is_error() { RED } else { AMBER }
}

/// A muted colour that is always the same for one name.
pub fn colour_of(name: &str) -> Color32 {
    let hue = name.bytes().fold(7u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())) % 97;
    egui::ecolor::HsvaGamma { h: hue as f32 / 97.0, s: 0.45, v: 0.46, a: 1.0 }.into()
}

pub fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).font(SMALL).color(DIM)
}

pub fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(CODE)
}

pub fn card() -> Frame {
    Frame::new().fill(RAISED).corner_radius(6).inner_margin(Margin::symmetric(10, 7))
}

/// A card in a corner of the viewport, which the mouse passes through.
pub fn corner_card(ui: &Ui, id: &'static str, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(id.into()).pivot(corner).interactable(false);
    let at = corner.pos_in_rect(&ui.max_rect().shrink(12.0));
    area.fixed_pos(at).show(ui.ctx(), |ui| card().show(ui, contents));
}

/// The one that is most likely wanted.
pub fn main_button(text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).color(BLACK)).fill(AMBER)
}

/// It lights up, and says how many things are unsaved, once any is.
pub fn save_button(ui: &mut Ui, unsaved: usize) -> Response {
    let button = if unsaved == 0 { Button::new("Save") } else { main_button(format!("Save {unsaved}")) };
    ui.add_enabled(unsaved > 0, button.min_size(vec2(64.0, 0.0)))
}

/// Whether it was clicked.
pub fn small_button(ui: &mut Ui, text: RichText, help: &str) -> bool {
    ui.add(Button::new(text).small()).on_hover_text(help).clicked()
}

/// Small text, from the middle of its left end.
pub fn paint_label(painter: &Painter, at: Pos2, text: impl ToString, colour: Color32) {
    painter.text(at, Align2::LEFT_CENTER, text, SMALL, colour);
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(title_text(title));
}

/// A heading that folds what is under it.
pub fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    egui::CollapsingHeader::new(title_text(title)).default_open(is_open).show_unindented(ui, contents);
}

fn title_text(title: &str) -> RichText {
    small(title.to_uppercase()).extra_letter_spacing(1.2).color(AMBER)
}

/// A row whose right end is laid out first, so that its left is what gets cut short.
pub fn row<L, R>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> L, right: impl FnOnce(&mut Ui) -> R) -> Response {
    let both = |ui: &mut Ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            left(ui);
        });
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), both)).response
}

/// The same, with only a label on the left.
pub fn label_row<R>(ui: &mut Ui, label: RichText, right: impl FnOnce(&mut Ui) -> R) -> Response {
    row(ui, |ui| ui.label(label), right)
}

/// `guard.rhai:12`.
pub fn place(origin: &SourceLocation) -> String {
    let name = &origin.source.name;
    format!("{}:{}", name.strip_prefix("scripts/").unwrap_or(name), origin.spot.line)
}

/// `scripts/guard.rhai:12: the cause`.
pub fn problem_line(problem: &Problem) -> String {
    format!("{}:{}: {}", problem.file, problem.position.line, problem.message)
}

/// The whole path, and the line itself.
pub fn show_source(ui: &mut Ui, origin: &SourceLocation) {
    ui.label(small(format!("{}:{}:{}", origin.source.name, origin.spot.line, origin.spot.column)));
    let line = origin.source.line(origin.spot.line).unwrap_or_default();
    ui.label(code(line.trim().chars().take(300).collect::<String>()));
}

pub fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICKS_PER_SECOND
}

/// `1:05.25`.
pub fn clock(tick: u64) -> String {
    format!("{}:{:05.2}", tick / 3600, seconds(tick % 3600))
}
