//! A room that is written out reads back as the same room.

use std::collections::BTreeMap;

use fastrand::Rng;
use gloam::internals::content::Content;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::files::ContentFolder;
use gloam::internals::level::{Room, read_room, write_room};
use serde_json::{Value, json};

use super::{add, draft, entity, project, with_fields};
use crate::support::folder::GameFolder;
use crate::support::{Draft, rendered, room, seeds};

const SCRIPT: &str = r#"
    personality("wolf", #{ params: #{ beat: 1, cry: "a", shy: false }, brain: idle() });
    personality("moth", #{ brain: idle() });"#;
const NAMES: [&str; 6] = ["a", "b", "say \"hi\"#", "it's \\ é 狼 🐺", "two\r\nlines\t\u{1b}", ")},"];

fn read(name: &str, text: &str) -> Room {
    let mut problems = Vec::new();
    let room = read_room(name, &SourceFile::new(name, text), &mut problems);
    room.unwrap_or_else(|| panic!("{}\n{text}", rendered(&problems)))
}

/// Everything in a room that the game goes by, in order, less its glyphs and its places in a file.
fn facts(room: &Room) -> Vec<String> {
    let mut facts = vec![
        format!("{:?}", (&room.theme, room.start, &room.embers, &room.pipes, &room.crumbles, &room.shelters)),
        format!("{:?}", (&room.markers, &room.signs, &room.gates, &room.levers)),
        format!("{:?}", (&room.patches, &room.lights)),
        format!("{:?}", (&room.lifts, room.beacon, &room.neighbours)),
    ];
    facts.extend(room.spawns.iter().map(|it| format!("{:?}", (it.cell, &it.kind, it.facing, &it.params))));
    facts.extend(room.exits.iter().map(|it| format!("{:?}", (&it.cells, &it.to_room, it.target))));
    facts.extend(room.dens.iter().map(|it| format!("{:?}", (it.cell, &it.kind))));
    facts
}

/// Writes all of the rooms, and reads them back as one folder.
fn assert_round_trip(rooms: &[&Room]) {
    let texts: Vec<String> = rooms.iter().map(|room| write_room(room).unwrap()).collect();
    let folder: BTreeMap<&str, Room> =
        rooms.iter().zip(&texts).map(|(room, text)| (&*room.name, read(&room.name, text))).collect();
    for (room, text) in rooms.iter().zip(&texts) {
        let alone = &folder[&*room.name];
        let linked = alone.linked(|name| folder.get(name), &mut Vec::new());
        let copy = linked.as_ref().unwrap_or(alone);
        assert_eq!(facts(copy), facts(room), "{text}");
        assert!(copy.terrain == room.terrain, "{text}");
        assert!(room.arrivals.iter().all(|(glyph, cell)| copy.arrivals.get(glyph) == Some(cell)), "{text}");
        assert!(room.is_imported() || copy.arrivals == room.arrivals, "{text}");
        assert_eq!(write_room(copy).as_ref(), Some(text));
    }
}

/// Every room of a game, whether or not the first leads to it.
pub fn assert_game_round_trips(mut game: Draft) -> usize {
    let names: Vec<String> = game.sources.rooms.keys().cloned().collect();
    let mut rooms = Vec::new();
    for name in names {
        game.sources.start.0 = name;
        rooms.push(game.content().room(Content::START).clone());
    }
    assert_round_trip(&Vec::from_iter(&rooms));
    rooms.len()
}

fn random_item(rng: &mut Rng) -> String {
    let name = format!("{:?}", rng.choice(NAMES).unwrap());
    let number = rng.choice([0.1, -3.0, 1e300, 1e-9, rng.clone().f64()]).unwrap();
    match rng.u8(..11) {
        0 => format!("Creature({name})"),
        1 => format!(
            "Spawn(kind: \"wolf\", facing: Left, params: {{{name}: {number:?}, \"t\": {name}, \"f\": true}})"
        ),
        2 => format!("Exit(room: \"é \\\"x\", glyph: {:?})", rng.choice(['b', '\'', '"', '狼']).unwrap()),
        3 => "Portal(cell: (0, 0))".into(),
        4 => rng.choice(["Crumble", "Shelter"]).unwrap().into(),
        5 => format!("Lift(travel: (0, -1){})", rng.choice(["", ", speed: 0.7", ", pause: 3.3"]).unwrap()),
        _ => format!("{}({name})", rng.choice(["Marker", "Sign", "Gate", "Lever", "Den"]).unwrap()),
    }
}

#[test]
fn any_room_file_does() {
    for seed in seeds(200, 5000) {
        let mut rng = Rng::with_seed(seed);
        let (cols, rows) = (rng.i32(2..14), rng.i32(2..9));
        let glyphs: Vec<char> = "abcZ09\"'(é狼🐺\t".chars().filter(|_| rng.bool()).collect();
        let terrain: Vec<char> = "....#=H/\\^*".chars().collect();
        let drawn: Vec<char> =
            glyphs.iter().chain(&terrain).copied().filter(|&glyph| glyph != '\t').collect();
        let mut tiles = String::new();
        // The top row is left to the terrain, for lifts to rise into.
        for choices in [&terrain].into_iter().chain([&drawn].repeat(rows as usize - 1)) {
            tiles.extend((0..cols).map(|_| rng.choice(choices).unwrap()).chain(&['\n']));
        }
        let cell = |rng: &mut Rng| format!("({}, {})", rng.i32(0..cols), rng.i32(1..rows));
        let mut legend = String::from("'p': Pipe, 'B': Beacon(embers: 3),");
        let mut placed = format!(
            "'p': [(0, 0), {}], 'B': [{}], '@': [{}],",
            cell(&mut rng),
            cell(&mut rng),
            cell(&mut rng)
        );
        for glyph in glyphs {
            legend += &format!("{glyph:?}: {},", random_item(&mut rng));
            placed += &format!(
                "{glyph:?}: [{}],",
                Vec::from_iter((0..rng.u8(..3)).map(|_| cell(&mut rng))).join(",")
            );
        }
        let (theme, arrival) = (rng.choice(NAMES).unwrap(), cell(&mut rng));
        let fields = format!("legend: {{{legend}}}, placed: {{{placed}}}, arrivals: {{'a': {arrival}}}");
        assert_round_trip(&[&read("r", &format!("(theme: {theme:?}, tiles: {tiles:?}, {fields})"))]);
    }
}

const MAPPING: &str = r#"(theme: "marsh", values: {"up": Slope, "down": SlopeDown, "water": Sign("wet")}, entities: {
    "Bars": Gate("g"), "Switch": Lever("g"), "Plaque": Sign("x"), "Tube": Pipe, "Loose": Crumble,
    "Deck": Lift(travel: (1, -1), speed: 2.5), "Lair": Den("wolf"), "Fire": Beacon(embers: 2),
    "Hatch": Exit(room: "L0", glyph: '@'), "Chest": Spawn(kind: "wolf", facing: Left, params: {"beat": 0.1}),
})"#;
const ENTITIES: [&str; 17] = [
    "Bars", "Switch", "Plaque", "Tube", "Loose", "Deck", "Lair", "Fire", "Hatch", "Chest", "Player", "Mob",
    "Moth", "Item", "Marker", "Shelter", "Door",
];

/// Small levels in a block, with things on top of one another, in walls and on seams.
fn random_project(rng: &mut Rng) -> Value {
    let (cols, rows) = (rng.i32(2..8), rng.i32(2..7));
    let mut levels = Vec::new();
    for index in 0..rng.i32(1..5) {
        let mut tiles = String::new();
        for _ in 0..rows {
            tiles.extend(
                (0..cols).map(|_| rng.choice(b"......##H=^~/\\").map(|&it| it as char).unwrap()).chain([' ']),
            );
        }
        levels.push((format!("L{index}"), (index % 2 * cols + 5, index / 2 * rows - rng.i32(0..2)), tiles));
    }
    let mut project =
        project(&Vec::from_iter(levels.iter().map(|(name, at, tiles)| (&**name, *at, &**tiles))));
    for id in 0..rng.u32(..60) {
        let mut thing = entity(rng.choice(ENTITIES).unwrap(), rng.i32(0..cols), rng.i32(0..rows));
        (thing["iid"], thing["width"]) = (json!(id.to_string()), json!(16 * rng.i32(1..4)));
        let name = rng.choice(NAMES);
        let fields = json!({
            "name": name, "text": name, "cry": name, "shy": rng.bool(), "beat": rng.f64(),
            "facing": rng.choice(["Left", "Right"]), "arrival": rng.choice(["", "", "", "a", "c", "@", "#"]),
            "to": { "entityIid": rng.u32(..30).to_string() },
        });
        add(
            &mut project,
            rng.usize(..levels.len()),
            if rng.bool() { with_fields(thing, fields) } else { thing },
        );
    }
    project
}

#[test]
fn any_imported_level_does() {
    for seed in seeds(100, 3000) {
        assert_game_round_trips(draft(
            &random_project(&mut Rng::with_seed(seed)).to_string(),
            MAPPING,
            SCRIPT,
        ));
    }
}

#[test]
fn a_level_with_more_kinds_of_thing_than_there_are_letters_does() {
    let mut project = project(&[("L0", (0, 0), &(".".repeat(60) + " ").repeat(50))]);
    for index in 0..3100 {
        let marker = entity("Marker", index % 60, index / 60 % 50);
        add(&mut project, 0, with_fields(marker, json!({ "name": format!("m{index}") })));
    }
    assert_eq!(assert_game_round_trips(draft(&project.to_string(), "", SCRIPT)), 1);
}

#[test]
fn every_shipped_room_does() {
    let sources = ContentFolder::find(Some(env!("CARGO_MANIFEST_DIR").as_ref()), None).read();
    let content = Draft { sources, ..Draft::default() }.content();
    assert_round_trip(&Vec::from_iter(content.rooms().map(|(_, room)| room)));
}

#[test]
fn a_room_file_keeps_its_own_glyphs() {
    let room = room("w.H*\n@||#", r#"'w': Spawn(kind: "wolf", params: {"beat": 2}), '|': Gate("g")"#);
    let expected = r#"(
    version: 1,
    tiles: r"
        w.H*
        @||#
    ",
    legend: {
        'w': Spawn(kind: "wolf", facing: Right, params: {"beat": 2.0}),
        '|': Gate("g"),
    },
)"#;
    assert_eq!(write_room(&room).unwrap(), expected);
}

#[test]
fn the_command_prints_a_room_as_json() {
    let legend = r#"'w': Creature("wolf"), 'a': Exit(room: "cellar", glyph: '@')"#;
    let folder = GameFolder::new("#*Ha\n#@wa", legend, SCRIPT);
    folder.write("levels/cellar.ron", r#"(tiles: "=@")"#);
    let expected = json!({
        "name": "start", "rows": ["#*H.", "#..."], "start": [1, 1], "embers": [[1, 0]],
        "creatures": [{ "kind": "wolf", "at": [2, 1] }], "exits": [{ "to": "cellar", "at": [3, 1] }],
    });
    assert_eq!(folder.run("room --json").json(), [expected]);
    assert_eq!(folder.run("room --json --room cellar").json()[0]["rows"], json!(["=."]));
}

#[test]
fn the_command_warns_of_what_a_room_file_cannot_say() {
    let mut project = project(&[("a/b", (0, 0), ".@ ##")]);
    add(&mut project, 0, with_fields(entity("Chest", 0, 0), json!({ "room": "a/b" })));
    let folder = GameFolder::new("@", "", SCRIPT);
    folder.write("w.ldtk", project.to_string());
    folder.write("w.ldtk.ron", r#"(entities: {"Chest": Exit(room: "x", glyph: '@')})"#);
    let output = folder.run("room --level w.ldtk");
    assert!(output.err.contains("warning: `a/b` is not a room's name"), "{}", output.err);
}

#[test]
fn a_link_to_a_missing_room_is_a_warning_and_a_portal_out_of_a_room_is_an_error() {
    let text = r#"(tiles: "ab", neighbours: {"east": (2, 0)},
        legend: {'a': Portal(room: "attic", cell: (0, 0)), 'b': Portal(cell: (2, 0))})"#;
    let (alone, mut problems) = (read("r", text), Vec::new());
    let linked = alone.linked(|name| (name == "r").then_some(&alone), &mut problems).unwrap();
    assert!(linked.exits.is_empty() && linked.neighbours.is_empty());
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| (problem.is_error(), &*problem.message))),
        [
            (false, "the portal 'a' is left out, since there is no room `attic`"),
            (true, "the portal 'b' leads to 2,0, which is outside the room `r`"),
            (false, "there is no other room `east`, so this room's edge is solid there"),
        ]
    );
}
