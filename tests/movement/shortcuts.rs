//! What is remembered, reused or put off for the sake of speed changes no answer.

use std::collections::BTreeSet;

use fastrand::Rng;
use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::nav::{
    Gait, LinkCosts, LinkKind, LinkTraversalMethod, NavPlaceKind, RoutePreferences, RouteSearch,
};
use gloam::internals::physics::{Input, JumpQuery, JumpSolver};
use gloam::internals::world::{Event, WorkbenchWorldEdit, WorldCommand};
use pathfinding::directed::dijkstra::dijkstra;

use crate::support::{Draft, Game, random, room, seeds};
use crate::travel::exits;
use crate::{LEGEND, bake, walker};

#[test]
fn a_solver_that_has_seen_a_whole_room_answers_as_a_new_one_does() {
    let mut jumps = 0;
    for seed in seeds(3, 100) {
        let rng = &mut Rng::with_seed(seed);
        let block = random::tiles(rng, 16, 14).replace(['p', 'L', 'M'], ".");
        // Copies that differ a little, so that there are both precedents and near misses.
        let mut tiles: Vec<char> =
            block.lines().flat_map(|row| (row.repeat(3) + "\n").into_bytes()).map(char::from).collect();
        tiles
            .iter_mut()
            .filter(|glyph| **glyph == '.')
            .for_each(|glyph| *glyph = if rng.u8(..40) == 0 { '#' } else { '.' });
        let room = room(&String::from_iter(tiles), "");
        let graph = bake(&room, Gait { flies: false, crawls: false, ..random::gait(rng) });

        for link in graph.links().filter(|link| link.kind == LinkKind::Jump) {
            let (from, to) = (graph.jump_points(link.from), graph.jump_points(link.to));
            let leg = JumpQuery {
                size: graph.agent.gait.size(false),
                from,
                to,
                ends_in_grab: link.to.support != NavPlaceKind::Floor,
            };
            assert_eq!(
                JumpSolver::new(graph.scene(), graph.agent.jump_limits())
                    .solve(leg)
                    .map(LinkTraversalMethod::Air),
                Some(link.traversal),
                "seed {seed}"
            );
            jumps += 1;
        }
    }
    assert!(jumps > 100);
}

#[test]
fn one_search_turned_from_place_to_place_finds_each_cheapest_route() {
    let mut routes = 0;
    for seed in seeds(6, 200) {
        let rng = &mut Rng::with_seed(seed);
        let room = room(&random::tiles(rng, 30, 20), random::LEGEND);
        // The slowest bodies and heaviest weights give costs far beyond the queue's buckets.
        let graph = bake(&room, Gait { speed: *rng.choice(&[0.2, 6.0, 40.0]).unwrap(), ..random::gait(rng) });
        let preferences = RoutePreferences {
            costs: LinkKind::ALL.map(|_| rng.choice([0.1, 1.0, 1.0, 3.0, 100.0]).unwrap()),
            closest: 0.0,
        };
        let costs = LinkCosts::new(&graph, &preferences);
        let cells: Vec<Cell> = graph.places().map(|place| place.cell).collect();
        let mut search = RouteSearch::default();
        for (&first, &goal) in (0..4).filter_map(|_| rng.choice(&cells).zip(rng.choice(&cells))) {
            search.start(&graph, first, goal, &preferences);
            for &from in cells.iter().filter(|&&from| graph.reaches(first, from)).step_by(5) {
                let onward = |&cell: &Cell| {
                    graph.links_from(cell).iter().map(|link| (link.to.cell, costs.of(link, &graph)))
                };
                let cheapest = dijkstra(&from, onward, |&cell| cell == goal).map(|(_, cost)| cost);
                let found = search.advance(&graph, from, &mut { u32::MAX });
                let cost = search.tree().links_from(&graph, from).map(|link| costs.of(link, &graph)).sum();
                assert_eq!(found.then_some(cost), cheapest, "seed {seed}: {from} to {goal}");
                routes += u32::from(found);
            }
        }
    }
    assert!(routes > 50);
}

/// Roamers and their prey in a ring of rooms, with a gate, a one-way drop and a marker out of all reach.
fn ring() -> Draft {
    let script = walker(
        "relations: #{ prey: [\"vole\"] }, small_brain: selector([when(heard_prey(3), cooldown(9, hunt())), \
         sequence([optional(travel(\"goal\")), optional(roam(2))])])",
        "selector([when(wants(\"anything\"), follow_wish()), idle()])",
    ) + "personality(\"vole\", #{ small_brain: roam(3) });";
    let legend =
        |list| format!("{}, 'v': Creature(\"vole\"), 'e': Den(\"vole\"), '|': Gate(\"gate\")", exits(list));
    Draft::new("...#......\n@.g#a..w.b", &legend("a>two.b b>one.a"), &script)
        .room("one", "......|.....\na.ww..|.vv.b", &legend("a>start.b b>two.a"))
        .room("two", "..............\na.e.w.c..v...b", &legend("a>one.b b>start.a c>cellar.o"))
        .room("cellar", "....\no.v.", &legend(""))
        .set("world.refill=5")
        .set("world.ponder=0.5")
}

#[test]
fn a_world_that_forgets_its_workings_on_every_tick_runs_as_one_that_keeps_them() {
    let mut game = ring().start();
    let mut forgetful = game.world.clone();
    for tick in 1..4000 {
        if tick % 700 == 0 {
            for world in [&mut game.world, &mut forgetful] {
                world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("gate".into())));
            }
        }
        game.wait(1);
        forgetful = forgetful.clone();
        forgetful.tick(Input::NONE);
        assert_eq!(forgetful.hash(), game.world.hash(), "tick {tick}");
    }
    let count = |wanted: fn(&Event) -> bool| game.events.iter().filter(|(_, event)| wanted(event)).count();
    assert!(count(|event| matches!(event, Event::Crossed { .. })) > 20);
    assert!(count(|event| matches!(event, Event::Ate { .. })) > 0);
}

#[test]
fn every_small_brain_thinks_once_in_each_period_whoever_is_removed() {
    let script = walker("small_brain: say(\"hm\")", "idle()");
    let draft = Draft::new("@.#a", &exits("a>hall.a"), &script).room(
        "hall",
        &format!("a{}", "w".repeat(300)),
        &exits("a>start.a"),
    );
    let mut game = draft.set("world.ponder=1").start();
    for removed in [7, 300, 150] {
        game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::Remove { id: removed }));
        game.events.clear();
        game.wait(60);
        let speaker =
            |(_, event): &(u64, Event)| if let Event::Say { id, .. } = event { Some(*id) } else { None };
        let mut thinkers: Vec<u32> = game.events.iter().filter_map(speaker).collect();
        thinkers.sort_unstable();
        let alive: BTreeSet<u32> =
            (1..=300).filter(|&id| game.world.creature(id).is_some_and(|it| it.id == id)).collect();
        assert!(!alive.contains(&removed) && alive.len() == game.world.creatures().len());
        assert_eq!(thinkers, Vec::from_iter(alive));
    }
}

#[test]
fn a_crowd_too_large_to_reroute_in_one_tick_is_all_rerouted_in_a_few() {
    let tiles = format!("{}{}{}@..", ".".repeat(100), "w".repeat(200), ".".repeat(100));
    let mut game = Draft::new(&tiles, LEGEND, &walker("", "chase(\"player\")")).start();
    game.wait(10);
    game.move_player("start", vec2(0.5, 1.0));
    let turned = |game: &crate::support::Game| {
        (1..=200)
            .filter(|&id| game.figure(id).locomotion.links().last().is_some_and(|link| link.to.cell.col == 0))
            .count()
    };
    game.wait(1);
    assert!((1..200).contains(&turned(&game)), "{}", turned(&game));
    game.wait(6);
    assert_eq!(turned(&game), 200);
}

fn random_small_brain(rng: &mut Rng, depth: u32) -> String {
    const TESTS: [&str; 5] =
        ["rain_near()", "met_rival(9)", "fed_within(20)", "heard_prey(6)", "invert(rain_near())"];
    const LEAVES: [&str; 9] = [
        "roam(2)",
        "go_home()",
        "hunt()",
        "travel(home())",
        "wait(7)",
        "linger(3, 25)",
        "idle()",
        "enter(\"a\")",
        "enter(\"b\")",
    ];
    let test = rng.choice(TESTS).unwrap();
    if depth == 0 {
        return rng.choice(LEAVES.into_iter().chain([test]).collect::<Vec<_>>()).unwrap().to_owned();
    }
    let [a, b, c] = [(); 3].map(|()| {
        let depth = rng.u32(..depth);
        random_small_brain(rng, depth)
    });
    match rng.u8(..12) {
        0..=2 => format!("sequence([{a}, {b}, {c}])"),
        3..=5 => format!("selector([when({test}, {a}), {b}, {c}])"),
        6 => format!("race([{a}, {b}])"),
        7 => format!("parallel([{a}, forever({b})])"),
        8 => format!("selector([cooldown(11, {a}), {b}])"),
        9 => format!("timeout(9, {a})"),
        10 => format!("when({test}, commit({a}))"),
        _ => format!("optional({a})"),
    }
}

#[test]
fn a_small_brain_that_dozes_wishes_for_the_same_as_one_that_thinks_at_every_turn() {
    let mut dozes = 0;
    for seed in seeds(40, 2000) {
        let rng = &mut Rng::with_seed(seed);
        let [a, b] = [(); 2].map(|()| random_small_brain(rng, 3));
        // A timeout has a number, so nothing under it dozes.
        let [mut dozing, mut wakeful] = ["named(\"n\", ", "timeout(9999, "].map(|wrapper| {
            let tree = format!("{wrapper}states(\"a\", #{{ a: {a}, b: {b} }}))");
            let script = format!(
                "personality(\"walker\", #{{ small_brain: {tree}, senses: #{{ memory: 5 }}, relations: #{{ \
                 prey: [\"vole\"] }} }});
                personality(\"vole\", #{{ small_brain: {tree} }});"
            );
            let legend = |list| {
                format!("{}, 'd': Den(\"walker\"), 'v': Creature(\"vole\"), 'e': Den(\"vole\")", exits(list))
            };
            let draft = Draft::new("@.#a", &legend("a>one.x"), &script)
                .room("one", "x...w....w....v....y", &legend("x>two.x y>two.x"))
                .room("two", "x..e......v.......d.", &legend("x>one.y"));
            draft.set("rain.dry=30").set("world.ponder=0.5").set("world.notice_chance=0.01").start()
        });
        for tick in 0..9000 {
            let [one, other] = [&mut dozing, &mut wakeful].map(|game| {
                game.wait(1);
                let creatures = game.world.creatures().iter();
                Vec::from_iter(creatures.map(|it| {
                    (
                        it.id,
                        it.room,
                        it.feet(),
                        it.mind.wish(),
                        it.journey().map(|journey| (journey.room, journey.point)),
                    )
                }))
            });
            assert_eq!(one, other, "seed {seed}, tick {tick}: {a} and {b}");
        }
        let count = |game: &Game| {
            game.world
                .creatures()
                .iter()
                .filter(|it| it.mind.is_sleeping(9000, true) || it.mind.is_sleeping(9000, false))
                .count()
        };
        assert_eq!(count(&wakeful), 0);
        dozes += count(&dozing);
    }
    assert!(dozes > 20, "{dozes}");
}
