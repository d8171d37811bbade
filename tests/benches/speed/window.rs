//! The real program: how soon it starts, and what a frame costs. These rows need a display; `xvfb-run` will do.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::common::editing::CaveFolder;
use crate::common::harness::{Bench, Millis, percentile, timed};
use crate::common::support::folder::GameFolder;

fn has_display(bench: &Bench) -> bool {
    let has_display = !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some();
    if !has_display {
        bench.note("NOT MEASURED with a window: there is no display");
    }
    has_display
}

pub fn frame(bench: &Bench) {
    if !has_display(bench) {
        return;
    }
    let (folder, shot) =
        (GameFolder::empty(), bench.size("--size 1280x720 --time 15", "--size 160x90 --time 1"));
    let time = |flags: &str| -> Millis {
        let mut command = folder.command(&format!("shot --out frame.png {shot} {flags}"));
        // Mesa's software renderer then draws on one core.
        let said = String::from_utf8(command.env("LP_NUM_THREADS", "0").output().unwrap().stderr).unwrap();
        let figure = said.split("read back in ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
        figure.unwrap_or_else(|| panic!("{said}"))
    };
    let on = time("--quality medium");
    let off = time("--quality medium --set ambient.strength=0 --set light.bloom=0");
    bench.at_most(&format!("{on:.0} ms with effects, {off:.0} ms without"), on / off, 2.5, "x");
    for quality in bench.size(&["low", "lowest"][..], &[]) {
        bench.note(format_args!("{:.0} ms at {quality} quality", time(&format!("--quality {quality}"))));
    }
}

pub fn start_up(bench: &Bench) {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new .").status, 0);
    let windowed = has_display(bench).then_some(("with a window", "play --level levels/start.ron --trace -"));
    for (how, args) in [("headless", "sim --watch --ticks 600 --trace -")].into_iter().chain(windowed) {
        let runs: Vec<_> = (0..bench.size(5, 1)).map(|_| start(&folder, args)).collect();
        let (times, sizes): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        bench.at_most(&format!("{how}, to the first tick"), percentile(&times, 50), 500.0, " ms");
        match sizes.into_iter().flatten().reduce(f64::max) {
            Some(size) => bench.at_most(&format!("{how}, most memory by tick 30"), size, 150.0, " MB"),
            None => bench.note("memory NOT MEASURED: there is no /proc"),
        }
    }
}

/// The time to the first line of the trace, and the most megabytes resident until the thirtieth.
fn start(folder: &GameFolder, args: &str) -> (Millis, Option<f64>) {
    let mut command = folder.command(args);
    command.env("XDG_CONFIG_HOME", folder.path("config")).stdout(Stdio::piped()).stderr(Stdio::null());
    let (time, (mut game, mut lines)) = timed(|| {
        let mut game = command.spawn().unwrap();
        let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
        lines.next().expect("a first tick").unwrap();
        (game, lines)
    });
    lines.nth(28).expect("thirty ticks").unwrap();
    let size = resident_megabytes(&game, "VmHWM:");
    game.kill().and_then(|()| game.wait()).unwrap();
    (time, size)
}

/// Every third save adds a row, so that each graph is baked afresh; the others change one tile.
pub fn memory_over_edits(bench: &Bench) {
    if !has_display(bench) {
        return;
    }
    let mut cave = CaveFolder::new(bench.size((256, 128), (48, 32)), 4);
    let mut command = cave.folder.command("play --level levels/start.ron --trace -");
    command.env("XDG_CONFIG_HOME", cave.folder.path("config")).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut game = command.spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.nth(bench.size(120, 0)).expect("the game runs");
    let before = resident_megabytes(&game, "VmRSS:");
    for count in 0..bench.size(36, 1) {
        if count % 3 == 2 {
            cave.save_row()
        } else {
            cave.save_tile()
        }
        lines.by_ref().take(6000).find(|line| line.contains("\"reloaded\"")).expect("the save is taken up");
        lines.nth(bench.size(30, 0)).expect("the game runs on");
    }
    let most = resident_megabytes(&game, "VmHWM:");
    game.kill().and_then(|()| game.wait()).unwrap();
    match before.zip(most) {
        Some((before, most)) => {
            bench.at_most(&format!("growth from {before:.0} MB, at its peak"), most - before, 100.0, " MB")
        }
        None => bench.note("memory NOT MEASURED: there is no /proc"),
    }
}

fn resident_megabytes(game: &Child, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", game.id())).ok()?;
    Some(status.split(field).nth(1)?.split_whitespace().next()?.parse::<f64>().ok()? * 1.024e-3)
}
