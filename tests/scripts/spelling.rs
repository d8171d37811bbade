//! What a script does never depends on how it is spelt.

use crate::support::{Draft, Game};

/// The same name written out, computed, kept in a module, and read from the blackboard.
fn spellings(name: &str) -> [String; 4] {
    let (head, tail) = name.split_at(1);
    [
        format!("{name:?}"),
        format!("{head:?} + {tail:?}"),
        format!("names::{name}()"),
        format!("me.recall(\"none\", [{head:?}, {tail:?}]).reduce(|sum, part| sum + part, \"\")"),
    ]
}

fn with_names(draft: Draft) -> Draft {
    let function = |name: &str| format!("fn {name}() {{ {:?} + {:?} }}\n", &name[..1], &name[1..]);
    draft.file("lib/names.rhai", &["vole", "rodent", "post", "player"].map(function).concat())
}

const IMPORT: &str = r#"import "lib/names" as names; personality("rodent", #{});"#;

#[test]
fn a_kind_in_another_room_is_found_by_any_spelling_and_by_either_brain() {
    for name in ["vole", "rodent"] {
        for spelt in spellings(name) {
            for trees in [
                format!("brain: sequence([move_to(|me| {spelt}), idle()])"),
                format!("small_brain: travel(|me| {spelt}), brain: follow_wish()"),
            ] {
                let script = format!(
                    r#"{IMPORT} personality("c", #{{ {trees} }}); personality("vole", #{{ extends: "rodent" }});"#
                );
                let draft = Draft::new(
                    "@#.c..a",
                    "'c': Creature(\"c\"), 'a': Exit(room: \"field\", glyph: 'a')",
                    &script,
                )
                .room(
                    "field",
                    "a....v",
                    "'v': Creature(\"vole\"), 'a': Exit(room: \"start\", glyph: 'a')",
                );
                let game = with_names(draft).run(300);
                assert_eq!((game.speech().as_str(), game.room_of(1)), ("", "field"), "{trees}");
            }
        }
    }
}

/// The watcher walks off out of range, and only then asks.
fn ask_after_leaving(question: &str) -> Game {
    let script = format!(
        r#"{IMPORT} fn spot(who, name) {{ who.last_seen(name) }}
        personality("c", #{{
            senses: #{{ range: 6, fov: 360 }}, relations: #{{ prey: [] }},
            brain: sequence([wait(0.1), move_to([24.5, 1]), action("tell", |me| me.say({question})), idle()]),
        }});
        personality("vole", #{{ extends: "rodent" }});"#
    );
    let legend = r#"'c': Creature("c"), 'v': Creature("vole"), 'p': Marker("post")"#;
    with_names(Draft::new(".@.p.v.c..................", legend, &script).set("senses.shuttered_range=1"))
        .run(300)
}

#[test]
fn last_seen_answers_for_any_spelling_and_through_helpers() {
    for (name, place) in [("vole", "[5.5, 1]"), ("rodent", "[5.5, 1]"), ("post", "[3.5, 1]")] {
        for spelt in spellings(name) {
            for question in [format!("me.last_seen({spelt})"), format!("spot(me, {spelt})")] {
                let speech = ask_after_leaving(&question).speech();
                assert!(speech.ends_with(place), "{question}: {speech}");
            }
        }
    }
    let speech = ask_after_leaving("spot(me, names::player())").speech();
    assert!(speech.ends_with(":()"), "the player was just out of range: {speech}");
}

#[test]
fn the_nearest_of_a_kind_is_the_one_that_a_plain_search_finds() {
    for seed in crate::support::seeds(10, 200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let cell = |rng: &mut fastrand::Rng| if rng.u8(..6) == 0 { 'v' } else { '.' };
        let row = |rng: &mut fastrand::Rng| (0..20).map(|_| cell(rng)).collect::<String>();
        let tiles = format!("@{}\n.{}\nv{}", row(&mut rng), row(&mut rng), row(&mut rng));
        let script = r#"personality("vole", #{ body: #{ flies: true }, brain: once(action("tell", |me| me.say(me.distance("vole")))) });"#;
        let draft = Draft::new(&tiles, "'v': Creature(\"vole\")", script);
        let all: Vec<_> = draft.start().world.creatures().iter().map(|creature| creature.feet()).collect();
        let speech = draft.run(1).speech();
        for (said, own) in speech.split(' ').zip(&all) {
            let others = all.iter().filter(|other| *other != own).map(|other| other.distance(*own));
            assert_eq!(said[2..].parse::<f32>().ok(), others.reduce(f32::min), "seed {seed}");
        }
        assert_eq!(speech.split(' ').count(), all.len());
    }
}
