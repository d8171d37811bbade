//! A ghost is exactly what then happens.

use fastrand::Rng;
use gloam::internals::geometry::vec2;
use gloam::internals::world::{StagingEdit, WorldCommand};

use crate::support::seeds;
use crate::{Sitting, hound, key, two_rooms};

#[test]
fn a_ghost_is_what_then_happens_whatever_was_done_before_it() {
    for seed in seeds(12, 400) {
        let rng = &mut Rng::with_seed(seed);
        let mut sitting = Sitting::new(&two_rooms(&hound(4.0)));
        sitting.bench.ghost_seconds = 2;
        sitting.hold(200, "right");
        for _ in 0..6 {
            let (end, feet) = (sitting.timeline().end(), vec2(rng.f32() * 20.0, 4.0));
            match rng.u8(..8) {
                0 => sitting.runner.reload(&two_rooms(&hound(1.0 + rng.f32() * 6.0)).sources),
                1 => sitting.runner.slide(key("player.run_speed"), 4.0 + rng.f64() * 6.0),
                2 => sitting.runner.slide(key("physics.gravity"), 30.0 + rng.f64() * 60.0),
                3 => sitting.runner.apply(WorldCommand::Stage(StagingEdit::Drag { id: 1, feet })),
                4 => sitting.runner.apply(WorldCommand::Stage(StagingEdit::Spawn {
                    kind: "hound".into(),
                    room: "start".into(),
                    feet,
                })),
                5 => sitting.runner.apply(WorldCommand::Invincible(rng.bool())),
                6 => sitting.runner.restore(),
                _ => sitting.hold(rng.u32(..60), "jump left"),
            }
            sitting.work();
            sitting.runner.seek(rng.u64(..=end));
        }
        sitting.work();
        let ghost = sitting.bench.ghost.take().unwrap();
        sitting.runner.set_replaying(true);
        for tick in ghost.from + 1..=ghost.until {
            sitting.hold(1, "");
            for (&who, step) in
                ghost.now.trails.iter().filter_map(|(who, trail)| Some((who, trail.at(tick)?)))
            {
                let world = sitting.world();
                let feet = who.id().map_or(world.player().body.feet, |id| world.creature(id).unwrap().feet());
                assert_eq!(step.body.feet, feet, "seed {seed}, {who:?} at tick {tick}");
            }
        }
        assert!(
            ghost.now.trails.values().any(|trail| trail.steps.len() > 1),
            "seed {seed}: nothing was compared"
        );
        assert_eq!(ghost.now.world.hash(), sitting.world().hash(), "seed {seed}");
    }
}

#[test]
fn caught_rewound_and_edited_the_ghost_shows_the_escape_beside_the_bite() {
    let mut sitting = Sitting::new(&two_rooms(&hound(6.0)));
    sitting.hold(80, "right");
    sitting.hold(200, "");
    sitting.runner.seek(60);
    sitting.work();
    let ghost = sitting.bench.ghost.as_ref().unwrap();
    let bite = ghost.now.player_hits().next().expect("the hound bites");
    assert!(ghost.before.is_none(), "nothing has changed yet");

    sitting.runner.reload(&two_rooms(&hound(6.0).replace("range: 9", "range: 0")).sources);
    sitting.work();
    let ghost = sitting.bench.ghost.as_ref().unwrap();
    assert_eq!(
        (ghost.now.player_hits().next(), ghost.before.as_ref().unwrap().player_hits().next()),
        (None, Some(bite))
    );
    assert!(ghost.first_difference().is_some_and(|tick| tick < bite));
    assert_eq!(sitting.world().now(), 60);
}

#[test]
fn a_slider_that_is_dragged_away_and_back_leaves_the_future_as_it_was() {
    let mut sitting = Sitting::new(&two_rooms(&hound(6.0)));
    sitting.hold(200, "right jump");
    let (end, gravity) = (sitting.world().hash(), sitting.world().content().tuning.physics.gravity);
    sitting.runner.seek(10);
    let mut parting_with = |path: &str, value: f32| {
        sitting.runner.slide(key(path), value.into());
        sitting.work();
        sitting.bench.ghost.as_ref().unwrap().first_difference()
    };
    assert_eq!(parting_with("light.bloom", 0.1), None);
    assert!(parting_with("physics.gravity", 20.0).is_some());
    assert_eq!(parting_with("physics.gravity", gravity), None);
    sitting.runner.seek(200);
    assert_eq!(sitting.world().hash(), end);
}
