//! Oscillators into stereo samples. It runs on the audio thread.

use std::f32::consts::{FRAC_PI_4, PI, TAU};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::SoundCue;
use super::bank::{SoundLayer, SoundLayers, Waveform};
use crate::geometry::approach;

pub const SAMPLE_RATE: f32 = 48_000.0;
const SAMPLE_TIME: f32 = 1.0 / SAMPLE_RATE;
/// Past this, the oldest voices are dropped.
const MAX_VOICES: usize = 64;
/// Seconds for an ambience to come or go, and for the volume to change.
const AMBIENCE_FADE: f32 = 1.5;
const VOLUME_FADE: f32 = 0.05;
const PAUSED_AMBIENCE: f32 = 0.35;
/// The ruins' echo: delays in samples with no common factor, for the left and the right in turn.
const ECHO_DELAYS: [usize; 6] = [1913, 2113, 2797, 3011, 3877, 4201];
const ECHO_FEEDBACK: f32 = 0.68;
const ECHO_MIX: f32 = 0.11;

pub enum MixerMessage {
    Play(SoundLayers, SoundCue),
    /// What should be heard from now on, each with its gain.
    Ambience(Vec<(SoundLayers, f32)>),
    Volume(f32),
    Paused(bool),
}

struct MixerVoice {
    layer: SoundLayer,
    /// Left and right.
    gains: [f32; 2],
    pitch: f32,
    /// Samples since it was started.
    age: u64,
    phase: f32,
    /// The noise filter's state.
    low: f32,
    band: f32,
}

impl MixerVoice {
    fn new(layer: SoundLayer, gain: f32, pan: f32, pitch: f32) -> Self {
        let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        let gains = [left, right].map(|side| side * gain * layer.volume);
        Self { layer, gains, pitch, age: 0, phase: 0.0, low: 0.0, band: 0.0 }
    }

    fn seconds(&self) -> f64 {
        self.age as f64 / f64::from(SAMPLE_RATE) - f64::from(self.layer.delay)
    }

    /// A quick rise, then a fall to nothing.
    fn one_shot_sample(&mut self, rng: &mut fastrand::Rng) -> f32 {
        let (time, SoundLayer { attack, length, .. }) = (self.seconds() as f32, self.layer);
        self.age += 1;
        if time < 0.0 {
            return 0.0;
        }
        let left = (1.0 - (time - attack).max(0.0) / (length - attack).max(SAMPLE_TIME)).max(0.0);
        self.oscillate((time / length).min(1.0), rng) * (time / attack).min(1.0) * left * left
    }

    fn looped_sample(&mut self, rng: &mut fastrand::Rng) -> f32 {
        let swell = 0.5 - 0.5 * ((self.seconds() / f64::from(self.layer.length)).fract() as f32 * TAU).cos();
        self.age += 1;
        self.oscillate(swell, rng) * (0.35 + 0.65 * swell)
    }

    /// `glide` runs from the layer's first pitch, at 0, to its second.
    fn oscillate(&mut self, glide: f32, rng: &mut fastrand::Rng) -> f32 {
        let SoundLayer { wave, pitch: (from, to), vibrato: (rate, depth), .. } = self.layer;
        let vibrato = || ((self.seconds() * f64::from(rate)).fract() as f32 * TAU).sin();
        let wobble = if depth > 0.0 { depth * vibrato() } else { 0.0 };
        let hertz = (from * (to / from).powf(glide) * self.pitch * (1.0 + wobble)).min(SAMPLE_RATE / 6.0);
        self.phase = (self.phase + hertz * SAMPLE_TIME).fract();
        match wave {
            Waveform::Sine => (self.phase * TAU).sin(),
            Waveform::Triangle => 1.0 - 4.0 * (self.phase - 0.5).abs(),
            Waveform::Saw => {
                // Rounded off, or it would rasp and alias.
                self.low += (2.0 * self.phase - 1.0 - self.low) * (hertz * SAMPLE_TIME * 20.0).min(1.0);
                self.low
            }
            Waveform::Noise => {
                let tuning = 2.0 * (PI * hertz * SAMPLE_TIME).sin();
                self.low += tuning * self.band;
                self.band += tuning * (rng.f32() * 2.0 - 1.0 - self.low - 0.7 * self.band);
                // A lower band is narrower, and so would be quieter.
                self.band * 0.8 / tuning.sqrt()
            }
        }
    }
}

struct AmbienceLoop {
    layers: SoundLayers,
    voices: Vec<MixerVoice>,
    gain: f32,
    target_gain: f32,
}

pub struct Mixer {
    messages: Receiver<MixerMessage>,
    voices: Vec<MixerVoice>,
    ambiences: Vec<AmbienceLoop>,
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
            voices: Vec::with_capacity(MAX_VOICES),
            ambiences: Vec::new(),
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
        for frame in out.chunks_exact_mut(2) {
            frame.copy_from_slice(&self.next_frame());
        }
        self.voices.retain(|voice| voice.seconds() < f64::from(voice.layer.length));
        self.ambiences.retain(|ambience| ambience.gain > 0.0 || ambience.target_gain > 0.0);
    }

    fn handle(&mut self, message: MixerMessage) {
        match message {
            MixerMessage::Play(layers, SoundCue { gain, pan, pitch, .. }) => {
                // No two footsteps are quite alike.
                let pitch = pitch * (0.98 + 0.04 * self.rng.f32());
                self.voices.drain(..(self.voices.len() + layers.len()).saturating_sub(MAX_VOICES));
                self.voices.extend(layers.iter().map(|&layer| MixerVoice::new(layer, gain, pan, pitch)));
            }
            MixerMessage::Ambience(wanted) => self.set_ambiences(wanted),
            MixerMessage::Volume(volume) => self.target_volume = volume.clamp(0.0, 1.0).powi(2),
            MixerMessage::Paused(paused) => self.paused = paused,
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
                let voices = panned.map(|(&layer, pan)| MixerVoice::new(layer, 1.0, pan, 1.0)).collect();
                self.ambiences.push(AmbienceLoop { layers, voices, gain: 0.0, target_gain });
            }
        }
    }

    fn next_frame(&mut self) -> [f32; 2] {
        let mut frame = [0.0; 2];
        let add = |sum: [f32; 2], gains: [f32; 2], sample: f32| [0, 1].map(|i| sum[i] + sample * gains[i]);
        for voice in &mut self.voices {
            frame = add(frame, voice.gains, voice.one_shot_sample(&mut self.rng));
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
            let target = ambience.target_gain * if self.paused { PAUSED_AMBIENCE } else { 1.0 };
            ambience.gain = approach(ambience.gain, target, SAMPLE_TIME / AMBIENCE_FADE);
            for voice in &mut ambience.voices {
                frame = add(frame, voice.gains, voice.looped_sample(&mut self.rng) * ambience.gain);
            }
        }
        self.volume = approach(self.volume, self.target_volume, SAMPLE_TIME / VOLUME_FADE);
        // Soft clipping, for when many sounds add up.
        frame.map(|sample| sample.tanh() * self.volume)
    }
}
