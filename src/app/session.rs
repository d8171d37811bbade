//! The running game, with its settings, saved game and sound.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::native_window::{NativeWindow, read_key_labels};
use super::storage::MAX_STORED_BYTES;
use super::{
    KeyLabels, MenuAction, MenuInput, MenuStack, SaveSlot, Settings, TypedStorageFile, save_file_for_id,
};
use crate::content::GameInfo;
use crate::diagnostic::printable;
use crate::geometry::{TICKS_PER_SECOND, to_ticks};
use crate::physics::Input;
use crate::platform::{self, Instant, StopSignals};
use crate::runner::{GameRunner, tell};
use crate::sound::SoundSystem;
use crate::view::{Menu, ViewState};
use crate::world::{Event, World, WorldCommand};

const NOTICE_TIME: Duration = Duration::from_secs(3);
const NOT_SAVED: &str = "Not saved: the workbench has a hand in this run.";

const OPEN_ELSEWHERE: &str = "Another game is running on this folder. What each saves will be combined.";
/// How long saving and quitting may take after Ctrl-C.
const TIME_TO_QUIT: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StoryOrSandboxMode {
    /// From the title, with the saved game.
    Story,
    /// Straight into a room, with no saved game.
    Sandbox,
    /// The same, and no setting may change what happens, because keys are being recorded or replayed.
    Exact,
}

pub struct PlaySession {
    pub runner: GameRunner,
    /// `None` until the game has loaded.
    pub view: Option<ViewState>,
    pub menus: MenuStack,
    pub settings: Settings,
    pub key_labels: KeyLabels,
    pub window: NativeWindow,
    pub sound: SoundSystem,
    /// The player has chosen to quit.
    pub is_over: bool,
    mode: StoryOrSandboxMode,
    /// The settings that are in force and on file.
    applied: Settings,
    settings_slot: TypedStorageFile<Settings>,
    /// Within the platform's folder for saves, for a game with no `id`.
    save_file: PathBuf,
    /// Only in a story, and once its saved game has been resumed.
    save_slot: Option<SaveSlot>,
    stop: StopSignals,
    /// What was wrong with the two files, for the title to say.
    startup_errors: Vec<String>,
    notice: Option<(String, Instant)>,
    ending_at: Option<u64>,
}

impl PlaySession {
    pub fn new(
        runner: GameRunner,
        mode: StoryOrSandboxMode,
        save_file: PathBuf,
        settings_path: Option<PathBuf>,
    ) -> Self {
        let mut session = Self {
            runner,
            view: None,
            menus: MenuStack::default(),
            applied: Settings::default(),
            settings: Settings::default(),
            key_labels: read_key_labels(),
            window: NativeWindow::default(),
            sound: SoundSystem::start(),
            is_over: false,
            mode,
            settings_slot: TypedStorageFile::at(settings_path),
            save_file,
            save_slot: None,
            stop: StopSignals::catch(TIME_TO_QUIT),
            startup_errors: Vec::new(),
            notice: None,
            ending_at: None,
        };
        match session.settings_slot.load() {
            Ok(settings) => session.settings = settings.unwrap_or_default().within_range(),
            Err(error) => session.report(&error),
        }
        session.apply_settings();
        session
    }

    /// Call once a frame, before any tick. `is_paused` is whether the workbench has stopped time.
    pub fn begin_frame(&mut self, is_paused: bool) {
        self.runner.reload_edits();
        if self.view.is_none() && self.runner.world().is_some() {
            self.open();
        }
        if let Some(world) = self.runner.world() {
            self.sound.adopt(world.content());
        }
        self.sound.set_paused(is_paused || (self.menus.is_open() && !self.menus.at_title()));
        if let Some(notice) = self.runner.take_notice() {
            self.show_notice(notice);
        }
        if self.settings != self.applied {
            let (ours, base) = (&self.settings, &self.applied);
            let written =
                self.settings_slot.update(|theirs| ours.merged(base, theirs.unwrap_or(ours.clone())));
            self.apply_settings();
            if let Ok(Some(message)) | Err(message) = written {
                self.report(&message);
            }
        }
    }

    pub fn game(&self) -> Rc<GameInfo> {
        self.runner.world().map(|world| Rc::clone(&world.content().game)).unwrap_or_default()
    }

    pub fn top_menu(&self) -> Option<Menu> {
        self.menus.top_menu(&self.settings, &self.key_labels, &self.game())
    }

    /// Whether Ctrl-C or the like has told the game to end, so that nothing can be asked first.
    pub fn was_told_to_stop(&self) -> bool {
        self.stop.was_received()
    }

    /// Resumes the saved game at once, so that the title screen shows the place where it was left.
    fn open(&mut self) {
        if self.mode == StoryOrSandboxMode::Story {
            let mut slot = SaveSlot::open(self.save_path());
            if slot.is_open_elsewhere {
                self.report(OPEN_ELSEWHERE);
            }
            let saved = slot.load();
            self.save_slot = Some(slot);
            if let Err(error) = &saved {
                self.report(error);
            }
            let lines = std::mem::take(&mut self.startup_errors);
            self.menus = MenuStack::title(matches!(saved, Ok(Some(_))), lines);
            if let Ok(Some(saved)) = saved {
                self.runner.apply(WorldCommand::Resume(saved));
            }
        }
        self.apply_settings();
        self.view = self.runner.world().map(ViewState::new);
    }

    /// A game that has just been given an `id` starts from a copy of the save that it had without one.
    fn save_path(&self) -> Option<PathBuf> {
        let folder = platform::saves_dir()?;
        let by_folder = folder.join(&self.save_file);
        let Some(by_id) = self.game().id.as_deref().map(|id| folder.join(save_file_for_id(id))) else {
            return Some(by_folder);
        };
        if !platform::exists(&by_id)
            && let Ok(Some(bytes)) = platform::read_file(&by_folder, MAX_STORED_BYTES)
            && platform::create_file(&by_id, &bytes).is_err()
        {
            return Some(by_folder);
        }
        Some(by_id)
    }

    fn apply_settings(&mut self) {
        self.window.set_full_screen(self.settings.full_screen);
        self.sound.set_volumes(self.settings.volume as f32 / 100.0, self.settings.music as f32 / 100.0);
        if self.mode != StoryOrSandboxMode::Exact {
            self.runner.apply(WorldCommand::Invincible(self.settings.invincible));
        }
        self.applied = self.settings.clone();
    }

    pub fn press(&mut self, press: MenuInput) {
        if self.view.is_none() {
            self.is_over |= press == MenuInput::Back;
            return;
        }
        let (was_open, game) = (self.menus.is_open(), self.game());
        match self.menus.press(press, &mut self.settings, &game) {
            Some(MenuAction::Quit) => self.is_over = true,
            Some(MenuAction::NewGame) => {
                self.runner.restart();
                self.ending_at = None;
                self.apply_settings();
                self.view = self.runner.world().map(ViewState::new);
                if let (Some(slot), Some(world)) = (&mut self.save_slot, self.runner.world()) {
                    let written = slot.replace(world);
                    self.report_saving(written);
                }
            }
            None => {}
        }
        let is_open = self.menus.is_open();
        if !was_open && is_open && self.mode == StoryOrSandboxMode::Story && !self.runner.is_worth_saving() {
            self.menus.add_line(NOT_SAVED);
        }
        if was_open || is_open {
            self.sound.play_cue("menu");
        }
    }

    /// One tick of the game, or of the wind alone while a menu is open.
    pub fn tick(&mut self, input: Input) -> std::io::Result<()> {
        let Some(view) = &mut self.view else { return Ok(()) };
        if self.menus.is_open() {
            if let Some(world) = self.runner.world() {
                view.while_paused(world);
                self.sound.after_tick(world, &[]);
            }
            return Ok(());
        }
        self.runner.tick(input)?;
        let Some(world) = self.runner.world() else { return Ok(()) };
        view.after_tick(world, self.runner.events());
        self.sound.after_tick(world, self.runner.events());
        if self.ending_at.take_if(|tick| *tick <= world.now()).is_some()
            && self.mode != StoryOrSandboxMode::Exact
        {
            self.menus = ending(world);
        }
        let (now, is_lit) = (world.now(), world.player().has_won);
        let ending_delay = u64::from(to_ticks(world.content().tuning.ending.delay));
        for event in self.runner.events().to_vec() {
            match event {
                Event::Reloaded => self.show_notice("Reloaded"),
                Event::Rewound { .. } if !is_lit => self.ending_at = None,
                Event::Sheltered { .. } if self.mode == StoryOrSandboxMode::Story => self.save(),
                Event::Beacon { lit: true, .. } => {}
                Event::Won => {
                    self.ending_at = Some(now + ending_delay);
                    self.save();
                }
                Event::Beacon { lacking, .. } => {
                    let GameInfo { beacon, pickup, .. } = &*self.game();
                    self.show_notice(match lacking {
                        1 => format!("The {} needs one more {}", beacon.name, pickup.name),
                        _ => format!("The {} needs {lacking} more {}", beacon.name, pickup.plural),
                    });
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn save(&mut self) {
        let (Some(slot), Some(world)) = (&mut self.save_slot, self.runner.world()) else { return };
        if self.menus.at_title() {
            return;
        }
        let written =
            if self.runner.is_worth_saving() { slot.save(world) } else { Err(NOT_SAVED.to_owned()) };
        self.report_saving(written);
    }

    fn report_saving(&mut self, written: Result<Option<String>, String>) {
        match written {
            Ok(None) => self.show_notice("Saved"),
            Ok(Some(message)) | Err(message) => self.report(&message),
        }
    }

    /// The latest message while it lasts, and its seconds left.
    pub fn notice(&self) -> Option<(&str, f32)> {
        let (text, since) = self.notice.as_ref()?;
        Some((text, NOTICE_TIME.checked_sub(since.elapsed())?.as_secs_f32()))
    }

    fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Instant::now()));
    }

    fn report(&mut self, error: &str) {
        let error = printable(error);
        tell(&format!("gloam: {error}"));
        self.show_notice(error.clone());
        if self.view.is_none() {
            self.startup_errors.push(error);
        }
    }
}

fn ending(world: &World) -> MenuStack {
    let rooms = || world.content().rooms();
    let all_embers: usize = rooms().map(|(_, room)| room.embers.len()).sum();
    let embers = format!("{} of {all_embers}", world.player().embers);
    let visited = rooms().filter(|(_, room)| world.rooms().visited.contains(&room.name)).count();
    let since_win = u64::from(to_ticks(world.content().tuning.ending.delay));
    let seconds = world.ticks_played().saturating_sub(since_win) / TICKS_PER_SECOND as u64;
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let has_beacon = rooms().any(|(_, room)| room.beacon.is_some());
    let mut totals = format!("Rooms: {visited} of {}.  Time: {time}.", rooms().len());
    if world.content().mentions(|room| !room.embers.is_empty()) {
        totals = format!("{}: {embers}.  {totals}", world.content().game.pickup.plural_label());
    }
    MenuStack::ending(has_beacon, vec![totals])
}
