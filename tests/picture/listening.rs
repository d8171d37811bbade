//! Creatures' voices and the music, from the game's state to samples.

use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};

use gloam::internals::creature::AlertLevel::{self, Calm, Hunting, Suspicious};
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::files::{ContentFolder, built_in_source};
use gloam::internals::sound::{
    Mixer, MixerMessage, SAMPLE_RATE, Score, Sequencer, SoundBank, SoundCue, SoundSystem, check,
};

use crate::support::{Draft, keys};

const MUSIC: &str = "assets/music.ron";
const SOUNDS: &str = "assets/sounds.ron";
const LEGEND: &str = r#"'g': Spawn(kind: "guard", facing: Left), 'p': Creature("pup")"#;
const SCRIPT: &str = r#"
    personality("guard", #{ senses: #{ notice: 2 }, brain: selector([when(knows(prey()), idle()), idle()]) });
    personality("pup", #{ extends: "guard" });"#;
const VOICES: &str = r#"(voices: {
    "default": (calm: [(pitch: (900, 900))]),
    "guard": (every: (1, 1, 1), calm: [(pitch: (100, 100))], suspicious: [(pitch: (200, 200))], hunting: [(pitch: (300, 300))]),
})"#;

struct Speaker {
    to_mixer: Sender<MixerMessage>,
    mixer: Mixer,
}

impl Speaker {
    fn new() -> Self {
        let (to_mixer, messages) = channel();
        Self { to_mixer, mixer: Mixer::new(messages) }
    }

    /// The left side.
    fn after(&mut self, message: MixerMessage, seconds: f32) -> Vec<f32> {
        self.to_mixer.send(message).unwrap();
        let mut samples = vec![0.0; (seconds * SAMPLE_RATE) as usize * 2];
        for block in samples.chunks_mut(1024) {
            self.mixer.fill(block);
        }
        samples.into_iter().step_by(2).collect()
    }
}

fn music(text: &str) -> MixerMessage {
    MixerMessage::Music(Some(Sequencer::new(Score::parse(&SourceFile::new(MUSIC, text)).unwrap())))
}

pub fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

pub fn hertz(samples: &[f32]) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    rises as f32 * SAMPLE_RATE / samples.len() as f32
}

/// What a game of four seconds sends to the mixer.
fn messages(tiles: &str, earshot: u32) -> Receiver<MixerMessage> {
    let draft = Draft::new(tiles, LEGEND, SCRIPT)
        .source(SOUNDS, VOICES)
        .source("assets/tuning.ron", &format!("(hints: (voices: {earshot}))"));
    let (mut world, (to_mixer, messages)) = (draft.start().world, sync_channel(10_000));
    let mut sound = SoundSystem::with_mixer(to_mixer);
    for _ in 0..240 {
        world.tick(keys(""));
        sound.after_tick(&world, &[]);
    }
    messages
}

/// Each call that differs from the one before: its pitch, its side, and whether it is muffled.
fn calls(tiles: &str, earshot: u32) -> Vec<(f32, f32, bool)> {
    let call = |message| match message {
        MixerMessage::Play(layers, cue) => Some((layers[0].pitch.0, cue.pan.signum(), false)),
        MixerMessage::PlayMuffled(layers, cue) => Some((layers[0].pitch.0, cue.pan.signum(), true)),
        _ => None,
    };
    let mut calls: Vec<_> = messages(tiles, earshot).try_iter().filter_map(call).collect();
    calls.dedup();
    calls
}

#[test]
fn a_creature_calls_in_each_state_and_from_behind_a_wall_with_the_voice_that_it_inherits() {
    assert!(calls("..........\n@........g", 20).ends_with(&[(200.0, 1.0, false), (300.0, 1.0, false)]));
    assert_eq!(calls("...#..\np..#.@", 20), [(100.0, -1.0, true)]);
    assert_eq!(calls("...#..\np..#.@", 4), []);
    assert_eq!(calls("...#..\np..#.@", 0), []);
}

#[test]
fn a_wall_takes_the_high_notes_and_leaves_the_low() {
    let sounds = r#"(cues: {"low": [(pitch: (150, 150))], "high": [(pitch: (3000, 3000))]})"#;
    let bank = SoundBank::read(&Draft::new("@", "", "").source(SOUNDS, sounds).content()).unwrap();
    let [low, high] = ["low", "high"].map(|name| {
        let [muffled, clear] = [MixerMessage::PlayMuffled, MixerMessage::Play].map(|play| {
            let cue = SoundCue { name: name.into(), gain: 1.0, pan: 0.0, pitch: 1.0 };
            loudness(&Speaker::new().after(play(bank.cue(name).unwrap().clone(), cue), 0.2))
        });
        muffled / clear
    });
    assert!(low > 0.9 && high < 0.1, "{low}, {high}");
}

#[test]
fn every_shipped_kind_has_three_calls_of_its_own_that_carry_through_a_wall() {
    let sources = ContentFolder::default().read();
    let content = Draft { sources, ..Draft::new("@", "", "") }.content();
    let (bank, mut heard) = (SoundBank::read(&content).unwrap(), Vec::new());
    // The keeper's phases share its voice, and its props have none.
    let keeper = ["keeper", "keeper_prop"].map(|name| content.personalities.find(name).unwrap());
    for (_, personality) in content.personalities.iter() {
        let is_part =
            personality.look.hidden || keeper.iter().any(|kind| personality.ancestors.contains(kind));
        if is_part && &*personality.name != "keeper" {
            continue;
        }
        for call in &bank.voice([&*personality.name]).unwrap().calls {
            let cue = SoundCue { name: String::new(), gain: 1.0, pan: 0.0, pitch: 1.0 };
            let samples = Speaker::new().after(MixerMessage::PlayMuffled(call.clone(), cue), 1.0);
            assert!(samples.iter().any(|&sample| sample > 0.015), "{}", personality.name);
            assert!(!heard.contains(call), "{}", personality.name);
            heard.push(call.clone());
        }
    }
}

#[test]
fn the_mood_follows_what_a_hunter_makes_of_the_player() {
    let moods = |tiles| {
        let mood = |message| if let MixerMessage::Mood(mood) = message { Some(mood) } else { None };
        let mut moods: Vec<AlertLevel> = messages(tiles, 0).try_iter().filter_map(mood).collect();
        moods.dedup();
        moods
    };
    assert_eq!(moods("..........\n@........g"), [Calm, Suspicious, Hunting]);
    assert_eq!(moods("....#.....\n@...#....g"), [Calm]);
}

#[test]
fn notes_have_their_pitch_and_their_share_of_the_bar_and_loop() {
    let score = r#"(tempo: 240, rise: 0.05, tracks: [(sound: [(length: 0.5)], notes: "A4 C#5 | Bb3")])"#;
    let samples = Speaker::new().after(music(score), 2.5);
    for (start, expected) in [(0.0, 440.0), (0.5, 554.4), (1.0, 233.1), (2.0, 440.0)] {
        let found = hertz(&samples[(start * SAMPLE_RATE) as usize..][..9600]);
        assert!((found - expected).abs() < 11.0, "{found} Hz at {start} s");
    }
}

#[test]
fn once_the_game_is_won_a_track_with_a_volume_for_that_has_it() {
    let pitch = |first: &str, second: &str| {
        let score = format!(
            r#"(rise: 0.05, fall: 0.05, tracks: [
                (sound: [(length: 2)], notes: "A2", {first}),
                (sound: [(length: 2)], notes: "A4", volume: (0, 0, 0), {second}),
            ])"#
        );
        let mut speaker = Speaker::new();
        speaker.after(MixerMessage::Won(true), 0.0);
        (hertz(&speaker.after(music(&score), 1.0)) / 110.0).round() * 110.0
    };
    assert_eq!([pitch("", ""), pitch("won: 0", "won: 1")], [110.0, 440.0]);
}

#[test]
fn no_loop_mood_reload_or_volume_clicks() {
    let score = r#"(tempo: 240, rise: 0.2, fall: 0.2, tracks: [
        (sound: [(attack: 0.1, length: 2)], notes: "A2", volume: (1, 0, 0), echo: 0.5),
        (sound: [(attack: 0.1, length: 2)], notes: "E3", volume: (0, 0, 1)),
    ])"#;
    let mut speaker = Speaker::new();
    let changes = [
        (music(score), 1.3),
        (MixerMessage::Mood(Hunting), 1.0),
        (music(score), 1.0),
        (MixerMessage::Paused(true), 0.3),
        (MixerMessage::MusicVolume(0.0), 1.5),
    ];
    let parts = changes.map(|(message, seconds)| speaker.after(message, seconds));
    assert!((hertz(&parts[0]) - 110.0).abs() < 5.0 && (hertz(&parts[2]) - 165.0).abs() < 8.0);
    assert!(loudness(&parts[4][60_000..]) < 0.001);
    // A smooth wave of this pitch bends by less than a tenth of this from sample to sample.
    assert!(parts.concat().windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() < 0.002));
}

#[test]
fn the_shipped_music_is_audible_in_each_mood_and_loudest_in_the_hunt() {
    let [calm, suspicious, hunting] = [Calm, Suspicious, Hunting].map(|mood| {
        let mut speaker = Speaker::new();
        speaker.after(MixerMessage::Mood(mood), 0.0);
        let samples = speaker.after(music(&built_in_source(MUSIC).unwrap().text), 4.0);
        assert!(samples.iter().all(|sample| sample.abs() < 0.6));
        loudness(&samples)
    });
    assert!(calm > 0.02 && suspicious > 0.02 && hunting > calm.max(suspicious));
}

#[test]
fn a_folder_without_music_or_tuning_has_none_of_the_built_in_game_s() {
    let folder = tempfile::TempDir::new().unwrap();
    let files = ContentFolder::find(Some(folder.path()), None).read().files;
    assert_eq!(
        [SOUNDS, MUSIC, "assets/tuning.ron"].map(|file| files.contains_key(file)),
        [true, false, false]
    );
}

#[test]
fn a_mistake_in_the_music_or_a_voice_names_its_place() {
    for (file, text, expected) in [
        (MUSIC, "(tracks: [(sound: [], notes: \"D4 .\n  E4+H4\")])", "2:6 `H4` is not a note"),
        (MUSIC, "(tracks: [(sound: [], notes: \"D9\")])", "1:31 `D9` is not a note"),
        (MUSIC, "(tracks: [(sound: [])])", "1:11 a track needs both"),
        (MUSIC, "(tracks: [(volume: (1, 2, 0))])", "1:20 `volume` must be from 0 to 1, not 2"),
        (MUSIC, "(tempo: NaN)", "1:9 `tempo` must be from 20 to 300"),
        (MUSIC, "(temp: 80)", "1:2 there is no field `temp`; did you mean `tempo`?"),
        (
            SOUNDS,
            "(voices: {\"a\": (huntin: [])})",
            "1:17 there is no field `huntin`; did you mean `hunting`?",
        ),
    ] {
        let problem = &check(&Draft::new("@", "", "").source(file, text).content())[0];
        let found = format!("{}:{} {}", problem.position.line, problem.position.column, problem.message);
        assert!(problem.file == file && found.starts_with(expected), "{found}");
    }
}
