//! The part of the mix that comes from sound files. They are played as they are: no echo, and no change of
//! pitch.

use super::SoundCue;
use super::file_tracks::FileTracks;
use super::oscillator::{SAMPLE_TIME, StereoSample, WallFilter, mix_into, pan_gains};
use super::playback::{Playback, SoundFile};
use crate::geometry::approach;

/// Past this, the oldest are dropped.
const MAX_CUES: usize = 32;
/// Files are mastered to full scale, and cues have to be heard over these.
const MUSIC_GAIN: f32 = 0.5;
const AMBIENCE_GAIN: f32 = 0.5;
/// Seconds for an ambience to come or go.
pub(super) const AMBIENCE_FADE: f32 = 1.5;

struct PlayingCue {
    playback: Playback,
    gains: StereoSample,
    wall: Option<WallFilter>,
}

struct Ambience {
    playback: Playback,
    gain: f32,
    target_gain: f32,
}

#[derive(Default)]
pub(super) struct FileMixer {
    pub music: FileTracks,
    cues: Vec<PlayingCue>,
    ambiences: Vec<Ambience>,
}

impl FileMixer {
    pub fn play(&mut self, playback: Playback, cue: &SoundCue, is_muffled: bool) {
        if self.cues.len() == MAX_CUES {
            self.cues.remove(0);
        }
        let gains = pan_gains(cue.pan).map(|side| side * cue.gain);
        self.cues.push(PlayingCue { playback, gains, wall: is_muffled.then(WallFilter::default) });
    }

    pub fn set_ambiences(&mut self, wanted: Vec<(SoundFile, f32)>) {
        for ambience in &mut self.ambiences {
            ambience.target_gain = 0.0;
        }
        for (file, target_gain) in wanted {
            if let Some(playing) = self.ambiences.iter_mut().find(|old| old.playback.is_of(&file)) {
                playing.target_gain = target_gain;
            } else if target_gain > 0.0
                && let Some(playback) = Playback::looped(&file)
            {
                self.ambiences.push(Ambience { playback, gain: 0.0, target_gain });
            }
        }
    }

    pub fn drop_ended(&mut self) {
        self.cues.retain(|cue| !cue.playback.has_ended());
        self.ambiences.retain(|ambience| ambience.gain > 0.0 || ambience.target_gain > 0.0);
    }

    pub fn next_frame(&mut self, music_volume: f32, ambience_volume: f32) -> StereoSample {
        let mut frame = self.music.next_frame().map(|side| side * music_volume * MUSIC_GAIN);
        for PlayingCue { playback, gains, wall } in &mut self.cues {
            let mut sample = playback.next_frame();
            if let Some(wall) = wall {
                sample = wall.pass(sample);
            }
            mix_into(&mut frame, [sample[0] * gains[0], sample[1] * gains[1]], 1.0);
        }
        for Ambience { playback, gain, target_gain } in &mut self.ambiences {
            *gain = approach(*gain, *target_gain * ambience_volume, SAMPLE_TIME / AMBIENCE_FADE);
            mix_into(&mut frame, playback.next_frame(), *gain * AMBIENCE_GAIN);
        }
        frame
    }
}
