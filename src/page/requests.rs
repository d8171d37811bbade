//! All that the page's script may ask of the runtime.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::launch::Run;
use super::{PageGame, SharedGame, editing, open_canvas};

/// Enough for a scan and a reload that are each cut into slices.
const RELOAD_STEPS: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Refuses what `Start` could not run.
    Check(Run),
    Start(Run),
    Sim {
        run: Run,
        ticks: u64,
        every: u64,
    },
    /// The latest trace line.
    State,
    Colour {
        path: String,
        text: String,
        first: usize,
        count: usize,
    },
    Game(GameRequest),
}

/// These are answered with null until the game has had its first frame.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum GameRequest {
    Restart(Run),
    /// Takes up a save now, and not in the next frame.
    Reload,
    Pause,
    Resume,
    /// Saves the game and the workbench's edits.
    Keep,
    Density(f32),
    FullScreen(bool),
    HasEditor(bool),
    ToggleWorkbench,
    Status,
    Rooms,
    /// `before` and `after` are the file's text on either side of the caret.
    Assist {
        path: String,
        before: String,
        after: String,
        asked: bool,
    },
}

pub fn answer(request: &str, shared: &SharedGame) -> Result<String, String> {
    let answer = match serde_json::from_str(request).map_err(|error| error.to_string())? {
        Request::Check(run) => run.prepare().map(|_| Value::Null)?,
        Request::Start(run) => {
            open_canvas(run, Rc::clone(shared));
            Value::Null
        }
        Request::Sim { run, ticks, every } => return run.simulate(ticks, every),
        Request::State => {
            let mut game = shared.borrow_mut();
            let line = game.as_mut().and_then(|game| game.window.session.runner.latest_trace_line());
            return Ok(line.unwrap_or_else(|| "null".into()));
        }
        Request::Colour { path, text, first, count } => editing::coloured_lines(&path, &text, first, count),
        Request::Game(request) => match &mut *shared.borrow_mut() {
            Some(game) => game.answer(request)?,
            None => Value::Null,
        },
    };
    Ok(answer.to_string())
}

impl PageGame {
    fn answer(&mut self, request: GameRequest) -> Result<Value, String> {
        let window = &mut self.window;
        let runner = &mut window.session.runner;
        match request {
            GameRequest::Restart(run) => self.restart(run)?,
            GameRequest::Reload => {
                let before = runner.saved_revision();
                for _ in 0..RELOAD_STEPS {
                    if runner.saved_revision() == before || runner.is_swap_pending() {
                        runner.reload_edits();
                    }
                }
            }
            GameRequest::Pause => window.pause(),
            GameRequest::Resume => window.session.menus.close_pause(),
            GameRequest::Keep => self.keep_everything(),
            GameRequest::Density(density) => self.density = density,
            GameRequest::FullScreen(is_on) => window.session.settings.full_screen = is_on,
            GameRequest::HasEditor(has_editor) => window.workbench.set_outside_editor(has_editor),
            GameRequest::ToggleWorkbench => {
                window.session.menus = Default::default();
                window.toggle_workbench();
            }
            GameRequest::Status => {
                return Ok(json!({
                    "room": runner.world().map(|world| &world.content().room(world.player().room).name),
                    "revision": runner.saved_revision(),
                    "problems": Vec::from_iter(runner.problems().take(editing::MAX_PROBLEMS)),
                    "atTitle": window.session.menus.at_title(),
                    "workbench": window.workbench.is_open(),
                }));
            }
            GameRequest::Rooms => return Ok(editing::rooms(runner)),
            GameRequest::Assist { path, before, after, asked } => {
                return Ok(editing::assist(runner.latest_sources(), &path, [&before, &after], asked));
            }
        }
        Ok(Value::Null)
    }
}
