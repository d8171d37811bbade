//! Oscillators into stereo samples. It runs on the audio thread.

use std::f32::consts::{FRAC_PI_4, PI, TAU};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::bank::{Layer, SoundLayers, Wave};
use crate::geometry::approach;

pub const SAMPLE_RATE: f32 = 48_000.0;
const STEP: f32 = 1.0 / SAMPLE_RATE;
/// The oldest gives way.
const MOST_VOICES: usize = 64;
/// Seconds for an ambience to come or go, and for the volume to change.
const BED_FADE: f32 = 1.5;
const VOLUME_FADE: f32 = 0.05;
const PAUSED_AMBIENCE: f32 = 0.35;
/// The ruins' echo: delays in samples with no common factor, for the left and the right in turn.
const ECHO_DELAYS: [usize; 6] = [1913, 2113, 2797, 3011, 3877, 4201];
const ECHO_FEEDBACK: f32 = 0.68;
const ECHO_SHARE: f32 = 0.11;

pub enum MixerMessage {
    /// `pan` is from -1, left, to 1; `pitch` multiplies each layer's.
    Play {
        layers: SoundLayers,
        gain: f32,
        pan: f32,
        pitch: f32,
    },
    /// What should be heard from now on, each with its gain.
    Ambience(Vec<(SoundLayers, f32)>),
    Volume(f32),
    Paused(bool),
}

struct MixerVoice {
    layer: Layer,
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
    fn new(layer: Layer, gain: f32, pan: f32, pitch: f32) -> Self {
        let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        Self {
            layer,
            gains: [left, right].map(|side| side * gain * layer.volume),
            pitch,
            age: 0,
            phase: 0.0,
            low: 0.0,
            band: 0.0,
        }
    }

    fn seconds(&self) -> f64 {
        self.age as f64 / f64::from(SAMPLE_RATE) - f64::from(self.layer.delay)
    }

    /// A quick rise, then a fall to nothing.
    fn one_shot_sample(&mut self, rng: &mut fastrand::Rng) -> f32 {
        let (time, Layer { attack, length, .. }) = (self.seconds() as f32, self.layer);
        self.age += 1;
        if time < 0.0 {
            return 0.0;
        }
        let left = (1.0 - (time - attack).max(0.0) / (length - attack).max(STEP)).max(0.0);
        self.oscillate((time / length).min(1.0), rng) * (time / attack).min(1.0) * left * left
    }

    fn looped_sample(&mut self, rng: &mut fastrand::Rng) -> f32 {
        let swell = 0.5 - 0.5 * ((self.seconds() / f64::from(self.layer.length)).fract() as f32 * TAU).cos();
        self.age += 1;
        self.oscillate(swell, rng) * (0.35 + 0.65 * swell)
    }

    /// `glide` runs from the layer's first pitch, at 0, to its second.
    fn oscillate(&mut self, glide: f32, rng: &mut fastrand::Rng) -> f32 {
        let Layer { wave, pitch: (from, to), vibrato: (rate, depth), .. } = self.layer;
        let wobble = if depth > 0.0 {
            depth * ((self.seconds() * f64::from(rate)).fract() as f32 * TAU).sin()
        } else {
            0.0
        };
        let hertz = (from * (to / from).powf(glide) * self.pitch * (1.0 + wobble)).min(SAMPLE_RATE / 6.0);
        self.phase = (self.phase + hertz * STEP).fract();
        match wave {
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Triangle => 1.0 - 4.0 * (self.phase - 0.5).abs(),
            Wave::Saw => {
                // Rounded off, or it would rasp and alias.
                self.low += (2.0 * self.phase - 1.0 - self.low) * (hertz * STEP * 20.0).min(1.0);
                self.low
            }
            Wave::Noise => {
                let tuning = 2.0 * (PI * hertz * STEP).sin();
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
    wanted: f32,
}

pub struct Mixer {
    messages: Receiver<MixerMessage>,
    voices: Vec<MixerVoice>,
    beds: Vec<AmbienceLoop>,
    /// Each delay line, and the last sample out of it.
    echoes: [(Vec<f32>, f32); ECHO_DELAYS.len()],
    clock: usize,
    volume: f32,
    wanted_volume: f32,
    paused: bool,
    rng: fastrand::Rng,
}

impl Mixer {
    pub fn new(messages: Receiver<MixerMessage>) -> Self {
        Self {
            messages,
            voices: Vec::with_capacity(MOST_VOICES),
            beds: Vec::new(),
            echoes: ECHO_DELAYS.map(|delay| (vec![0.0; delay], 0.0)),
            clock: 0,
            volume: 1.0,
            wanted_volume: 1.0,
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
        self.beds.retain(|bed| bed.gain > 0.0 || bed.wanted > 0.0);
    }

    fn handle(&mut self, message: MixerMessage) {
        match message {
            MixerMessage::Play { layers, gain, pan, pitch } => {
                // No two footsteps are quite alike.
                let pitch = pitch * (0.98 + 0.04 * self.rng.f32());
                self.voices.drain(..(self.voices.len() + layers.len()).saturating_sub(MOST_VOICES));
                self.voices.extend(layers.iter().map(|&layer| MixerVoice::new(layer, gain, pan, pitch)));
            }
            MixerMessage::Ambience(wanted) => {
                self.beds.iter_mut().for_each(|bed| bed.wanted = 0.0);
                for (layers, wanted) in wanted {
                    if let Some(bed) = self.beds.iter_mut().find(|bed| Arc::ptr_eq(&bed.layers, &layers)) {
                        bed.wanted = wanted;
                    } else if wanted > 0.0 {
                        let spread = layers.iter().zip([-0.6, 0.6].into_iter().cycle());
                        let voices =
                            spread.map(|(&layer, pan)| MixerVoice::new(layer, 1.0, pan, 1.0)).collect();
                        self.beds.push(AmbienceLoop { layers, voices, gain: 0.0, wanted });
                    }
                }
            }
            MixerMessage::Volume(volume) => self.wanted_volume = volume.clamp(0.0, 1.0).powi(2),
            MixerMessage::Paused(paused) => self.paused = paused,
        }
    }

    fn next_frame(&mut self) -> [f32; 2] {
        let mut frame = [0.0; 2];
        let add = |frame: &mut [f32; 2], gains: [f32; 2], sample: f32| {
            *frame = [0, 1].map(|side| frame[side] + sample * gains[side])
        };
        for voice in &mut self.voices {
            add(&mut frame, voice.gains, voice.one_shot_sample(&mut self.rng));
        }
        let dry = frame;
        self.clock += 1;
        for (index, (line, damped)) in self.echoes.iter_mut().enumerate() {
            let position = self.clock % line.len();
            *damped += (line[position] - *damped) * 0.35;
            // The tiny offset keeps a dying echo out of the slow denormal numbers.
            line[position] = dry[index % 2] + *damped * ECHO_FEEDBACK + 1e-18;
            frame[index % 2] += *damped * ECHO_SHARE;
        }
        for bed in &mut self.beds {
            bed.gain = approach(
                bed.gain,
                bed.wanted * if self.paused { PAUSED_AMBIENCE } else { 1.0 },
                STEP / BED_FADE,
            );
            for voice in &mut bed.voices {
                add(&mut frame, voice.gains, voice.looped_sample(&mut self.rng) * bed.gain);
            }
        }
        self.volume = approach(self.volume, self.wanted_volume, STEP / VOLUME_FADE);
        // However many sounds pile up, the sum bends instead of clipping.
        frame.map(|sample| sample.tanh() * self.volume)
    }
}
