//! The shipped world: it is sound, and it lives on for hours.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::content::Content;
use gloam::internals::creature::Subject;
use gloam::internals::files::ContentFolder;
use gloam::internals::geometry::{Cell, Vec2};
use gloam::internals::level::{Room, RoomId};
use gloam::internals::physics::{Input, fits};
use gloam::internals::world::{Event, SavedProgress, WeatherPhase, World, WorldCommand};

use crate::support::folder::GameFolder;
use crate::support::seeds;
use crate::{load, shipped};

const MINUTE: u64 = 3600;

#[test]
fn check_has_nothing_to_say_about_the_built_in_game() {
    assert_eq!(
        GameFolder::empty().run("check --json").json(),
        [serde_json::json!({ "ok": true, "problems": [] })]
    );
}

#[test]
fn every_room_can_be_started_in() {
    let folder = GameFolder::empty();
    for (_, room) in shipped().rooms() {
        assert_eq!(folder.run(&format!("sim --ticks 1 --room {}", room.name)).status, 0, "{}", room.name);
    }
}

#[test]
fn nothing_is_lost_for_good_once_every_crumbling_block_has_fallen() {
    let folder = GameFolder::empty();
    for (_, room) in shipped().rooms() {
        let lines = room.source.text.lines().filter(|line| !line.contains("Crumble"));
        let fallen = lines.collect::<Vec<_>>().join("\n").replace('%', ".");
        assert_eq!(fallen.lines().count() < room.source.text.lines().count(), !room.crumbles.is_empty());
        folder.write(&format!("levels/{}.ron", room.name), &fallen);
    }
    assert_eq!(folder.run("check --json").json(), [serde_json::json!({ "ok": true, "problems": [] })]);
}

/// Runs for `minutes` while the player drops in on a random shelter or doorway every so often. Returns the
/// size of the world's state at each dawn.
fn live(content: &Rc<Content>, seed: u64, minutes: u64) -> Vec<usize> {
    let (mut world, rng) = (World::new(Rc::clone(content), seed), &mut Rng::with_seed(seed));
    let placed = world.creatures().len();
    let doorways: Vec<(RoomId, Vec2)> = content
        .rooms()
        .flat_map(|(id, room)| room.exits.iter().map(move |exit| (id, room.arrivals[&exit.glyph].feet())))
        .collect();
    let mut alive: BTreeSet<u32> = world.creatures().iter().map(|creature| creature.id).collect();
    let (mut sizes, mut crossings, mut fewest) = (Vec::new(), 0, placed);
    let mut summoned = BTreeSet::new();
    let mut last_moved: BTreeMap<u32, ((RoomId, Vec2), u64)> = BTreeMap::new();
    for tick in 1..=minutes * MINUTE {
        world.tick(Input::NONE);
        let story = || format!("seed {seed}, tick {tick}");
        for event in world.take_events().collect::<Vec<_>>() {
            match event {
                Event::Born { id, .. } => assert!(alive.insert(id), "{}", story()),
                Event::Summoned { id, .. } => assert!(alive.insert(id) && summoned.insert(id), "{}", story()),
                Event::Ate { prey: id, .. }
                | Event::Vanished { id, .. }
                | Event::Died { id: Subject::Creature(id) } => _ = alive.remove(&id),
                Event::Crossed { id: Subject::Creature(_), .. } => crossings += 1,
                Event::LinkFailed { .. } | Event::ScriptError(_) => panic!("{event:?}; {}", story()),
                Event::Weather { .. } if world.weather().phase == WeatherPhase::Dry => {
                    sizes.push(postcard::to_stdvec(&world).unwrap().len())
                }
                _ => {}
            }
        }
        for creature in world.creatures().iter().filter(|_| tick % 20 == 0) {
            // One that is bound for another room must not stay within a stride of one spot for long.
            let (room, spot) = (creature.room, creature.map_position(world.now()));
            let is_bound = creature
                .journey()
                .map(|journey| (journey.room, journey.point))
                .is_some_and(|goal| goal.0 != room);
            let anchor = last_moved.entry(creature.id).or_insert(((room, spot), tick));
            if !is_bound || anchor.0.0 != room || anchor.0.1.distance(spot) > 1.0 {
                *anchor = ((room, spot), tick);
            }
            assert!(
                tick - anchor.1 < MINUTE,
                "{} stalled at {spot} in {}; {}",
                content.personalities.get(creature.kind).name,
                content.room(room).name,
                story()
            );
        }
        if tick % MINUTE != 0 {
            continue;
        }
        let living = || world.creatures().iter().filter(|creature| creature.vitals.health > 0);
        let mut ids: Vec<u32> = living().map(|creature| creature.id).collect();
        ids.sort_unstable();
        assert_eq!(ids, Vec::from_iter(alive.clone()), "{}", story());
        let unsummoned = world.creatures().iter().filter(|creature| !summoned.contains(&creature.id));
        assert!(unsummoned.count() <= placed, "{}", story());
        fewest = fewest.min(alive.len());
        for creature in living() {
            let name = || {
                format!(
                    "{} {} in {} at {}; {}",
                    content.personalities.get(creature.kind).name,
                    creature.id,
                    content.room(creature.room).name,
                    creature.feet(),
                    story()
                )
            };
            assert_eq!(
                creature.on_screen().is_some(),
                world.rooms().on_screen(creature.room).is_some_and(|stage| stage.room == creature.room),
                "{}",
                name()
            );
            assert!(
                content.personalities.get(creature.kind).gait.phases
                    || creature
                        .on_screen()
                        .is_none_or(|figure| fits(world.terrain(creature.room), figure.body.bounds())),
                "{}",
                name()
            );
        }
        let stuck: Vec<_> = world
            .census()
            .stuck
            .into_iter()
            .map(|(id, why)| {
                let creature = world.creature(id).unwrap();
                format!(
                    "{} in {} at {}: {why}",
                    content.personalities.get(creature.kind).name,
                    content.room(creature.room).name,
                    creature.feet()
                )
            })
            .collect();
        assert!(stuck.is_empty(), "{stuck:?}; {}", story());
        if rng.bool() {
            let (room, feet) = *rng.choice(&doorways).unwrap();
            world.apply(crate::support::move_player(room, feet));
        }
    }
    println!(
        "seed {seed}: {crossings} crossings, {fewest} to {placed} alive, {:?} eaten",
        world.census().meals
    );
    assert!(crossings > minutes && fewest * 3 > placed * 2, "seed {seed}");
    sizes
}

#[test]
fn over_hours_no_creature_is_lost_doubled_walled_in_or_stuck_and_the_state_stays_small() {
    let (content, seeds) = (shipped(), seeds(1, 4));
    let minutes = if seeds.end == 1 { 14 } else { 600 };
    for seed in seeds {
        let sizes = live(&content, seed, minutes);
        println!("state at dawn: {:?} to {:?} bytes", sizes.iter().min(), sizes.iter().max());
        assert!(sizes.len() >= 2 && sizes.iter().all(|&size| size < sizes[0] * 3), "{sizes:?}");
    }
}

#[test]
fn a_save_of_the_first_release_continues_with_every_ember_shortcut_and_shelter() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/new-game");
    let (released, content) = (load(ContentFolder::find(Some(&folder), None)), shipped());
    let all = |cells: fn(&Room) -> &[Cell]| -> BTreeSet<_> {
        let rooms = released.rooms();
        rooms.flat_map(|(_, room)| cells(room).iter().map(|&cell| (Rc::clone(&room.name), cell))).collect()
    };
    let embers = all(|room| &room.embers);
    let levers = released.rooms().flat_map(|(_, room)| &room.levers);
    let signals: BTreeSet<_> = levers.map(|lever| Rc::clone(&lever.name)).collect();
    assert_eq!(embers.len(), 61);
    for signal in &signals {
        let mut gates = content.rooms().flat_map(|(_, room)| &room.gates);
        assert!(gates.any(|gate| gate.name == *signal), "no gate is called {signal}");
    }
    for shelter in all(|room| &room.shelters) {
        let mut world = World::new(Rc::clone(&content), 0);
        world.apply(WorldCommand::Resume(SavedProgress {
            shelter: Some(shelter.clone()),
            embers: Vec::from_iter(embers.clone()),
            signals: Vec::from_iter(signals.clone()),
            ..SavedProgress::default()
        }));
        let resumed = world.saved_progress();
        assert_eq!((world.player().embers, &resumed.missing[..]), (61, &[][..]));
        assert_eq!(content.room(world.player().room).name, shelter.0);
        assert_eq!(resumed.shelter, Some(shelter));
        assert_eq!(BTreeSet::from_iter(resumed.embers), embers);
        assert_eq!(BTreeSet::from_iter(resumed.signals), signals);
    }
}
