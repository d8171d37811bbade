//! One layer of a sound, as it plays.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use super::bank::{SoundLayer, Waveform};

pub const SAMPLE_RATE: f32 = 48_000.0;
pub(super) const SAMPLE_TIME: f32 = 1.0 / SAMPLE_RATE;

/// Left and right.
pub(super) type StereoSample = [f32; 2];

pub(super) fn mix_into(sum: &mut StereoSample, sample: StereoSample, gain: f32) {
    sum[0] += sample[0] * gain;
    sum[1] += sample[1] * gain;
}

/// Left and right, equally loud wherever it is from -1 to 1.
pub(super) fn pan_gains(pan: f32) -> StereoSample {
    let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
    [left, right]
}

/// What comes through a wall passes two low-pass filters.
#[derive(Default)]
pub(super) struct WallFilter([StereoSample; 2]);

impl WallFilter {
    /// How far each moves on a sample: 700 Hz.
    const RATE: f32 = 0.09;

    pub fn pass(&mut self, sample: StereoSample) -> StereoSample {
        // The tiny offset keeps the filters out of the slow denormal numbers.
        let mut frame = sample.map(|side| side + 1e-18);
        for filter in &mut self.0 {
            mix_into(filter, [frame[0] - filter[0], frame[1] - filter[1]], Self::RATE);
            frame = *filter;
        }
        frame
    }
}

pub(super) struct Oscillator {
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

impl Oscillator {
    pub fn new(layer: SoundLayer, gain: f32, pan: f32, pitch: f32) -> Self {
        let gains = pan_gains(pan).map(|side| side * gain * layer.volume);
        Self { layer, gains, pitch, age: 0, phase: 0.0, low: 0.0, band: 0.0 }
    }

    fn seconds(&self) -> f64 {
        self.age as f64 / f64::from(SAMPLE_RATE) - f64::from(self.layer.delay)
    }

    pub fn has_ended(&self) -> bool {
        self.seconds() >= f64::from(self.layer.length)
    }

    /// Lets a sample's time pass unheard.
    pub fn skip(&mut self) {
        self.age += 1;
    }

    /// A quick rise, then a fall to nothing.
    pub fn one_shot_sample(&mut self, rng: &mut fastrand::Rng) -> StereoSample {
        let (time, SoundLayer { attack, length, .. }) = (self.seconds() as f32, self.layer);
        self.age += 1;
        if time < 0.0 {
            return [0.0; 2];
        }
        let left = (1.0 - (time - attack).max(0.0) / (length - attack).max(SAMPLE_TIME)).max(0.0);
        let sample = self.oscillate((time / length).min(1.0), rng) * (time / attack).min(1.0) * left * left;
        [sample * self.gains[0], sample * self.gains[1]]
    }

    pub fn looped_sample(&mut self, rng: &mut fastrand::Rng) -> StereoSample {
        let swell = 0.5 - 0.5 * ((self.seconds() / f64::from(self.layer.length)).fract() as f32 * TAU).cos();
        self.age += 1;
        let sample = self.oscillate(swell, rng) * (0.35 + 0.65 * swell);
        [sample * self.gains[0], sample * self.gains[1]]
    }

    /// `glide` runs from the layer's first pitch, at 0, to its second.
    fn oscillate(&mut self, glide: f32, rng: &mut fastrand::Rng) -> f32 {
        let SoundLayer { wave, pitch: (from, to), vibrato: (rate, depth), .. } = self.layer;
        let vibrato = || ((self.seconds() * f64::from(rate)).fract() as f32 * TAU).sin();
        let wobble = if depth > 0.0 { depth * vibrato() } else { 0.0 };
        let glided = if from == to { from } else { from * (to / from).powf(glide) };
        let hertz = (glided * self.pitch * (1.0 + wobble)).min(SAMPLE_RATE / 6.0);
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
