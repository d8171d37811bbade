//! The folders that `gloam new --template` writes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fs;
use std::path::Path;
use std::rc::Rc;

use gloam::internals::content::{self, Content, LoadOptions};
use gloam::internals::files::ContentFolder;
use gloam::internals::geometry::Cell;
use gloam::internals::level::{Exit, Room, RoomId};
use gloam::internals::world::{Event, World};

use crate::support::folder::GameFolder;
use crate::support::{keys, rendered};

fn written(template: &str) -> GameFolder {
    let folder = GameFolder::empty();
    assert_eq!(folder.run(&format!("new . --template {template}")).status, 0);
    folder
}

fn bestiary() -> Rc<Content> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/bestiary");
    let (sources, mut problems) = (ContentFolder::find(Some(&folder), None).read(), Vec::new());
    let content = content::load(&sources, &LoadOptions::default(), &mut problems);
    Rc::new(content.unwrap_or_else(|| panic!("{}", rendered(&problems))))
}

#[test]
fn each_checks_clean_passes_its_tests_and_runs() {
    for template in ["empty", "bestiary"] {
        let folder = written(template);
        assert_eq!(folder.run("check --json").json(), [serde_json::json!({ "ok": true, "problems": [] })]);
        let tests = folder.run("test");
        assert!(tests.status == 0 && tests.out.starts_with("ok"), "{}{}", tests.out, tests.err);
        let run = folder.run("sim --ticks 300");
        assert!(run.status == 0 && !run.err.contains("error"), "{}", run.err);
    }
}

#[test]
fn each_has_the_games_assets_and_editor_definitions_and_none_of_its_creatures() {
    let game = written("game");
    assert!(game.path("scripts/wolf.rhai").exists() && !game.path("templates").exists());
    for template in ["empty", "bestiary"] {
        let folder = written(template);
        for file in ["scripts/editor/gloam.d.rhai", "assets/sounds.ron", "assets/shaders/lit.frag.glsl"] {
            assert_eq!(folder.read(file), game.read(file));
        }
        assert!(folder.path("assets/tuning.ron").exists());
        assert!(!folder.path("scripts/wolf.rhai").exists() && !folder.path("levels/nave.ron").exists());
    }
}

#[test]
fn a_template_overwrites_nothing_and_an_unknown_one_is_a_wrong_call() {
    let folder = GameFolder::empty();
    let unknown = folder.run("new . --template beastiary");
    assert!(unknown.status == 2 && unknown.err.contains("bestiary"), "{}", unknown.err);
    folder.write("levels/start.ron", "mine");
    assert_eq!(folder.run("new . --template bestiary").status, 1);
    assert!(folder.read("levels/start.ron") == "mine" && !folder.path("assets").exists());
}

#[test]
fn every_room_of_the_bestiary_has_a_hint_a_shelter_and_an_enemy_with_tests() {
    let (content, folder) = (bestiary(), written("bestiary"));
    assert_eq!(content.rooms().len(), 19);
    for (_, room) in content.rooms() {
        let kind = if &*room.name == "start" { "grub" } else { &room.name };
        assert!(room.spawns.iter().any(|spawn| &*spawn.kind == kind), "{kind}");
        assert!(room.signs.len() == 1 && room.shelters.len() == 1, "{kind}");
        assert!(folder.read(&format!("scripts/{kind}.rhai")).lines().count() < 40, "{kind}");
        assert!(folder.read(&format!("scripts/tests/{kind}.rhai")).contains("test("), "{kind}");
        assert_eq!(folder.run(&format!("sim --ticks 1 --room {}", room.name)).status, 0, "{kind}");
    }
}

/// The bot changes its keys five times a second, as a player can.
const MOVE_TICKS: u32 = 12;
const MOVES: [&str; 9] =
    ["right", "right jump", "left", "left jump", "", "jump", "right strike", "left strike", "strike"];
const MAX_TRIES: usize = 30_000;

fn way_on(room: &Room) -> Option<&Exit> {
    room.exits.iter().find(|exit| exit.glyph == '>')
}

/// How far the player is from being done with the room, and a number that changes with each blow landed.
fn distance_to_go(world: &World, id: RoomId) -> (f32, u32) {
    let (content, feet) = (world.content(), world.player().body.feet);
    let room = content.room(id);
    let foe = world
        .creatures_in(id)
        .filter(|it| it.vitals.health > 0 && !content.personalities.get(it.kind).look.hidden)
        .min_by_key(|it| it.id);
    let is_locked = room.gates.iter().any(|gate| &*gate.name != "alarm");
    match (foe.filter(|_| is_locked), way_on(room)) {
        // The oldest first, which is the healer or the hive before those that it keeps going.
        (Some(foe), _) => {
            let stage = 100_000 - foe.id * 20 + foe.vitals.health;
            (feet.distance(foe.feet()) + stage as f32 * 30.0, stage)
        }
        (None, Some(exit)) => (feet.distance(exit.door().feet()), 0),
        (None, None) => (0.0, 0),
    }
}

/// Searches over key presses for a way out of the player's room, or to the game's end, on which the player is
/// never hit. It tries what is nearest to the goal first, and tires of places that it has often been.
fn cross_unharmed(start: World) -> (World, Vec<&'static str>) {
    let (room, health) = (start.player().room, start.player().health);
    let name = Rc::clone(&start.content().room(room).name);
    let next = way_on(start.content().room(room)).and_then(|exit| start.content().find_room(&exit.to_room));
    let (mut tried, mut visits) = (vec![(start, Vec::new())], BTreeMap::new());
    let mut open = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, index)) = open.pop().filter(|_| tried.len() < MAX_TRIES) {
        for held in MOVES {
            let (mut world, mut moves) = tried[index].clone();
            (0..MOVE_TICKS).for_each(|_| world.tick(keys(held)));
            moves.push(held);
            let events: Vec<Event> = world.take_events().collect();
            assert!(!events.iter().any(|event| matches!(event, Event::ScriptError(_))), "{events:?}");
            let has_won = events.iter().any(|event| matches!(event, Event::Won));
            let player = world.player();
            if player.health < health || (player.room != room && Some(player.room) != next) {
                continue;
            } else if has_won || player.room != room {
                return (world, moves);
            }
            let (cell, (distance, stage)) = (Cell::of_feet(player.body.feet), distance_to_go(&world, room));
            let mut visit = |when: Option<u64>| {
                *visits.entry((cell.col, cell.row, stage, when)).and_modify(|count| *count += 1).or_insert(0)
            };
            // In a fight, one place at a later time is nearly new, so that it waits for an opening.
            let patience = if stage == 0 { 2 } else { 32 };
            let cost = distance as u32 + 4 * visit(Some(world.now())) + visit(None) / patience;
            open.push((Reverse(cost), tried.len()));
            tried.push((world, moves));
        }
    }
    panic!("no way through `{name}` in {} tries", tried.len());
}

#[test]
fn the_bestiary_can_be_won_without_a_hit_and_the_keys_replay() {
    let (mut world, mut inputs) = (World::new(bestiary(), 0), String::new());
    for _ in 0..19 {
        let name = Rc::clone(&world.content().room(world.player().room).name);
        let moves;
        (world, moves) = cross_unharmed(world);
        println!("{name}: {:.1} s", (moves.len() as u32 * MOVE_TICKS) as f32 / 60.0);
        inputs += &format!("# {name}\n");
        inputs.extend(moves.iter().map(|held| format!("{MOVE_TICKS} {held}\n")));
    }
    // To watch it: `gloam play --dir templates/bestiary --seed 0 --inputs target/tmp/bestiary.keys`.
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("bestiary.keys"), &inputs).unwrap();
    let folder = written("bestiary");
    folder.write("run.keys", inputs);
    let trace =
        folder.run(&format!("sim --inputs run.keys --ticks {0} --every {0} --trace -", world.now())).json();
    assert!(trace[0]["events"].as_array().unwrap().iter().any(|event| event["type"] == "won"));
}
