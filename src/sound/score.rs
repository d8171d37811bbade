//! `assets/music.ron`: tracks of notes that loop together, each as loud as the mood asks.

use super::bank::{SoundLayers, check_range, read_layers, read_per_mood, unknown_field};
use crate::diagnostic::{Problem, RawRon, RonReader, SourceFile};

const FORMAT_VERSION: u32 = 1;
const FIELDS: [&str; 6] = ["version", "tempo", "beats", "rise", "fall", "tracks"];
const TRACK_FIELDS: [&str; 6] = ["sound", "notes", "volume", "won", "pan", "echo"];
const MAX_TRACKS: usize = 16;
const MAX_STEPS: usize = 64;
const MAX_CHORD: usize = 8;
/// The gain of a step that ends in `!`.
const ACCENT: f32 = 1.6;

pub struct Score {
    /// Beats in a minute, and in a bar.
    pub(super) tempo: f32,
    pub(super) beats: f32,
    /// Seconds for a track to come in, and to go.
    pub(super) rise: f32,
    pub(super) fall: f32,
    pub(super) tracks: Vec<Track>,
}

pub(super) struct Track {
    /// As it plays A4.
    pub sound: SoundLayers,
    /// In order of time.
    pub notes: Vec<Note>,
    pub bars: usize,
    /// For calm, suspicion and the hunt.
    pub volume: [f32; 3],
    /// The volume once the game is won, whatever the mood.
    pub won: Option<f32>,
    pub pan: f32,
    pub echo: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    /// Bars from the start of its track.
    pub time: f64,
    /// Times the pitch of A4.
    pub pitch: f32,
    pub gain: f32,
}

impl Score {
    pub fn parse(source: &SourceFile) -> Result<Self, Problem> {
        let ron = RonReader(source);
        let fields = ron.fields(&source.text)?;
        ron.check_version(&fields, FORMAT_VERSION)?;
        let mut score = Self { tempo: 90.0, beats: 4.0, rise: 0.6, fall: 4.0, tracks: Vec::new() };
        for (name, text) in fields {
            match name {
                "version" => {}
                "tempo" => score.tempo = read_number(ron, name, text, (20.0, 300.0))?,
                "beats" => score.beats = read_number(ron, name, text, (1.0, 16.0))?,
                "rise" => score.rise = read_number(ron, name, text, (0.05, 30.0))?,
                "fall" => score.fall = read_number(ron, name, text, (0.05, 30.0))?,
                "tracks" => score.tracks = read_tracks(ron, text)?,
                _ => return Err(unknown_field(ron, name, &FIELDS)),
            }
        }
        Ok(score)
    }
}

fn read_number<'a>(ron: RonReader<'a>, name: &str, text: &'a str, range: (f32, f32)) -> Result<f32, Problem> {
    let number = ron.parse(text)?;
    check_range(&format!("`{name}`"), number, range).map_err(|cause| ron.error(text, cause))?;
    Ok(number)
}

fn read_tracks<'a>(ron: RonReader<'a>, list: &'a str) -> Result<Vec<Track>, Problem> {
    let entries: Vec<RawRon> = ron.parse(list)?;
    if entries.len() > MAX_TRACKS {
        return Err(ron.error(list, format!("the music has at most {MAX_TRACKS} tracks")));
    }
    entries.iter().map(|entry| read_track(ron, entry.trim().get_ron())).collect()
}

fn read_track<'a>(ron: RonReader<'a>, whole: &'a str) -> Result<Track, Problem> {
    let (mut sound, mut notes, mut volume, mut pan, mut echo) = (None, None, [1.0; 3], 0.0, 0.0);
    let mut won = None;
    for (name, text) in ron.fields(whole)? {
        match name {
            "sound" => sound = Some(read_layers(ron, text)?),
            "notes" => notes = Some(read_notes(ron, ron.parse(text)?)?),
            "volume" => volume = read_per_mood(ron, name, text, (0.0, 1.0))?,
            "won" => won = Some(read_number(ron, name, text, (0.0, 1.0))?),
            "pan" => pan = read_number(ron, name, text, (-1.0, 1.0))?,
            "echo" => echo = read_number(ron, name, text, (0.0, 1.0))?,
            _ => return Err(unknown_field(ron, name, &TRACK_FIELDS)),
        }
    }
    let (Some(sound), Some((notes, bars))) = (sound, notes) else {
        return Err(ron.error(whole, "a track needs both `sound` and `notes`"));
    };
    Ok(Track { sound, notes, bars, volume, won, pan, echo })
}

/// The notes, and how many bars there are. A bar is shared evenly among its steps.
fn read_notes(ron: RonReader, text: &str) -> Result<(Vec<Note>, usize), Problem> {
    let bars: Vec<&str> = text.split(['|', '\n']).map(str::trim).filter(|bar| !bar.is_empty()).collect();
    let mut notes = Vec::new();
    for (index, bar) in bars.iter().enumerate() {
        let steps: Vec<&str> = bar.split_whitespace().collect();
        if steps.len() > MAX_STEPS {
            return Err(ron.error(bar, format!("a bar has at most {MAX_STEPS} steps")));
        }
        for (place, &step) in steps.iter().enumerate().filter(|(_, step)| **step != ".") {
            let time = index as f64 + place as f64 / steps.len() as f64;
            let (chord, gain) = step.strip_suffix('!').map_or((step, 1.0), |chord| (chord, ACCENT));
            if chord.split('+').count() > MAX_CHORD {
                return Err(ron.error(chord, format!("a chord has at most {MAX_CHORD} notes")));
            }
            for name in chord.split('+') {
                let cause =
                    || format!("`{name}` is not a note; write one like D4, F#3 or Bb5, or . for a rest");
                notes.push(Note {
                    time,
                    pitch: pitch_of(name).ok_or_else(|| ron.error(name, cause()))?,
                    gain,
                });
            }
        }
    }
    Ok((notes, bars.len()))
}

/// Times the pitch of A4.
fn pitch_of(name: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0.0, octave),
        [letter, b'#', octave] => (letter, 1.0, octave),
        [letter, b'b', octave] => (letter, -1.0, octave),
        _ => return None,
    };
    let above_c = [9.0, 11.0, 0.0, 2.0, 4.0, 5.0, 7.0].get(usize::from(letter.checked_sub(b'A')?))?;
    let octave = char::from(octave).to_digit(9)? as f32;
    Some((octave - 4.0 + (above_c + accidental - 9.0) / 12.0).exp2())
}
