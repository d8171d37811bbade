//! What the player's map knows.

use std::rc::Rc;

use gloam::internals::content::ParsedRoomFile;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::geometry::Vec2;
use gloam::internals::view::ExploredWorld;

use crate::support::{Draft, keys};

fn add_room(draft: &mut Draft, name: &str, text: &str) {
    let file = ParsedRoomFile::new(name, SourceFile::new(&format!("{name}.ron"), text));
    draft.sources.rooms.insert(name.into(), Rc::new(file));
}

fn after_running(draft: &Draft, ticks: u32) -> ExploredWorld {
    let mut world = draft.start().world;
    for _ in 0..ticks {
        world.tick(keys("right"));
    }
    ExploredWorld::new(&world)
}

/// Each leads to the next, and the last to the first.
fn ring_of(rooms: usize) -> Draft {
    let name =
        |index: usize| if index.is_multiple_of(rooms) { "start".to_owned() } else { format!("r{index}") };
    let mut draft = Draft::new("@", "", "");
    for index in 0..rooms {
        add_room(&mut draft, &name(index), &one_way(&name(index + 1)));
    }
    draft
}

/// One ember is on the way, and one is out of reach.
fn one_way(next: &str) -> String {
    let legend = format!("'m': Marker(\"in\"), '>': Exit(room: \"{next}\", glyph: 'm')");
    format!("(tiles: \"..*..\\n.....\\n.....\\n.....\\n@m.*>\", legend: {{ {legend} }})")
}

#[test]
fn the_map_has_the_rooms_visited_the_embers_left_there_and_the_way_on() {
    let map = after_running(&ring_of(5), 40);
    assert_eq!((map.rooms.len(), map.passages.len(), map.untaken.len()), (2, 1, 1));
    assert!(map.passages[0].is_one_way);
    assert_eq!(map.rooms.values().next().unwrap().embers, [Vec2::new(2.5, 0.5)]);
    assert_eq!(map.untaken[0], (map.rooms[&map.here].area.min + 4.5, Vec2::X));
}

#[test]
fn in_a_large_world_every_room_behind_the_player_has_a_place_of_its_own() {
    let map = after_running(&ring_of(300), 1500);
    let areas: Vec<_> = map.rooms.values().map(|room| room.area).collect();
    assert!(areas.len() > 60 && map.passages.len() == areas.len() - 1, "{} rooms", areas.len());
    assert!(areas.iter().all(|area| areas.iter().filter(|other| other.overlaps(*area)).count() == 1));
    assert_eq!(map.untaken.len(), 1);
}

#[test]
fn rooms_that_adjoin_lie_as_they_really_do_and_a_seam_is_one_way_on() {
    let mut draft = Draft::new("@", "", "");
    for (name, neighbours) in [
        ("start", r#""r1": (4, -1)"#),
        ("r1", r#""start": (-4, 1), "r2": (4, 0)"#),
        ("r2", r#""r1": (-4, 0)"#),
    ] {
        let rows = if name == "start" { "....\\n@...\\n####" } else { "....\\n....\\n....\\n####" };
        add_room(&mut draft, name, &format!("(tiles: \"{rows}\", neighbours: {{ {neighbours} }})"));
    }
    let map = after_running(&draft, 40);
    let corners: Vec<Vec2> = map.rooms.values().map(|room| room.area.min).collect();
    assert_eq!(corners, [Vec2::ZERO, Vec2::new(4.0, -1.0)]);
    assert!(map.passages.is_empty() && matches!(map.untaken[..], [(at, Vec2::X)] if at.x == 7.5));
}
