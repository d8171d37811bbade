//! The panels under a mouse, with egui and no window. Things are found by the text that they draw.

use std::time::Duration;

use egui_macroquad::egui::{self, Context, Event, PointerButton, Pos2, RawInput, Rect, Shape, pos2, vec2};
use gloam::internals::geometry::Vec2;
use gloam::internals::workbench::{FrameInfoForPanels, Hotkey, Workbench};

use gloam::internals::world::Event::{Became, Signal, Summoned, Vanished};

use crate::support::Draft;
use crate::{TestSession, hound, two_rooms};

struct Screen {
    session: TestSession,
    workbench: Workbench,
    context: Context,
    size: egui::Vec2,
    texts: Vec<(String, Rect)>,
    frames: u32,
}

impl Screen {
    /// Open after this many ticks of running right.
    fn new(draft: &Draft, ticks: u32) -> Self {
        let (mut session, mut workbench) = (TestSession::new(draft), Workbench::default());
        session.hold(ticks, "right");
        workbench.toggle(&mut session.runner);
        workbench.debugger.ghost_seconds = 1;
        let (context, texts) = Default::default();
        let mut screen = Self { session, workbench, context, size: vec2(1280.0, 1400.0), texts, frames: 0 };
        screen.frame(None);
        screen
    }

    fn frame(&mut self, event: Option<Event>) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = RawInput {
            screen_rect,
            events: event.into_iter().collect(),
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
    fn find(&self, words: &str) -> Pos2 {
        let exact = self.texts.iter().find(|(text, _)| text == words);
        let found = exact.or_else(|| self.texts.iter().find(|(text, _)| text.contains(words)));
        let all = || self.texts.iter().map(|(text, _)| text).collect::<Vec<_>>();
        found.unwrap_or_else(|| panic!("no `{words}` among {:?}", all())).1.center()
    }

    /// With no time passing while the button is down, as in a click.
    fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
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

    fn click_at(&mut self, at: Pos2) {
        self.drag_with(PointerButton::Primary, at, at);
    }

    #[track_caller]
    fn click(&mut self, words: &str) {
        self.click_at(self.find(words));
    }

    fn press(&mut self, typed: char) {
        self.workbench.press(Hotkey::Typed(typed), &mut self.session.runner);
        for _ in 0..2 {
            self.frame(None);
        }
    }

    /// Where the picture shows a point of the room.
    fn project(&self, point: Vec2) -> Pos2 {
        let vantage = self.workbench.camera_override().unwrap();
        let offset = (point - vantage.centre) * vantage.pixels_per_tile;
        (self.size / 2.0 + vec2(offset.x, offset.y)).to_pos2()
    }
}

#[test]
fn the_inspector_shows_a_clicked_creature_and_its_tree_folds_and_takes_breaks() {
    let mut screen = Screen::new(&two_rooms(&hound(3.0)), 90);
    screen.find("Click a creature");
    screen.click_at(screen.project(screen.session.world().creature(1).unwrap().feet() - Vec2::Y * 0.4));
    for words in [
        "hound 1",
        "because an earlier choice took over",
        "test.rhai:2",
        "strike(\"player\")",
        "It sees you",
        "fov",
    ] {
        screen.find(words);
    }
    assert!(
        !screen
            .texts
            .iter()
            .any(|(text, rect)| text == "wait(0.3)" && rect.top() < screen.find("DECISIONS").y)
    );
    screen.click("sequence › tally");
    screen.click_at(pos2(918.0, screen.find("wait(0.3)").y));
    screen.find("Breaks: 1");
    screen.click("halted");
    let now = screen.session.world().now();
    assert_eq!(
        screen.workbench.debugger.decision_history.as_ref().unwrap().decisions(now).next().unwrap().tick,
        now
    );
    assert!(now < 90);
}

#[test]
fn the_mouse_scrubs_marks_a_loop_and_stages() {
    let mut screen = Screen::new(&two_rooms(&hound(3.0)), 130);
    let [one, two] = ["0:01", "0:02"].map(|label| screen.find(label) + vec2(-15.0, 40.0));
    screen.drag_with(PointerButton::Primary, two, one);
    assert!(screen.session.world().now().abs_diff(60) < 4, "{}", screen.session.world().now());
    screen.drag_with(PointerButton::Secondary, two, one);
    let span = screen.workbench.debugger.looped.clone().unwrap();
    assert!(span.start.abs_diff(60) < 4 && span.end.abs_diff(120) < 4, "{span:?}");

    let (feet, lift) = (screen.session.world().player().body.feet, Vec2::new(1.0, -2.0));
    screen.drag_with(
        PointerButton::Primary,
        screen.project(feet - Vec2::Y),
        screen.project(feet - Vec2::Y + lift),
    );
    assert!(screen.session.world().player().body.feet.distance(feet + lift) < 0.05);
    screen.find("Before: ");
    screen.click("Stage");
    screen.click("hound");
    screen.click_at(screen.project(Vec2::new(9.0, 4.5)));
    assert!(screen.session.world().creature(3).unwrap().feet().distance(Vec2::new(9.0, 4.5)) < 0.05);
    assert!(screen.workbench.escape() && !screen.workbench.escape());
    screen.click("cellar");
    assert_eq!(&*screen.session.world().content().room(screen.session.world().player().room).name, "cellar");
    screen.click("Original");
    assert_eq!(
        (screen.session.world().player().body.feet, screen.session.world().creatures().len()),
        (feet, 2)
    );
}

#[test]
fn every_overlay_draws_and_no_size_of_window_breaks_any_tab() {
    let mut screen = Screen::new(&two_rooms(&hound(3.0)), 90);
    screen.press('n');
    screen.press('3');
    for name in [
        "Cones",
        "Noises",
        "Rays",
        "Bodies",
        "Jump arc",
        "Routes",
        "Search",
        "Reach",
        "Rejected jumps",
        "Graph",
        "Time per system",
        "depth",
    ] {
        screen.click(name);
    }
    for words in ["% sure", "probes", "across", "settled", "no way back", "off screen", "walk"] {
        screen.find(words);
    }
    screen.frame(Some(Event::PointerMoved(screen.project(Vec2::new(11.5, 1.5)))));
    assert!(screen.texts.iter().any(|(text, _)| text.contains("too far") || text.contains("hits cell")));
    assert_eq!(screen.workbench.output_pass(), gloam::internals::view::DisplayedRenderPass::Depth);
    let hash = screen.session.world().hash();
    for (size, typed) in
        [(1.0, 1.0), (300.0, 40.0), (40.0, 900.0), (8000.0, 200.0)].into_iter().zip("?124".chars())
    {
        screen.size = size.into();
        screen.workbench.turn_wheel(-50.0);
        screen.press(typed);
    }
    assert_eq!(screen.session.world().hash(), hash, "looking changes nothing");
}

/// The hive summons a grub, which becomes a moth, which vanishes.
fn hive() -> Draft {
    let script = r#"
        personality("hive", #{
            brain: sequence([wait(0.2), summon("grub"), signal("hatched", true), idle()]),
        });
        personality("grub", #{
            contact: #{ damage: 2, stomp: true },
            brain: sequence([optional(timeout(0.3, shielded("front", walk("right")))), become("moth")]),
        });
        personality("moth", #{
            body: #{ flies: true },
            brain: sequence([optional(timeout(0.3, steer(0, -6))), vanish()]),
        });"#;
    let tiles = &("#..................#\n".repeat(4) + "#@...zz.......h....#");
    Draft::new(tiles, r#"'h': Creature("hive"), 'z': Zone("hall")"#, script)
}

#[test]
fn the_ghost_and_the_inspector_follow_a_creature_that_is_summoned_changes_kind_and_vanishes() {
    let mut screen = Screen::new(&hive(), 1);
    screen.frame(None);
    for words in ["new grub", "becomes moth", "vanishes", "zone hall"] {
        screen.find(words);
    }
    screen.workbench.debugger.selected = Some(2);
    let mut shown = Vec::new();
    for _ in 0..60 {
        screen.session.hold(1, "");
        screen.frame(None);
        shown.extend(screen.texts.drain(..).map(|(text, _)| text));
    }
    for words in [
        "It was summoned by hive 1.",
        "Touching it costs you 2 health.",
        "Its shield is up: front.",
        "facing right. It turns at a ledge",
        "It steers at 0.0, -6.0",
        "moth 2",
        "become(\"moth\")",
        "hatched",
        "Creature 2 is not in the world",
    ] {
        assert!(shown.iter().any(|text| text.contains(words)), "{words}");
    }
    let kept =
        (0..60).filter_map(|tick| screen.session.timeline().record(tick)).flat_map(|record| &record.events);
    let is_change =
        |event: &&_| matches!(event, Summoned { .. } | Became { .. } | Vanished { .. } | Signal { .. });
    assert_eq!(kept.filter(is_change).count(), 4);
    for tick in [20, 40, 60, 5] {
        screen.workbench.debugger.seek(&mut screen.session.runner, tick);
        screen.frame(None);
    }
}

#[test]
fn staging_toggles_a_signal_that_only_a_script_names() {
    let mut screen = Screen::new(&hive(), 1);
    screen.click("Stage");
    screen.click("hatched");
    assert!(screen.session.world().rooms().signals.contains("hatched"));
}
