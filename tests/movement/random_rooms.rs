//! In seeded random rooms with random bodies, every link and every planned route is run for real.

use fastrand::Rng;
use gloam::internals::content::Content;
use gloam::internals::geometry::vec2;
use gloam::internals::nav::{LinkTraversalMethod, NavPlace};
use gloam::internals::world::{LinkTestFailure, LinkTestWorld};

use crate::support::{Draft, random, seeds};
use crate::{bake_under, walker};

fn draft(rng: &mut Rng, tiles: &str, script: &str) -> Draft {
    let mut draft = Draft::new(tiles, random::LEGEND, script);
    draft.demands.start_optional = true;
    draft.set(&format!("physics.gravity={}", rng.choice([60, 60, 60, 15, 112, 400]).unwrap()))
}

#[test]
fn every_link_verifies() {
    let mut links = 0;
    for (seed, gait) in random::with_clingers(seeds(60, 1000)) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random::tiles(rng, 26, 16), gait(rng));
        let content = draft(rng, &tiles, "").content();
        let graph = bake_under(content.room(Content::START), gait, &content.tuning);
        let rehearsal = LinkTestWorld::new(&content, Content::START, &gait).unwrap();
        for link in graph.links() {
            assert_eq!(rehearsal.run(link), Ok(()), "seed {seed}, {gait:?}\n{tiles}{link:?}");
            links += 1;
        }
    }
    println!("{links} links");
    assert!(links > 5000);
}

#[test]
fn every_planned_route_is_run_to_its_end() {
    let mut links = 0;
    for (seed, gait) in random::with_clingers(seeds(40, 1000)) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random::tiles(rng, 26, 16), gait(rng));
        let draft = draft(rng, &tiles, "");
        let content = draft.content();
        let graph = bake_under(content.room(Content::START), gait, &content.tuning);
        let places: Vec<NavPlace> = graph.places().collect();
        for from in (0..3).filter_map(|_| rng.choice(&places)).collect::<Vec<_>>() {
            let to = rng
                .choice(places.iter().filter(|to| graph.reaches(from.cell, to.cell)).collect::<Vec<_>>())
                .unwrap();
            let goal = to.cell.feet();
            let brain = format!("sequence([move_to([{:?}, {:?}]), say(\"there\"), idle()])", goal.x, goal.y);
            let mut game =
                draft.clone().script(&walker(&format!("body: {}", random::body_of(&gait)), &brain)).start();
            let kind = game.world.content().personalities.find("walker").unwrap();
            game.world.apply(crate::support::spawn(kind, Content::START, from.feet));
            let route = graph.route(from.cell, to.cell, &Default::default()).unwrap();
            let limit = route
                .iter()
                .map(|link| {
                    link.ticks
                        * if matches!(link.traversal, LinkTraversalMethod::Lift { .. }) { 2.0 } else { 1.2 }
                        + 3.0
                })
                .sum::<f32>()
                + 90.0;
            let story = format!("seed {seed}, {gait:?}, from {} to {}\n{tiles}", from.cell, to.cell);
            while !game.said("there") {
                assert_eq!(game.sound_tick(1), Ok(()), "{story}");
                assert!(
                    (game.world.now() as f32) < limit,
                    "too slow, at {}: {story}",
                    game.figure(1).body.feet
                );
            }
            assert_eq!(game.figure(1).locomotion.origin().map(|place| place.cell), Some(to.cell), "{story}");
            links += route.len();
        }
    }
    println!("{links} links");
    assert!(links > 300);
}

#[test]
fn a_planted_false_link_is_rejected() {
    let open = "..........\n..........\n..........\n..........\n@.........\n###....###\n###....###";
    let walled = "....#.....\n....#.....\n....#.....\n....#.....\n@.........\n###....###\n###....###";
    let gait = Default::default();
    let graph = crate::bake(&crate::support::room(open, ""), gait);
    let across = *graph
        .links()
        .find(|link| (link.from.cell.col, link.to.cell.col, link.from.cell.row) == (2, 7, 4))
        .unwrap();
    let rehearse = |tiles, link| {
        LinkTestWorld::new(&Draft::new(tiles, "", "").content(), Content::START, &gait).unwrap().run(&link)
    };
    assert_eq!(rehearse(open, across), Ok(()));
    assert!(matches!(rehearse(walled, across), Err(LinkTestFailure::GaveUp(_))));

    let LinkTraversalMethod::Air(flight) = across.traversal else { panic!("a jump") };
    let mut feeble = across;
    feeble.traversal = LinkTraversalMethod::Air(gloam::internals::physics::Trajectory {
        launch_speed: flight.launch_speed * 0.9,
        ..flight
    });
    assert!(rehearse(open, feeble).is_err());
    let mut on_air = across;
    on_air.traversal = LinkTraversalMethod::Ground;
    assert!(rehearse(open, on_air).is_err());
    let mut elsewhere = across;
    elsewhere.to.feet += vec2(0.0, -0.25);
    assert!(rehearse(open, elsewhere).is_err());
}

#[test]
fn a_slope_beside_a_platform_is_the_same_walk_at_any_speed() {
    let content = Draft::new("@.......\n........\n#\\.==...\n##\\.....\n###\\....", "", "").content();
    for speed in [0.5, 3.0, 12.0, 40.0] {
        let gait = gloam::internals::nav::Gait { width: 1.93, height: 0.6, speed, ..Default::default() };
        let rehearsal = LinkTestWorld::new(&content, Content::START, &gait).unwrap();
        for link in crate::bake(content.room(Content::START), gait).links() {
            assert_eq!(rehearsal.run(link), Ok(()), "{speed}: {link:?}");
        }
    }
}
