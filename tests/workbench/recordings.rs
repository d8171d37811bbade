//! A recording repeats its run, or says why and where it does not.

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::runner::RunOptions;
use gloam::internals::timeline::{InputFile, InputRecorder};
use gloam::internals::workbench::Debugger;

use crate::support::Draft;
use crate::support::folder::GameFolder;
use crate::{TestSession, hound, key, two_rooms};

const LANE: &str = "
    ################
    #.@.........n..#
    ################";

fn napper(seconds: f32, word: &str) -> String {
    format!(
        r#"personality("napper", #{{ brain: sequence([wait({seconds}), move_to([5, 2]), say("{word}"), idle()]) }});"#
    )
}

#[test]
fn a_replay_says_what_differs_and_the_first_tick_that_does() {
    let folder = GameFolder::new(LANE, r#"'n': Creature("napper")"#, &napper(1.0, "a"));
    folder.write("keys.txt", "70\n20 right\n");
    let original = folder
        .run("sim --ticks 120 --inputs keys.txt --record run.txt --set sight.radius=9 --trace -")
        .json();
    let replay = |flags: &str| folder.run(&format!("sim --ticks 130 --inputs run.txt --trace - {flags}"));
    let same = replay("--set sight.radius=9").err;
    assert!(
        same.contains("matched the recording to its end, tick 120") && !same.contains("differ"),
        "{same}"
    );

    let err = replay("--set player.run_speed=1 --seed 4").err;
    for words in [
        "the seed 0, not 4",
        "other content: it had --set sight.radius=9",
        "diverged from the recording at tick 7",
        "the player is not",
    ] {
        assert!(err.contains(words), "{words}: {err}");
    }
    folder.write("scripts/main.rhai", napper(1.0, "b"));
    let err = replay("--set sight.radius=9").err;
    assert!(err.contains("scripts or tuning differ") && err.contains("matched"), "{err}");

    folder.write("scripts/main.rhai", napper(0.5, "a"));
    let run = replay("--set sight.radius=9");
    let x = |line: &serde_json::Value| line["creatures"][0]["x"].clone();
    let tick = run.json().iter().zip(&original).position(|(now, then)| x(now) != x(then)).unwrap() + 1;
    assert!(
        run.err.contains(&format!("at tick {tick} (")) && run.err.contains("a creature is not"),
        "{tick}: {}",
        run.err
    );
    assert_eq!((run.status, run.err.matches("diverged").count()), (0, 1));
}

#[test]
fn the_first_format_is_still_read_and_its_checks_still_hold() {
    let folder = GameFolder::new("#@#", "", "");
    folder.write(
        "run.txt",
        "# gloam recording: 1\n# version: 0.0.1\n# later: whatever\n# checks 1: GqL+GqL+\n2\n",
    );
    let err = folder.run("sim --ticks 2 --inputs run.txt ").err;
    assert!(err.contains("made by Gloam 0.0.1") && err.contains("matched"), "{err}");
}

#[test]
fn a_recording_follows_a_rewind_and_owns_up_to_a_slider() {
    let (folder, draft) = (GameFolder::empty(), two_rooms(&hound(4.0)));
    let recorder = Some(InputRecorder::create(&folder.path("run.txt")).unwrap());
    let mut session = TestSession::with(&draft, RunOptions { recorder, ..RunOptions::default() });
    let replayed = || {
        let inputs = InputFile::read(&SourceFile::new("run.txt", &folder.read("run.txt"))).unwrap();
        let (ticks, is_checked) = (inputs.len(), inputs.checksum_at(inputs.len()).is_some());
        let mut again = TestSession::with(&draft, RunOptions { inputs, ..RunOptions::default() });
        let caveat = again.runner.take_notice();
        again.hold(ticks as u32, "");
        assert!(is_checked);
        (again.world().hash(), again.runner.diverged_at(), caveat)
    };
    session.hold(130, "right");
    session.runner.seek(60);
    session.hold(10, "left jump");
    let end = session.world().hash();
    assert_eq!(replayed(), (end, None, None));
    assert!(folder.read("run.txt").ends_with("\n10 left jump\n"));

    session.runner.seek(30);
    session.runner.slide(key("player.run_speed"), 2.0);
    session.runner.set_replaying(true);
    session.hold(20, "");
    assert!(session.runner.take_notice().unwrap().contains("up to tick 30"));
    let (_, diverged_at, caveat) = replayed();
    assert!(diverged_at == Some(31) && caveat.unwrap().contains("changed after tick 30 by a slider"));

    session.runner.restore();
    session.runner.finish().unwrap();
    assert_eq!(replayed(), (end, None, None));
}

#[test]
fn a_game_that_cannot_start_leaves_the_old_recording_and_one_that_can_replaces_all_of_it() {
    let (folder, old) = (GameFolder::new("#@#", "", "personality("), "1 left\n".repeat(200));
    folder.write("run.txt", &old);
    assert_eq!((folder.run("sim --ticks 9 --record run.txt").status, folder.read("run.txt")), (1, old));
    folder.write("scripts/main.rhai", "");
    folder.run("sim --ticks 9 --record run.txt");
    assert_eq!(InputFile::read(&SourceFile::new("run.txt", &folder.read("run.txt"))).unwrap().len(), 9);
}

#[test]
fn taking_over_ends_an_input_files_say_and_closing_the_workbench_does_not() {
    for takes_over in [true, false] {
        let inputs = InputFile::read(&SourceFile::new("keys", "5\n60 right")).unwrap();
        let mut session = TestSession::with(
            &Draft::new(LANE, r#"'n': Marker("n")"#, ""),
            RunOptions { inputs, ..RunOptions::default() },
        );
        session.debugger.skip_to(&mut session.runner, 5).unwrap();
        (if takes_over { Debugger::take_over } else { Debugger::close })(
            &mut session.debugger,
            &mut session.runner,
        );
        session.hold(10, "left");
        assert_eq!(session.world().player().body.feet.x < 2.5, takes_over);
    }
}
