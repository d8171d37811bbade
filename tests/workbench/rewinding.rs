//! Any tick can be had again, exactly, and nothing is lost by looking.

use fastrand::Rng;
use gloam::internals::creature::PlayerVisibility;
use gloam::internals::files::ContentFolder;
use gloam::internals::geometry::vec2;
use gloam::internals::physics::Input;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::world::{Event, WorkbenchWorldEdit, WorldCommand};

use crate::support::{Draft, keys, seeds};
use crate::{TestSession, hound, key, two_rooms};

fn spawn(x: f32) -> WorldCommand {
    WorldCommand::Stage(WorkbenchWorldEdit::Spawn {
        kind: "hound".into(),
        room: "start".into(),
        feet: vec2(x, 5.0),
    })
}

#[test]
fn every_tick_comes_back_with_its_hash_across_rooms_reloads_sliders_and_staging() {
    for seed in seeds(2, 40) {
        let rng = &mut Rng::with_seed(seed);
        let mut session =
            TestSession::with(&two_rooms(&hound(2.0)), RunOptions { seed, ..RunOptions::default() });
        session.runner.apply(WorldCommand::Invincible(true));
        let (mut hashes, mut rooms) = (Vec::new(), Vec::new());
        for tick in 0..480 {
            match (tick % 40, tick / 40 % 6) {
                (17, 0) => session.runner.apply(spawn(rng.f32() * 20.0)),
                (17, 1 | 5) => session.runner.reload(&two_rooms(&hound(2.0 + rng.f32() * 5.0)).sources),
                (17, 2) => session.runner.slide(key("physics.gravity"), 40.0 + rng.f64() * 40.0),
                (0, 3) => session.runner.slide(key("senses.doubt"), 1.0 + rng.f64()),
                (17, 4) => session
                    .runner
                    .apply(WorldCommand::Stage(WorkbenchWorldEdit::Drag { id: 1, feet: vec2(11.0, 2.0) })),
                _ => {}
            }
            hashes.push(session.world().hash());
            rooms.push(session.world().player().room);
            let way = if tick < 270 { "right" } else { "left" };
            session.hold(1, &format!("{way} {}", ["", "throw", "lamp"][rng.usize(..3)]));
        }
        rooms.dedup();
        assert!(rooms.len() >= 3, "there and back: {rooms:?}");
        let mut ticks: Vec<usize> = (0..hashes.len()).collect();
        rng.shuffle(&mut ticks);
        for tick in ticks {
            session.runner.seek(tick as u64);
            assert_eq!(session.world().hash(), hashes[tick], "seed {seed}, tick {tick}");
        }
        let history = session.timeline().history().unwrap();
        let mut world = history.world_at(0);
        for hash in hashes {
            assert_eq!(world.hash(), hash, "replayed in one go, tick {}", world.now());
            history.step(&mut world, &mut ());
        }
    }
}

#[test]
fn a_history_and_a_probe_change_nothing() {
    let draft = two_rooms(&hound(5.0));
    let (mut plain, mut watched) =
        (GameRunner::new(&draft.sources, RunOptions::default()), TestSession::new(&draft));
    watched.runner.probe.get_or_insert_default().kinds = vec!["hound".into()];
    for _ in 0..240 {
        plain.tick(keys("right")).unwrap();
        watched.hold(1, "right");
        assert_eq!(plain.world().unwrap().hash(), watched.world().hash());
        assert!(!watched.runner.probe.as_ref().unwrap().thoughts.is_empty());
    }
    assert!(plain.timeline().unwrap().history().is_none());
}

#[test]
fn a_replay_keeps_the_future_and_taking_over_forgets_it() {
    let mut session = TestSession::new(&two_rooms(&hound(5.0)));
    session.hold(100, "right");
    let end = session.world().hash();
    session.debugger.step(&mut session.runner, -60);
    assert!(!session.runner.is_worth_saving());
    session.debugger.play(&mut session.runner);
    session.run(1);
    assert!(session.runner.events().contains(&Event::Rewound { from: 100, to: 40 }));
    session.run(500);
    assert!(session.debugger.is_paused, "it stops where the recorded keys do");
    assert_eq!((session.world().now(), session.world().hash()), (100, end));
    assert!(session.runner.is_worth_saving());

    session.debugger.step(&mut session.runner, -60);
    session.debugger.play(&mut session.runner);
    assert!(session.debugger.before_tick(&mut session.runner, keys("left")));
    session.hold(1, "left");
    assert_eq!((session.timeline().end(), session.timeline().record(41).unwrap().input), (41, keys("left")));
    session.debugger.step(&mut session.runner, 1);
    session.run(10);
    assert_eq!(session.world().now(), 42, "a step at the end is one new tick");
}

#[test]
fn the_original_can_be_had_back_after_the_past_is_changed() {
    let mut session = TestSession::new(&two_rooms(&hound(5.0)));
    session.hold(150, "right");
    let end = session.world().hash();
    session.runner.seek(50);
    session.runner.reload(&two_rooms(&hound(1.0)).sources);
    session.runner.seek(150);
    assert_eq!(session.world().now(), 150);
    assert_ne!(session.world().hash(), end);
    session.runner.restore();
    assert_eq!(session.world().hash(), end);
    session.hold(1, "");
    assert_eq!(session.world().content().personalities.all[0].gait.speed, 1.0, "the edit is not undone");
}

#[test]
fn a_loop_repeats_its_staging_and_takes_up_edits() {
    let mut session = TestSession::new(&two_rooms(&hound(5.0)));
    session.hold(30, "");
    session.runner.apply(spawn(12.0));
    assert!(!session.runner.is_worth_saving());
    session.hold(60, "right");
    session.debugger.set_loop(20, 80);
    session.debugger.play(&mut session.runner);
    let lap = |session: &mut TestSession| {
        assert_eq!((session.world().now(), session.world().creatures().len()), (20, 2));
        session.run(59);
        let state = (session.world().creature(3).unwrap().feet(), session.world().hash());
        session.run(1);
        state
    };
    let first = lap(&mut session);
    assert_eq!(lap(&mut session), first);
    session.run(30);
    session.runner.reload(&two_rooms(&hound(1.0)).sources);
    session.run(30);
    let edited = lap(&mut session);
    assert_ne!(edited.0, first.0);
    assert_eq!(lap(&mut session), edited);
}

#[test]
fn staging_moves_and_removes_and_a_drag_is_one_command() {
    let mut session = TestSession::new(&two_rooms(&hound(5.0)));
    session.hold(5, "");
    let stage = |session: &mut TestSession, staging| session.runner.apply(WorldCommand::Stage(staging));
    for step in 0..20 {
        stage(&mut session, WorkbenchWorldEdit::Drag { id: 1, feet: vec2(step as f32, 3.0) });
    }
    assert_eq!(session.world().creature(1).unwrap().feet(), vec2(19.0, 3.0));
    assert_eq!(session.timeline().record(5).unwrap().commands.len(), 1);
    stage(&mut session, WorkbenchWorldEdit::Drag { id: 1, feet: vec2(-1e9, 1e9) });
    assert_eq!(session.world().creature(1).unwrap().feet().y, 5.0, "never in a wall");
    stage(&mut session, WorkbenchWorldEdit::PutPlayer { room: "cellar".into(), feet: vec2(3.5, 4.0) });
    assert!(session.world().creature(2).unwrap().on_screen().is_some());
    stage(&mut session, WorkbenchWorldEdit::Remove { id: 2 });
    stage(
        &mut session,
        WorkbenchWorldEdit::Spawn { kind: "gone".into(), room: "start".into(), feet: vec2(3.0, 3.0) },
    );
    session.hold(60, "");
    assert_eq!(session.world().creatures().len(), 1);
}

#[test]
fn history_reaches_back_two_minutes_and_no_farther() {
    let mut session = TestSession::new(&Draft::new("#@#", "", ""));
    session.hold(9000, "");
    session.runner.seek(0);
    assert_eq!(session.world().now(), 9000 - 7200);
}

/// Off screen, and each heavy.
fn crowd(across: usize, rows: usize) -> Draft {
    let hall = format!("{}\n{}\n", "c".repeat(across), "#".repeat(across)).repeat(rows).replacen('c', "<", 1);
    let lore = "x".repeat(2500);
    let script =
        format!(r#"personality("c", #{{ params: #{{ lore: "{lore}" }}, brain: say(param("lore")) }});"#);
    let legend = r#"'c': Creature("c"), '<': Marker("door")"#;
    Draft::new("#@.>#", r#"'>': Exit(room: "hall", glyph: '<')"#, &script).room("hall", &hall, legend)
}

#[test]
fn a_crowd_has_fewer_snapshots_and_a_huge_one_has_none() {
    let mut session = TestSession::new(&crowd(1000, 1));
    let one = session.timeline().history().unwrap().bytes();
    session.hold(300, "");
    assert_eq!(
        session.timeline().history().unwrap().bytes(),
        one,
        "a small world would have ten more by now"
    );
    session.runner.seek(123);
    assert_eq!(session.world().now(), 123);

    session.runner.reload(&crowd(1000, 5).sources);
    for _ in 0..3000 {
        session.runner.tick(Input::NONE).unwrap();
    }
    assert!(session.timeline().history().is_none());
    session.debugger.step(&mut session.runner, -10);
    assert_eq!(session.world().now(), 3123);
}

#[test]
fn snapshots_are_thinned_to_their_budget_and_old_reloads_are_let_go() {
    let mut session = TestSession::new(&crowd(200, 1));
    let mut hashes = Vec::new();
    for tick in 0..100 {
        session.runner.slide(key("light.bloom"), f64::from(tick) / 100.0);
        hashes.extend((tick % 33 == 5).then(|| (session.world().now(), session.world().hash())));
        session.hold(1, "");
    }
    let bytes = session.timeline().history().unwrap().bytes();
    assert!((90 << 20..=96 << 20).contains(&bytes), "{bytes}");
    for (tick, hash) in hashes {
        assert_eq!(session.timeline().history().unwrap().world_at(tick).hash(), hash);
    }

    let bare = Draft::new("#@#", "", "");
    let mut session = TestSession::new(&bare);
    for count in 1..=200 {
        session.runner.reload(&bare.sources);
        session.hold(2, "");
        let first = session.timeline().history().unwrap().first();
        assert!((count > 100 || first == 0) && (count < 200 || first > 0), "{first} after {count} reloads");
    }
}

#[test]
fn a_mistake_that_is_scrubbed_past_is_still_reported() {
    let mut session = TestSession::new(&two_rooms(&hound(5.0)));
    session.hold(30, "");
    session.runner.seek(10);
    session.runner.reload(
        &two_rooms(r#"personality("hound", #{ brain: action("slip", |me| me.recall("x", "a") - 1) });"#)
            .sources,
    );
    session.runner.seek(30);
    session.hold(1, "");
    assert_eq!(session.runner.problems().filter(|problem| problem.is_error()).count(), 1);
}

/// Gates, lifts, blocks, dens and life off screen, none of which the small rooms above have.
#[test]
fn the_shipped_world_rewinds_exactly() {
    let sources = ContentFolder::find(Some(env!("CARGO_MANIFEST_DIR").as_ref()), None).read();
    for seed in seeds(1, 12) {
        let (rng, draft) =
            (&mut Rng::with_seed(seed), Draft { sources: sources.clone(), ..Draft::default() });
        let mut session = TestSession::with(&draft, RunOptions { seed, ..RunOptions::default() });
        let (content, mut hashes) = (session.world().content().clone(), Vec::new());
        for (id, room) in content.rooms() {
            let cells: Vec<_> =
                room.crumbles.iter().chain(&room.embers).chain(room.arrivals.values()).collect();
            let feet = cells[rng.usize(..cells.len())].offset(0, -1).feet();
            session
                .runner
                .apply(WorldCommand::Stage(WorkbenchWorldEdit::PutPlayer { room: room.name.clone(), feet }));
            session.hold(40, ["left", "right jump", "throw"][rng.usize(..3)]);
            match (id.index(), room.gates.first()) {
                (2, _) => session.runner.reload(&sources),
                (5, _) => session.runner.slide(key("physics.gravity"), 50.0),
                (_, Some(gate)) => session
                    .runner
                    .apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate(gate.name.clone()))),
                _ => {}
            }
            session.hold(43, "right");
            hashes.push((session.world().now(), session.world().hash()));
            session.hold(1, "");
        }
        for (tick, hash) in hashes.into_iter().rev() {
            session.runner.seek(tick);
            assert_eq!(session.world().hash(), hash, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn cover_water_and_lights_come_back_too() {
    let legend =
        r#"'h': Creature("hound"), 'r': Reeds, 'w': Water, 'l': Light(off: "dark"), 'z': Zone("dark")"#;
    let room = Draft::new("................\n@.rrr.ww.z.l...h", legend, &hound(2.0));
    let mut session = TestSession::with(&room, RunOptions::default());
    let mut states = Vec::new();
    for (ticks, names) in [(1, "lamp"), (70, "down right"), (30, ""), (80, "right")] {
        for _ in 0..ticks {
            states.push((session.world().hash(), session.world().player_visibility()));
            session.hold(1, names);
        }
    }
    assert!(states.iter().any(|(_, visibility)| matches!(visibility, PlayerVisibility::InCover { .. })));
    for (tick, state) in states.into_iter().enumerate().rev() {
        session.runner.seek(tick as u64);
        assert_eq!((session.world().hash(), session.world().player_visibility()), state, "tick {tick}");
    }
}
