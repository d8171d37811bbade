//! Oscillators and sound files into stereo samples. It runs on the audio thread.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::SoundCue;
use super::bank::SoundLayers;
use super::file_mixer::{AMBIENCE_FADE, FileMixer};
use super::file_tracks::MusicFiles;
use super::oscillator::{Oscillator, SAMPLE_TIME, StereoSample, WallFilter, mix_into};
use super::playback::{Playback, SoundFile};
use super::sequencer::Sequencer;
use crate::creature::AlertLevel;
use crate::geometry::approach;

/// Past this, the oldest oscillators are dropped.
const MAX_OSCILLATORS: usize = 64;
/// Seconds for the volume to change.
const VOLUME_FADE: f32 = 0.05;
const MUSIC_VOLUME_FADE: f32 = 0.3;
const PAUSED_AMBIENCE: f32 = 0.35;
/// Seconds for the limiter to come back from silence.
const LIMITER_RELEASE: f32 = 0.5;
/// The ruins' echo: delays in samples with no common factor, for the left and the right in turn.
const ECHO_DELAYS: [usize; 6] = [1913, 2113, 2797, 3011, 3877, 4201];
const ECHO_FEEDBACK: f32 = 0.68;
const ECHO_MIX: f32 = 0.11;

pub enum MixerMessage {
    Play(SoundLayers, SoundCue),
    /// The same, from behind a wall.
    PlayMuffled(SoundLayers, SoundCue),
    /// What should be heard from now on, each with its gain.
    Ambience(Vec<(SoundLayers, f32)>),
    /// It takes over at the bar that the music before it has reached.
    Music(Option<Sequencer>),
    PlayFile {
        playback: Playback,
        cue: SoundCue,
        is_muffled: bool,
    },
    AmbienceFiles(Vec<(SoundFile, f32)>),
    MusicFiles(MusicFiles),
    Mood(AlertLevel),
    Won(bool),
    Volume(f32),
    MusicVolume(f32),
    Paused(bool),
}

struct AmbienceLoop {
    layers: SoundLayers,
    oscillators: Vec<Oscillator>,
    gain: f32,
    target_gain: f32,
}

pub struct Mixer {
    messages: Receiver<MixerMessage>,
    oscillators: Vec<Oscillator>,
    muffled: Vec<Oscillator>,
    wall_filter: WallFilter,
    files: FileMixer,
    /// It turns everything down while the sum would clip.
    limiter_gain: f32,
    ambiences: Vec<AmbienceLoop>,
    /// All but the last are fading out.
    music: Vec<Sequencer>,
    mood: AlertLevel,
    has_won: bool,
    music_volume: f32,
    target_music_volume: f32,
    /// Each delay line, and the last sample out of it.
    echoes: [(Vec<f32>, f32); ECHO_DELAYS.len()],
    samples_played: usize,
    volume: f32,
    target_volume: f32,
    paused: bool,
    rng: fastrand::Rng,
}

impl Mixer {
    pub fn new(messages: Receiver<MixerMessage>) -> Self {
        Self {
            messages,
            oscillators: Vec::with_capacity(MAX_OSCILLATORS),
            muffled: Vec::with_capacity(MAX_OSCILLATORS),
            wall_filter: WallFilter::default(),
            files: FileMixer::default(),
            limiter_gain: 1.0,
            ambiences: Vec::new(),
            music: Vec::new(),
            mood: AlertLevel::Calm,
            has_won: false,
            music_volume: 0.0,
            target_music_volume: 1.0,
            echoes: ECHO_DELAYS.map(|delay| (vec![0.0; delay], 0.0)),
            samples_played: 0,
            volume: 1.0,
            target_volume: 1.0,
            paused: false,
            rng: fastrand::Rng::with_seed(0),
        }
    }

    /// Fills `out` with left and right samples in turn.
    pub fn fill(&mut self, out: &mut [f32]) {
        while let Ok(message) = self.messages.try_recv() {
            self.handle(message);
        }
        self.files.music.update(self.mood, self.has_won);
        for frame in out.chunks_exact_mut(2) {
            frame.copy_from_slice(&self.next_frame());
        }
        self.oscillators.retain(|oscillator| !oscillator.has_ended());
        self.muffled.retain(|oscillator| !oscillator.has_ended());
        self.files.drop_ended();
        self.music.retain(|music| !music.has_faded());
        self.ambiences.retain(|ambience| ambience.gain > 0.0 || ambience.target_gain > 0.0);
    }

    fn handle(&mut self, message: MixerMessage) {
        match message {
            MixerMessage::Play(layers, cue) => start(&layers, &cue, &mut self.rng, &mut self.oscillators),
            MixerMessage::PlayMuffled(layers, cue) => start(&layers, &cue, &mut self.rng, &mut self.muffled),
            MixerMessage::Music(music) => self.set_music(music),
            MixerMessage::PlayFile { playback, cue, is_muffled } => {
                self.files.play(playback, &cue, is_muffled)
            }
            MixerMessage::AmbienceFiles(wanted) => self.files.set_ambiences(wanted),
            MixerMessage::MusicFiles(files) => self.files.music.set(files),
            MixerMessage::Mood(mood) => self.mood = mood,
            MixerMessage::Won(has_won) => self.has_won = has_won,
            MixerMessage::MusicVolume(volume) => self.target_music_volume = volume.clamp(0.0, 1.0).powi(2),
            MixerMessage::Ambience(wanted) => self.set_ambiences(wanted),
            MixerMessage::Volume(volume) => self.target_volume = volume.clamp(0.0, 1.0).powi(2),
            MixerMessage::Paused(paused) => self.paused = paused,
        }
    }

    fn set_music(&mut self, music: Option<Sequencer>) {
        let bar = self.music.last().map_or(0.0, Sequencer::bar);
        for old in &mut self.music {
            old.fade_out();
        }
        if let Some(mut music) = music {
            music.seek(bar);
            self.music.push(music);
        }
    }

    fn set_ambiences(&mut self, wanted: Vec<(SoundLayers, f32)>) {
        for ambience in &mut self.ambiences {
            ambience.target_gain = 0.0;
        }
        for (layers, target_gain) in wanted {
            if let Some(playing) = self.ambiences.iter_mut().find(|old| Arc::ptr_eq(&old.layers, &layers)) {
                playing.target_gain = target_gain;
            } else if target_gain > 0.0 {
                let panned = layers.iter().zip([-0.6, 0.6].into_iter().cycle());
                let oscillators = panned.map(|(&layer, pan)| Oscillator::new(layer, 1.0, pan, 1.0)).collect();
                self.ambiences.push(AmbienceLoop { layers, oscillators, gain: 0.0, target_gain });
            }
        }
    }

    fn next_muffled(&mut self) -> StereoSample {
        let mut frame = [0.0; 2];
        for oscillator in &mut self.muffled {
            mix_into(&mut frame, oscillator.one_shot_sample(&mut self.rng), 1.0);
        }
        self.wall_filter.pass(frame)
    }

    fn next_frame(&mut self) -> StereoSample {
        let mut frame = self.next_muffled();
        for oscillator in &mut self.oscillators {
            mix_into(&mut frame, oscillator.one_shot_sample(&mut self.rng), 1.0);
        }
        let pause_gain = if self.paused { PAUSED_AMBIENCE } else { 1.0 };
        let target = self.target_music_volume * pause_gain.sqrt();
        self.music_volume = approach(self.music_volume, target, SAMPLE_TIME / MUSIC_VOLUME_FADE);
        for music in &mut self.music {
            mix_into(&mut frame, music.next_frame(self.mood, self.has_won, self.music_volume), 1.0);
        }
        let dry = frame;
        self.samples_played += 1;
        for (index, (line, damped)) in self.echoes.iter_mut().enumerate() {
            let position = self.samples_played % line.len();
            *damped += (line[position] - *damped) * 0.35;
            // The tiny offset keeps a dying echo out of the slow denormal numbers.
            line[position] = dry[index % 2] + *damped * ECHO_FEEDBACK + 1e-18;
            frame[index % 2] += *damped * ECHO_MIX;
        }
        for ambience in &mut self.ambiences {
            let target = ambience.target_gain * pause_gain;
            ambience.gain = approach(ambience.gain, target, SAMPLE_TIME / AMBIENCE_FADE);
            for oscillator in &mut ambience.oscillators {
                mix_into(&mut frame, oscillator.looped_sample(&mut self.rng), ambience.gain);
            }
        }
        self.volume = approach(self.volume, self.target_volume, SAMPLE_TIME / VOLUME_FADE);
        // Soft clipping, for when many sounds add up. It would distort a recording, so those are limited.
        let mut frame = frame.map(f32::tanh);
        mix_into(&mut frame, self.files.next_frame(self.music_volume, pause_gain), 1.0);
        let peak = frame[0].abs().max(frame[1].abs()).max(1.0);
        self.limiter_gain = (self.limiter_gain + SAMPLE_TIME / LIMITER_RELEASE).min(1.0 / peak);
        frame.map(|sample| sample * self.limiter_gain * self.volume)
    }
}

fn start(layers: &SoundLayers, cue: &SoundCue, rng: &mut fastrand::Rng, playing: &mut Vec<Oscillator>) {
    // No two footsteps are quite alike.
    let pitch = cue.pitch * (0.98 + 0.04 * rng.f32());
    playing.drain(..(playing.len() + layers.len()).saturating_sub(MAX_OSCILLATORS));
    playing.extend(layers.iter().map(|&layer| Oscillator::new(layer, cue.gain, cue.pan, pitch)));
}
