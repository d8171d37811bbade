//! Sound, synthesized as it plays from the descriptions in `assets/sounds.ron`.

mod bank;
mod cues;
#[cfg(feature = "sound")]
mod device;
mod mixer;

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

pub use bank::SoundBank;
pub use cues::{SoundCue, SoundCueTracker};
pub use mixer::{Mixer, MixerMessage, SAMPLE_RATE};

use crate::content::Content;
use crate::diagnostic::Problem;
use crate::world::{Event, World};

/// Messages wait here for the audio thread. If it has stalled, later ones are dropped.
const QUEUE: usize = 256;

pub struct SoundSystem {
    bank: SoundBank,
    tracker: SoundCueTracker,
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
        Self {
            bank: SoundBank::default(),
            tracker: SoundCueTracker::default(),
            to_mixer,
            _device: device.ok(),
        }
    }

    /// Takes the content's sounds, if they have changed and are valid.
    pub fn adopt(&mut self, content: &Content) {
        if self.bank.source.as_ref() != content.assets.get(bank::FILE)
            && let Ok(bank) = SoundBank::read(content)
        {
            self.bank = bank;
        }
    }

    /// Call after each tick, with its events.
    pub fn after_tick(&mut self, world: &World, events: &[Event]) {
        self.adopt(world.content());
        for cue in self.tracker.cues_for_tick(world, events) {
            self.play(cue);
        }
        let with_layers = |(name, gain)| Some((Arc::clone(self.bank.ambience(name)?), gain));
        let ambiences = SoundCueTracker::ambience(world).into_iter().filter_map(with_layers);
        self.send(MixerMessage::Ambience(ambiences.collect()));
    }

    /// A sound that is nowhere in the world, such as a menu's.
    pub fn play_cue(&mut self, name: &str) {
        self.play(SoundCue::centred(name));
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.send(MixerMessage::Volume(volume));
    }

    /// Turns down the ambience.
    pub fn set_paused(&mut self, paused: bool) {
        self.send(MixerMessage::Paused(paused));
    }

    fn play(&self, cue: SoundCue) {
        if let Some(layers) = self.bank.cue(&cue.name) {
            self.send(MixerMessage::Play(Arc::clone(layers), cue));
        }
    }

    fn send(&self, message: MixerMessage) {
        let _ = self.to_mixer.try_send(message);
    }
}

pub fn check(content: &Content) -> Vec<Problem> {
    SoundBank::read(content).err().into_iter().collect()
}

#[cfg(feature = "sound")]
use device::open;

#[cfg(not(feature = "sound"))]
fn open(_: Mixer) -> Result<Box<dyn std::any::Any>, String> {
    Err("this build has the `sound` feature off".into())
}
