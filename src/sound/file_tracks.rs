//! Music from sound files: tracks that loop together, each as loud as the mood asks.

use super::files::{MOODS, MUSIC, SoundFiles, WON_MUSIC, name_in_mood};
use super::oscillator::{SAMPLE_TIME, StereoSample, mix_into};
use super::playback::{Playback, SoundFile};
use crate::creature::AlertLevel;
use crate::geometry::approach;

/// Seconds for one track to give way to another.
const CROSS_FADE: f32 = 1.5;

/// Every name that is music: the file for any mood, one for each, and one for when the game is won.
pub(super) fn music_names() -> Vec<String> {
    let by_mood = MOODS.map(|mood| name_in_mood(MUSIC, mood));
    [MUSIC.to_owned()].into_iter().chain(by_mood).chain([WON_MUSIC.to_owned()]).collect()
}

/// What is heard when.
#[derive(Clone, Default)]
pub struct MusicFiles {
    /// In the order of [`AlertLevel`].
    moods: [Option<SoundFile>; 3],
    won: Option<SoundFile>,
}

impl MusicFiles {
    /// A mood with no file of its own goes on with that of the mood below it.
    pub fn find(files: &SoundFiles) -> Self {
        let mut below = files.get(MUSIC);
        let moods = MOODS.map(|mood| {
            below = files.get(&name_in_mood(MUSIC, mood)).or(below.take());
            below.clone()
        });
        Self { moods, won: files.get(WON_MUSIC) }
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    fn all(&self) -> impl Iterator<Item = &SoundFile> {
        self.moods.iter().chain([&self.won]).flatten()
    }
}

struct FileTrack {
    playback: Playback,
    /// From 0 to 1. The gain is its square root, which keeps a cross-fade equally loud throughout.
    power: f32,
}

/// It runs on the audio thread.
#[derive(Default)]
pub(super) struct FileTracks {
    files: MusicFiles,
    heard: Option<SoundFile>,
    /// A silent one plays on, so that tracks of one length stay in time.
    tracks: Vec<FileTrack>,
}

impl FileTracks {
    /// If the moods have the files that they had, the music goes on. If not, all start together.
    pub fn set(&mut self, files: MusicFiles) {
        let is_playing = |file| self.tracks.iter().any(|track| track.playback.is_of(file));
        if !files.moods.iter().flatten().all(is_playing) {
            self.tracks.retain(|track| !files.all().any(|file| track.playback.is_of(file)));
        }
        for file in files.moods.iter().flatten() {
            self.start(file);
        }
        self.files = files;
    }

    /// Call once for each block of samples.
    pub fn update(&mut self, mood: AlertLevel, has_won: bool) {
        let won = if has_won { self.files.won.clone() } else { None };
        let is_wanted = |playback: &Playback| {
            self.files.moods.iter().chain([&won]).flatten().any(|file| playback.is_of(file))
        };
        self.tracks.retain(|track| track.power > 0.0 || is_wanted(&track.playback));
        if let Some(file) = &won {
            self.start(file);
        }
        self.heard = won.or_else(|| self.files.moods[mood as usize].clone());
    }

    fn start(&mut self, file: &SoundFile) {
        if !self.tracks.iter().any(|track| track.playback.is_of(file))
            && let Some(playback) = Playback::looped(file)
        {
            self.tracks.push(FileTrack { playback, power: 0.0 });
        }
    }

    pub fn next_frame(&mut self) -> StereoSample {
        let mut frame = [0.0; 2];
        for track in &mut self.tracks {
            let target =
                if self.heard.as_ref().is_some_and(|file| track.playback.is_of(file)) { 1.0 } else { 0.0 };
            track.power = approach(track.power, target, SAMPLE_TIME / CROSS_FADE);
            mix_into(&mut frame, track.playback.next_frame(), track.power.sqrt());
        }
        frame
    }
}
