//! The script pane, under the room.

mod bars;
mod keyboard;
mod mouse;
mod popups;
mod rows;
mod text;

use std::rc::Rc;

use egui_macroquad::egui::{Context, Frame, Id, Margin, TopBottomPanel, Ui};
use mouse::MousePress;
use rows::RowLayout;

use super::{Workbench, theme};
use crate::behaviour::SourceLocation;
use crate::diagnostic::{SourceFile, TextPosition};
use crate::runner::GameRunner;
use crate::workbench::editor::{CompletionList, GoalColumn, TextLines, running_origins};
use crate::workbench::lookup::{first_field, nearest_first, personality_of};
use crate::workbench::{Documents, Selection};

/// Of the height above the time line.
const DEFAULT_SHARE: f32 = 0.44;
const MAX_SHARE: f32 = 0.85;
const MIN_HEIGHT: f32 = 110.0;

/// Which part of the pane has the keys.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Focus {
    #[default]
    None,
    Text,
    Find,
}

#[derive(Clone, Copy, PartialEq)]
enum ScrollToCaret {
    JustInView,
    /// To the middle, unless it is well in view.
    Centred,
}

#[derive(Default)]
pub struct ScriptPane {
    pub is_folded: bool,
    pub focus: Focus,
    /// When the text was last changed by a key, in egui's seconds.
    pub typed_at: Option<f64>,
    /// Its height, and that of the room and the pane together, in the last frame.
    heights: Option<(f32, f32)>,
    file: Option<Rc<str>>,
    /// The creature whose file was last brought up.
    shown_for: Option<u32>,
    lines: Option<TextLines>,
    /// Where the last frame drew the text.
    layout: Option<RowLayout>,
    scroll: Option<ScrollToCaret>,
    goal: GoalColumn,
    press: Option<MousePress>,
    /// When and on which byte the last click was.
    last_click: Option<(f64, usize)>,
    completions: Option<CompletionList>,
    /// What is searched for, while the find bar is open.
    wanted: Option<String>,
}

/// A place to show. `text` is the version of the file that the place is in, if that may not be the latest.
#[derive(Clone)]
struct OpenRequest {
    file: String,
    text: Option<String>,
    position: TextPosition,
}

impl OpenRequest {
    fn of(SourceLocation { source, spot }: &SourceLocation) -> Self {
        Self { file: source.name.to_string(), text: Some(source.text.to_string()), position: *spot }
    }

    fn send(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, Some(self)));
    }
}

/// Shows where something was written. Any panel may call this.
pub fn open_source(ui: &Ui, origin: &SourceLocation) {
    OpenRequest::of(origin).send(ui.ctx());
}

/// The same for a place in a file as it is now.
pub fn open_file(context: &Context, file: &str, position: TextPosition) {
    OpenRequest { file: file.into(), text: None, position }.send(context);
}

impl ScriptPane {
    /// Brings up a document, with its caret in view.
    pub fn show_file(&mut self, name: &str) {
        if self.file.as_deref() != Some(name) {
            (self.file, self.layout) = (Some(name.into()), None);
        }
        (self.completions, self.press, self.scroll) = (None, None, Some(ScrollToCaret::Centred));
    }

    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Gives the keys back to the game.
    pub fn leave(&mut self) {
        (self.focus, self.completions, self.press, self.typed_at) = Default::default();
    }

    fn open(
        &mut self,
        request: &OpenRequest,
        documents: &mut Documents,
        runner: &GameRunner,
    ) -> Result<(), String> {
        let document = documents.open(&request.file, runner)?;
        let lines = TextLines::new(document.source());
        let moved = request.text.as_ref().and_then(|text| lines.position_from(text, request.position));
        document.selection = Selection::at(moved.unwrap_or(request.position).byte_in(document.text()));
        self.show_file(&request.file);
        Ok(())
    }

    fn show_document(
        &mut self,
        ui: &mut Ui,
        documents: &mut Documents,
        runner: &GameRunner,
        running: &[SourceLocation],
    ) {
        let opened = self.file.as_ref().ok_or("This game has no scripts.".into());
        match opened.and_then(|name| documents.open(name, runner)) {
            Ok(document) => {
                self.cut_into_lines(Some(document.source()));
                self.show_text(ui, document.selection, runner, running);
                self.show_popups(ui, document, runner);
            }
            Err(why) => {
                self.layout = None;
                ui.centered_and_justified(|ui| ui.label(theme::small(why)));
            }
        }
    }

    fn refresh_lines(&mut self, documents: &Documents) {
        self.cut_into_lines(self.file.as_ref().and_then(|name| documents.get(name)).map(|it| it.source()));
    }

    /// Only if it has changed.
    fn cut_into_lines(&mut self, source: Option<&SourceFile>) {
        if self.lines.as_ref().map(|lines| &lines.source) != source {
            self.lines = source.map(TextLines::new);
        }
    }
}

impl Workbench {
    pub(super) fn show_script_pane(&mut self, context: &Context, runner: &mut GameRunner) {
        self.choose_file(context, runner);
        let frame =
            Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 6, right: 8, top: 4, bottom: 2 });
        if self.script.is_folded {
            (self.script.layout, self.script.focus) = (None, Focus::None);
            TopBottomPanel::bottom("script bar")
                .frame(frame)
                .show(context, |ui| self.show_script_bar(ui, runner, &[]));
            return;
        }
        let selected = runner.world().zip(self.debugger.selected);
        let running = selected.and_then(|(world, id)| Some(running_origins(world, world.creature(id)?)));
        let (running, space) = (running.unwrap_or_default(), context.available_rect().height());
        // It keeps its share when the window is resized.
        let heights = match self.script.heights {
            Some((_, last_space)) if last_space == space => MIN_HEIGHT..=MIN_HEIGHT.max(space * MAX_SHARE),
            last => {
                let share = last.map_or(DEFAULT_SHARE, |(height, space)| height / space.max(1.0));
                let height = (space * share.min(MAX_SHARE)).max(MIN_HEIGHT);
                height..=height
            }
        };
        let panel = TopBottomPanel::bottom("script").frame(frame).resizable(true).height_range(heights);
        let shown = panel.show(context, |ui| {
            self.show_script_bar(ui, runner, &running);
            bars::show_problems(ui, runner, self.script.file());
            self.script.show_document(ui, &mut self.documents, runner, &running);
        });
        self.script.heights = Some((shown.response.rect.height(), space));
    }

    /// What was clicked; else a newly selected creature's script; else, at first, the nearest one's.
    fn choose_file(&mut self, context: &Context, runner: &GameRunner) {
        let (Some(world), pane) = (runner.world(), &mut self.script) else { return };
        let asked = context.data_mut(|data| data.remove_temp::<Option<OpenRequest>>(Id::NULL)).flatten();
        if let Some(request) = asked {
            match pane.open(&request, &mut self.documents, runner) {
                Ok(()) => pane.is_folded = false,
                Err(why) => self.report(Err(why)),
            }
            return;
        }
        let is_new = std::mem::replace(&mut pane.shown_for, self.debugger.selected) != self.debugger.selected;
        let mut creature =
            if is_new { self.debugger.selected.and_then(|id| world.creature(id)) } else { None };
        if pane.file.is_none() {
            creature = creature.or(nearest_first(world).first().copied());
            pane.file = bars::file_names(runner).into_iter().next();
        }
        if let Some(origin) = creature.and_then(|creature| first_field(personality_of(world, creature)))
            && pane.focus == Focus::None
        {
            // Its file may have gone since the tick in view.
            let _ = pane.open(&OpenRequest::of(origin), &mut self.documents, runner);
        }
    }
}
