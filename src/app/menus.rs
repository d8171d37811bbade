//! The title, pause, settings and ending screens: what is on each, and what a press does there.

use std::ops::RangeInclusive;

use macroquad::input::KeyCode;

use super::{Bindings, Settings};
use crate::physics::Key;
use crate::view::{Entry, Menu, Placing, Quality};

const STEP: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Up,
    Down,
    Less,
    More,
    Confirm,
    Back,
}

/// What a menu asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    NewGame,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Screen {
    Title { has_save: bool },
    StartAgain,
    Pause,
    Settings,
    Keys,
    Ending,
}

#[derive(Clone, Copy)]
enum Item {
    Close(&'static str),
    Open(&'static str, Screen),
    Choose(&'static str, Choice),
    Switch(&'static str, fn(&mut Settings) -> &mut bool),
    Percent(&'static str, fn(&mut Settings) -> &mut u32, &'static RangeInclusive<u32>),
    Quality,
    Bind(Key),
    ResetKeys,
}

impl Screen {
    fn items(self) -> Vec<Item> {
        let (settings, quit) = (Item::Open("Settings", Self::Settings), Item::Choose("Quit", Choice::Quit));
        match self {
            Self::Title { has_save: false } => vec![Item::Close("Begin"), settings, quit],
            Self::Title { has_save: true } => {
                vec![Item::Close("Continue"), Item::Open("New game", Self::StartAgain), settings, quit]
            }
            Self::StartAgain => {
                vec![Item::Close("Keep my game"), Item::Choose("Start again", Choice::NewGame)]
            }
            Self::Pause => vec![Item::Close("Resume"), settings, quit],
            Self::Ending => vec![Item::Close("Keep wandering"), quit],
            Self::Settings => vec![
                Item::Open("Keys", Self::Keys),
                Item::Percent("Volume", |settings| &mut settings.volume, &Settings::VOLUMES),
                Item::Switch("Full screen", |settings| &mut settings.full_screen),
                Item::Quality,
                Item::Switch("Screen shake", |settings| &mut settings.shake),
                Item::Percent("Game speed", |settings| &mut settings.speed, &Settings::SPEEDS),
                Item::Switch("Invincibility", |settings| &mut settings.invincible),
                Item::Close("Back"),
            ],
            Self::Keys => {
                Key::ALL.map(Item::Bind).into_iter().chain([Item::ResetKeys, Item::Close("Back")]).collect()
            }
        }
    }
}

/// The screens that are open, each over the one before. With none, the game runs.
#[derive(Default)]
pub struct Menus {
    /// Each with its selected item.
    open: Vec<(Screen, usize)>,
    /// The action that the next key will be given to.
    rebinding: Option<Key>,
    /// What the first screen says under its heading.
    story: Vec<String>,
}

impl Menus {
    pub fn title(has_save: bool, story: Vec<String>) -> Self {
        Self { open: vec![(Screen::Title { has_save }, 0)], rebinding: None, story }
    }

    pub fn ending(story: Vec<String>) -> Self {
        Self { open: vec![(Screen::Ending, 0)], rebinding: None, story }
    }

    pub fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn at_title(&self) -> bool {
        matches!(self.open.first(), Some((Screen::Title { .. }, _)))
    }

    /// Says whether that was a change.
    pub fn select(&mut self, index: usize) -> bool {
        let selected = self.open.last_mut().filter(|_| self.rebinding.is_none());
        selected.is_some_and(|(_, selected)| std::mem::replace(selected, index) != index)
    }

    /// What a real key means to a menu. While an action waits for its new key, it is that key instead.
    pub fn read(&mut self, code: KeyCode, settings: &mut Settings) -> Option<Press> {
        if let Some(key) = self.rebinding.filter(|_| code != KeyCode::Escape) {
            self.rebinding = (!settings.keys.bind(key, code)).then_some(key);
            return None;
        }
        Some(match code {
            KeyCode::Escape => Press::Back,
            KeyCode::Up | KeyCode::W => Press::Up,
            KeyCode::Down | KeyCode::S => Press::Down,
            KeyCode::Left | KeyCode::A => Press::Less,
            KeyCode::Right | KeyCode::D => Press::More,
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space => Press::Confirm,
            _ => return None,
        })
    }

    pub fn press(&mut self, press: Press, settings: &mut Settings) -> Option<Choice> {
        if self.rebinding.take().is_some() {
            return None;
        }
        let Some((screen, selected)) = self.open.last_mut() else {
            if press == Press::Back {
                (self.open, self.story) = (vec![(Screen::Pause, 0)], Vec::new());
            }
            return None;
        };
        let items = screen.items();
        match (press, items[*selected % items.len()]) {
            (Press::Up, _) => *selected = (*selected + items.len() - 1) % items.len(),
            (Press::Down, _) => *selected = (*selected + 1) % items.len(),
            (Press::Back, _) if matches!(screen, Screen::Title { .. }) => *selected = items.len() - 1,
            (Press::Back, _) | (Press::Confirm, Item::Close(_)) => _ = self.open.pop(),
            (_, Item::Switch(_, field)) => *field(settings) ^= true,
            (_, Item::Percent(_, field, range)) => {
                let (value, step) = (field(settings), if press == Press::Less { -STEP } else { STEP });
                *value = value.saturating_add_signed(step).clamp(*range.start(), *range.end());
            }
            (_, Item::Quality) => {
                let (count, now) = (Quality::ALL.len(), settings.quality as usize);
                settings.quality =
                    Quality::ALL[(now + if press == Press::Less { count - 1 } else { 1 }) % count];
            }
            (Press::Less | Press::More, _) => {}
            (Press::Confirm, Item::Open(_, next)) => self.open.push((next, 0)),
            (Press::Confirm, Item::Bind(key)) => self.rebinding = Some(key),
            (Press::Confirm, Item::ResetKeys) => settings.keys = Bindings::default(),
            (Press::Confirm, Item::Choose(_, choice)) => {
                if choice == Choice::NewGame {
                    self.open.clear();
                }
                return Some(choice);
            }
        }
        None
    }

    /// Says one more thing under the heading of the screen that has just opened.
    pub fn add_line(&mut self, line: &str) {
        self.story.push(line.into());
    }

    /// The topmost screen, ready to draw.
    pub fn showing(&self, settings: &Settings) -> Option<Menu> {
        let &(screen, selected) = self.open.last()?;
        let line = |text: &str| vec![text.to_owned()];
        let (heading, lines) = match screen {
            Screen::Title { .. } => ("G L O A M", self.story.clone()),
            Screen::Ending => ("The beacon is lit", self.story.clone()),
            Screen::StartAgain => ("Start again?", line("The saved game will be replaced.")),
            Screen::Pause => ("Paused", self.story.clone()),
            Screen::Settings => ("Settings", Vec::new()),
            Screen::Keys if self.rebinding.is_some() => {
                ("Keys", line("Esc cancels. Tab, H, M and the function keys are taken."))
            }
            Screen::Keys => ("Keys", line("Choose an action, and then press its new key.")),
        };
        let settings = &mut settings.clone();
        let entry = |item: Item| match item {
            Item::Close(label) | Item::Open(label, _) | Item::Choose(label, _) => Entry::plain(label),
            Item::ResetKeys => Entry::plain("Reset all keys"),
            Item::Switch(label, field) => {
                Entry::with_value(label, if *field(settings) { "on" } else { "off" }.into())
            }
            Item::Percent(label, field, _) => {
                Entry { steps: true, ..Entry::with_value(label, format!("{}%", field(settings))) }
            }
            Item::Quality => {
                Entry { steps: true, ..Entry::with_value("Quality", settings.quality.name().into()) }
            }
            Item::Bind(key) if self.rebinding == Some(key) => {
                Entry::with_value(action(key), "press a key…".into())
            }
            Item::Bind(key) => {
                Entry::with_value(action(key), settings.keys.names(key).collect::<Vec<_>>().join(", "))
            }
        };
        let placing = match screen {
            Screen::Title { .. } => Placing::Title,
            Screen::Ending => Placing::Ending,
            _ => Placing::Plain,
        };
        Some(Menu {
            heading,
            placing,
            lines,
            entries: screen.items().into_iter().map(entry).collect(),
            selected,
        })
    }
}

fn action(key: Key) -> &'static str {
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
