//! Gates, levers, crumbling blocks, lifts and pipes.

use gloam::internals::content::Content;
use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::level::Tile;
use gloam::internals::physics::fits;
use gloam::internals::sight::clear_line;
use gloam::internals::world::{WorkbenchWorldEdit, WorldCommand};

use crate::support::{Draft, Game};
use crate::{LEGEND, TO_GOAL, walker};

fn game(tiles: &str, fields: &str) -> Game {
    let legend = "'G': Gate(\"a\"), 'l': Lever(\"a\"), 'c': Crumble, 'p': Pipe, 'L': Lift(travel: (0, -7)), \
                  'M': Lift(travel: (10, 0))";
    Draft::new(
        tiles,
        &format!("{LEGEND}, {legend}"),
        &walker(fields, if tiles.contains('g') { TO_GOAL } else { "idle()" }),
    )
    .start()
}

const GATED: &str = "......G...\n@l.w..G..g";

#[test]
fn the_graph_and_sight_follow_a_lever_on_the_same_tick() {
    let mut game = game(GATED, "");
    let open = |game: &Game| {
        let sight = clear_line(game.world.terrain(Content::START), vec2(4.5, 1.5), vec2(8.5, 1.5));
        (sight, game.figure(1).graph.reaches(Cell::new(3, 1), Cell::new(9, 1)))
    };
    game.hold(1, "use");
    assert_eq!(open(&game), (false, false), "the lever is out of reach");
    game.hold(7, "right");
    game.wait(60);
    game.hold(1, "use");
    assert_eq!(open(&game), (true, true));
    game.hold(100, "use");
    assert!(game.said("there"), "a held key pulls once");
    game.wait(1);
    game.hold(1, "use");
    assert_eq!(open(&game), (false, false));
}

#[test]
fn nothing_is_left_inside_a_gate_that_closes() {
    for ticks in 20..45 {
        let mut game = game(GATED, "");
        game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
        game.move_player("start", vec2(5.0 + ticks as f32 / 20.0, 2.0));
        game.wait(ticks);
        game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
        for _ in 0..60 {
            let terrain = game.world.terrain(Content::START);
            assert!(
                fits(terrain, game.figure(1).body.bounds())
                    && fits(terrain, game.world.player().body.bounds()),
                "{ticks}"
            );
            game.wait(1);
        }
        assert!([Cell::new(5, 1), Cell::new(9, 1)].contains(&game.cell(1)), "{ticks}: {}", game.cell(1));
    }
}

#[test]
fn a_gate_that_closes_ahead_sends_a_creature_the_other_way() {
    let tiles = "@#............\n##............\n.....###......\n......G.......\nw.....G......g";
    let mut game = game(tiles, "");
    game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
    game.wait(10);
    game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
    while !game.said("there") {
        assert_eq!(game.sound_tick(1), Ok(()));
        assert!(game.world.now() < 300);
    }
}

#[test]
fn a_crumbling_block_falls_lands_and_becomes_a_step() {
    let tiles = "
        ........
        ...@....
        ...c....
        ......g.
        ......##
        ......##
        ......##
        ......##
        w.....##";
    let mut game = game(tiles, "");
    let tile = |game: &Game, row| game.world.terrain(Content::START).tile(Cell::new(3, row));
    game.wait(30);
    assert_eq!(tile(&game, 2), Tile::Solid);
    game.wait_until(20, |game| tile(game, 2) == Tile::Air);
    assert!(game.figure(1).graph.place_at(Cell::new(3, 1)).is_none() && !game.said("there"));
    game.wait_until(60, |game| tile(game, 8) == Tile::Solid);
    assert!(game.figure(1).graph.reaches(Cell::new(0, 8), Cell::new(6, 3)));
    game.wait_until(300, |game| game.said("there"));
    assert_eq!(game.player(), vec2(3.5, 8.0));
}

#[test]
fn a_creature_waits_for_a_lift_and_rides_it() {
    let up = format!(
        "@#.......\n##.......\n........g\n##....###\n{}w.....###\n####LL###",
        "......###\n".repeat(5)
    );
    let across =
        "@#................\n##................\nw................g\n###MM..........###\n###^^^^^^^^^^^^###";
    for tiles in [&up, across] {
        for speed in [2, 6, 20] {
            let mut game = game(tiles, &format!("body: #{{ speed: {speed} }}"));
            while !game.said("there") {
                assert_eq!(game.sound_tick(1), Ok(()));
                assert!(game.world.now() < 1200, "{tiles}");
            }
        }
    }
}

#[test]
fn the_player_rides_a_lift_there_and_back_without_sliding_or_bouncing() {
    for (tiles, farthest) in [
        (format!("{}@.\nLL\n..", "..\n".repeat(9)), vec2(0.0, -7.0)),
        ("............\n@...........\nMM..........\n............".into(), vec2(10.0, 0.0)),
    ] {
        let mut game = game(&tiles, "");
        game.wait(1);
        let (start, mut seen_farthest) = (game.player(), false);
        for _ in 0..600 {
            game.wait(1);
            assert!(game.world.player().body.grounded);
            assert_eq!(game.player().x - game.world.rooms().on_screen[0].lifts[0].left, 0.5);
            seen_farthest |= game.player() == start + farthest;
        }
        assert!(seen_farthest);
    }
}

#[test]
fn the_player_slips_through_a_pipe_with_use() {
    let mut game = game("...#...\n@p.#.p.", "");
    game.hold(7, "right");
    game.wait(30);
    assert!(game.player().x < 3.0);
    game.hold(60, "use");
    assert_eq!(game.player(), vec2(5.5, 2.0));
    game.hold(20, "right");
    game.hold(90, "left use");
    assert_eq!(game.player().x.floor(), 0.0, "a press waits for something to use, and is used once");
}

#[test]
fn a_falling_block_shatters_on_any_cell_of_a_legend_glyph() {
    for meaning in ["Shelter", "Den(\"walker\")", "Marker(\"m\")"] {
        let legend = format!("'c': Crumble, 'S': {meaning}");
        let mut game = Draft::new(".@.\n.c.\n...\nSS.", &legend, &walker("", "idle()")).start();
        game.wait(120);
        let terrain = game.world.terrain(Content::START);
        assert_eq!([1, 3].map(|row| terrain.tile(Cell::new(1, row))), [Tile::Air; 2], "{meaning}");
    }
}
