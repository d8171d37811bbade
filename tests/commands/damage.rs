//! Each kind of file, cut, swapped, repeated and overwritten at random, gives a result or a located error.

use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::app::{SavedGame, Settings, StoredFormat, TypedStorageFile};
use gloam::internals::content::{self, ParsedRoomFile};
use gloam::internals::diagnostic::{Problem, SourceFile};
use gloam::internals::physics::Input;
use gloam::internals::scenario::TestFile;
use gloam::internals::timeline::InputFile;
use gloam::internals::world::World;
use gloam::internals::{sound, tuning, view};

use crate::frozen::{game, text};
use crate::support::folder::GameFolder;
use crate::support::images::{RED, png};
use crate::support::sounds::{self, OGG_TONES, Wav};
use crate::support::{Draft, keys, seeds};
use crate::{fuzz, ldtk, tiled};

const STRANGE: [&str; 20] = [
    "“",
    "\u{a0}",
    "\t",
    "\u{1b}",
    "😀",
    "\n",
    "\\",
    "\"",
    ",",
    "(",
    "}",
    "-",
    "0",
    "9",
    "NaN",
    "1e99",
    "-1",
    "4294967296",
    "null",
    "0.001",
];

/// Half of the damage is to whole words and numbers, which gets past a parser more often.
fn damaged(clean: &str, rng: &mut Rng) -> String {
    let by_words = rng.bool();
    let mut parts: Vec<&str> = Vec::new();
    for piece in clean.split_inclusive(|c: char| !by_words || !(c.is_alphanumeric() || c == '.')) {
        let (word, last) = piece.split_at(piece.char_indices().last().map_or(0, |(at, _)| at));
        parts.extend([word, last].into_iter().filter(|part| !part.is_empty()));
    }
    for _ in 0..rng.u8(1..3) {
        let mut pick = || {
            (0..20)
                .map(|_| rng.usize(..parts.len()))
                .find(|&at| !by_words || parts[at].len() > 1 || parts[at].parse::<u8>().is_ok())
        };
        let (a, b) = (pick().unwrap_or(0), pick().unwrap_or(0));
        let span = a..(a + if rng.bool() { rng.usize(..8) } else { b }).min(parts.len() - 1);
        match rng.u8(..5) {
            0 => drop(parts.drain(span)),
            1 => parts.swap(a, b),
            2 => drop(parts.splice(a..a, parts[span].to_vec())),
            _ => parts[a] = rng.choice(STRANGE).unwrap(),
        }
    }
    parts.concat()
}

/// `open` returns the problems of a game with that file in it.
#[track_caller]
fn survives(
    name: &str,
    clean: &str,
    (quick, thorough): (u64, u64),
    open: impl Fn(SourceFile) -> Vec<Problem>,
) {
    assert!(!open(SourceFile::new(name, clean)).iter().any(Problem::is_error));
    let (mut opened, mut refused) = (0, 0);
    for seed in seeds(quick, thorough) {
        let source = SourceFile::new(name, &damaged(clean, &mut Rng::with_seed(seed)));
        let problems = open(source.clone());
        for problem in &problems {
            let line = source
                .line(problem.position.line)
                .filter(|line| problem.position.column as usize <= line.chars().count() + 1);
            assert!(
                problem.excerpt.is_some() && (problem.file != name || line.is_some()),
                "seed {seed}: {problem:?}"
            );
            assert!(
                !problem.message.is_empty() && !problem.render().contains('\u{1b}'),
                "seed {seed}: {problem:?}"
            );
        }
        *(if problems.iter().any(Problem::is_error) { &mut refused } else { &mut opened }) += 1;
    }
    assert!(opened > 0 && refused > 0, "{opened} opened, {refused} refused");
}

/// Content that loads must also run.
fn played(draft: &Draft) -> Vec<Problem> {
    let mut problems = Vec::new();
    if let Some(content) = content::load(&draft.sources, &draft.demands, &mut problems) {
        problems.extend([view::check_assets(&content), sound::check(&content)].concat());
        let mut world = World::new(Rc::new(content), 0);
        (0..30).for_each(|tick| world.tick(if tick < 20 { keys("right jump") } else { Input::NONE }));
    }
    problems
}

fn with_file(draft: &Draft, source: SourceFile) -> Vec<Problem> {
    let mut draft = draft.clone();
    draft.sources.files.insert(source.name.to_string(), source);
    played(&draft)
}

#[test]
fn a_room() {
    let clean = game();
    survives("levels/start.ron", &text("levels/start.ron"), (150, 20_000), |source| {
        let file = ParsedRoomFile::new("start", source);
        if file.room().is_none() {
            return file.problems;
        }
        let mut draft = clean.clone();
        draft.sources.rooms.insert("start".into(), Rc::new(file));
        played(&draft)
    });
}

#[test]
fn an_ldtk_project_and_its_mapping() {
    let (project, mapping) =
        (text("levels/below.ldtk"), text("levels/below.ldtk.ron").replace("theme", "// theme"));
    let open = |project: &str, mapping: &str| {
        played(&ldtk::draft(
            project,
            mapping,
            r#"personality("guard", #{ params: #{ patience: 1 }, brain: chase("player") });"#,
        ))
    };
    survives("w.ldtk", &project, (150, 20_000), |source| open(&source.text, &mapping));
    survives("w.ldtk.ron", &mapping, (60, 5_000), |source| open(&project, &source.text));
}

#[test]
fn a_tiled_world_its_maps_its_tilesets_and_its_templates() {
    let files = tiled::EVERY_KIND_OF_FILE;
    for (index, (name, clean)) in files.into_iter().enumerate() {
        survives(name, clean, (40, 5_000), |source| {
            let mut files = files;
            files[index].1 = &source.text;
            let mut problems =
                played(&tiled::draft(&files, r#"personality("wolf", #{ brain: chase("player") });"#));
            // This one has no excerpt, since a map can name any file at all.
            problems.retain(|problem| !problem.message.starts_with("this is not a Tiled"));
            problems
        });
    }
}

#[test]
fn the_tuning() {
    let room = Draft::new(
        "....\n@..w\n####",
        crate::LEGEND,
        r#"personality("walker", #{ brain: chase("player") });"#,
    );
    survives("assets/tuning.ron", &text("assets/tuning.ron"), (150, 20_000), |source| {
        let mut problems = Vec::new();
        tuning::read(&source, &mut problems);
        if problems.is_empty() { with_file(&room, source) } else { problems }
    });
}

#[test]
fn a_script() {
    let clean = game();
    survives("scripts/cast.rhai", &text("scripts/cast.rhai"), (80, 20_000), |source| {
        with_file(&clean, source)
    });
}

#[test]
fn a_behaviour_test() {
    survives("a.rhai", &text("scripts/tests/cast.rhai"), (80, 10_000), |source| {
        TestFile::read(&source).err().into_iter().collect()
    });
}

#[test]
fn a_theme_the_sounds_and_a_shader() {
    let room = Draft::new("@", "", "");
    let assets = game().sources.files;
    for ending in ["themes/ruins.ron", "sounds.ron", ".frag.glsl"] {
        let clean = assets.values().find(|source| source.name.ends_with(ending)).unwrap();
        survives(&clean.name, &clean.text, (60, 5_000), |source| with_file(&room, source));
    }
}

#[test]
fn the_music() {
    let room = Draft::new("@", "", "");
    survives("assets/music.ron", include_str!("../../assets/music.ron"), (60, 5_000), |source| {
        with_file(&room, source)
    });
}

#[test]
fn a_recording() {
    survives("run.keys", &text("run.keys"), (1000, 100_000), |source| {
        InputFile::read(&source).err().into_iter().collect()
    });
}

fn is_opened_or_kept<T: StoredFormat>(version: &str, file: &str) {
    let clean = text(&format!("../{version}/{file}"));
    let mut kept = 0;
    for seed in seeds(150, 10_000) {
        let (folder, text) = (GameFolder::empty(), damaged(&clean, &mut Rng::with_seed(seed)));
        folder.write(file, &text);
        if let Err(message) = TypedStorageFile::<T>::at(Some(folder.path(file))).load() {
            let label = if message.contains("newer") { "newer" } else { "damaged" };
            assert!(label == "newer" || message.contains("(line "), "seed {seed}: {message}");
            assert_eq!(folder.read(&format!("{file}.{label}-1")), text);
            kept += 1;
        }
    }
    assert!(kept > 0);
}

#[test]
fn the_settings_and_the_save() {
    is_opened_or_kept::<Settings>("v1", "settings.ron");
    is_opened_or_kept::<SavedGame>("v1", "save.ron");
    is_opened_or_kept::<SavedGame>("v2", "save.ron");
}

/// Whatever the check lets through must also decode to its end.
#[test]
fn a_wav_and_an_ogg() {
    let wav = Wav { channels: 2, bits: 24, is_extensible: true, ..Wav::default() }.tone(300.0, 0.01);
    for clean in [&wav, &sounds::wav(300.0, 0.01), OGG_TONES] {
        let mut refused = 0;
        for seed in seeds(300, 30_000) {
            let (mut rng, mut bytes) = (Rng::with_seed(seed), clean.to_vec());
            for _ in 0..rng.u8(1..4) {
                let end = if rng.bool() { bytes.len().min(80) } else { bytes.len() };
                let at = rng.usize(..end);
                match rng.u8(..6) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes.insert(at, rng.u8(..)),
                    2 => bytes[at] = rng.choice([0, 0xff]).unwrap(),
                    _ => bytes[at] = rng.u8(..),
                }
            }
            refused += usize::from(!fuzz::feed("sound", &bytes));
        }
        assert!(refused > 50, "{refused}");
    }
}

#[test]
fn the_fuzzers_readers_open_clean_files_and_refuse_cut_ones() {
    let bundle = |files: &[(&str, &str)]| {
        files.iter().map(|(name, text)| format!("{name}\n{text}\x0c")).collect::<String>()
    };
    for (reader, clean) in [
        ("room", text("levels/start.ron").into_bytes()),
        ("ldtk", bundle(&[("w.ldtk", &text("levels/below.ldtk"))]).into()),
        ("tiled", bundle(&tiled::EVERY_KIND_OF_FILE).into()),
        ("image", png(8, 8, |_, _| RED)),
    ] {
        assert!(fuzz::feed(reader, &clean) && !fuzz::feed(reader, &clean[..40]), "{reader}");
    }
    assert!(fuzz::feed("inputs", b"3 left") && !fuzz::feed("inputs", b"3 lef"));
}
