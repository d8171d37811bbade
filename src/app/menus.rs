//! The title, pause, settings and ending screens: what is on each, and what a press does there.

use std::ops::RangeInclusive;

use macroquad::input::KeyCode;

use super::{KeyBindings, Settings};
use crate::physics::Key;
use crate::view::{Menu, MenuEntry, MenuStyle, Quality};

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
    Ending,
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
    fn items(self) -> Vec<MenuItem> {
        let (settings, quit) =
            (MenuItem::Open("Settings", Self::Settings), MenuItem::Choose("Quit", MenuAction::Quit));
        match self {
            Self::Title { has_save: false } => vec![MenuItem::Close("Begin"), settings, quit],
            Self::Title { has_save: true } => {
                vec![
                    MenuItem::Close("Continue"),
                    MenuItem::Open("New game", Self::StartAgain),
                    settings,
                    quit,
                ]
            }
            Self::StartAgain => {
                vec![MenuItem::Close("Keep my game"), MenuItem::Choose("Start again", MenuAction::NewGame)]
            }
            Self::Pause => vec![MenuItem::Close("Resume"), settings, quit],
            Self::Ending => vec![MenuItem::Close("Keep wandering"), quit],
            Self::Settings => vec![
                MenuItem::Open("Keys", Self::Keys),
                MenuItem::Percent("Volume", |settings| &mut settings.volume, &Settings::VOLUMES),
                MenuItem::Switch("Full screen", |settings| &mut settings.full_screen),
                MenuItem::Quality,
                MenuItem::Switch("Screen shake", |settings| &mut settings.shake),
                MenuItem::Percent("Game speed", |settings| &mut settings.speed, &Settings::SPEEDS),
                MenuItem::Switch("Invincibility", |settings| &mut settings.invincible),
                MenuItem::Close("Back"),
            ],
            Self::Keys => Key::ALL
                .map(MenuItem::Bind)
                .into_iter()
                .chain([MenuItem::ResetKeys, MenuItem::Close("Back")])
                .collect(),
        }
    }
}

/// The screens that are open, each over the one before. With none, the game runs.
#[derive(Default)]
pub struct MenuStack {
    /// Each with its selected item.
    open: Vec<(MenuScreen, usize)>,
    /// The action that the next key will be given to.
    rebinding: Option<Key>,
    /// What the first screen says under its heading.
    lines: Vec<String>,
}

impl MenuStack {
    pub fn title(has_save: bool, story: Vec<String>) -> Self {
        Self { open: vec![(MenuScreen::Title { has_save }, 0)], rebinding: None, lines: story }
    }

    pub fn ending(story: Vec<String>) -> Self {
        Self { open: vec![(MenuScreen::Ending, 0)], rebinding: None, lines: story }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn at_title(&self) -> bool {
        matches!(self.open.first(), Some((MenuScreen::Title { .. }, _)))
    }

    /// Says whether that was a change.
    pub fn select(&mut self, index: usize) -> bool {
        let selected = self.open.last_mut().filter(|_| self.rebinding.is_none());
        selected.is_some_and(|(_, selected)| std::mem::replace(selected, index) != index)
    }

    /// What a real key means to a menu. While an action waits for its new key, it is that key instead.
    pub fn read(&mut self, code: KeyCode, settings: &mut Settings) -> Option<MenuInput> {
        if let Some(key) = self.rebinding.filter(|_| code != KeyCode::Escape) {
            self.rebinding = (!settings.keys.bind(key, code)).then_some(key);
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

    pub fn press(&mut self, press: MenuInput, settings: &mut Settings) -> Option<MenuAction> {
        if self.rebinding.take().is_some() {
            return None;
        }
        let Some((screen, selected)) = self.open.last_mut() else {
            if press == MenuInput::Back {
                (self.open, self.lines) = (vec![(MenuScreen::Pause, 0)], Vec::new());
            }
            return None;
        };
        let items = screen.items();
        match (press, items[*selected % items.len()]) {
            (MenuInput::Up, _) => *selected = (*selected + items.len() - 1) % items.len(),
            (MenuInput::Down, _) => *selected = (*selected + 1) % items.len(),
            (MenuInput::Back, _) if matches!(screen, MenuScreen::Title { .. }) => *selected = items.len() - 1,
            (MenuInput::Back, _) | (MenuInput::Confirm, MenuItem::Close(_)) => _ = self.open.pop(),
            (_, MenuItem::Switch(_, field)) => *field(settings) ^= true,
            (_, MenuItem::Percent(_, field, range)) => {
                let (value, step) = (field(settings), if press == MenuInput::Less { -STEP } else { STEP });
                *value = value.saturating_add_signed(step).clamp(*range.start(), *range.end());
            }
            (_, MenuItem::Quality) => {
                let (count, now) = (Quality::ALL.len(), settings.quality as usize);
                settings.quality =
                    Quality::ALL[(now + if press == MenuInput::Less { count - 1 } else { 1 }) % count];
            }
            (MenuInput::Less | MenuInput::More, _) => {}
            (MenuInput::Confirm, MenuItem::Open(_, next)) => self.open.push((next, 0)),
            (MenuInput::Confirm, MenuItem::Bind(key)) => self.rebinding = Some(key),
            (MenuInput::Confirm, MenuItem::ResetKeys) => settings.keys = KeyBindings::default(),
            (MenuInput::Confirm, MenuItem::Choose(_, choice)) => {
                if choice == MenuAction::NewGame {
                    self.open.clear();
                }
                return Some(choice);
            }
        }
        None
    }

    /// Says one more thing under the heading of the screen that has just opened.
    pub fn add_line(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    /// The topmost screen, ready to draw.
    pub fn top_menu(&self, settings: &Settings) -> Option<Menu> {
        let &(screen, selected) = self.open.last()?;
        let line = |text: &str| vec![text.to_owned()];
        let (heading, lines) = match screen {
            MenuScreen::Title { .. } => ("G L O A M", self.lines.clone()),
            MenuScreen::Ending => ("The beacon is lit", self.lines.clone()),
            MenuScreen::StartAgain => ("Start again?", line("The saved game will be replaced.")),
            MenuScreen::Pause => ("Paused", self.lines.clone()),
            MenuScreen::Settings => ("Settings", Vec::new()),
            MenuScreen::Keys if self.rebinding.is_some() => {
                ("Keys", line("Esc cancels. Tab, H, M and the function keys are taken."))
            }
            MenuScreen::Keys => ("Keys", line("Choose an action, and then press its new key.")),
        };
        let settings = &mut settings.clone();
        let entry = |item: MenuItem| match item {
            MenuItem::Close(label) | MenuItem::Open(label, _) | MenuItem::Choose(label, _) => {
                MenuEntry::plain(label)
            }
            MenuItem::ResetKeys => MenuEntry::plain("Reset all keys"),
            MenuItem::Switch(label, field) => {
                MenuEntry::with_value(label, if *field(settings) { "on" } else { "off" }.into())
            }
            MenuItem::Percent(label, field, _) => MenuEntry {
                has_arrows: true,
                ..MenuEntry::with_value(label, format!("{}%", field(settings)))
            },
            MenuItem::Quality => MenuEntry {
                has_arrows: true,
                ..MenuEntry::with_value("Quality", settings.quality.name().into())
            },
            MenuItem::Bind(key) if self.rebinding == Some(key) => {
                MenuEntry::with_value(action_label(key), "press a key…".into())
            }
            MenuItem::Bind(key) => MenuEntry::with_value(
                action_label(key),
                settings.keys.names(key).collect::<Vec<_>>().join(", "),
            ),
        };
        let placing = match screen {
            MenuScreen::Title { .. } => MenuStyle::Title,
            MenuScreen::Ending => MenuStyle::Ending,
            _ => MenuStyle::Plain,
        };
        Some(Menu {
            heading,
            style: placing,
            lines,
            entries: screen.items().into_iter().map(entry).collect(),
            selected,
        })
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
    }
}
