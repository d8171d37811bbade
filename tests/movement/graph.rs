//! What the graph holds, and what it refuses.

use gloam::internals::geometry::Cell;
use gloam::internals::nav::{
    Gait, LinkKind, LinkTraversalMethod, MissingLinkCause, NavGraph, RoutePreferences,
};
use gloam::internals::tuning::Tuning;

use crate::support::{cell_of, room};
use crate::{bake, bake_under};

const ENDS: &str = "'a': Marker(\"a\"), 'b': Marker(\"b\"), 'p': Pipe";

/// The kinds of link from `a` to `b`, with repeats merged; `None` if there is no route.
fn way(tiles: &str, gait: Gait) -> Option<String> {
    way_to_taste(tiles, gait, &RoutePreferences::default())
}

fn way_to_taste(tiles: &str, gait: Gait, preferences: &RoutePreferences) -> Option<String> {
    let route =
        bake(&room(tiles, ENDS), gait).route(cell_of(tiles, 'a'), cell_of(tiles, 'b'), preferences)?;
    let mut kinds: Vec<&str> = route.iter().map(|link| link.kind.name()).collect();
    kinds.dedup();
    Some(kinds.join(" "))
}

fn grounded() -> Gait {
    Gait { jump_up: 0, jump_across: 0, ..Gait::default() }
}

/// Two pillars in a tall room, the second `across` columns away and `up` rows higher.
fn pillars(across: i32, up: i32, gait: Gait, tuning: &Tuning) -> bool {
    let (from, to) = (Cell::new(10, 12), Cell::new(10 + across, 12 - up));
    let solid = |cell: Cell| [from, to].iter().any(|top| cell.col == top.col && cell.row > top.row);
    let row = |row| {
        (0..21).map(|col| if solid(Cell::new(col, row)) { '#' } else { '.' }).collect::<String>() + "\n"
    };
    let graph = bake_under(&room(&(0..32).map(row).collect::<String>(), ""), gait, tuning);
    graph.links_from(from).iter().any(|link| link.to.cell == to)
}

#[test]
fn a_body_makes_every_offset_in_its_box_and_none_outside_under_any_gravity_and_speed() {
    for (gravity, speed) in [(60.0, 6.0), (8.0, 6.0), (300.0, 6.0), (60.0, 0.5), (1000.0, 30.0)] {
        let mut tuning = Tuning::default();
        tuning.physics.gravity = gravity;
        for across in (-7..=7i32).filter(|&across| across != 0) {
            for up in -9..=5 {
                let allowed = across.abs() <= 6 && (-8..=4).contains(&up) || (across.abs() == 1 && up < 0);
                let made = pillars(across, up, Gait { speed, ..Gait::default() }, &tuning);
                assert_eq!(made, allowed, "{across} across, {up} up, gravity {gravity}, speed {speed}");
            }
        }
    }
}

#[test]
fn the_longest_jumps_reach_their_limit_between_floors_and_between_slopes() {
    let leaper = Gait { jump_up: 20, jump_across: 24, jump_down: 64, ..Gait::default() };
    for (ends, drop) in [(['.', '.'], 0), (['\\', '/'], 0), (['/', '\\'], 0), (['\\', '/'], 40)] {
        for across in [9, 12, 24, 25] {
            let tops = [Cell::new(2, 22), Cell::new(2 + across, 22 + drop)];
            let glyph = |cell: Cell| match tops.iter().position(|top| top.col == cell.col) {
                Some(end) if cell == tops[end] => ends[end],
                Some(end) if cell.row > tops[end].row => '#',
                _ => '.',
            };
            let row = |row| (0..30).map(|col| glyph(Cell::new(col, row))).collect::<String>() + "\n";
            let graph = bake(&room(&(0..66).map(row).collect::<String>(), ""), leaper);
            let is_made = graph.links_from(tops[0]).iter().any(|link| link.to.cell == tops[1]);
            assert_eq!(is_made, across <= 24, "{across} across and {drop} down, between {ends:?}");
        }
    }
}

#[test]
fn a_one_tile_shaft_is_jumped() {
    let shaft = "
        #####
        ..b..
        #.###
        #.###
        #.###
        #a###";
    assert_eq!(way(shaft, Gait::default()).as_deref(), Some("jump"));
    assert_eq!(way(shaft, Gait { jump_up: 3, ..Gait::default() }), None);
}

#[test]
fn the_apex_is_lowered_under_a_ceiling_and_raised_to_stay_near_running_speed() {
    let arc = |tiles: &str| {
        let graph = bake(&room(tiles, ENDS), Gait::default());
        let LinkTraversalMethod::Air(flight) =
            graph.route(cell_of(tiles, 'a'), cell_of(tiles, 'b'), &RoutePreferences::default()).unwrap()[0]
                .traversal
        else {
            panic!()
        };
        (flight.launch_speed.powi(2) / 120.0, flight.step_x * 60.0)
    };
    let (open_rise, open_speed) = arc(&format!("{}a.....b\n#^^^^^#", ".......\n".repeat(7)));
    let (low_rise, _) = arc(".......\na.....b\n#^^^^^#");
    assert!(open_rise > 3.0 && open_speed < 6.0 * 1.45, "{open_rise} {open_speed}");
    assert!(low_rise <= 1.1);
}

#[test]
fn a_jump_passes_platforms_other_than_its_target() {
    let tiles = ".......\n.......\n.......\n.=====.\na.....b\n#^^^^^#";
    let graph = bake(&room(tiles, ENDS), Gait::default());
    assert!(graph.links_from(cell_of(tiles, 'a')).iter().any(|link| link.to.cell == cell_of(tiles, 'b')));
}

#[test]
fn no_jump_lands_where_a_short_walk_would() {
    let graph = bake(&room("........\n........\n........", ""), Gait::default());
    assert_eq!(graph.links().filter(|link| link.kind == LinkKind::Walk).count(), 14);
    assert_eq!(graph.links().count(), 14);
}

#[test]
fn routes_avoid_spikes() {
    assert_eq!(way("......\n......\na.^^.b", grounded()), None);
    assert!(way("......\n......\na.^^.b", Gait::default()).unwrap().contains("jump"));
}

#[test]
fn a_body_that_cannot_jump_walks_slopes_falls_any_depth_and_drops_through_platforms() {
    assert_eq!(way("....b\n.../#\na./##", grounded()).as_deref(), Some("walk"));
    assert_eq!(way(&format!("a.\n{}#b", "#.\n".repeat(40)), grounded()).as_deref(), Some("fall"));
    assert_eq!(way("a\n=\n.\nb", grounded()).as_deref(), Some("drop"));
    assert_eq!(way("b\n=\n.\na", grounded()), None);
}

#[test]
fn a_tall_body_needs_to_crawl_for_a_one_tile_gap() {
    let gap = "..###..\n..###..\na.....b";
    let tall = Gait { height: 2.6, ..grounded() };
    assert_eq!(way(gap, tall), None);
    assert_eq!(way(gap, Gait { crawls: true, ..tall }).as_deref(), Some("walk crawl walk"));
}

#[test]
fn a_wide_body_bridges_a_narrow_hole_and_falls_through_one_that_it_fits() {
    let wide = Gait { width: 2.0, ..grounded() };
    assert_eq!(way("a......b\n###.####", wide).as_deref(), Some("walk"));
    assert_eq!(way("a.......\n###.####\n.......b", wide), None);
    assert_eq!(way("a.......\n###..###\n.......b", wide).as_deref(), Some("walk fall walk"));
}

#[test]
fn pipes_are_for_bodies_that_use_them_even_with_a_mouth_in_mid_air() {
    let piper = Gait { pipes: true, ..Gait::default() };
    assert_eq!(way("ap#pb", piper).as_deref(), Some("walk pipe walk"));
    assert_eq!(way("ap#pb", Gait::default()), None);
    assert_eq!(way("...#..\n.p.#p.\n...#..\na..#.b", piper).as_deref(), Some("jump pipe drop walk"));
}

#[test]
fn a_flying_body_goes_wherever_it_fits() {
    let maze = "b..#...\n##.#.#.\n...#.#.\n.###.#.\n.....#a";
    assert_eq!(way(maze, Gait { flies: true, ..grounded() }).as_deref(), Some("fly"));
    assert_eq!(way(maze, Gait { flies: true, width: 1.2, ..grounded() }), None);
}

#[test]
fn every_climbing_body_leaves_a_ladder_at_the_top_the_bottom_and_midway_on_both_sides() {
    let tiles = "
        ...........
        ...........
        .....t.....
        ####.H.####
        ####.H.####
        .....H.....
        .....H.....
        l....H....r
        ####.H.####
        ####.H.####
        .....H.....
        .....H.....
        f....H.....";
    for side in [0.4, 0.8, 1.0, 1.5, 2.0, 2.5, 3.0] {
        for (width, height) in [(side, 0.4), (side, side), (side, 3.0)] {
            // The shaft is as narrow as the body allows, so that no step off the ladder needs a jump.
            let tiles = if width <= 1.0 { tiles.replace("#.H.#", "##H##") } else { tiles.to_owned() };
            let legend = ['t', 'l', 'r', 'f'].map(|glyph| format!("'{glyph}': Marker(\"m\")")).join(",");
            let graph = bake(&room(&tiles, &legend), Gait { width, height, climbs: true, ..grounded() });
            let on_ladder = Cell::new(5, 9);
            for end in ['t', 'l', 'r', 'f'] {
                assert!(graph.same_region(on_ladder, cell_of(&tiles, end)), "{width} by {height} to '{end}'");
            }
        }
    }
}

#[test]
fn taste_chooses_between_a_ladder_and_a_jump() {
    let tiles = "....\n....\n..b.\n.H##\n.H##\naH##";
    let climber = Gait { climbs: true, ..Gait::default() };
    let disliking = |kind: LinkKind| {
        let mut preferences = RoutePreferences::default();
        preferences.costs[kind as usize] = 20.0;
        way_to_taste(tiles, climber, &preferences).unwrap()
    };
    assert_eq!(disliking(LinkKind::Jump), "walk climb walk");
    assert!(!disliking(LinkKind::Climb).contains("climb"));
}

#[test]
fn a_pit_is_reached_and_not_returned_from() {
    let tiles = "a.......\n######.#\n######.#\n######b#";
    let graph = bake(&room(tiles, ENDS), Gait { jump_up: 2, ..Gait::default() });
    let (top, pit) = (cell_of(tiles, 'a'), cell_of(tiles, 'b'));
    assert!(graph.reaches(top, pit) && !graph.reaches(pit, top) && !graph.same_region(top, pit));
    let mut haunts: Vec<i32> = graph.returnable_places(top).map(|(place, _)| place.cell.col).collect();
    haunts.sort_unstable();
    assert_eq!(haunts, [0, 1, 2, 3, 4, 5, 7]);
}

#[test]
fn a_missing_route_is_explained_by_its_nearest_miss() {
    let why = |tiles: &str| {
        let room = room(tiles, ENDS);
        let graph: NavGraph = bake(&room, Gait::default());
        graph.nearest_miss(cell_of(tiles, 'a'), cell_of(tiles, 'b')).unwrap().cause
    };
    assert_eq!(
        why("....\n...b\n..##\n..##\n..##\n..##\na.##"),
        MissingLinkCause::TooHigh { rows: 5, limit: 4 }
    );
    assert_eq!(
        why("..........\n..........\na........b\n##^^^^^^##"),
        MissingLinkCause::TooFar { cols: 7, limit: 6 }
    );
    assert_eq!(why("#########\na.......b\n##^^^^^##"), MissingLinkCause::HeadHits(Cell::new(1, 0)));
    assert_eq!(why("...#...\n...#...\na..#..b"), MissingLinkCause::BodyHits(Cell::new(3, 1)));
}
