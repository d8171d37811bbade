//! Plays a score on the audio thread. One clock runs through every mood, so tracks come and go in time.

use super::oscillator::{Oscillator, SAMPLE_RATE, SAMPLE_TIME, StereoSample, mix_into};
use super::score::{Score, Track};
use crate::creature::AlertLevel;
use crate::geometry::approach;

/// Past this on one track, new notes are left out. Cutting an old one short would click.
const MAX_OSCILLATORS: usize = 32;
/// Seconds for a score to give way to the next.
const FADE_OUT: f32 = 0.4;
/// The echo comes back after this many beats, on the other side, and a little duller.
const ECHO_BEATS: f32 = 0.75;
const ECHO_FEEDBACK: f32 = 0.5;
const ECHO_FILTER: f32 = 0.25;
/// Each note is softer by up to this share, as a player's would be.
const UNEVENNESS: f32 = 0.2;

pub struct Sequencer {
    tracks: Vec<PlayingTrack>,
    /// Bars since the start.
    bar: f64,
    bars_per_sample: f64,
    /// How far a track's gain may move on a sample.
    rise: f32,
    fall: f32,
    echo: Echo,
    gain: f32,
    is_fading_out: bool,
    rng: fastrand::Rng,
}

struct PlayingTrack {
    track: Track,
    /// Counted on through every time round the track.
    next_note: usize,
    oscillators: Vec<Oscillator>,
    gain: f32,
}

struct Echo {
    line: Vec<StereoSample>,
    position: usize,
    filtered: StereoSample,
}

impl Sequencer {
    pub fn new(score: Score) -> Self {
        let samples_per_beat = SAMPLE_RATE * 60.0 / score.tempo;
        let oscillators = || Vec::with_capacity(MAX_OSCILLATORS);
        let playing = |track| PlayingTrack { track, next_note: 0, oscillators: oscillators(), gain: 0.0 };
        let line = vec![[0.0; 2]; (samples_per_beat * ECHO_BEATS) as usize];
        Self {
            tracks: score.tracks.into_iter().filter(|track| !track.notes.is_empty()).map(playing).collect(),
            bar: 0.0,
            bars_per_sample: 1.0 / f64::from(samples_per_beat * score.beats),
            rise: SAMPLE_TIME / score.rise,
            fall: SAMPLE_TIME / score.fall,
            echo: Echo { line, position: 0, filtered: [0.0; 2] },
            gain: 1.0,
            is_fading_out: false,
            rng: fastrand::Rng::with_seed(0),
        }
    }

    pub(super) fn bar(&self) -> f64 {
        self.bar
    }

    pub(super) fn seek(&mut self, bar: f64) {
        self.bar = bar;
        for PlayingTrack { track, next_note, .. } in &mut self.tracks {
            let (laps, within) = (bar as usize / track.bars, bar % track.bars as f64);
            *next_note = laps * track.notes.len() + track.notes.partition_point(|note| note.time < within);
        }
    }

    pub(super) fn fade_out(&mut self) {
        self.is_fading_out = true;
    }

    pub(super) fn has_faded(&self) -> bool {
        self.gain == 0.0
    }

    pub(super) fn next_frame(&mut self, mood: AlertLevel, has_won: bool, volume: f32) -> StereoSample {
        if self.is_fading_out {
            self.gain = approach(self.gain, 0.0, SAMPLE_TIME / FADE_OUT);
        }
        let (mut frame, mut to_echo) = ([0.0; 2], [0.0; 2]);
        for playing in &mut self.tracks {
            let target = playing.track.won.filter(|_| has_won).unwrap_or(playing.track.volume[mood as usize]);
            playing.gain =
                approach(playing.gain, target, if target > playing.gain { self.rise } else { self.fall });
            playing.start_notes(self.bar, &mut self.rng);
            let sample = playing.next_frame(playing.gain * volume * self.gain, &mut self.rng);
            mix_into(&mut frame, sample, 1.0);
            mix_into(&mut to_echo, sample, playing.track.echo);
        }
        self.bar += self.bars_per_sample;
        mix_into(&mut frame, self.echo.next_frame(to_echo), self.gain);
        frame
    }
}

impl PlayingTrack {
    /// Those that are due. A silent track plays on, so that it can come in halfway through a long note.
    fn start_notes(&mut self, bar: f64, rng: &mut fastrand::Rng) {
        let Track { sound, notes, bars, pan, .. } = &self.track;
        loop {
            let (laps, note) = (self.next_note / notes.len(), notes[self.next_note % notes.len()]);
            if (laps * bars) as f64 + note.time > bar {
                return;
            }
            self.next_note += 1;
            self.oscillators.retain(|oscillator| !oscillator.has_ended());
            if self.oscillators.len() + sound.len() <= MAX_OSCILLATORS {
                let gain = note.gain * (1.0 - UNEVENNESS * rng.f32());
                self.oscillators
                    .extend(sound.iter().map(|&layer| Oscillator::new(layer, gain, *pan, note.pitch)));
            }
        }
    }

    fn next_frame(&mut self, gain: f32, rng: &mut fastrand::Rng) -> StereoSample {
        let mut frame = [0.0; 2];
        for oscillator in &mut self.oscillators {
            if gain == 0.0 || oscillator.has_ended() {
                oscillator.skip();
            } else {
                mix_into(&mut frame, oscillator.one_shot_sample(rng), gain);
            }
        }
        frame
    }
}

impl Echo {
    fn next_frame(&mut self, input: StereoSample) -> StereoSample {
        let [left, right] = self.line[self.position];
        let change = [left - self.filtered[0], right - self.filtered[1]];
        mix_into(&mut self.filtered, change, ECHO_FILTER);
        // The tiny offset keeps a dying echo out of the slow denormal numbers.
        let [left, right] = [0, 1].map(|side| input[side] + self.filtered[side] * ECHO_FEEDBACK + 1e-18);
        self.line[self.position] = [right, left];
        self.position = (self.position + 1) % self.line.len();
        self.filtered
    }
}
