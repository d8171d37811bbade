//! The title, pause, settings and ending screens: what is on each, and what a press does there.

use std::ops::RangeInclusive;

use macroquad::input::KeyCode;

use self::MenuItem::{Bind, Choose, Close, Open, Percent, ResetKeys, Switch};
use super::{KeyBindings, KeyLabels, Settings};
use crate::content::GameInfo;
use crate::physics::Key;
use crate::platform;
use crate::view::{Menu, MenuEntry, MenuPlacement, Quality};

const STEP: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuInput {
    Up,
    Down,
    Less,
    More,
    Confirm,
    Back,
}

/// What a menu asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    NewGame,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuScreen {
    Title { has_save: bool },
    StartAgain,
    Pause,
    Settings,
    Keys,
    Ending { has_beacon: bool },
}

#[derive(Clone, Copy)]
enum MenuItem {
    Close(&'static str),
    Open(&'static str, MenuScreen),
    Choose(&'static str, MenuAction),
    Switch(&'static str, fn(&mut Settings) -> &mut bool),
    Percent(&'static str, fn(&mut Settings) -> &mut u32, &'static RangeInclusive<u32>),
    Quality,
    Bind(Key),
    ResetKeys,
}

impl MenuScreen {
    fn items(self, game: &GameInfo) -> Vec<MenuItem> {
        let (settings, quit) = (Open("Settings", Self::Settings), Choose("Quit", MenuAction::Quit));
        let mut items = match self {
            Self::Title { has_save: false } => vec![Close("Begin"), settings, quit],
            Self::Title { has_save: true } => {
                vec![Close("Continue"), Open("New game", Self::StartAgain), settings, quit]
            }
            Self::StartAgain => vec![Close("Keep my game"), Choose("Start again", MenuAction::NewGame)],
            Self::Pause => vec![Close("Resume"), settings, quit],
            Self::Ending { .. } => {
                vec![Close(if game.title.is_none() { "Keep wandering" } else { "Keep playing" }), quit]
            }
            Self::Settings => vec![
                Open("Keys", Self::Keys),
                Percent("Volume", |settings| &mut settings.volume, &Settings::VOLUMES),
                Percent("Music", |settings| &mut settings.music, &Settings::VOLUMES),
                Percent("Brightness", |settings| &mut settings.brightness, &Settings::BRIGHTNESSES),
                Switch("Full screen", |settings| &mut settings.full_screen),
                MenuItem::Quality,
                Switch("Screen shake", |settings| &mut settings.shake),
                Percent("Game speed", |settings| &mut settings.speed, &Settings::SPEEDS),
                Switch("Invincibility", |settings| &mut settings.invincible),
                Close("Back"),
            ],
            Self::Keys => {
                let keys = Key::ALL.into_iter().filter(|&key| game.uses_key(key));
                keys.map(Bind).chain([ResetKeys, Close("Back")]).collect()
            }
        };
        if !platform::CAN_QUIT && matches!(self, Self::Title { .. }) {
            items.pop();
        }
        items
    }
}

/// The screens that are open, each over the one before. With none, the game runs.
#[derive(Default)]
pub struct MenuStack {
    /// Each with its selected item.
    open: Vec<(MenuScreen, usize)>,
    /// The action that the next key will be given to.
    rebinding: Option<Key>,
    /// What the first screen says under its heading and the game's own words.
    lines: Vec<String>,
}

impl MenuStack {
    pub fn title(has_save: bool, lines: Vec<String>) -> Self {
        Self { open: vec![(MenuScreen::Title { has_save }, 0)], rebinding: None, lines }
    }

    pub fn ending(has_beacon: bool, lines: Vec<String>) -> Self {
        Self { open: vec![(MenuScreen::Ending { has_beacon }, 0)], rebinding: None, lines }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn at_title(&self) -> bool {
        matches!(self.open.first(), Some((MenuScreen::Title { .. }, _)))
    }

    /// Says whether that was a change.
    pub fn select(&mut self, index: usize) -> bool {
        let (Some((_, selected)), None) = (self.open.last_mut(), self.rebinding) else { return false };
        std::mem::replace(selected, index) != index
    }

    /// What a real key means to a menu. While an action waits for its new key, it is that key instead.
    pub fn read(&mut self, code: KeyCode, settings: &mut Settings) -> Option<MenuInput> {
        if let Some(key) = self.rebinding
            && code != KeyCode::Escape
        {
            if settings.keys.bind(key, code) {
                self.rebinding = None;
            }
            return None;
        }
        Some(match code {
            KeyCode::Escape => MenuInput::Back,
            KeyCode::Up | KeyCode::W => MenuInput::Up,
            KeyCode::Down | KeyCode::S => MenuInput::Down,
            KeyCode::Left | KeyCode::A => MenuInput::Less,
            KeyCode::Right | KeyCode::D => MenuInput::More,
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space => MenuInput::Confirm,
            _ => return None,
        })
    }

    pub fn press(
        &mut self,
        press: MenuInput,
        settings: &mut Settings,
        game: &GameInfo,
    ) -> Option<MenuAction> {
        use MenuInput::*;
        if self.rebinding.take().is_some() {
            return None;
        }
        let Some((screen, selected)) = self.open.last_mut() else {
            if press == Back {
                (self.open, self.lines) = (vec![(MenuScreen::Pause, 0)], Vec::new());
            }
            return None;
        };
        let items = screen.items(game);
        match (press, items[*selected % items.len()]) {
            (Up, _) => *selected = (*selected + items.len() - 1) % items.len(),
            (Down, _) => *selected = (*selected + 1) % items.len(),
            (Back, _) if matches!(screen, MenuScreen::Title { .. }) => *selected = items.len() - 1,
            (Back, _) | (Confirm, Close(_)) => _ = self.open.pop(),
            (_, Switch(_, field)) => *field(settings) ^= true,
            (_, Percent(_, field, range)) => {
                let (value, step) = (field(settings), if press == Less { -STEP } else { STEP });
                *value = value.saturating_add_signed(step).clamp(*range.start(), *range.end());
            }
            (_, MenuItem::Quality) => {
                let step = if press == Less { Quality::ALL.len() - 1 } else { 1 };
                settings.quality = Quality::ALL[(settings.quality as usize + step) % Quality::ALL.len()];
            }
            (Less | More, _) => {}
            (Confirm, Open(_, next)) => self.open.push((next, 0)),
            (Confirm, Bind(key)) => self.rebinding = Some(key),
            (Confirm, ResetKeys) => settings.keys = KeyBindings::default(),
            (Confirm, Choose(_, choice)) => {
                if choice == MenuAction::NewGame {
                    self.open.clear();
                }
                return Some(choice);
            }
        }
        None
    }

    /// Does nothing if another screen is open.
    pub fn close_pause(&mut self) {
        if let [(MenuScreen::Pause, _)] = self.open[..] {
            self.open.clear();
        }
    }

    /// Says one more thing under the heading of the screen that has just opened.
    pub fn add_line(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    /// The topmost screen, ready to draw.
    pub fn top_menu(&self, settings: &Settings, labels: &KeyLabels, game: &GameInfo) -> Option<Menu> {
        let &(screen, selected) = self.open.last()?;
        let fixed =
            |heading: &str, text: &str| (heading.to_owned(), text.lines().map(str::to_owned).collect());
        let (heading, mut lines) = match screen {
            MenuScreen::Title { .. } => game.title_screen(),
            MenuScreen::Ending { has_beacon } => game.ending_screen(has_beacon),
            MenuScreen::StartAgain => fixed("Start again?", "The saved game will be replaced."),
            MenuScreen::Pause => fixed("Paused", ""),
            MenuScreen::Settings => fixed("Settings", ""),
            MenuScreen::Keys if self.rebinding.is_some() => {
                fixed("Keys", "Esc cancels. Tab, H, M and the function keys are taken.")
            }
            MenuScreen::Keys => fixed("Keys", "Choose an action, and then press its new key."),
        };
        if self.open.len() == 1 {
            lines.extend_from_slice(&self.lines);
        }
        let settings = &mut settings.clone();
        let entry = |item| {
            let (label, value) = match item {
                Close(label) | Open(label, _) | Choose(label, _) => return MenuEntry::plain(label),
                ResetKeys => return MenuEntry::plain("Reset all keys"),
                Switch(label, field) => (label, if *field(settings) { "on" } else { "off" }.into()),
                Percent(label, field, _) => (label, format!("{}%", field(settings))),
                MenuItem::Quality => ("Quality", settings.quality.name().into()),
                Bind(key) if self.rebinding == Some(key) => (action_label(key), "press a key…".into()),
                Bind(key) => {
                    (action_label(key), Vec::from_iter(settings.keys.labels(key, labels)).join(", "))
                }
            };
            let has_arrows = matches!(item, Percent(..) | MenuItem::Quality);
            MenuEntry { has_arrows, ..MenuEntry::with_value(label, value) }
        };
        let style = match screen {
            MenuScreen::Title { .. } => MenuPlacement::Title,
            MenuScreen::Ending { .. } => MenuPlacement::Ending,
            MenuScreen::Settings => MenuPlacement::Column,
            _ => MenuPlacement::Plain,
        };
        let entries = screen.items(game).into_iter().map(entry).collect();
        Some(Menu { heading, style, lines, entries, selected })
    }
}

fn action_label(key: Key) -> &'static str {
    match key {
        Key::Left => "Left",
        Key::Right => "Right",
        Key::Up => "Climb",
        Key::Down => "Crawl",
        Key::Jump => "Jump",
        Key::Use => "Use",
        Key::Throw => "Throw",
        Key::Lamp => "Shutter",
        Key::Strike => "Strike",
    }
}
