//! `assets/sounds.ron`. These types are the stored format.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::content::{Content, SOUNDS_FILE};
use crate::creature::AlertLevel;
use crate::diagnostic::{Problem, RawRon, RonMapEntries, RonReader, SourceFile, did_you_mean};
use crate::files::built_in_source;

pub(super) const FILE: &str = SOUNDS_FILE;
const FORMAT_VERSION: u32 = 1;
const FIELDS: [&str; 4] = ["version", "cues", "ambience", "voices"];
pub(super) const DEFAULT_VOICE: &str = "default";
/// Seconds between the calls of a voice that does not say.
pub(super) const DEFAULT_EVERY: [f32; 3] = [7.0, 2.5, 1.2];
const MAX_LAYERS: usize = 16;
/// A file may be older than these cues, so where it lacks one, the built-in file's is played.
const INHERITED_CUES: &str = "became blocked gate grabbed healed plate_down plate_up player_strike \
                              player_stunned rustle shield_up splash stomped summoned teleported vanished won";

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename = "Wave")]
pub enum Waveform {
    #[default]
    Sine,
    Triangle,
    Saw,
    /// Filtered to a band round the pitch.
    Noise,
}

/// One oscillator. A sound is a few of these together.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename = "Layer", default, deny_unknown_fields)]
pub struct SoundLayer {
    pub wave: Waveform,
    /// Hertz, at the start and at the end.
    pub pitch: (f32, f32),
    pub volume: f32,
    /// Seconds. A layer of ambience has no start or end: it swells and sinks once in `length`.
    pub delay: f32,
    pub attack: f32,
    pub length: f32,
    /// Its rate in hertz, and its depth as a fraction of the pitch.
    pub vibrato: (f32, f32),
}

impl Default for SoundLayer {
    fn default() -> Self {
        let (pitch, vibrato) = ((440.0, 440.0), (0.0, 0.0));
        Self { wave: Waveform::Sine, pitch, volume: 0.3, delay: 0.0, attack: 0.004, length: 0.2, vibrato }
    }
}

impl SoundLayer {
    fn check_ranges(&self) -> Result<(), String> {
        let ranges = [
            ("pitch", self.pitch.0, 20.0, 8000.0),
            ("pitch", self.pitch.1, 20.0, 8000.0),
            ("volume", self.volume, 0.0, 1.0),
            ("delay", self.delay, 0.0, 30.0),
            ("attack", self.attack, 0.001, 30.0),
            ("length", self.length, 0.01, 60.0),
            ("vibrato's rate", self.vibrato.0, 0.0, 200.0),
            ("vibrato's depth", self.vibrato.1, 0.0, 0.5),
        ];
        for (name, value, min, max) in ranges {
            check_range(&format!("the {name}"), value, (min, max))?;
        }
        Ok(())
    }
}

pub type SoundLayers = Arc<[SoundLayer]>;

/// What a kind of creature sounds like. Both lists are in the order of [`AlertLevel`].
pub struct Voice {
    pub calls: [SoundLayers; 3],
    /// Seconds between calls, on average.
    pub every: [f32; 3],
}

#[derive(Default)]
pub struct SoundBank {
    pub(super) source: Option<SourceFile>,
    cues: BTreeMap<String, SoundLayers>,
    ambience: BTreeMap<String, SoundLayers>,
    voices: BTreeMap<String, Voice>,
}

impl SoundBank {
    pub fn read(content: &Content) -> Result<Self, Problem> {
        let Some(source) = content.assets.get(FILE) else { return Ok(Self::default()) };
        let mut bank = Self::parse(source)?;
        let lacks_a_cue = INHERITED_CUES.split(' ').any(|name| !bank.cues.contains_key(name));
        if lacks_a_cue && let Some(Ok(mut built_in)) = built_in_source(FILE).as_ref().map(Self::parse) {
            for (name, layers) in
                INHERITED_CUES.split(' ').filter_map(|name| built_in.cues.remove_entry(name))
            {
                bank.cues.entry(name).or_insert(layers);
            }
        }
        Ok(bank)
    }

    /// The names of all the cues that the game plays of itself.
    pub(super) fn built_in_cues() -> impl Iterator<Item = String> {
        let bank = built_in_source(FILE).and_then(|source| Self::parse(&source).ok());
        bank.unwrap_or_default().cues.into_keys()
    }

    fn parse(source: &SourceFile) -> Result<Self, Problem> {
        let ron = RonReader(source);
        let fields = ron.fields(&source.text)?;
        ron.check_version(&fields, FORMAT_VERSION)?;
        let mut bank = Self { source: Some(source.clone()), ..Self::default() };
        for (name, text) in fields {
            match name {
                "version" => {}
                "cues" => bank.cues = read_named(ron, text, read_layers)?,
                "ambience" => bank.ambience = read_named(ron, text, read_layers)?,
                "voices" => bank.voices = read_named(ron, text, read_voice)?,
                _ => return Err(unknown_field(ron, name, &FIELDS)),
            }
        }
        Ok(bank)
    }

    pub fn cue(&self, name: &str) -> Option<&SoundLayers> {
        self.cues.get(name)
    }

    pub fn cue_names(&self) -> impl Iterator<Item = &str> {
        self.cues.keys().map(String::as_str)
    }

    /// The voice of the first of `names` that has one, or else the default.
    pub fn voice<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Option<&Voice> {
        names.into_iter().chain([DEFAULT_VOICE]).find_map(|name| self.voices.get(name))
    }

    pub(super) fn has_voice(&self, name: &str) -> bool {
        self.voices.contains_key(name)
    }

    pub fn ambience(&self, name: &str) -> Option<&SoundLayers> {
        self.ambience.get(name)
    }
}

/// A map from names to whatever `read` makes of each value.
fn read_named<'a, T>(
    ron: RonReader<'a>,
    text: &'a str,
    read: fn(RonReader<'a>, &'a str) -> Result<T, Problem>,
) -> Result<BTreeMap<String, T>, Problem> {
    let mut sounds = BTreeMap::new();
    for (name, value) in ron.parse::<RonMapEntries<String, RawRon>>(text)?.0 {
        let value = value.trim().get_ron();
        if sounds.insert(name.clone(), read(ron, value)?).is_some() {
            return Err(ron.error(value, format!("the sound `{name}` is defined twice")));
        }
    }
    Ok(sounds)
}

pub(super) fn read_layers<'a>(ron: RonReader<'a>, list: &'a str) -> Result<SoundLayers, Problem> {
    let entries: Vec<RawRon> = ron.parse(list)?;
    if entries.len() > MAX_LAYERS {
        return Err(ron.error(list, format!("a sound has at most {MAX_LAYERS} layers")));
    }
    let mut layers = Vec::new();
    for text in entries.iter().map(|entry| entry.trim().get_ron()) {
        let layer: SoundLayer = ron.parse(text)?;
        layer.check_ranges().map_err(|cause| ron.error(text, cause))?;
        layers.push(layer);
    }
    Ok(layers.into())
}

fn read_voice<'a>(ron: RonReader<'a>, text: &'a str) -> Result<Voice, Problem> {
    let mut voice = Voice { calls: Default::default(), every: DEFAULT_EVERY };
    for (name, text) in ron.fields(text)? {
        match name {
            "calm" => voice.calls[AlertLevel::Calm as usize] = read_layers(ron, text)?,
            "suspicious" => voice.calls[AlertLevel::Suspicious as usize] = read_layers(ron, text)?,
            "hunting" => voice.calls[AlertLevel::Hunting as usize] = read_layers(ron, text)?,
            "every" => voice.every = read_per_mood(ron, name, text, (0.2, 600.0))?,
            _ => return Err(unknown_field(ron, name, &["calm", "suspicious", "hunting", "every"])),
        }
    }
    Ok(voice)
}

/// Three numbers: for calm, suspicion and the hunt.
pub(super) fn read_per_mood<'a>(
    ron: RonReader<'a>,
    name: &str,
    text: &'a str,
    range: (f32, f32),
) -> Result<[f32; 3], Problem> {
    let numbers: [f32; 3] = ron.parse(text)?;
    for number in numbers {
        check_range(&format!("`{name}`"), number, range).map_err(|cause| ron.error(text, cause))?;
    }
    Ok(numbers)
}

pub(super) fn check_range(what: &str, value: f32, (min, max): (f32, f32)) -> Result<(), String> {
    if (min..=max).contains(&value) {
        Ok(())
    } else {
        Err(format!("{what} must be from {min} to {max}, not {value}"))
    }
}

pub(super) fn unknown_field(ron: RonReader, name: &str, fields: &[&str]) -> Problem {
    ron.error(name, format!("there is no field `{name}`{}", did_you_mean(name, fields.iter().copied())))
}
