//! Editing and watching large games while they run.

use std::time::Instant;

use fastrand::Rng;

use crate::common::editing::{CaveFolder, EditTimes, LiveGame};
use crate::common::harness::{Bench, percentile};
use crate::common::support::folder::GameFolder;
use crate::common::support::{random, room_text};

const LONGEST_GAP: f64 = 33.0;

type Edit = fn(&mut CaveFolder, u32);

pub fn cave(bench: &Bench) {
    let edits: [(&str, Edit, Option<f64>); 5] = [
        ("a comment", |cave, count| cave.save_room(&count.to_string()), Some(100.0)),
        ("one tile", |cave, _| cave.save_tile(), Some(100.0)),
        ("a jump height", |cave, count| cave.save_script(1 + count), Some(1000.0)),
        ("gravity", |cave, count| cave.save_gravity(40 + count), Some(1000.0)),
        ("a new row", |cave, _| cave.save_row(), None),
    ];
    for &kinds in bench.size(&[1, 5][..], &[2]) {
        let mut cave = CaveFolder::new(bench.size((512, 256), (48, 32)), kinds);
        let mut game = LiveGame::start(&cave.folder);
        game.play(bench.size(60, 1));
        let mut longest_gap = 0f64;
        for (what, edit, goal) in edits {
            let mut delays = Vec::new();
            for count in 0..bench.size(3, 1) {
                let times = game.edit(|| edit(&mut cave, count), bench.size(30, 1));
                delays.push(times.live_after);
                longest_gap = longest_gap.max(times.longest_gap);
            }
            let (what, delay) = (format!("{kinds} kinds: {what} is live after"), percentile(&delays, 100));
            match goal {
                Some(goal) => bench.at_most(&what, delay, goal, " ms"),
                None => bench.note(format_args!("{what} {delay:.0} ms")),
            }
        }
        bench.at_most(
            &format!("{kinds} kinds: the longest gap between ticks"),
            longest_gap,
            LONGEST_GAP,
            " ms",
        );
    }
}

/// The rooms and bodies of `extremes`, each reached by one save of a small game.
pub fn extremes(bench: &Bench) {
    let (open_side, rubble_side) = bench.size((1024, 128), (16, 16));
    let open = format!("{}\n", ".".repeat(open_side)).repeat(open_side);
    let rubble = random::tiles(&mut Rng::with_seed(1), rubble_side, rubble_side);
    for (name, tiles, body) in [
        ("a flyer in the open", open, "flies: true"),
        ("the longest jumps in rubble", rubble, "jump_up: 20, jump_across: 24, jump_down: 64"),
    ] {
        let legend = format!("{}, 'h': Creature(\"hunter\")", random::LEGEND);
        let script = format!(r#"personality("hunter", #{{ body: #{{ {body} }}, brain: chase("player") }});"#);
        let folder = GameFolder::new("@h", &legend, &script);
        let mut game = LiveGame::start(&folder);
        let text = room_text(&tiles.replacen('.', "@", 1).replacen('.', "h", 1), &legend);
        let EditTimes { live_after, longest_gap, progress_steps } =
            game.edit(|| folder.write("levels/start.ron", text), bench.size(120, 1));
        bench.note(format_args!(
            "{name}: live after {live_after:.0} ms and {progress_steps} steps of progress; the longest gap is {longest_gap:.0} ms"
        ));
    }
}

pub fn watching(bench: &Bench) {
    let (count, ticks) = bench.size((10_000, 600), (3, 2));
    let room = |next: usize| {
        let tiles = format!(
            "{}#@{}>#\n{}",
            format!("#{}#\n", ".".repeat(22)).repeat(8),
            ".".repeat(20),
            "#".repeat(24)
        );
        room_text(&tiles, &format!("'>': Exit(room: \"r{}\", glyph: '@')", next % (count - 1)))
    };
    let folder = GameFolder::new("@", "", "");
    folder.write("levels/start.ron", room(0));
    for index in 0..count - 1 {
        folder.write(&format!("levels/r{index}.ron"), room(index + 1));
    }
    let mut game = LiveGame::start(&folder);
    assert_eq!(game.runner.world().unwrap().content().rooms().len(), count);
    let (began, longest_gap) = (Instant::now(), game.play(ticks));
    let rate = (f64::from(ticks) / began.elapsed().as_secs_f64()).round();
    bench.at_least(
        &format!("{count} rooms, with a longest gap of {longest_gap:.0} ms"),
        rate,
        60.0,
        " ticks a second",
    );
    let EditTimes { live_after, longest_gap, .. } =
        game.edit(|| folder.write("levels/start.ron", room(0).replacen('.', "#", 1)), 2);
    bench.note(format_args!(
        "one of them is live after {live_after:.0} ms, with a gap of {longest_gap:.0} ms"
    ));
}
