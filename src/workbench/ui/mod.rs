//! The panels, which only show the debugger's state and pass commands on to it.

mod canvas;
mod closures;
mod dialogs;
mod editing;
mod ghost_sprites;
mod inspector;
mod keys;
mod lanes;
mod nav_overlays;
mod overlay_settings;
mod overlays;
mod paint;
mod playtest;
mod profiler;
mod properties;
mod script;
mod sliders;
mod staging;
mod theme;
mod timeline_panel;
mod trails;
mod transport;
mod tree;
mod viewport;

use std::time::Duration;

use egui_macroquad::egui::{self, Context, Frame, Margin, ScrollArea, SidePanel, TopBottomPanel, Ui};
pub use keys::Hotkey;

use super::{Debugger, Documents, Outcome};
use crate::physics::Input;
use crate::platform::Instant;
use crate::runner::GameRunner;
use crate::view::{CameraOverride, DisplayedRenderPass, ViewState};
use overlay_settings::OverlayLayer;

/// The window that the panels are laid out for, in points. In a smaller one they shrink, up to a point.
const FULL_SIZE: egui::Vec2 = egui::vec2(1200.0, 675.0);
const MIN_SCALE: f32 = 0.7;
/// Of each frame, the ghost and the decision history may take this long, or as long as rendering if that is
/// more.
const WORK_TIME: Duration = Duration::from_millis(12);
/// The same during a drag or a stroke, when half a trail would only flicker.
const GESTURE_WORK_TIME: Duration = Duration::from_millis(60);
const SCROLL_POINTS: f32 = 56.0;

/// A tab is labelled with its name here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum SideTab {
    #[default]
    Creature,
    Tuning,
    Overlays,
    Stage,
    Paint,
    Playtest,
}

impl SideTab {
    const ALL: [Self; 6] =
        [Self::Creature, Self::Tuning, Self::Overlays, Self::Stage, Self::Paint, Self::Playtest];
}

/// What the window tells the panels.
#[derive(Clone, Copy)]
pub struct FrameInfoForPanels<'a> {
    /// The display's pixels to a point.
    pub dpi: f32,
    /// Of the last frame.
    pub render_time: Duration,
    /// The game's passing message, whose usual place is behind a panel.
    pub notice: Option<&'a str>,
}

#[derive(Default)]
pub struct Workbench {
    pub debugger: Debugger,
    pub documents: Documents,
    is_enabled: bool,
    /// By a menu or a map.
    is_covered: bool,
    tab: SideTab,
    script: script::ScriptPane,
    painter: paint::RoomPainter,
    playtest: playtest::PlaytestPanel,
    quit: dialogs::QuitState,
    /// Of the last save, drag or stroke.
    outcome: Option<(Outcome, Instant)>,
    tree: tree::TreePanelState,
    closures: closures::ClosurePanel,
    sliders: sliders::SliderPanel,
    layers: overlay_settings::OverlaySettings,
    staging: staging::StagingPanel,
    timeline_panel: timeline_panel::TimelinePanel,
    viewport: viewport::WorkbenchCamera,
    profiler: profiler::ProfilerPanel,
    shows_keys: bool,
    /// Of the decisions.
    shows_more: bool,
    has_theme: bool,
    is_typing: bool,
    has_text_field_focus: bool,
    pixels_per_point: f32,
    /// Notches of the wheel since the last frame.
    wheel: f32,
    last_input: Input,
    /// A page's, which shows the problems too.
    has_outside_editor: bool,
    /// When the next save that nobody asks for is due.
    next_quiet_save: Option<Instant>,
}

impl Workbench {
    pub fn is_open(&self) -> bool {
        self.is_enabled && !self.is_covered
    }

    /// Hides it behind a menu or a map, and pauses it for when it is back.
    pub fn cover(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
        if is_covered && self.is_enabled {
            self.debugger.is_paused = true;
        }
    }

    /// It opens paused.
    pub fn toggle(&mut self, runner: &mut GameRunner) {
        (self.is_enabled, self.is_covered) = (!self.is_open(), false);
        (self.viewport, self.timeline_panel, self.is_typing) = Default::default();
        (self.staging.placing, self.quit) = Default::default();
        self.cancel_gesture();
        self.script.leave();
        if self.is_enabled { self.debugger.open(runner) } else { self.debugger.close(runner) }
    }

    /// For a run that has not begun.
    pub fn open_at(&mut self, tick: u64, runner: &mut GameRunner) -> std::io::Result<()> {
        self.toggle(runner);
        self.debugger.skip_to(runner, tick)
    }

    /// Whether it shows what is wrong with the game's files, so that the game need not.
    pub fn lists_problems(&self) -> bool {
        self.has_outside_editor || (self.is_open() && !self.script.is_folded)
    }

    /// While there is one, the script pane starts folded.
    pub fn set_outside_editor(&mut self, has_one: bool) {
        (self.has_outside_editor, self.script.is_folded) = (has_one, has_one);
    }

    /// A closed one that knows nothing of the last run, with the panels as they are.
    pub fn for_new_run(&self) -> Self {
        let mut fresh =
            Self { tab: self.tab, has_outside_editor: self.has_outside_editor, ..Self::default() };
        fresh.script.is_folded = self.script.is_folded;
        fresh
    }

    /// Whether the keys are for text, a question or an edit under way, and not for the game.
    pub fn is_typing(&self) -> bool {
        self.is_open() && self.is_typing
    }

    pub fn is_paused(&self) -> bool {
        self.is_enabled && self.debugger.is_paused
    }

    pub fn turn_wheel(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// 1 is real time.
    pub fn speed(&self) -> f32 {
        if self.is_open() { self.debugger.speed } else { 1.0 }
    }

    /// How many ticks to run in a frame in which `due` would be run.
    pub fn ticks_for(&self, due: u32) -> u32 {
        if self.is_enabled { self.debugger.ticks_for(due) } else { due }
    }

    /// Whether a tick with these keys may run.
    pub fn before_tick(&mut self, runner: &mut GameRunner, input: Input) -> bool {
        let pressed = input.pressed_since(std::mem::replace(&mut self.last_input, input));
        !self.is_open() || self.debugger.before_tick(runner, pressed)
    }

    pub fn after_tick(&mut self, runner: &mut GameRunner) {
        if self.is_open()
            && let Some(profiler) = &runner.probe
        {
            self.profiler.record_tick(profiler);
            self.debugger.after_tick(runner);
        }
    }

    pub fn output_pass(&self) -> DisplayedRenderPass {
        if self.is_open() { self.layers.pass } else { DisplayedRenderPass::Final }
    }

    /// Where to draw the room from, so that it lies under what the last frame drew over it.
    pub fn camera_override(&self) -> Option<CameraOverride> {
        if self.is_open() { self.viewport.camera_override } else { None }
    }

    /// Keeps `view` on the present tick, after seeks and edits too.
    pub fn sync_view(&mut self, runner: &GameRunner, view: &mut ViewState) {
        self.playtest.playtests.note_saves(runner);
        let reveals = self.is_open() && self.layers.shows(OverlayLayer::Reveal);
        if self.is_open() {
            if let Some(rebuilt) = self.debugger.rebuilt_view(runner, reveals) {
                *view = rebuilt;
            }
            view.skip_fade();
        }
        view.reveal(reveals);
    }

    /// One frame of the panels.
    pub fn show(&mut self, context: &Context, runner: &mut GameRunner, window: FrameInfoForPanels) {
        let (began, wheel) = (Instant::now(), std::mem::take(&mut self.wheel));
        if !self.is_open() || runner.world().is_none() {
            return;
        }
        self.prepare(context, window.dpi, wheel);
        self.handle_events(context, runner);
        self.playtest.update(runner);
        let panel = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        let bottom = TopBottomPanel::bottom("time").frame(panel(12, 8));
        bottom.exact_height(timeline_panel::HEIGHT + 50.0).show(context, |ui| {
            self.show_transport(ui, runner);
            self.timeline_panel.show(ui, &mut self.debugger, runner, wheel);
        });
        let side =
            SidePanel::right("side").frame(panel(12, 10)).default_width(380.0).width_range(330.0..=640.0);
        side.show(context, |ui| self.show_side(ui, runner));
        self.show_script_pane(context, runner);
        egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            self.update_viewport(ui, runner, wheel);
            let work_time = if self.documents.has_gesture() { GESTURE_WORK_TIME } else { WORK_TIME };
            let deadline = Instant::now() + work_time.max(window.render_time);
            self.debugger.update(runner, || Instant::now() < deadline);
            self.paint_viewport(ui, runner, window.notice);
            self.show_clash(ui);
        });
        self.show_quit_dialog(context, runner);
        self.update_focus(context);
        self.profiler.record_frame(window.render_time, began.elapsed());
    }

    fn prepare(&mut self, context: &Context, dpi: f32, wheel: f32) {
        if !self.has_theme {
            self.has_theme = true;
            theme::install(context);
            context.options_mut(|options| options.zoom_with_keyboard = false);
        }
        let pixels = context.screen_rect().size() * context.pixels_per_point();
        let fit = (pixels / dpi / FULL_SIZE).min_elem().clamp(MIN_SCALE, 1.0);
        context.set_pixels_per_point(dpi * (fit * 20.0 + 0.01).floor() / 20.0);
        // The bindings that come with egui scale the wheel for Windows alone.
        context.input_mut(|input| {
            let direction = if input.modifiers.shift { egui::Vec2::X } else { egui::Vec2::Y };
            input.smooth_scroll_delta = direction * wheel * SCROLL_POINTS;
        });
        self.pixels_per_point = context.pixels_per_point();
    }

    /// Each is as wide as its name, and they share what is left.
    fn show_tabs(&mut self, ui: &mut Ui) {
        let font = egui::FontId::proportional(13.0);
        let names = SideTab::ALL.map(|tab| {
            ui.painter().layout_no_wrap(format!("{tab:?}"), font.clone(), egui::Color32::PLACEHOLDER)
        });
        let spare = ui.available_width() - names.iter().map(|name| name.size().x).sum::<f32>();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (index, (name, tab)) in names.into_iter().zip(SideTab::ALL).enumerate() {
                let size =
                    egui::vec2((name.size().x + spare / SideTab::ALL.len() as f32).floor().max(0.0), 26.0);
                let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
                let (colour, rule) = if self.tab == tab {
                    (theme::AMBER, (2.0, theme::AMBER))
                } else {
                    (theme::DIM, (1.0, theme::LINE))
                };
                ui.painter().galley(rect.center() - name.size() / 2.0, name, colour);
                ui.painter().hline(rect.x_range(), rect.bottom(), rule);
                if response.on_hover_text(format!("Key {}", index + 1)).clicked() {
                    self.tab = tab;
                }
            }
        });
    }

    fn show_side(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        self.show_tabs(ui);
        ui.add_space(4.0);
        if self.tab == SideTab::Tuning {
            self.sliders.show_header(ui, runner);
        }
        let scroll = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).drag_to_scroll(false);
        scroll.show(ui, |ui| match self.tab {
            SideTab::Creature => self.show_inspector(ui, runner),
            SideTab::Tuning => self.sliders.show(ui, runner),
            SideTab::Overlays => self.layers.show(ui),
            SideTab::Stage => self.staging.show(ui, runner),
            SideTab::Playtest => self.playtest.show(ui, runner),
            SideTab::Paint => self.painter.show_palette(ui, runner, &mut self.layers),
        });
    }
}

/// Whether no popup is over this point.
fn is_uncovered(context: &Context, point: egui::Pos2) -> bool {
    context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
}
