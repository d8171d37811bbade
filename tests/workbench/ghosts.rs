//! A ghost is exactly what then happens.

use fastrand::Rng;
use gloam::internals::geometry::vec2;
use gloam::internals::world::{WorkbenchWorldEdit, WorldCommand};

use crate::support::seeds;
use crate::{TestSession, hound, key, two_rooms};

#[test]
fn a_ghost_is_what_then_happens_whatever_was_done_before_it() {
    for seed in seeds(12, 400) {
        let rng = &mut Rng::with_seed(seed);
        let mut session = TestSession::new(&two_rooms(&hound(4.0)));
        session.debugger.ghost_seconds = 2;
        session.hold(200, "right");
        for _ in 0..6 {
            let (end, feet) = (session.timeline().end(), vec2(rng.f32() * 20.0, 4.0));
            match rng.u8(..8) {
                0 => session.runner.reload(&two_rooms(&hound(1.0 + rng.f32() * 6.0)).sources),
                1 => session.runner.slide(key("player.run_speed"), 4.0 + rng.f64() * 6.0),
                2 => session.runner.slide(key("physics.gravity"), 30.0 + rng.f64() * 60.0),
                3 => session.runner.apply(WorldCommand::Stage(WorkbenchWorldEdit::Drag { id: 1, feet })),
                4 => session.runner.apply(WorldCommand::Stage(WorkbenchWorldEdit::Spawn {
                    kind: "hound".into(),
                    room: "start".into(),
                    feet,
                })),
                5 => session.runner.apply(WorldCommand::Invincible(rng.bool())),
                6 => session.runner.restore(),
                _ => session.hold(rng.u32(..60), "jump left"),
            }
            session.update();
            session.runner.seek(rng.u64(..=end));
        }
        session.update();
        let ghost = session.debugger.ghost.take().unwrap();
        session.runner.set_replaying(true);
        for tick in ghost.from + 1..=ghost.until {
            session.hold(1, "");
            for (&who, step) in
                ghost.now.trails.iter().filter_map(|(who, trail)| Some((who, trail.at(tick)?)))
            {
                let world = session.world();
                let feet = who.id().map_or(world.player().body.feet, |id| world.creature(id).unwrap().feet());
                assert_eq!(step.body.feet, feet, "seed {seed}, {who:?} at tick {tick}");
            }
        }
        assert!(
            ghost.now.trails.values().any(|trail| trail.steps.len() > 1),
            "seed {seed}: nothing was compared"
        );
        assert_eq!(ghost.now.world.hash(), session.world().hash(), "seed {seed}");
    }
}

#[test]
fn caught_rewound_and_edited_the_ghost_shows_the_escape_beside_the_bite() {
    let mut session = TestSession::new(&two_rooms(&hound(6.0)));
    session.hold(80, "right");
    session.hold(200, "");
    session.runner.seek(60);
    session.update();
    let ghost = session.debugger.ghost.as_ref().unwrap();
    let bite = ghost.now.player_hits().next().expect("the hound bites");
    assert!(ghost.before.is_none(), "nothing has changed yet");

    session.runner.reload(&two_rooms(&hound(6.0).replace("range: 9", "range: 0")).sources);
    session.update();
    let ghost = session.debugger.ghost.as_ref().unwrap();
    assert_eq!(
        (ghost.now.player_hits().next(), ghost.before.as_ref().unwrap().player_hits().next()),
        (None, Some(bite))
    );
    assert!(ghost.first_difference().is_some_and(|tick| tick < bite));
    assert_eq!(session.world().now(), 60);
}

#[test]
fn a_slider_that_is_dragged_away_and_back_leaves_the_future_as_it_was() {
    let mut session = TestSession::new(&two_rooms(&hound(6.0)));
    session.hold(200, "right jump");
    let (end, gravity) = (session.world().hash(), session.world().content().tuning.physics.gravity);
    session.runner.seek(10);
    let mut parting_with = |path: &str, value: f32| {
        session.runner.slide(key(path), value.into());
        session.update();
        session.debugger.ghost.as_ref().unwrap().first_difference()
    };
    assert_eq!(parting_with("light.bloom", 0.1), None);
    assert!(parting_with("physics.gravity", 20.0).is_some());
    assert_eq!(parting_with("physics.gravity", gravity), None);
    session.runner.seek(200);
    assert_eq!(session.world().hash(), end);
}
