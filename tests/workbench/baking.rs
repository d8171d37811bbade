//! Large rooms are baked aside, on threads or in slices, and no tick waits for one.

use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use gloam::internals::geometry::vec2;
use gloam::internals::physics::Input;
use gloam::internals::platform::JobMode;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::world::{Event, World};

use crate::support::{Draft, keys, move_player, random};
use crate::{hound, key};

const MODES: [JobMode; 2] = [JobMode::Threads, JobMode::Slices];
const LEGEND: &str = r#"'h': Creature("hound"), '<': Exit(room: "start", glyph: '<')"#;

/// Rubble that takes many slices to bake, over a corridor that starts with `corridor`.
fn rubble(corridor: &str) -> String {
    let rubble = random::tiles(&mut Rng::with_seed(1), 110, 40).replace(['p', 'L', 'M'], ".");
    format!("{rubble}{corridor:.<110}\n{}", "#".repeat(110))
}

fn game() -> Draft {
    Draft::new(&rubble("@....h"), LEGEND, &hound(5.0))
}

fn with_gravity(draft: &Draft, gravity: u32) -> Draft {
    draft.clone().source("assets/tuning.ron", &format!("(physics: (gravity: {gravity}))"))
}

fn start(draft: &Draft, jobs: JobMode) -> GameRunner {
    let options = RunOptions { jobs, keeps_history: true, ..RunOptions::default() };
    let mut runner = GameRunner::baking_aside(&draft.sources, options);
    assert!(runner.is_waiting_for_graphs() && runner.world().is_none());
    play_until(&mut runner, |runner| runner.world().is_some_and(|world| world.now() > 0));
    runner
}

/// As the window does. Returns the events, and each tick's hash.
fn play_until(runner: &mut GameRunner, done: impl Fn(&GameRunner) -> bool) -> (Vec<Event>, Vec<(u64, u64)>) {
    let (began, mut events, mut hashes) = (Instant::now(), Vec::new(), Vec::new());
    while !done(runner) {
        assert!(began.elapsed() < Duration::from_secs(300), "the bake never ended");
        std::thread::sleep(Duration::from_millis(10));
        runner.reload_edits();
        if !runner.is_waiting_for_graphs() {
            hashes.push((world(runner).now(), world(runner).hash()));
            runner.tick(Input::NONE).unwrap();
            events.extend_from_slice(runner.events());
        }
    }
    (events, hashes)
}

fn world(runner: &GameRunner) -> &World {
    runner.world().unwrap()
}

fn gravity(runner: &GameRunner) -> f32 {
    world(runner).content().tuning.physics.gravity
}

fn reloads(events: &[Event]) -> usize {
    events.iter().filter(|event| **event == Event::Reloaded).count()
}

#[test]
fn the_old_content_plays_on_until_the_new_is_baked_and_rewinding_is_exact() {
    for mode in MODES {
        let draft = game();
        let mut runner = start(&draft, mode);
        runner.reload(&with_gravity(&draft, 33).sources);
        assert_ne!(gravity(&runner), 33.0);
        runner.tick(Input::NONE).unwrap();
        let (events, mut hashes) = play_until(&mut runner, |runner| gravity(runner) == 33.0);
        assert_eq!(reloads(&events), 1);

        let open = draft.room("start", &rubble("@.#..h"), LEGEND);
        runner.reload(&with_gravity(&open, 33).sources);
        hashes.extend(
            play_until(&mut runner, |runner| {
                runner.events().contains(&Event::Reloaded) && !runner.is_baking()
            })
            .1,
        );
        assert_eq!(open.sources.graphs.baked_on_demand(), 0, "{mode:?}");

        let history = runner.timeline().unwrap().history().unwrap();
        for &(tick, hash) in hashes.iter().rev().step_by(hashes.len().div_ceil(12)) {
            assert_eq!(history.world_at(tick).hash(), hash, "tick {tick}, {mode:?}");
        }
    }
}

#[test]
fn a_newer_save_cancels_an_older_bake_and_a_broken_one_does_not() {
    for mode in MODES {
        let draft = game();
        let mut runner = start(&draft, mode);
        let cancelled = with_gravity(&draft, 33);
        runner.reload(&cancelled.sources);
        runner.reload(&with_gravity(&draft, 44).sources);
        runner.reload(&draft.clone().script("personality(").sources);
        let (events, _) = play_until(&mut runner, |runner| !runner.is_baking() && gravity(runner) != 60.0);
        assert_eq!((gravity(&runner), reloads(&events), runner.errors().len()), (44.0, 1, 1), "{mode:?}");
        let content = cancelled.content();
        let agent = content.mover(content.personalities.find("hound").unwrap());
        assert!(content.graphs.earlier("start", &agent).is_none());
    }
}

#[test]
fn a_save_that_changes_no_graph_is_live_at_once() {
    let draft = game();
    let mut runner = start(&draft, JobMode::Slices);
    let graph = Rc::clone(world(&runner).graphs().next().unwrap());
    // An ember, a second creature, and another script for the same body.
    let edited =
        draft.room("start", &rubble("@.*..h.h"), LEGEND).script(&hound(5.0).replace("range: 9", "range: 3"));
    runner.reload(&edited.sources);
    assert_eq!(world(&runner).creatures().len(), 2);
    assert!(Rc::ptr_eq(&graph, world(&runner).graphs().next().unwrap()));
}

#[test]
fn sliders_that_move_during_a_bake_all_take_effect() {
    let draft = game();
    let mut runner = start(&draft, JobMode::Slices);
    runner.slide(key("physics.gravity"), 33.0);
    runner.slide(key("player.run_speed"), 3.0);
    assert_ne!(gravity(&runner), 33.0);
    let (events, _) = play_until(&mut runner, |runner| gravity(runner) == 33.0);
    assert_eq!((world(&runner).content().tuning.player.run_speed, reloads(&events)), (3.0, 0));
    assert_eq!(draft.sources.graphs.baked_on_demand(), 0);
}

#[test]
fn a_large_room_is_baked_before_the_player_gets_there() {
    let exits = |next: &str| {
        format!(r#"'>': Exit(room: "{next}", glyph: '<'), '<': Exit(room: "start", glyph: '@')"#)
    };
    let draft = Draft::new("@..>\n####", &exits("hall"), &hound(5.0))
        .room("hall", "<.........>\n###########", &exits("cave"))
        .room("cave", &rubble("<.......h"), &LEGEND.replace("glyph: '<'", "glyph: '@'"));
    let options = RunOptions { jobs: JobMode::Slices, ..RunOptions::default() };
    let mut runner = GameRunner::baking_aside(&draft.sources, options);
    let [hall, cave] = ["hall", "cave"].map(|name| world(&runner).content().find_room(name).unwrap());
    runner.apply(move_player(hall, vec2(9.0, 1.0)));
    let mut frames_held = 0;
    while world(&runner).player().room != cave {
        runner.reload_edits();
        if runner.is_waiting_for_graphs() {
            frames_held += 1;
        } else {
            runner.tick(keys("right")).unwrap();
            assert!(world(&runner).now() < 100);
        }
    }
    assert!(frames_held > 0 && world(&runner).creatures()[0].on_screen().is_some());
    assert_eq!(draft.sources.graphs.baked_on_demand(), 0);
}

#[test]
fn the_players_graph_of_a_large_room_is_baked_aside_too() {
    let draft = game();
    let mut runner = start(&draft, JobMode::Slices);
    assert!(runner.player_graph().is_none());
    play_until(&mut runner, |runner| runner.player_graph().is_some());
    assert_eq!(draft.sources.graphs.baked_on_demand(), 0);
}

#[test]
fn a_history_keeps_no_old_graph_alive_and_rewinds_without_them() {
    let draft = crate::two_rooms(&hound(5.0));
    let mut session = crate::TestSession::new(&draft);
    session.hold(45, "right");
    let (first, hash) = (Rc::downgrade(session.world().graphs().next().unwrap()), session.world().hash());
    session.hold(1, "");
    for step in 0..300 {
        session.runner.slide(key("physics.gravity"), 30.0 + f64::from(step) / 16.0);
        session.hold(1, "");
    }
    assert!(first.upgrade().is_none());
    session.runner.seek(45);
    assert_eq!(session.world().hash(), hash);
}
