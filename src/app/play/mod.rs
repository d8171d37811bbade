//! The game in its window: read the keys and the mouse, reload, tick, draw.

mod events;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, is_key_down, is_quit_requested};
use macroquad::miniquad::window::dpi_scale;

use macroquad::window::next_frame;

use super::gamepad::Gamepads;
use super::native_window::prepare_window;
use super::panel_input::PanelInput;
use super::session::PlaySession;
use super::{
    KeyBindings, KeyLabels, KeyPressJoiner, KeyReportOrder, KeyboardInput, MenuInput, MenuStack,
    StoryOrSandboxMode, TickAccumulator, save_file_of, settings_path_of,
};
use crate::content::GameInfo;
use crate::files::ContentFolder;

use crate::physics::Key;
use crate::platform::{self, Instant};
use crate::runner::{GameRunner, RunOptions, tell};
use crate::view::{HudText, NavOrMapOverlay, NavOverlay, PlayerMap, RenderOptions, Renderer, WorldMap};
use crate::workbench::{FrameInfoForPanels, Workbench};

/// Where nothing waits for the display, this keeps the game from spinning a core.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// A game too heavy for the machine slows down, and still answers the keys.
const LONGEST_TICKING: Duration = Duration::from_millis(200);

/// Ticks. After that the list of keys is only in the way of what is below the player.
const KEYS_SHOWN_FOR: u64 = 30 * 60;

/// What is drawn over the game.
#[derive(PartialEq)]
enum OpenMapOrGraph {
    Nothing,
    /// The rooms visited.
    PlayerMap,
    WorldMap,
    /// This kind's graph.
    NavGraph(Rc<str>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum WorkbenchAccess {
    /// Nor the world map and the graphs.
    Never,
    OnKey,
    /// It starts open, at this tick.
    OpenAt(u64),
}

/// The session, and what the keys that are not the player's have switched.
pub struct GameWindow {
    pub session: PlaySession,
    renderer: Rc<RefCell<Renderer>>,
    presses: KeyPressJoiner,
    keyboard: KeyboardInput,
    gamepads: Gamepads,
    /// By which macroquad knows this window's queue of events.
    subscriber: usize,
    accumulator: TickAccumulator,
    last_frame: Instant,
    /// Drawing lasts until the next frame begins, since that waits for the display.
    began_drawing: Instant,
    render_time: Duration,
    open_overlay: OpenMapOrGraph,
    /// While it is open, in a game that sets `hints.map`.
    player_map: Option<PlayerMap>,
    /// Whether the list of keys shows, once the player has said.
    wants_keys: Option<bool>,
    pub workbench: Workbench,
    /// The tick at which the workbench is to open, once the game has loaded.
    open_at: Option<u64>,
    has_debug_keys: bool,
    panel_input: PanelInput,
    /// Once egui has been started it queues every event, so it has to be run on every frame after.
    pub has_egui: bool,
}

/// Plays until the player quits or closes the window.
pub async fn play(
    folder: ContentFolder,
    options: RunOptions,
    mode: StoryOrSandboxMode,
    access: WorkbenchAccess,
) -> Result<(), String> {
    prepare_window();
    let mut window = GameWindow::open(folder, options, mode, access)?;
    let outcome = window.run().await;
    window.session.save();
    let folder = platform::saves_dir().unwrap_or_default().join("unsaved");
    for line in window.workbench.rescue_unsaved(&window.session.runner, &folder) {
        tell(&format!("gloam: {line}"));
    }
    outcome.and(window.session.runner.finish().map_err(write_failed))
}

fn start_session(
    folder: ContentFolder,
    options: RunOptions,
    mode: StoryOrSandboxMode,
    keeps_history: bool,
) -> PlaySession {
    let (save_file, settings_path) = (save_file_of(&folder), settings_path_of(&folder));
    let runner = GameRunner::watching(folder, RunOptions { keeps_history, ..options });
    PlaySession::new(runner, mode, save_file, settings_path)
}

fn write_failed(error: std::io::Error) -> String {
    format!("the trace or the recording cannot be written: {error}")
}

impl GameWindow {
    pub fn open(
        folder: ContentFolder,
        mut options: RunOptions,
        mode: StoryOrSandboxMode,
        access: WorkbenchAccess,
    ) -> Result<Self, String> {
        let has_debug_keys = access != WorkbenchAccess::Never;
        Ok(Self {
            renderer: Renderer::attach(&mut options)?,
            session: start_session(folder, options, mode, has_debug_keys),
            presses: KeyPressJoiner::new(KeyReportOrder::NATIVE),
            keyboard: KeyboardInput::default(),
            gamepads: Gamepads::new(),
            subscriber: register_input_subscriber(),
            accumulator: TickAccumulator::default(),
            last_frame: Instant::now(),
            began_drawing: Instant::now(),
            render_time: Duration::ZERO,
            open_overlay: OpenMapOrGraph::Nothing,
            player_map: None,
            wants_keys: None,
            workbench: Workbench::default(),
            open_at: if let WorkbenchAccess::OpenAt(tick) = access { Some(tick) } else { None },
            has_debug_keys,
            panel_input: PanelInput::default(),
            has_egui: false,
        })
    }

    /// Another run in the same window. An open workbench stays open.
    pub fn restart(&mut self, folder: ContentFolder, mut options: RunOptions, mode: StoryOrSandboxMode) {
        Renderer::attach_again(&self.renderer, &mut options);
        self.session = start_session(folder, options, mode, self.has_debug_keys);
        self.open_at = (self.workbench.is_open() && mode != StoryOrSandboxMode::Story).then_some(0);
        (self.open_overlay, self.player_map) = (OpenMapOrGraph::Nothing, None);
        self.workbench = self.workbench.for_new_run();
    }

    /// Stops the game's time, if nothing has yet.
    pub fn pause(&mut self) {
        if self.workbench.is_open() {
            self.workbench.debugger.is_paused = true;
        } else if self.session.view.is_some() && !self.session.menus.is_open() {
            self.session.press(MenuInput::Back);
        }
    }

    pub fn toggle_workbench(&mut self) {
        if self.session.view.is_none() {
            return;
        }
        // Whatever is done there, what has been played so far is kept.
        if !self.workbench.is_open() {
            self.session.save();
        }
        self.open_overlay = OpenMapOrGraph::Nothing;
        self.workbench.toggle(&mut self.session.runner);
    }

    async fn run(&mut self) -> Result<(), String> {
        while !self.should_quit() {
            platform::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
            self.frame(dpi_scale())?;
            next_frame().await;
        }
        Ok(())
    }

    /// `dpi` is the display's pixels to a point.
    pub fn frame(&mut self, dpi: f32) -> Result<(), String> {
        self.render_time = self.began_drawing.elapsed();
        let frame = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        repeat_all_miniquad_input(self, self.subscriber);
        self.flush_press();
        self.session.window.set_takes_text(self.workbench.is_typing());
        // A window that loses the focus hears of no releases.
        self.keyboard.release_unless(is_key_down);
        for press in self.gamepads.poll(self.session.menus.is_open()) {
            self.session.press(press);
        }

        self.steer_map(frame);
        let session = &mut self.session;
        session.begin_frame(self.workbench.is_paused());
        if !session.menus.is_open() {
            self.workbench.follow_folder(&mut session.runner);
        }
        if session.view.is_some()
            && let Some(tick) = self.open_at.take()
        {
            self.workbench.open_at(tick, &mut session.runner).map_err(write_failed)?;
        }
        self.workbench.cover(session.menus.is_open() || self.open_overlay != OpenMapOrGraph::Nothing);
        // The map hides whatever is coming, so the game waits.
        let is_on_map = self.open_overlay == OpenMapOrGraph::PlayerMap;
        if session.menus.is_open() || session.view.is_none() || self.workbench.is_paused() || is_on_map {
            self.keyboard.drop_pending();
        }
        let speed = session.settings.speed as f32 / 100.0 * self.workbench.speed();
        let due = self.accumulator.ticks_for(frame, speed);
        let is_held = is_on_map || session.runner.is_waiting_for_graphs();
        let ticks_began = Instant::now();
        for _ in 0..self.workbench.ticks_for(if is_held { 0 } else { due }) {
            let input = self.keyboard.next_tick(&session.settings.keys);
            let input = input.keys().chain(self.gamepads.next_tick().keys()).collect();
            if self.workbench.before_tick(&mut session.runner, input) {
                session.tick(input).map_err(write_failed)?;
                self.workbench.after_tick(&mut session.runner);
            }
            if ticks_began.elapsed() > LONGEST_TICKING {
                break;
            }
        }
        self.lay_out_workbench(dpi);
        self.began_drawing = Instant::now();
        let blend = if self.workbench.is_paused() { 1.0 } else { self.accumulator.blend() };
        self.show(&mut self.renderer.borrow_mut(), blend)?;
        if self.has_egui {
            egui_macroquad::draw();
        }
        Ok(())
    }

    /// With anything unsaved in the workbench, it asks first.
    fn should_quit(&mut self) -> bool {
        if self.session.was_told_to_stop() || self.workbench.has_agreed_to_quit() {
            return true;
        }
        if !std::mem::take(&mut self.session.is_over) && !is_quit_requested() {
            return false;
        }
        if !self.workbench.ask_before_quitting(&mut self.session.runner) {
            return true;
        }
        (self.session.menus, self.open_overlay) = (MenuStack::default(), OpenMapOrGraph::Nothing);
        false
    }

    fn lay_out_workbench(&mut self, dpi: f32) {
        self.has_egui |= self.workbench.is_open();
        if !self.has_egui {
            return;
        }
        let notice = if self.workbench.is_open() { self.session.notice() } else { None };
        let notice = notice.map(|(text, _)| text.to_owned());
        let window = FrameInfoForPanels { dpi, render_time: self.render_time, notice: notice.as_deref() };
        egui_macroquad::ui(|context| {
            self.panel_input.hand_to(context);
            self.workbench.show(context, &mut self.session.runner, window);
        });
        if let Some(view) = &mut self.session.view {
            self.workbench.sync_view(&self.session.runner, view);
        }
    }

    fn show(&self, renderer: &mut Renderer, blend: f32) -> Result<(), String> {
        let PlaySession { runner, settings, key_labels, view, .. } = &self.session;
        let problems =
            if view.is_some() && self.workbench.lists_problems() { Vec::new() } else { runner.errors() };
        let is_playing = !self.workbench.is_open();
        let can_strike = runner.world().is_some_and(|world| world.content().tuning.player.strike_damage > 0);
        let game = self.session.game();
        let shows_keys = is_playing && self.shows_keys();
        let keys = if shows_keys {
            key_help(&settings.keys, key_labels, &game, can_strike, self.has_debug_keys)
        } else {
            Vec::new()
        };
        let (key_names, menu) =
            (Key::ALL.map(|key| settings.keys.first_label(key, key_labels)), self.session.top_menu());
        let notice = if is_playing && problems.is_empty() { self.session.notice() } else { None };
        let overlay = if menu.is_none() { self.overlay() } else { None };
        let options = RenderOptions {
            hud: HudText { keys: &keys, key_names: Some(&key_names), notice },
            problems: &problems,
            bake_progress: runner.bake_progress(),
            overlay: overlay.as_ref(),
            menu: menu.as_ref(),
            no_shake: !settings.shake,
            brightness: settings.brightness_factor(),
            quality: settings.quality,
            pass: self.workbench.output_pass(),
            camera_override: self.workbench.camera_override(),
        };
        renderer.draw_window(view.as_ref(), blend, options)
    }

    fn shows_keys(&self) -> bool {
        let is_early = self.session.runner.world().is_none_or(|world| world.now() < KEYS_SHOWN_FOR);
        self.wants_keys.unwrap_or(is_early && self.session.game().hud.keys)
    }

    fn overlay(&self) -> Option<NavOrMapOverlay> {
        let world = self.session.runner.world()?;
        match &self.open_overlay {
            OpenMapOrGraph::Nothing => None,
            OpenMapOrGraph::PlayerMap => Some(match &self.player_map {
                Some(map) => NavOrMapOverlay::PlayerMap(map.clone()),
                None => NavOrMapOverlay::Map(WorldMap::of_rooms_visited(world)),
            }),
            OpenMapOrGraph::WorldMap => Some(NavOrMapOverlay::Map(WorldMap::of_everything(world))),
            OpenMapOrGraph::NavGraph(kind) => {
                NavOverlay::new(&self.session.runner, kind).map(NavOrMapOverlay::Nav)
            }
        }
    }

    fn steer_map(&mut self, frame: Duration) {
        let is_open = self.open_overlay == OpenMapOrGraph::PlayerMap;
        let world =
            self.session.runner.world().filter(|world| is_open && world.content().tuning.hints.map > 0);
        self.player_map.take_if(|map| world.is_none_or(|world| !map.is_of(world)));
        if let Some(world) = world {
            let input = self.keyboard.next_tick(&self.session.settings.keys);
            self.player_map.get_or_insert_with(|| PlayerMap::new(world)).steer(input, frame.as_secs_f32());
        }
    }
}

fn key_help(
    bindings: &KeyBindings,
    labels: &KeyLabels,
    game: &GameInfo,
    can_strike: bool,
    has_debug_keys: bool,
) -> Vec<(String, &'static str)> {
    let name = |key| bindings.first_label(key, labels);
    let directions = [Key::Left, Key::Right, Key::Up, Key::Down];
    let is_usual = directions.iter().all(|&key| bindings.names(key).eq(KeyBindings::default().names(key)));
    let letters = [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D].map(|code| labels.label(code));
    let letters = letters.join(if letters.iter().any(|label| label.chars().count() > 1) { " " } else { "" });
    let moving = if is_usual { format!("Arrows / {letters}") } else { directions.map(name).join(" ") };
    let mut keys = vec![
        (moving, "move"),
        (name(Key::Jump), "jump"),
        (name(Key::Down), "crawl"),
        (name(Key::Use), "use"),
    ];
    for (key, action) in [(Key::Throw, "throw"), (Key::Lamp, "shutter")] {
        if game.uses_key(key) {
            keys.push((name(key), action));
        }
    }
    if can_strike {
        keys.push((name(Key::Strike), "strike"));
    }
    keys.push(("M".into(), "map"));
    if has_debug_keys {
        keys.extend([("Tab".into(), "routes"), ("F1".into(), "workbench"), ("F2".into(), "world")]);
    }
    keys.extend([("H".into(), "hide keys"), ("Esc".into(), "menu")]);
    keys
}
