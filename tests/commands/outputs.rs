//! No output overwrites an input, and none is left torn.

use std::fs;

use crate::support::folder::GameFolder;
use crate::support::room_text;
use crate::{LEGEND, YARD, frozen, saying};

fn game() -> GameFolder {
    let folder = GameFolder::new(YARD, LEGEND, &saying("hi"));
    folder.write("keys.txt", "30 right\n");
    folder.write("scripts/lib/words.rhai", "fn word() { 1 }");
    folder.write("other/one.ron", room_text("@a", "'a': Exit(room: \"Cellar\", glyph: '@')"));
    for file in ["below.ldtk", "below.ldtk.ron"] {
        folder.write(&format!("other/{file}"), frozen::text(&format!("levels/{file}")));
    }
    folder
}

fn contents(folder: &GameFolder) -> Vec<(String, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.map(|entry| (entry.path().display().to_string(), fs::read(entry.path()).ok())).collect()
}

#[track_caller]
fn assert_refused(folder: &GameFolder, call: &str, cause: &str) {
    let (before, run) = (contents(folder), folder.run(call));
    assert!(run.status == 2 && run.err.contains(cause), "{call}: {}", run.err);
    assert!(contents(folder) == before, "{call} touched a file");
}

#[test]
fn no_flag_overwrites_what_the_run_reads() {
    let folder = game();
    for writer in ["sim --ticks 1 --record", "play --trace", "shot --out"] {
        let call = format!("{writer} ./other/../keys.txt --inputs keys.txt");
        assert_refused(&folder, &call, "would overwrite keys.txt, which is the file of --inputs");
    }
    for writer in ["sim --ticks 1 --trace", "--record", "shot --out", "nav --as player --svg"] {
        for file in ["levels/start.ron", "scripts/lib/words.rhai", "assets/tuning.ron"] {
            assert_refused(&folder, &format!("{writer} {file}"), "one of the game's own files");
        }
    }
    for file in ["one.ron", "below.ldtk", "below.ldtk.ron"] {
        let call = format!("sim --ticks 1 --level other/one.ron --trace other/{file}");
        assert_refused(&folder, &call, "would overwrite");
        assert_refused(&folder, &format!("{call} --dir scripts"), "would overwrite");
    }
    assert_refused(&folder, "sim --ticks 1 --trace scripts/new.rhai", "would be read");
    assert_refused(&folder, "sim --ticks 1 --trace out --record ./out", "is the same file as --trace out");
    fs::hard_link(folder.path("scripts/main.rhai"), folder.path("hard")).unwrap();
    assert_refused(&folder, "sim --ticks 1 --trace new --record hard", "main.rhai");
}

#[test]
fn any_other_file_may_be_written_again() {
    let folder = game();
    for _ in 0..2 {
        let run = folder
            .run("sim --ticks 1 --inputs keys.txt --record other/unread.ron --trace levels/trace.jsonl");
        assert_eq!(run.status, 0, "{}", run.err);
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;

    #[test]
    fn links_and_redirections_are_seen_through() {
        let folder = game();
        for (target, link) in [("keys.txt", "soft"), ("levels", "rooms"), ("unmade", "dangling")] {
            symlink(target, folder.path(link)).unwrap();
        }
        assert_refused(&folder, "sim --ticks 1 --inputs keys.txt --record soft", "--inputs");
        assert_refused(&folder, "sim --ticks 1 --inputs soft --record keys.txt", "--inputs");
        assert_refused(&folder, "sim --ticks 1 --record rooms/start.ron", "start.ron");
        assert_refused(&folder, "sim --ticks 1 --trace dangling --record unmade", "the same file");
        assert_eq!(folder.run("sim --ticks 1 --trace /dev/null --record /dev/null").status, 0);
        let mut redirected = folder.command("sim --ticks 1 --trace - --record out");
        let output = redirected.stdout(fs::File::create(folder.path("out")).unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }

    const ENDLESS: &str = "sim --ticks 36000 --watch --record keys --trace trace --every 100000";

    fn recorded_ticks(folder: &GameFolder) -> u64 {
        let text = fs::read_to_string(folder.path("keys")).unwrap_or_default();
        text.lines().filter_map(|line| line.parse::<u64>().ok()).sum()
    }

    fn signal_after(ticks: u64, folder: &GameFolder, child: &mut Child, signal: i32) {
        while recorded_ticks(folder) < ticks {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[test]
    fn a_signal_finishes_the_trace_and_the_recording_and_then_ends_the_run() {
        for signal in [2, 15] {
            let folder = game();
            let mut child = folder.command(ENDLESS).stderr(Stdio::null()).spawn().unwrap();
            signal_after(3, &folder, &mut child, signal);
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            let last: serde_json::Value = serde_json::from_str(&folder.read("trace")).unwrap();
            assert_eq!(last["tick"], recorded_ticks(&folder));
            let replay = folder.run(&format!("sim --inputs keys --ticks {}", last["tick"]));
            assert!(replay.err.contains("matched the recording"), "{}", replay.err);
        }
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        let folder = game();
        let mut nohup = Command::new("nohup");
        nohup.arg(env!("CARGO_BIN_EXE_gloam")).args(ENDLESS.split(' ')).current_dir(folder.path(""));
        let mut child = nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        signal_after(3, &folder, &mut child, 1);
        signal_after(recorded_ticks(&folder) + 10, &folder, &mut child, 15);
        assert_eq!(child.wait().unwrap().signal(), Some(15));
    }
}
