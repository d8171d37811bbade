//! The player's choices, as their file has them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::save_file_for_id;
use super::{KeyBindings, StoredFormat};
use crate::files::ContentFolder;
use crate::platform;
use crate::view::Quality;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    /// In percent.
    pub volume: u32,
    /// In percent of `volume`.
    pub music: u32,
    /// In percent.
    pub brightness: u32,
    pub full_screen: bool,
    pub quality: Quality,
    pub shake: bool,
    /// In percent. It changes how often a tick runs, and never what a tick does.
    pub speed: u32,
    pub invincible: bool,
    pub keys: KeyBindings,
}

impl Settings {
    pub const VOLUMES: RangeInclusive<u32> = 0..=100;
    pub const BRIGHTNESSES: RangeInclusive<u32> = 50..=200;
    pub const SPEEDS: RangeInclusive<u32> = 30..=150;

    /// With any number that was edited out of its range brought back in.
    pub fn within_range(self) -> Self {
        let fit = |value: u32, range: RangeInclusive<u32>| value.clamp(*range.start(), *range.end());
        Self {
            volume: fit(self.volume, Self::VOLUMES),
            music: fit(self.music, Self::VOLUMES),
            brightness: fit(self.brightness, Self::BRIGHTNESSES),
            speed: fit(self.speed, Self::SPEEDS),
            ..self
        }
    }

    /// What the picture is multiplied by, unless it is left as it is.
    pub fn brightness_factor(&self) -> Option<f32> {
        (self.brightness != 100).then(|| self.brightness as f32 / 100.0)
    }

    /// `theirs`, but for each setting that has been changed here since `base`.
    pub fn merged(&self, base: &Self, theirs: Self) -> Self {
        fn pick<T: Clone + PartialEq>(ours: &T, base: &T, theirs: T) -> T {
            if ours == base { theirs } else { ours.clone() }
        }
        Self {
            version: Self::VERSION,
            volume: pick(&self.volume, &base.volume, theirs.volume),
            music: pick(&self.music, &base.music, theirs.music),
            brightness: pick(&self.brightness, &base.brightness, theirs.brightness),
            full_screen: pick(&self.full_screen, &base.full_screen, theirs.full_screen),
            quality: pick(&self.quality, &base.quality, theirs.quality),
            shake: pick(&self.shake, &base.shake, theirs.shake),
            speed: pick(&self.speed, &base.speed, theirs.speed),
            invincible: pick(&self.invincible, &base.invincible, theirs.invincible),
            keys: pick(&self.keys, &base.keys, theirs.keys),
        }
    }
}

/// Game folders share their settings, and an exported game has its own.
pub fn settings_path_of(game: &ContentFolder) -> Option<PathBuf> {
    let file = game.export_id.as_deref().map(save_file_for_id).unwrap_or_default();
    Some(platform::settings_dir()?.join(file.with_file_name("settings.ron")))
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            volume: 80,
            music: 80,
            brightness: 100,
            full_screen: false,
            quality: Quality::Auto,
            shake: true,
            speed: 100,
            invincible: false,
            keys: KeyBindings::default(),
        }
    }
}

impl StoredFormat for Settings {
    const VERSION: u32 = 1;
    const NOUN: &str = "settings file";
}
