//! The creatures that come with the game.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Draft, Game};

const CREATURES: [&str; 8] =
    ["shambler", "wolf", "lurker", "lizard", "listener", "spitter", "moth", "skitter"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// `draft` with the shipped scripts in it.
pub fn shipped(draft: Draft) -> Draft {
    let folder = root().join("scripts");
    files(&folder).iter().filter(|path| !path.starts_with(folder.join("tests"))).fold(draft, |draft, path| {
        let key = path.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        draft.file(&key, &fs::read_to_string(path).unwrap())
    })
}

#[test]
fn each_has_behaviour_tests_that_pass() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_gloam")).arg("test").arg("--dir").arg(root()).output().unwrap();
    let (results, messages) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{results}{messages}");
    assert!(CREATURES.iter().all(|name| results.contains(&format!("ok   {name}"))), "{results}");
}

#[test]
fn each_is_under_eighty_lines_needs_no_marker_and_is_unknown_to_rust() {
    assert_eq!(shipped(Draft::new("@", "", "")).problems(), []);
    for name in CREATURES {
        let file = if name == "lizard" { "lizards" } else { name };
        assert!(
            fs::read_to_string(root().join(format!("scripts/{file}.rhai"))).unwrap().lines().count() < 80,
            "{name}"
        );
    }
    for path in
        files(&root().join("src")).into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs"))
    {
        let text = fs::read_to_string(&path).unwrap().to_lowercase();
        let named = text.split(|c: char| !c.is_alphabetic()).find(|word| CREATURES.contains(word));
        assert_eq!(named, None, "{}", path.display());
    }
}

const CLOSURE_LURKER: &str = r#"
    let ambush = |me, place| {
        if me.player_sees(place) { return; }
        let gap = me.distance_between(place, prey());
        if gap != () { -gap - place.seconds * 0.5 }
    };
    fn crouch(seconds) { action("play", |me| me.play("crouch", seconds)) }
    personality("copy", #{
        extends: "lurker",
        brain: selector([
            cooldown(1.5, when(condition("in reach", |me| me.near(prey(), me.param("spring")) && me.sees(prey())), commit(sequence([
                action("pounce", |me| me.pounce(prey(), #{ windup: me.param("windup") })),
                optional(timeout(2.5, action("hide", |me| me.hide()))),
            ])))),
            when(condition("seen", |me| me.is_seen()), crouch(0.2)),
            when(condition("hunting", |me| me.prey() != ()), sequence([
                action("find_spot", |me| me.find_spot("ambush", ambush, #{ within: 3 })),
                action("move_to", |me| me.move_to(me.recall("ambush", ()))),
                crouch(0.6),
            ])),
            when(condition("suspicious", |me| me.knows(hunch())), sequence([
                optional(action("move_to", |me| me.move_to(hunch(), #{ pace: 0.5 }))),
                action("calm_down", |me| me.calm_down()),
            ])),
            crouch(1),
        ]),
    });"#;

#[test]
fn the_lurker_rewritten_with_closures_as_its_only_leaves_does_the_same_on_every_tick() {
    let tiles = "..........................\n..........................\n..#.......................\n..#..l..........@.........\n##########################";
    let mut games = ["lurker", "copy"].map(|kind| {
        shipped(Draft::new(tiles, &format!("'l': Creature(\"{kind}\")"), CLOSURE_LURKER)).start()
    });
    let mut done = std::collections::BTreeSet::new();
    for (ticks, keys) in [(60, ""), (1, "lamp"), (150, ""), (1, "lamp"), (20, "left"), (400, "")] {
        for _ in 0..ticks {
            games.iter_mut().for_each(|game| game.hold(1, keys));
            let state = |game: &Game| {
                (
                    game.feet(1),
                    game.node(1).map(str::to_owned),
                    game.creature(1).anim().to_owned(),
                    game.player(),
                )
            };
            assert_eq!(state(&games[0]), state(&games[1]), "tick {}", games[0].world.now());
            done.extend(state(&games[1]).1);
        }
    }
    assert!(
        ["find_spot", "move_to", "pounce", "hide", "play"].iter().all(|node| done.contains(*node)),
        "{done:?}"
    );
}

#[test]
fn together_they_make_no_mistakes_and_a_clone_of_the_world_runs_on_identically() {
    let tiles = "
        ........................................
        ...m..........*..............p..........
        ..........=========H.......=====........
        ...................H....................
        ....=====..........H...........*........
        ...................H......=======.......
        .s...w..w....k.....H..@......1..2..3.l.i
        ########################################";
    let kinds = [
        "shambler",
        "wolf",
        "lurker",
        "stalker_lizard",
        "cliff_lizard",
        "pipe_lizard",
        "listener",
        "spitter",
        "moth",
        "skitter",
    ];
    let legend: String = "swl123ipmk"
        .chars()
        .zip(kinds)
        .map(|(glyph, kind)| format!("'{glyph}': Creature(\"{kind}\"),"))
        .collect();
    let mut game = shipped(Draft::new(tiles, &legend, "")).start();
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let keys = ["left", "right", "left jump", "right jump", "throw", "lamp", "up", ""][rng.usize(..8)];
        let mut twin = game.clone();
        game.hold(40, keys);
        twin.hold(40, keys);
        assert_eq!(game.world.hash(), twin.world.hash());
    }
    assert!(!game.speech().is_empty());
}
