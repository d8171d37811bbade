//! One sitting: the running game, and its settings, saved game and sound.

use std::path::PathBuf;
use std::time::Duration;

use macroquad::window::set_fullscreen;

use super::{MenuAction, MenuInput, MenuStack, SavedGame, Settings, StorageSlot};
use crate::diagnostic::printable;
use crate::geometry::TICKS_PER_SECOND;
use crate::physics::Input;
use crate::platform::{self, Instant};
use crate::runner::{GameRunner, tell};
use crate::sound::SoundSystem;
use crate::view::ViewState;
use crate::world::{Event, World, WorldCommand};

/// The beacon burns for this many ticks before the ending is shown.
const ENDING_DELAY: u64 = 180;
const NOTICE_TIME: Duration = Duration::from_secs(3);
const NOT_SAVED: &str = "Not saved: the workbench has a hand in this run.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayMode {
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
    pub stage: Option<ViewState>,
    pub menus: MenuStack,
    pub settings: Settings,
    pub sound: SoundSystem,
    pub is_over: bool,
    mode: PlayMode,
    /// The settings that are in force and on file.
    applied: Settings,
    settings_slot: StorageSlot<Settings>,
    save_slot: StorageSlot<SavedGame>,
    /// What was wrong with the two files, for the title to say.
    startup_errors: Vec<String>,
    notice: Option<(String, Instant)>,
    ending_at: Option<u64>,
}

impl PlaySession {
    /// `save_file` is within the platform's folder for data.
    pub fn new(runner: GameRunner, mode: PlayMode, save_file: PathBuf) -> Self {
        let mut settings_slot = StorageSlot::at(platform::settings_dir().map(|dir| dir.join("settings.ron")));
        let loaded = settings_slot.load();
        let settings = loaded.clone().ok().flatten().map_or_else(Settings::default, Settings::within_range);
        let mut session = Self {
            runner,
            stage: None,
            menus: MenuStack::default(),
            applied: Settings::default(),
            settings,
            sound: SoundSystem::start(),
            is_over: false,
            mode,
            settings_slot,
            save_slot: StorageSlot::at(platform::saves_dir().map(|dir| dir.join(save_file))),
            startup_errors: Vec::new(),
            notice: None,
            ending_at: None,
        };
        session.report(loaded.err());
        session.apply_settings();
        session
    }

    /// Call once a frame, before any tick. `is_held` is whether the workbench has stopped time.
    pub fn begin_frame(&mut self, is_held: bool) {
        self.runner.reload_saves();
        if self.stage.is_none() && self.runner.world().is_some() {
            self.open();
        }
        self.runner.world().into_iter().for_each(|world| self.sound.adopt(world.content()));
        self.sound.set_paused(is_held || (self.menus.is_open() && !self.menus.at_title()));
        self.runner.take_notice().into_iter().for_each(|remark| self.announce(remark));
        if self.settings != self.applied {
            self.apply_settings();
            self.report(self.settings_slot.save(&self.settings).err());
        }
    }

    /// The saved game is taken up at once, so that the title stands in the place where it was left.
    fn open(&mut self) {
        if self.mode == PlayMode::Story {
            let loaded = self.save_slot.load();
            self.report(loaded.clone().err());
            let saved = loaded.ok().flatten();
            let mut story = vec!["Gather the embers. Light the beacon.".to_owned()];
            story.append(&mut self.startup_errors);
            self.menus = MenuStack::title(saved.is_some(), story);
            saved.into_iter().for_each(|saved| self.runner.apply(WorldCommand::Resume(saved.into())));
        }
        self.apply_settings();
        self.stage = self.runner.world().map(ViewState::new);
    }

    fn apply_settings(&mut self) {
        if self.settings.full_screen != self.applied.full_screen {
            set_fullscreen(self.settings.full_screen);
        }
        self.sound.set_volume(self.settings.volume as f32 / 100.0);
        if self.mode != PlayMode::Exact {
            self.runner.apply(WorldCommand::Invincible(self.settings.invincible));
        }
        self.applied = self.settings.clone();
    }

    pub fn press(&mut self, press: MenuInput) {
        if self.stage.is_none() {
            self.is_over |= press == MenuInput::Back;
            return;
        }
        let was_open = self.menus.is_open();
        match self.menus.press(press, &mut self.settings) {
            Some(MenuAction::Quit) => self.is_over = true,
            Some(MenuAction::NewGame) => {
                self.runner.restart();
                self.apply_settings();
                self.stage = self.runner.world().map(ViewState::new);
                self.save();
            }
            None => {}
        }
        if !was_open && self.menus.is_open() && self.mode == PlayMode::Story && !self.runner.is_worth_saving()
        {
            self.menus.add_line(NOT_SAVED);
        }
        if was_open || self.menus.is_open() {
            self.sound.play_cue("menu");
        }
    }

    /// One tick of the game, or of the wind alone while a menu is open.
    pub fn tick(&mut self, input: Input) -> std::io::Result<()> {
        let Some(stage) = &mut self.stage else { return Ok(()) };
        if self.menus.is_open() {
            if let Some(world) = self.runner.world() {
                stage.while_paused(world);
                self.sound.after_tick(world, &[]);
            }
            return Ok(());
        }
        self.runner.tick(input)?;
        let Some(world) = self.runner.world() else { return Ok(()) };
        stage.after_tick(world, self.runner.events());
        self.sound.after_tick(world, self.runner.events());
        if self.ending_at.take_if(|tick| *tick <= world.now()).is_some() && self.mode != PlayMode::Exact {
            self.menus = MenuStack::ending(ending_text(world));
        }
        let (now, is_lit) = (world.now(), world.player().beacon_lit);
        for event in self.runner.events().to_vec() {
            match event {
                Event::Reloaded => self.announce("Reloaded".into()),
                Event::Rewound { .. } if !is_lit => self.ending_at = None,
                Event::Sheltered { .. } if self.mode == PlayMode::Story => self.save(),
                Event::Beacon { lit: true, .. } => {
                    self.ending_at = Some(now + ENDING_DELAY);
                    self.save();
                }
                Event::Beacon { lacking: 1, .. } => self.announce("The beacon needs one more ember".into()),
                Event::Beacon { lacking, .. } => {
                    self.announce(format!("The beacon needs {lacking} more embers"))
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn save(&mut self) {
        let is_kept = self.mode == PlayMode::Story && !self.menus.at_title();
        if is_kept && !self.runner.is_worth_saving() {
            self.report(Some(NOT_SAVED.into()));
        } else if let Some(world) = self.runner.world().filter(|_| is_kept) {
            let outcome = self.save_slot.save(&world.saved_progress().into());
            self.announce("Saved".into());
            self.report(outcome.err());
        }
    }

    /// The latest message while it lasts, and its seconds left.
    pub fn notice(&self) -> Option<(&str, f32)> {
        let (text, since) = self.notice.as_ref()?;
        Some((text, NOTICE_TIME.checked_sub(since.elapsed())?.as_secs_f32()))
    }

    fn announce(&mut self, text: String) {
        self.notice = Some((text, Instant::now()));
    }

    fn report(&mut self, trouble: Option<String>) {
        let Some(trouble) = trouble.as_deref().map(printable) else { return };
        tell(&format!("gloam: {trouble}"));
        self.announce(trouble.clone());
        if self.stage.is_none() {
            self.startup_errors.push(trouble);
        }
    }
}

fn ending_text(world: &World) -> Vec<String> {
    let (journal, rooms) = (world.saved_progress(), || world.content().rooms());
    let (embers, visited) = (
        rooms().map(|(_, room)| room.embers.len()).sum::<usize>(),
        rooms().filter(|&(id, _)| world.rooms().visited.contains(&world.content().room(id).name)).count(),
    );
    let seconds = journal.ticks / TICKS_PER_SECOND as u64;
    vec![
        "Far out on the water, other lights answer.".to_owned(),
        format!(
            "Embers: {} of {embers}.  Rooms: {visited} of {}.  Time: {}:{:02}.",
            world.player().embers,
            rooms().len(),
            seconds / 60,
            seconds % 60
        ),
    ]
}
