//! The Playtest tab: the player's room, played after each save.

use std::time::Duration;

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::playtest::Figure;
use gloam::internals::runner::GameRunner;
use gloam::internals::workbench::RoomPlaytests;

use crate::screen::Screen;
use crate::support::Draft;
use crate::{TestSession, two_rooms};

/// It hits whoever comes in, this many times.
fn hitter(hits: u32) -> Draft {
    two_rooms(&format!(
        r#"personality("hound", #{{ brain: sequence([repeat({hits}, sequence([harm("player", 1), wait(1.3)])), idle()]) }});"#
    ))
}

/// The hits of `rush` in the first room, before and now.
fn hits(playtests: &mut RoomPlaytests, runner: &GameRunner) -> [Option<f64>; 2] {
    // One version is started in the frame after the other is done.
    for _ in 0..3 {
        playtests.update(runner);
        while playtests.progress().is_some() {
            std::thread::sleep(Duration::from_millis(2));
            playtests.update(runner);
        }
    }
    [playtests.before("start"), playtests.now("start")]
        .map(|it| Some(it?.as_ref().ok()?[0].mean(Figure::Hits)))
}

fn few_runs() -> RoomPlaytests {
    let mut playtests = RoomPlaytests::default();
    playtests.set_runs(2);
    playtests
}

#[test]
fn each_save_is_set_beside_the_one_before_unless_that_is_kept() {
    let (mut runner, mut playtests) = (TestSession::new(&hitter(1)).runner, few_runs());
    assert_eq!(hits(&mut playtests, &runner), [None, Some(1.0)]);
    runner.reload(&hitter(2).sources);
    assert_eq!(hits(&mut playtests, &runner), [Some(1.0), Some(2.0)]);
    playtests.keeps_before = true;
    runner.reload(&two_rooms(r#"personality("hound", #{});"#).sources);
    assert_eq!(hits(&mut playtests, &runner), [Some(1.0), Some(0.0)]);
}

#[test]
fn a_version_that_was_never_played_is_still_there_to_compare_with() {
    let (mut runner, mut playtests) = (TestSession::new(&hitter(1)).runner, few_runs());
    playtests.note_saves(&runner);
    runner.reload(&hitter(2).sources);
    assert_eq!(hits(&mut playtests, &runner), [Some(1.0), Some(2.0)]);
}

#[test]
fn neither_unsaved_text_nor_a_broken_save_takes_the_place_of_a_version() {
    let (mut runner, mut playtests) = (TestSession::new(&hitter(1)).runner, few_runs());
    playtests.note_saves(&runner);
    runner.set_unsaved(vec![SourceFile::new("scripts/test.rhai", r#"personality("hound", #{});"#)]);
    assert_eq!(hits(&mut playtests, &runner), [None, Some(1.0)]);
    runner.set_unsaved(Vec::new());
    runner.reload(&two_rooms("personality(").sources);
    assert_eq!(hits(&mut playtests, &runner), [Some(1.0), None]);
    runner.reload(&hitter(2).sources);
    assert_eq!(hits(&mut playtests, &runner), [Some(1.0), Some(2.0)]);
}

#[test]
fn the_tab_shows_the_figures_and_what_a_save_has_changed() {
    let mut screen = Screen::new(&hitter(1), 0);
    let wait_for = |screen: &mut Screen, words: &str| {
        for _ in 0..6000 {
            if screen.texts.iter().any(|(text, _)| text.contains(words)) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
            screen.frame(None);
        }
        screen.find(words);
    };
    screen.click("Playtest");
    screen.click("10");
    wait_for(&mut screen, "hound 1.00 near");
    screen.session.runner.reload(&hitter(2).sources);
    wait_for(&mut screen, "harder");
    screen.find("2.00");
}
