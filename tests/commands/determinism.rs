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

/// Varied params come from it, so the first release's recordings need these very answers.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_quick_hash_is_fx_hash_as_a_64_bit_machine_has_it() {
    use std::hash::BuildHasher;
    for length in 0..70 {
        let mut rng = Rng::with_seed(length as u64);
        let name: String = std::iter::repeat_with(|| rng.alphanumeric()).take(length).collect();
        let value = (u64::MAX - length as u64, &name, -7i32, Some(length), 9u16, true);
        let expected = rustc_hash::FxBuildHasher.hash_one(value);
        assert_eq!(gloam::internals::hashing::quick_hash(value), expected, "{value:?}");
    }
}

#[test]
fn a_script_gets_the_maths_that_every_system_has() {
    type Function = fn(f64) -> f64;
    let cases: [(&str, Function); 14] = [
        ("sin(x)", libm::sin),
        ("x.cos()", libm::cos),
        ("tan(x)", libm::tan),
        ("sinh(x)", libm::sinh),
        ("atan(x, 1.7)", |x| libm::atan2(x, 1.7)),
        ("hypot(x, 1.7)", |x| libm::hypot(x, 1.7)),
        ("exp(x)", libm::exp),
        ("ln(x)", libm::log),
        ("log(x)", libm::log10),
        ("x ** 1.7", |x| libm::pow(x, 1.7)),
        ("x ** 5", |x| libm::pow(x, 5.0)),
        ("3 ** x", |x| libm::pow(3.0, x)),
        ("{ let y = x; y **= 1.7; y }", |x| libm::pow(x, 1.7)),
        ("x * 2 ** 3 ** 2", |x| x * 512.0),
    ];
    for (expression, function) in cases {
        // A system's own differs in the last digit for a few in a hundred of these.
        let closure = format!("for n in 1..200 {{ let x = n * 0.037; all += `${{{expression}}} `; }}");
        let brain = format!("action(\"list\", |me| {{ let all = \"\"; {closure} me.say(all); }})");
        let script = format!("personality(\"walker\", #{{ brain: {brain} }});");
        let line = GameFolder::new(YARD, LEGEND, &script).run("sim --ticks 1 --trace -").json().remove(0);
        let said = line["events"][0]["text"].as_str().unwrap_or_else(|| panic!("{line}"));
        let found: Vec<f64> = said.split_whitespace().map(|number| number.parse().unwrap()).collect();
        assert_eq!(found, Vec::from_iter((1..200).map(|n| function(f64::from(n) * 0.037))), "{expression}");
    }
}

#[test]
fn the_hash_leaves_out_the_sign_of_a_zero_and_of_no_other_number() {
    let hash_with = |number: &str| {
        let brain = format!("action(\"keep\", |me| me.remember(\"n\", {number}))");
        let mut game =
            Draft::new(YARD, LEGEND, &format!("personality(\"walker\", #{{ brain: {brain} }});")).start();
        game.wait(1);
        game.world.hash()
    };
    assert_eq!(hash_with("0.0 * 1.0"), hash_with("0.0 * -1.0"));
    assert_ne!(hash_with("1e308 * 1.0"), hash_with("1e308 * -1.0"));
}
