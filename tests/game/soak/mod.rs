//! The soak check: a bot plays for a long time, and no creature may be stuck and no script may fail.

mod examples;
mod generated;
mod progress;
mod watch;

use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use gloam::internals::files::ContentFolder;
use gloam::internals::world::World;
use watch::{Activity, SoakWatch};

use crate::bot::tour;

const MINUTE: u64 = 3600;

/// A game folder, and the room to start in.
struct SoakWorld {
    folder: PathBuf,
    room: String,
    /// Nobody designed it, so it may have pits that a creature cannot leave.
    has_traps: bool,
}

fn output_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("soak")
}

fn shipped(_seed: u64) -> SoakWorld {
    SoakWorld { folder: env!("CARGO_MANIFEST_DIR").into(), room: "start".into(), has_traps: false }
}

/// Each seed starts in the next room, since the bot seldom wins the fights that unlock them.
fn bestiary(seed: u64) -> SoakWorld {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/bestiary");
    let rooms: Vec<_> = ContentFolder::find(Some(&folder), None).read().rooms.into_keys().collect();
    SoakWorld { folder, room: rooms[seed as usize % rooms.len()].to_string(), has_traps: false }
}

fn generated(seed: u64) -> SoakWorld {
    let folder = output_folder().join(format!("generated-{seed}"));
    generated::write_world(&folder, seed);
    SoakWorld { folder, room: "start".into(), has_traps: true }
}

/// Fails after the last seed if any had a finding.
fn soak(name: &str, world_for: fn(u64) -> SoakWorld, seeds: Range<u64>, minutes: u64) -> Vec<Activity> {
    let (mut activities, mut findings) = (Vec::new(), 0);
    for seed in seeds {
        let SoakWorld { folder, room, has_traps } = world_for(seed);
        let mut files = ContentFolder::find(Some(&folder), None);
        files.room = Some(room.clone());
        let mut watch = SoakWatch::default();
        tour::play(World::new(crate::load(files), seed), seed, minutes * MINUTE, &mut watch);
        let mut report = format!("{name}, seed {seed}, {minutes} minutes: {}\n", watch.activity);
        for finding in &watch.findings {
            _ = writeln!(report, "  tick {}: {}", finding.tick, finding.description);
        }
        if !watch.findings.is_empty() {
            let keys = output_folder().join(format!("{name}-{seed}.keys"));
            fs::create_dir_all(output_folder()).unwrap();
            fs::write(&keys, watch.input_file()).unwrap();
            let (folder, keys) = (folder.display(), keys.display());
            _ = writeln!(
                report,
                "  replay: gloam sim --dir {folder} --room {room} --seed {seed} --inputs {keys} --ticks TICK"
            );
        }
        print!("{report}");
        findings += watch.findings.iter().filter(|finding| !(has_traps && finding.has_no_route)).count();
        activities.push(watch.activity);
    }
    assert_eq!(findings, 0, "the findings are printed above");
    activities
}

/// `GLOAM_SOAK_SEEDS`, such as `7..8`, takes the place of a long run's own.
fn chosen_seeds(own: Range<u64>) -> Range<u64> {
    let Ok(text) = env::var("GLOAM_SOAK_SEEDS") else { return own };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range.filter(|range| !range.is_empty()).expect("GLOAM_SOAK_SEEDS should be a range, such as 7..8")
}

#[test]
fn nothing_is_stuck_after_a_few_minutes_of_each_world() {
    let played = &soak("shipped", shipped, 0..1, 4)[0];
    assert!(played.rooms.len() > 1 && played.stones > 0, "{played}");
    soak("bestiary", bestiary, 0..1, 2);
    soak("generated", generated, 0..1, 2);
}

#[test]
#[ignore = "takes minutes"]
fn long_shipped() {
    let rooms = crate::shipped().rooms().len();
    let runs = soak("shipped", shipped, chosen_seeds(0..16), 60);
    let visits: usize = runs.iter().map(|played| played.rooms.len()).sum();
    assert!(visits * 3 >= rooms * runs.len() * 2, "{visits} visits in {} runs", runs.len());
    for played in runs {
        // One bot may die in the same few rooms for much of its hour.
        assert!(played.rooms.len() * 2 >= rooms, "{played}");
        assert!(played.gate_moves > 0 && played.stuns > 0 && played.deaths > 0, "{played}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn long_bestiary() {
    soak("bestiary", bestiary, chosen_seeds(0..19), 10);
}

#[test]
#[ignore = "takes minutes"]
fn long_generated() {
    soak("generated", generated, chosen_seeds(0..32), 10);
}
