//! The workbench with egui and no window. Things are found by the text that they draw.

use std::time::Duration;

use egui_macroquad::egui::{self, Context, Event, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use gloam::internals::geometry::Vec2;
use gloam::internals::workbench::{FrameInfoForPanels, Hotkey, Workbench};

use crate::TestSession;
use crate::support::Draft;

pub struct Screen {
    pub session: TestSession,
    pub workbench: Workbench,
    context: Context,
    pub size: egui::Vec2,
    pub texts: Vec<(String, Rect)>,
    frames: u32,
}

impl Screen {
    /// Open after this many ticks of running right, with the script folded away, as its text could be taken for
    /// any panel's.
    pub fn new(draft: &Draft, ticks: u32) -> Self {
        let mut session = TestSession::new(draft);
        session.hold(ticks, "right");
        let mut screen = Self::of(session);
        screen.press('c');
        screen
    }

    pub fn of(mut session: TestSession) -> Self {
        let mut workbench = Workbench::default();
        workbench.toggle(&mut session.runner);
        workbench.debugger.ghost_seconds = 1;
        let (context, texts) = Default::default();
        let mut screen = Self { session, workbench, context, size: vec2(1280.0, 1400.0), texts, frames: 0 };
        screen.frame(None);
        screen
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = RawInput {
            screen_rect,
            events: events.into_iter().collect(),
            time: Some(self.frames.into()),
            ..RawInput::default()
        };
        let surroundings =
            FrameInfoForPanels { dpi: 1.0, render_time: Duration::from_secs(60), notice: None };
        let output = self
            .context
            .run(input, |context| self.workbench.show(context, &mut self.session.runner, surroundings));
        let text = |shape: &Shape| match shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), shape.visual_bounding_rect())),
            _ => None,
        };
        self.texts = output.shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect();
    }

    #[track_caller]
    pub fn find(&self, words: &str) -> Pos2 {
        let exact = self.texts.iter().find(|(text, _)| text == words);
        let found = exact.or_else(|| self.texts.iter().find(|(text, _)| text.contains(words)));
        let all = || self.texts.iter().map(|(text, _)| text).collect::<Vec<_>>();
        found.unwrap_or_else(|| panic!("no `{words}` among {:?}", all())).1.center()
    }

    /// With no time passing while the button is down, as in a click.
    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press =
            |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Default::default() };
        self.frame(Some(Event::PointerMoved(from)));
        let moves = (from != to).then_some(Event::PointerMoved(to));
        for event in [press(from, true)].into_iter().chain(moves).chain([press(to, false)]) {
            self.frames -= 1;
            self.frame(Some(event));
        }
        self.frame(None);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag_with(PointerButton::Primary, at, at);
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.find(words));
    }

    pub fn press(&mut self, typed: char) {
        self.workbench.press(Hotkey::Typed(typed), &mut self.session.runner);
        for _ in 0..2 {
            self.frame(None);
        }
    }

    /// Where the picture shows a point of the room.
    pub fn project(&self, point: Vec2) -> Pos2 {
        let vantage = self.workbench.camera_override().unwrap();
        let offset = (point - vantage.centre) * vantage.pixels_per_tile;
        (self.size / 2.0 + vec2(offset.x, offset.y)).to_pos2()
    }
}
