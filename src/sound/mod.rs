//! Sound, synthesized as it plays from the descriptions in `assets/sounds.ron` and `music.ron`, or
//! decoded from the files in `assets/sounds/`.

mod bank;
mod check;
mod cues;
mod decoder;
#[cfg(feature = "sound")]
#[cfg_attr(target_family = "wasm", path = "web_device.rs")]
mod device;
mod file_mixer;
mod file_tracks;
mod files;
mod mixer;
mod oscillator;
mod playback;
mod score;
mod sequencer;
mod voices;

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

pub use bank::SoundBank;
pub use check::{SoundChecker, check};
pub use cues::{SoundCue, SoundCueTracker};
pub use decoder::{Decoder, SoundFileError, verify};
use file_tracks::MusicFiles;
use files::AMBIENCE_PREFIX;
pub use files::SoundFiles;
pub use mixer::{Mixer, MixerMessage};
pub use oscillator::SAMPLE_RATE;
use playback::Playback;
pub use score::Score;
pub use sequencer::Sequencer;
pub use voices::{Call, VoiceTracker};

use crate::content::{Content, MUSIC_FILE};
use crate::creature::AlertLevel;
use crate::diagnostic::SourceFile;
use crate::world::{Creature, Event, Watcher, World};

/// Messages wait here for the audio thread. If it has stalled, later ones are dropped.
const QUEUE: usize = 256;
/// A creature farther off than this many tiles changes the music only by hunting the player.
const UNEASY_DISTANCE: f32 = 20.0;

pub struct SoundSystem {
    bank: SoundBank,
    files: SoundFiles,
    /// Whether any content has been adopted.
    has_files: bool,
    tracker: SoundCueTracker,
    voices: VoiceTracker,
    /// Whether the music is from sound files, which take the place of the score.
    has_music_files: bool,
    /// The score that the mixer is playing.
    music: Option<SourceFile>,
    to_mixer: SyncSender<MixerMessage>,
    /// It plays for as long as it is kept.
    _device: Option<Box<dyn std::any::Any>>,
}

impl SoundSystem {
    /// Opens the audio device. Without one, the game is silent and this says so once.
    pub fn start() -> Self {
        let (to_mixer, messages) = sync_channel(QUEUE);
        let device = open(Mixer::new(messages));
        if let Err(cause) = &device {
            crate::runner::tell(&format!("gloam: no sound: {cause}"));
        }
        Self { _device: device.ok(), ..Self::with_mixer(to_mixer) }
    }

    pub fn with_mixer(to_mixer: SyncSender<MixerMessage>) -> Self {
        let (bank, files, tracker, voices) = Default::default();
        Self {
            bank,
            files,
            has_files: false,
            has_music_files: false,
            tracker,
            voices,
            music: None,
            to_mixer,
            _device: None,
        }
    }

    /// Takes the content's sounds and music, if they have changed and are valid.
    pub fn adopt(&mut self, content: &Content) {
        if self.bank.source.as_ref() != content.assets.get(bank::FILE)
            && let Ok(bank) = SoundBank::read(content)
        {
            self.bank = bank;
        }
        if !self.has_files || self.files.media != content.media {
            (self.files, self.has_files) = (SoundFiles::list(content), true);
            let music = MusicFiles::find(&self.files);
            self.has_music_files = !music.is_empty();
            self.send(MixerMessage::MusicFiles(music));
        }
        let music = if self.has_music_files { None } else { content.assets.get(MUSIC_FILE) };
        if self.music.as_ref() != music
            && let Ok(score) = music.map(Score::parse).transpose()
        {
            self.send(MixerMessage::Music(score.map(Sequencer::new)));
            self.music = music.cloned();
        }
    }

    /// Call after each tick, with its events.
    pub fn after_tick(&mut self, world: &World, events: &[Event]) {
        self.adopt(world.content());
        for cue in self.tracker.cues_for_tick(world, events) {
            self.play(cue);
        }
        match self.voices.call_for_tick(world, &self.bank, &self.files) {
            Some(Call { file: Some(name), cue, is_muffled, .. }) => self.play_file(&name, cue, is_muffled),
            Some(Call { layers, cue, is_muffled: true, .. }) => {
                self.send(MixerMessage::PlayMuffled(layers, cue))
            }
            Some(Call { layers, cue, .. }) => self.send(MixerMessage::Play(layers, cue)),
            None => {}
        }
        self.send(MixerMessage::Mood(mood(world)));
        self.send(MixerMessage::Won(world.player().has_won));
        let (mut synthesized, mut from_files) = (Vec::new(), Vec::new());
        for (name, gain) in SoundCueTracker::ambience(world) {
            if let Some(file) = self.files.get(&format!("{AMBIENCE_PREFIX}{name}")) {
                from_files.push((file, gain));
            } else if let Some(layers) = self.bank.ambience(name) {
                synthesized.push((Arc::clone(layers), gain));
            }
        }
        self.send(MixerMessage::Ambience(synthesized));
        self.send(MixerMessage::AmbienceFiles(from_files));
    }

    /// A sound that is nowhere in the world, such as a menu's.
    pub fn play_cue(&mut self, name: &str) {
        self.play(SoundCue::centred(name));
    }

    /// Each from 0 to 1. The first is for everything, the music included.
    pub fn set_volumes(&mut self, volume: f32, music: f32) {
        self.send(MixerMessage::Volume(volume));
        self.send(MixerMessage::MusicVolume(music));
    }

    /// Turns down the ambience and the music.
    pub fn set_paused(&mut self, paused: bool) {
        self.send(MixerMessage::Paused(paused));
    }

    fn play(&self, cue: SoundCue) {
        if self.files.has(&cue.name) {
            self.play_file(&cue.name.clone(), cue, false);
        } else if let Some(layers) = self.bank.cue(&cue.name) {
            self.send(MixerMessage::Play(Arc::clone(layers), cue));
        }
    }

    /// The file is opened here, since many cues at once would hold the audio thread up.
    fn play_file(&self, name: &str, cue: SoundCue, is_muffled: bool) {
        if let Some(playback) = self.files.get(name).as_ref().and_then(Playback::once) {
            self.send(MixerMessage::PlayFile { playback, cue, is_muffled });
        }
    }

    fn send(&self, message: MixerMessage) {
        let _ = self.to_mixer.try_send(message);
    }
}

/// What the music follows: the worst that any hunter in the room makes of the player.
fn mood(world: &World) -> AlertLevel {
    let player = world.player();
    let mood_of = |creature: &Creature| {
        let watcher = Watcher::of(creature, world).filter(|watcher| watcher.hunts_player)?;
        let is_near = creature.on_screen()?.body.feet.distance(player.body.feet) < UNEASY_DISTANCE;
        if watcher.certainty >= 1.0 {
            Some(AlertLevel::Hunting)
        } else {
            is_near.then_some(creature.alert.min(AlertLevel::Suspicious))
        }
    };
    world.creatures_in(player.room).filter_map(mood_of).max().unwrap_or_default()
}

#[cfg(feature = "sound")]
use device::open;

#[cfg(not(feature = "sound"))]
fn open(_: Mixer) -> Result<Box<dyn std::any::Any>, String> {
    Err("this build has the `sound` feature off".into())
}
