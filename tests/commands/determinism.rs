//! The world is a value: the same start gives the same future, and the hash tells futures apart.

use fastrand::Rng;
use gloam::internals::physics::{Input, Key};

use crate::support::folder::GameFolder;
use crate::support::{Draft, Game};
use crate::{LEGEND, YARD};

const RESTLESS: &str = r#"personality("walker", #{ brain: selector([
    when(near("player", 4), timeout(1.5, chase("player"))),
    sequence([action("count", |me| { me.remember("n", me.recall("n", 0) + me.random()); }), wander(8), wait(0.3)]),
]) });"#;

fn play(game: &mut Game, keys_seed: u64, ticks: u32) -> Vec<u64> {
    let rng = &mut Rng::with_seed(keys_seed);
    let mut keys = Input::NONE;
    let hash_after_tick = |tick: u32| {
        if tick.is_multiple_of(20) {
            keys = Key::ALL.into_iter().filter(|_| rng.u8(..3) == 0).collect();
        }
        game.tick(keys);
        game.world.hash()
    };
    (0..ticks).map(hash_after_tick).collect()
}

#[test]
fn two_processes_with_one_seed_agree_on_every_hash_and_another_seed_does_not() {
    let folder = GameFolder::new(YARD, LEGEND, RESTLESS);
    folder.write("keys.txt", "40 right\n20 jump left\n30 throw\n100 right jump");
    let run =
        |seed: u32| folder.run(&format!("sim --ticks 600 --inputs keys.txt --trace - --seed {seed}")).json();
    let (first, other) = (run(1), run(2));
    assert_eq!(first, run(1));
    assert!(first.iter().zip(&other).any(|(a, b)| a["creatures"] != b["creatures"]));
}

#[test]
fn a_clone_runs_on_identically_and_leaves_its_original_untouched() {
    let mut game = Draft::new(YARD, LEGEND, RESTLESS).set("nav.budget=2").start();
    for round in 0..8 {
        let (before, mut twin, mut stranger) = (game.world.hash(), game.clone(), game.clone());
        let twins_future = play(&mut twin, round, 67);
        play(&mut stranger, round + 100, 67);
        assert_eq!(game.world.hash(), before);
        assert_eq!(play(&mut game, round, 67), twins_future);
    }
}

#[test]
fn the_hash_covers_what_cannot_be_seen() {
    let hash_with = |brain: &str, budget: &str| {
        let mut game = Draft::new(YARD, LEGEND, &format!("personality(\"walker\", #{{ brain: {brain} }});"))
            .set(budget)
            .start();
        game.wait(2);
        assert_eq!(game.creature(1).feet().x, 11.5, "nothing has moved");
        game.world.hash()
    };
    let differ =
        |a: &str, b: &str| assert_ne!(hash_with(a, "nav.budget=1"), hash_with(b, "nav.budget=1"), "{a}");
    differ(
        "action(\"a\", |me| { me.remember(\"n\", 1); })",
        "action(\"a\", |me| { me.remember(\"n\", 2); })",
    );
    differ("action(\"a\", |me| { me.random(); true })", "action(\"a\", |me| true)");
    differ("sequence([wait(0), wait(9)])", "sequence([wait(1.0 / 60.0), wait(9)])");
    assert_ne!(
        hash_with("move_to([1.5, 5])", "nav.budget=1"),
        hash_with("move_to([1.5, 5])", "nav.budget=2")
    );
    assert_eq!(hash_with("wait(9)", "nav.budget=1"), hash_with("wait(9)", "nav.budget=1"));
}
