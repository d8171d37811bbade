//! The game in its window: reload, tick, draw.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_quit_requested};
use macroquad::window::{next_frame, set_fullscreen};

use super::{Keyboard, Pacer};
use crate::diagnostic::Problem;
use crate::files::Folder;
use crate::runner::{Runner, Setup};
use crate::view::{Chart, Extras, Hud, Map, Overlay, Renderer, Stage};
use crate::world::{Event, World};

const USE_KEY: &str = "E";
const KEYS: &[(&str, &str)] = &[
    ("Arrows / WASD", "move"),
    ("Space", "jump"),
    ("Down", "crawl"),
    (USE_KEY, "use"),
    ("F", "throw"),
    ("Q", "shutter"),
    ("Tab", "routes"),
    ("M", "map"),
    ("H", "hide keys"),
    ("Esc", "quit"),
];
/// Where nothing waits for the display, this keeps the game from spinning a core.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
const NOTICE_TIME: Duration = Duration::from_secs(2);

/// What the keys that are not the player's have switched.
#[derive(Default)]
struct Switches {
    keys_hidden: bool,
    fullscreen: bool,
    map: bool,
    /// Whose graph is shown.
    charted: Option<Rc<str>>,
}

/// Plays until the window is closed.
pub async fn play(folder: Folder, mut setup: Setup) -> Result<(), String> {
    let renderer = Rc::new(RefCell::new(Renderer::new()?));
    let vetter = Rc::clone(&renderer);
    setup.vet = Some(Box::new(move |content| vetter.borrow_mut().adopt(content)));
    let mut runner = Runner::watching(folder, setup);
    let unwritten = |error| format!("the trace or the recording cannot be written: {error}");

    let (subscriber, mut keyboard) = (register_input_subscriber(), Keyboard::default());
    let (mut pacer, mut switches) = (Pacer::default(), Switches::default());
    let (mut stage, mut reloaded_at) = (None, None);
    let mut last_frame = Instant::now();
    while !is_quit_requested() && !is_key_pressed(KeyCode::Escape) {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(last_frame.elapsed()));
        let frame = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        repeat_all_miniquad_input(&mut keyboard, subscriber);
        keyboard.keep(is_key_down);
        switches.read_keys(&runner);

        runner.reload_saves();
        stage = stage.or_else(|| runner.world().map(Stage::new));
        for _ in 0..pacer.ticks_for(frame) {
            runner.tick(keyboard.next_tick()).map_err(unwritten)?;
            if let (Some(stage), Some(world)) = (&mut stage, runner.world()) {
                stage.follow(world, runner.events());
            }
            if runner.events().contains(&Event::Reloaded) {
                reloaded_at = Some(last_frame);
            }
        }

        let problems: Vec<Problem> =
            runner.problems().filter(|problem| problem.is_error()).cloned().collect();
        let notice =
            reloaded_at.and_then(|at| NOTICE_TIME.checked_sub(at.elapsed())).filter(|_| problems.is_empty());
        let hud = Hud {
            keys: if switches.keys_hidden { &[] } else { KEYS },
            use_key: Some(USE_KEY),
            notice: notice.map(|left| ("Reloaded", left.as_secs_f32() * 2.0)),
        };
        let overlay = runner.world().and_then(|world| switches.overlay(world));
        let extras = Extras { hud, problems: &problems, overlay: overlay.as_ref(), ..Extras::default() };
        renderer.borrow_mut().show(stage.as_ref(), pacer.blend(), extras)?;
        next_frame().await;
    }
    runner.finish().map_err(unwritten)
}

impl Switches {
    fn overlay(&self, world: &World) -> Option<Overlay> {
        if self.map {
            return Some(Overlay::Map(Map::new(world)));
        }
        Chart::new(world, self.charted.as_deref()?).map(Overlay::Chart)
    }

    fn read_keys(&mut self, runner: &Runner) {
        self.keys_hidden ^= is_key_pressed(KeyCode::H);
        self.map ^= is_key_pressed(KeyCode::M);
        if is_key_pressed(KeyCode::F11) {
            self.fullscreen = !self.fullscreen;
            set_fullscreen(self.fullscreen);
        }
        if let Some(world) = runner.world().filter(|_| is_key_pressed(KeyCode::Tab)) {
            let kinds = Chart::kinds(world);
            let shown = kinds.iter().position(|kind| Some(kind) == self.charted.as_ref());
            self.charted = kinds.get(shown.map_or(0, |index| index + 1)).cloned();
        }
    }
}
