//! Spikes on floors, walls and ceilings.

use gloam::internals::geometry::{Cell, Vec2, vec2};
use gloam::internals::level::Tile;

use crate::support::{Draft, Game, keys, room};

const CEILING: &str = "
    #########
    #...^...#
    #.......#
    #...@...#
    #########";
const WALL: &str = "
    #########
    #^.....^#
    #^.....^#
    #...@...#
    #########";

fn started(tiles: &str, push: f32) -> Game {
    let mut game = Draft::new(tiles, "", "").set(&format!("player.spike_push={push}")).start();
    game.wait(2);
    game
}

/// The top left corner of the player's box as the spikes hurt, and the velocity that they give.
#[track_caller]
fn first_hit(mut game: Game, held: &str) -> (Vec2, Vec2) {
    for _ in 0..90 {
        game.tick(keys(held));
        let player = game.world.player();
        if player.health < 3 {
            return (player.body.bounds().min, player.body.velocity);
        }
    }
    panic!("no hit");
}

#[test]
fn spikes_point_away_from_what_holds_them() {
    let tiles = "
        #########
        #^^^..^^#
        #......^#
        #^..^..^#
        #......^#
        #^^^##.^#
        #^^^#####
        #########";
    let terrain = room(tiles, "").terrain;
    let arrow = |cell| match terrain.spike_direction(cell).as_ivec2().to_array() {
        _ if terrain.tile(cell) != Tile::Spikes => '.',
        [0, -1] => '^',
        [0, 1] => 'v',
        [1, 0] => '>',
        _ => '<',
    };
    let rows: Vec<String> =
        (1..7).map(|row| (1..8).map(|col| arrow(Cell::new(col, row))).collect()).collect();
    assert_eq!(rows, ["vvv..vv", "......<", ">..^..<", "......<", "^^^...^", "^^^...."]);
}

#[test]
fn those_on_a_ceiling_or_a_wall_hurt_in_their_own_half_and_throw_the_player_off() {
    let (corner, velocity) = first_hit(started(CEILING, 9.0), "jump");
    assert!((1.0..1.5).contains(&corner.y) && velocity == vec2(0.0, 9.0), "{corner} {velocity}");
    for (start, held, away) in [(2.5, "left jump", 9.0), (6.5, "right jump", -9.0)] {
        let mut game = started(WALL, 9.0);
        game.move_player("start", vec2(start, 4.0));
        game.wait(2);
        let (corner, velocity) = first_hit(game, held);
        assert!(!(1.4..6.7).contains(&corner.x) && velocity == vec2(away, 0.0), "{corner} {velocity}");
    }
}

#[test]
fn by_default_all_spikes_act_as_those_on_a_floor() {
    let (corner, velocity) = first_hit(started(CEILING, 0.0), "jump");
    assert!(corner.y > 1.5 && velocity.y < 0.0, "{corner} {velocity}");
}

#[test]
fn the_player_walks_upright_under_the_points_of_a_low_ceiling() {
    let health_after = |push| {
        let mut game = started("########\n#..^^^.#\n#@.....#\n########", push);
        game.hold(60, "right");
        game.world.player().health
    };
    assert_eq!([health_after(9.0), health_after(0.0)], [3, 2]);
}

#[test]
fn a_route_keeps_clear_of_spikes_on_a_ceiling() {
    let highest_head = |over_the_gap: &str| {
        let tiles = format!(
            "############
             {over_the_gap}
             #..........#
             #w.......m@#
             ####...#####
             ####^^^#####"
        );
        let tiles = tiles.split_whitespace().collect::<Vec<_>>().join("\n");
        let script =
            r#"personality("walker", #{ body: #{ height: 1.9, jump_across: 5 }, brain: move_to("goal") });"#;
        let mut game = Draft::new(&tiles, "'w': Creature(\"walker\"), 'm': Marker(\"goal\")", script).start();
        let mut highest = f32::INFINITY;
        for _ in 0..300 {
            game.sound_tick(1).unwrap();
            highest = highest.min(game.figure(1).body.bounds().min.y);
        }
        assert_eq!(game.cell(1), Cell::new(9, 3));
        highest
    };
    // The points reach down to 2, so it crosses with a lower jump than it would choose.
    assert!(highest_head("#..........#") < 2.0 && highest_head("#..^^^^^...#") >= 2.0);
}
