//! WAV and Ogg files, from the folder to the mixer's samples.

use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use gloam::internals::diagnostic::Problem;
use gloam::internals::media::Media;
use gloam::internals::sound::{Decoder, Mixer, SAMPLE_RATE, SoundSystem, check};
use gloam::internals::world::World;

use crate::listening::{hertz, loudness};
use crate::support::sounds::{OGG_TONES, Wav, wav};
use crate::support::{Draft, keys, rendered};

const LEGEND: &str = r#"'g': Spawn(kind: "guard", facing: Left), 'p': Creature("pup")"#;
const GUARD: &str = r#"
    personality("guard", #{ senses: #{ notice: 2 }, brain: selector([when(knows(prey()), idle()), idle()]) });
    personality("pup", #{ extends: "guard" });"#;

fn with_files(mut draft: Draft, files: &[(&str, Vec<u8>)]) -> Draft {
    let files: Vec<_> = files.iter().map(|(name, bytes)| (format!("assets/sounds/{name}"), bytes)).collect();
    draft.sources.media = Media::in_memory(files.iter().map(|(name, bytes)| (&**name, bytes.to_vec())));
    draft
}

struct Listener {
    world: World,
    sound: SoundSystem,
    mixer: Mixer,
}

impl Listener {
    fn new(draft: Draft, files: &[(&str, Vec<u8>)]) -> Self {
        let (world, (to_mixer, messages)) = (with_files(draft, files).start().world, sync_channel(256));
        let mut sound = SoundSystem::with_mixer(to_mixer);
        sound.adopt(world.content());
        Self { world, sound, mixer: Mixer::new(messages) }
    }

    /// Left and right.
    fn listen(&mut self, seconds: f32) -> [Vec<f32>; 2] {
        let mut samples = vec![0.0; (seconds * SAMPLE_RATE) as usize * 2];
        for block in samples.chunks_mut(SAMPLE_RATE as usize / 30) {
            self.world.tick(keys(""));
            let events: Vec<_> = self.world.take_events().collect();
            self.sound.after_tick(&self.world, &events);
            self.mixer.fill(block);
        }
        [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
    }
}

fn alone() -> Draft {
    Draft::new("@", "", "")
}

fn as_cue(file: Vec<u8>, seconds: f32) -> [Vec<f32>; 2] {
    let mut listener = Listener::new(alone(), &[("jump.wav", file)]);
    assert_eq!(rendered(&check(listener.world.content())), "");
    listener.sound.play_cue("jump");
    listener.listen(seconds)
}

#[track_caller]
fn assert_tone(samples: &[f32], expected: f32) {
    let (heard, level) = (hertz(samples), loudness(samples));
    assert!((heard / expected - 1.0).abs() < 0.03 && level > 0.05, "{heard} Hz at {level}, not {expected}");
}

#[test]
fn every_depth_rate_and_number_of_channels_has_its_pitch_loudness_and_length() {
    let plain = Wav::default();
    let depths = [(8, false), (16, false), (24, false), (32, false), (32, true), (64, true)];
    let mut formats = Vec::new();
    for (bits, is_float) in depths {
        formats.extend([false, true].map(|is_extensible| Wav { bits, is_float, is_extensible, ..plain }));
    }
    formats.extend([8_000, 11_025, 44_100, 48_000, 96_000, 192_000].map(|rate| Wav { rate, ..plain }));
    formats.extend([2, 4, 6, 8].map(|channels| Wav { channels, is_extensible: channels > 4, ..plain }));
    for format in formats {
        let [left, right] = as_cue(format.tone(500.0, 0.2), 0.25);
        assert_tone(&left[..9500], 500.0);
        assert!((loudness(&left[..9500]) - 0.25).abs() < 0.005, "{format:?}");
        assert!(loudness(&left[9700..]) < 1e-6, "{format:?}");
        assert_eq!(loudness(&right) > 0.1, format.channels == 1, "{format:?}");
    }
}

#[test]
fn a_wav_whose_writer_could_not_fill_in_its_lengths_is_the_same() {
    let (clean, mut streamed) = (wav(500.0, 0.1), wav(500.0, 0.1));
    let data = clean.windows(4).position(|tag| tag == b"data").unwrap();
    streamed[4..8].fill(0);
    streamed[data + 4..data + 8].fill(0xff);
    assert!(as_cue(streamed, 0.2) == as_cue(clean, 0.2));
}

#[test]
fn an_ogg_has_exactly_its_frames_and_loops_without_a_click() {
    let (mut decoder, mut block, mut frames) = (Decoder::open(&Arc::from(OGG_TONES)).unwrap(), Vec::new(), 0);
    while decoder.read(&mut block).is_ok() && !block.is_empty() {
        frames += block.len();
    }
    assert_eq!(frames, 3 * 44_100);
    let [left, right] = Listener::new(alone(), &[("music.ogg", OGG_TONES.into())]).listen(3.5);
    assert_tone(&left[120_000..], 440.0);
    assert_tone(&right[120_000..], 660.0);
    let steepest = left.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    assert!(steepest < 0.03 && loudness(&left[143_900..144_200]) > 0.15, "{steepest}");
}

#[test]
fn a_file_replaces_the_cue_of_its_name_in_any_case_and_folder() {
    let draft = alone().source("assets/sounds.ron", r#"(cues: {"menu": [(pitch: (900, 900), length: 1)]})"#);
    for (name, expected) in [("other.wav", 900.0), ("menu.wav", 300.0), ("ui/Menu.WAV", 300.0)] {
        let mut listener = Listener::new(draft.clone(), &[(name, wav(300.0, 0.3))]);
        listener.sound.play_cue("menu");
        assert_tone(&listener.listen(0.2)[0], expected);
    }
}

#[test]
fn a_script_plays_a_file_by_name_from_its_own_side_seen_or_not() {
    for brain in [r#"sound("roar")"#, r#"action("a", |me| me.sound("ro" + "ar"))"#] {
        let script = format!("personality(\"pup\", #{{ brain: sequence([{brain}, idle()]) }});");
        let draft = Draft::new("p.......#...@", r#"'p': Creature("pup")"#, &script);
        let mut listener = Listener::new(draft, &[("roar.wav", wav(300.0, 0.4))]);
        assert_eq!(rendered(&check(listener.world.content())), "");
        let [left, right] = listener.listen(0.3);
        assert_tone(&left[2400..], 300.0);
        assert!(loudness(&left) > 3.0 * loudness(&right));
    }
}

#[test]
fn a_voice_file_is_inherited_unless_a_nearer_kind_has_a_voice() {
    let draft = Draft::new("@.p", LEGEND, GUARD).set("hints.voices=10");
    let own_voice = r#"(voices: {"pup": (calm: [(pitch: (900, 900), length: 9)], every: (1, 1, 1))})"#;
    for (sounds, is_file) in [("()", true), (own_voice, false)] {
        let draft = draft.clone().source("assets/sounds.ron", sounds);
        let [left, _] = Listener::new(draft, &[("guard_calm.wav", wav(300.0, 5.0))]).listen(4.0);
        assert_tone(&left[180_000..], if is_file { 300.0 } else { 900.0 });
    }
}

#[test]
fn music_files_replace_the_score_and_cross_fade_evenly_with_the_mood() {
    let score = r#"(tracks: [(sound: [(length: 9, volume: 1)], notes: "A6")])"#;
    let draft = Draft::new("@.......g", LEGEND, GUARD).source("assets/music.ron", score);
    let files = [("music.wav", wav(200.0, 0.5)), ("music_hunting.wav", wav(700.0, 0.5))];
    let mut calm = Listener::new(alone().source("assets/music.ron", score), &files);
    assert_tone(&calm.listen(2.0)[0][72_000..], 200.0);
    calm.sound.set_volumes(1.0, 0.0);
    assert!(loudness(&calm.listen(0.5)[0][16_000..]) < 1e-6);

    let [hunted, _] = Listener::new(draft, &files).listen(6.0);
    assert_tone(&hunted[48_000..57_600], 200.0);
    assert_tone(&hunted[264_000..], 700.0);
    let levels = Vec::from_iter(hunted.chunks_exact(4800).map(loudness));
    assert!(levels.windows(2).all(|pair| pair[1] > pair[0] - 0.001), "it dips: {levels:?}");
    assert!(levels.iter().all(|&level| level < 0.18) && levels[59] > 0.17, "{levels:?}");
}

#[test]
fn a_renamed_pickup_has_the_sound_of_its_name() {
    let draft = alone().source("assets/game.ron", r#"(pickup: (name: "Coin"))"#);
    let mut listener = Listener::new(draft, &[("coin.wav", wav(300.0, 0.4))]);
    assert_eq!(rendered(&check(listener.world.content())), "");
    listener.sound.play_cue("ember");
    assert_tone(&listener.listen(0.3)[0][2400..], 300.0);
}

#[test]
fn the_win_has_its_music_and_a_room_its_ambience() {
    let winner = Draft::new("@p", r#"'p': Creature("pup")"#, r#"personality("pup", #{ brain: win() });"#);
    let files = [("music.wav", wav(200.0, 0.5)), ("music_won.wav", wav(700.0, 0.5))];
    assert_tone(&Listener::new(winner, &files).listen(2.0)[0][80_000..], 700.0);
    let files = [("ambience_default.wav", wav(300.0, 0.5))];
    assert_tone(&Listener::new(alone(), &files).listen(2.0)[0][80_000..], 300.0);
}

#[test]
fn no_pile_of_files_clips_and_no_sample_in_one_poisons_the_mix() {
    let mut file = Wav { bits: 32, is_float: true, ..Wav::default() }.tone(300.0, 0.2);
    for (at, value) in [(400, f32::NAN), (800, f32::INFINITY), (1200, f32::MAX)] {
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }
    let mut listener = Listener::new(alone(), &[("jump.wav", file)]);
    (0..100).for_each(|_| listener.sound.play_cue("jump"));
    let [left, _] = listener.listen(0.2);
    assert!(left.iter().all(|sample| sample.abs() <= 1.0001));
    assert_tone(&left[4800..], 300.0);
}

fn problems(script: &str, files: &[(&str, Vec<u8>)]) -> Vec<Problem> {
    check(&with_files(Draft::new("@", "", script), files).content())
}

#[test]
fn a_file_that_cannot_be_played_is_an_error_with_its_cause_unless_nothing_plays_it() {
    let (whole, mut flipped) = (wav(300.0, 0.5), OGG_TONES.to_vec());
    flipped[9000] ^= 1;
    let last_page = OGG_TONES.windows(4).rposition(|magic| magic == b"OggS").unwrap();
    for (bytes, cause) in [
        (Vec::new(), "is empty"),
        (wav(300.0, 0.0), "is empty"),
        (whole[..30].into(), "cut short"),
        (whole[..whole.len() - 2].into(), "cut short"),
        (OGG_TONES[..10_000].into(), "cut short"),
        (OGG_TONES[..last_page].into(), "cut short"),
        (flipped, "fails its checksum"),
        (b"ID3\x04 and so on".into(), "is MP3"),
        (b"version https://git-lfs".into(), "in no known format"),
        (Wav { rate: 500, ..Wav::default() }.tone(100.0, 0.1), "from 1000 to 384000"),
        (Wav { channels: 9, ..Wav::default() }.tone(100.0, 0.1), "from 1 to 8"),
    ] {
        for (name, is_error) in [("jump.ogg", true), ("music.wav", true), ("stray.wav", false)] {
            let [problem] = &problems("", &[(name, bytes.clone())])[..] else { panic!("{cause}") };
            assert!(problem.message.contains(cause), "{cause}: {problem:?}");
            assert_eq!((&*problem.file, problem.is_error()), (&*format!("assets/sounds/{name}"), is_error));
        }
    }
}

#[test]
fn a_name_that_matches_nothing_is_reported_on_both_sides() {
    let script = "personality(\"bat\", #{\nbrain: sequence([sound(\"sceech\"), play(\"purr\", 1)]) });";
    let files = ["screech.wav", "purr.wav", "purr.ogg", "music_hunt.wav", "bat_calm.wav"];
    let found = problems(script, &files.map(|name| (name, wav(300.0, 0.01))));
    let lines =
        found.iter().map(|it| format!("{} {}:{} {}", it.is_error(), it.file, it.position.line, it.message));
    assert_eq!(
        Vec::from_iter(lines),
        [
            "true scripts/test.rhai:2 there is no sound `sceech`; did you mean `screech`?",
            "false assets/sounds/bat_calm.wav:1 this voice is not heard until `hints.voices` in assets/tuning.ron is above 0",
            "false assets/sounds/music_hunt.wav:1 nothing plays the sound `music_hunt`; did you mean `music_hunting`?",
            "false assets/sounds/purr.wav:1 this sound is left out, since assets/sounds/purr.ogg has the same name",
            "false assets/sounds/screech.wav:1 nothing plays the sound `screech`; did you mean `sceech`?",
        ]
    );
}
