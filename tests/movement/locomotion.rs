//! Routes turned into movement, and recovery when something interferes.

use fastrand::Rng;
use gloam::internals::content::Content;
use gloam::internals::geometry::{Cell, Vec2, vec2};
use gloam::internals::locomotion::{AnimState, Journey, RouteGoal};
use gloam::internals::nav::{Gait, NavAgentParams, NavPlaceKind};
use gloam::internals::physics::fits;
use gloam::internals::survey::AllGatesOpenGraphs;
use gloam::internals::world::{Event, WorldCommand};

use crate::support::{Draft, cell_of, random, seeds};
use crate::{LEGEND, TO_GOAL, walker};

const GAP: &str = "
    @...............
    #...............
    ................
    ................
    ................
    .w............g.
    ######....######
    ######....######";

#[test]
fn a_creature_walks_away_from_a_goal_to_reach_it() {
    let tiles = "
        @#.......................
        ##.......................
        .......................g.
        ........#################
        .........................
        .........................
        .........................
        ###......................
        ###......................
        ###......................
        ###....................w.";
    let mut game = Draft::new(tiles, LEGEND, &walker("", TO_GOAL)).start();
    let mut leftmost = f32::MAX;
    while !game.said("there") {
        assert_eq!(game.sound_tick(1), Ok(()));
        assert!(game.world.now() < 700);
        leftmost = leftmost.min(game.creature(1).feet().x);
    }
    assert!(leftmost < 3.0);
    assert_eq!(game.creature(1).feet(), cell_of(tiles, 'g').feet());
}

#[test]
fn walking_keeps_an_even_pace_from_link_to_link() {
    let mut game =
        Draft::new("@#w..................g", LEGEND, &walker("body: #{ speed: 7 }", TO_GOAL)).start();
    for _ in 0..150 {
        let before = game.creature(1).feet().x;
        game.wait(1);
        assert!((game.creature(1).feet().x - before - 7.0 / 60.0).abs() < 0.001);
    }
}

#[test]
fn restarting_a_chase_every_few_ticks_never_shows_an_idle_frame() {
    let tiles = GAP.replace('@', ".").replace('g', "@");
    for ticks in [1, 2, 3, 5, 7, 10] {
        for brain in ["timeout(T, chase(\"player\"))", "forever(timeout(T, chase(\"player\")))"] {
            let mut game =
                Draft::new(&tiles, LEGEND, &walker("", &brain.replace('T', &format!("{ticks}.0 / 60.0"))))
                    .start();
            while game.creature(1).feet().distance(game.player()) > 1.0 {
                game.wait(1);
                assert_ne!(
                    game.figure(1).locomotion.anim(),
                    AnimState::Idle,
                    "tick {} of {brain} with {ticks}",
                    game.world.now()
                );
                assert!(game.world.now() < 200);
            }
        }
    }
}

#[test]
fn told_to_wait_in_mid_jump_it_lands_first() {
    let brain = "selector([when(condition(\"high\", |me| me.y < 5.0), commit(idle())), move_to(\"goal\")])";
    let mut game = Draft::new(GAP, LEGEND, &walker("", brain)).start();
    (0..200).for_each(|_| assert_eq!(game.sound_tick(1), Ok(())));
    let feet = game.creature(1).feet();
    assert!(feet.y == 6.0 && (9.5..13.0).contains(&feet.x), "{feet}");
    assert_eq!(game.figure(1).locomotion.anim(), AnimState::Idle);
}

#[test]
fn a_hit_in_mid_jump_hands_the_body_to_plain_physics_and_it_replans() {
    let mut game = Draft::new(GAP, LEGEND, &walker("", TO_GOAL)).start();
    game.wait_until(200, |game| game.creature(1).feet().x > 7.5);
    assert!(!game.figure(1).body.grounded);
    game.world.apply(crate::support::knock(1, vec2(-1.0, 3.0)));
    let mut lowest = 0f32;
    while !game.said("there") {
        assert_eq!(game.sound_tick(1), Ok(()));
        assert!(game.world.now() < 400);
        lowest = lowest.max(game.creature(1).feet().y);
    }
    assert_eq!(lowest, 8.0);
}

#[test]
fn a_creature_knocked_anywhere_gets_back_onto_the_graph() {
    let mut knocks = 0;
    for (seed, gait) in random::with_clingers(seeds(40, 1000)) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random::tiles(rng, 26, 16).replace('^', "."), gait(rng));
        let gait = Gait { jump_up: gait.jump_up.max(1), jump_across: gait.jump_across.max(1), ..gait };
        let script = walker(&format!("body: {}", random::body_of(&gait)), "move_to([13, 15])");
        let mut draft = Draft::new(&tiles, random::LEGEND, &script);
        draft.demands.start_optional = true;
        let mut game = draft.start();
        let kind = game.world.content().personalities.find("walker").unwrap();
        game.world.apply(crate::support::spawn(
            kind,
            Content::START,
            vec2(rng.f32() * 26.0, rng.f32() * 16.0),
        ));
        for _ in 0..6 {
            game.wait(rng.u32(..40));
            game.world
                .apply(crate::support::knock(1, vec2(rng.f32() * 60.0 - 30.0, rng.f32() * 40.0 - 30.0)));
            let recovered = (0..900).any(|_| {
                game.wait(1);
                let figure = game.figure(1);
                assert!(fits(game.world.terrain(Content::START), figure.body.bounds()), "seed {seed}");
                figure.locomotion.report().has_footing && figure.locomotion.origin().is_some()
            });
            assert!(recovered, "seed {seed}: {:?}, {gait:?}\n{tiles}", game.figure(1).body);
            knocks += 1;
        }
    }
    assert!(knocks >= 240);
}

#[test]
fn a_creature_knocked_among_spikes_gets_out() {
    let tiles = "@#......\n##......\n.w.....g\n##^^^###";
    let mut game = Draft::new(tiles, LEGEND, &walker("health: 100", "idle()")).start();
    game.world.apply(crate::support::knock(1, vec2(6.0, -6.0)));
    game.wait_until(60, |game| game.creature(1).feet().y > 3.5);
    game.wait_until(200, |game| {
        game.figure(1).locomotion.origin().is_some() && game.figure(1).locomotion.anim() == AnimState::Idle
    });
    assert_eq!(game.creature(1).feet().y, 3.0);
}

#[test]
fn a_creature_whose_floor_is_edited_away_falls_and_carries_on() {
    let tiles = "@#........\n##........\n.w......g.\n==========\n..........\n..........";
    let draft = |tiles: &str| Draft::new(tiles, LEGEND, &walker("", TO_GOAL));
    let mut game = draft(tiles).start();
    game.wait(15);
    game.reload(&draft(&tiles.replace("==========", ".......===")));
    let mut lowest = 0f32;
    while !game.said("there") {
        assert_eq!(game.sound_tick(1), Ok(()));
        assert!(game.world.now() < 300);
        lowest = lowest.max(game.creature(1).feet().y);
    }
    assert_eq!((lowest, game.cell(1)), (6.0, Cell::new(8, 2)));
}

#[test]
fn a_change_of_gravity_in_mid_jump_rebakes_the_graph_and_nothing_teleports() {
    let draft = Draft::new(GAP, LEGEND, &walker("", TO_GOAL));
    let mut game = draft.start();
    game.wait_until(200, |game| game.creature(1).feet().x > 7.0);
    game.reload(&draft.set("physics.gravity=200"));
    assert_eq!(game.figure(1).graph.agent.physics.gravity, 200.0);
    while !game.said("there") {
        assert_eq!(game.sound_tick(1), Ok(()));
        assert!(game.world.now() < 400);
    }
}

#[test]
fn a_link_that_fails_is_reported_and_avoided_for_a_while() {
    let tiles = "@#.......\n##.......\n.........\n.........\n.w.....g.\n###...###\n###...###";
    let mut game = Draft::new(
        tiles,
        LEGEND,
        &walker("", "sequence([wait(1), move_to(\"goal\"), say(\"there\"), idle()])"),
    )
    .start();
    game.wait(2);
    let (graph, ends) = (game.figure(1).graph.clone(), (Cell::new(1, 4), Cell::new(7, 4)));
    let route = graph.route(ends.0, ends.1, &Default::default()).unwrap();
    let best = *route.iter().find(|link| link.kind.name() == "jump").unwrap();
    // The same jump, but with its body stopped dead on the first tick.
    let mut doomed = best;
    let gloam::internals::nav::LinkTraversalMethod::Air(flight) = &mut doomed.traversal else { panic!() };
    (flight.launch_speed, flight.step_x) = (0.0, 0.0);
    game.world.apply(WorldCommand::TestLink { id: 1, link: Box::new(doomed) });
    game.wait(3);
    assert!(game.events.iter().any(|(_, event)| matches!(event, Event::LinkFailed { .. })));
    while !game.said("there") {
        game.wait(1);
        assert!(
            game.figure(1)
                .locomotion
                .links()
                .all(|link| (link.from.cell, link.to.cell) != (best.from.cell, best.to.cell))
        );
        assert!(game.world.now() < 300);
    }
}

#[test]
fn a_climber_waits_on_a_ladder_and_a_flyer_in_the_air() {
    let tiles = "@#H.\n##H.\n..H.\n..H.\nw.H.";
    for (body, hold) in [("climbs", NavPlaceKind::Hanging), ("flies", NavPlaceKind::Air)] {
        let script = walker(&format!("body: #{{ {body}: true }}"), "sequence([move_to([2.5, 2]), idle()])");
        let mut game = Draft::new(tiles, LEGEND, &script).start();
        game.wait(240);
        assert_eq!(
            (game.creature(1).feet(), game.figure(1).locomotion.origin().unwrap().support),
            (vec2(2.5, 2.0), hold)
        );
    }
}

#[test]
fn a_tree_that_starts_again_after_each_arrival_never_shows_an_idle_frame() {
    let script = walker("", "forever(sequence([move_to([8.5, 2]), move_to([3.5, 2])]))");
    let mut game = Draft::new("@#........\n##w.......", LEGEND, &script).start();
    for _ in 0..300 {
        game.wait(1);
        assert_eq!(game.figure(1).locomotion.anim(), AnimState::Run, "tick {}", game.world.now());
    }
}

#[test]
fn a_chase_keeps_pace_behind_a_slower_player() {
    let tiles = format!("{}\nw.@{}", ".".repeat(40), ".".repeat(37));
    let mut game = Draft::new(&tiles, LEGEND, &walker("", "forever(chase(\"player\"))"))
        .set("player.run_speed=4")
        .start();
    for _ in 0..400 {
        game.hold(1, "right");
        assert_eq!(game.figure(1).locomotion.anim(), AnimState::Run, "tick {}", game.world.now());
    }
}

#[test]
fn moving_to_where_a_jumping_player_was_succeeds() {
    for target in ["\"player\"", "last_seen(\"player\")"] {
        let brain = format!("sequence([wait(0.3), move_to({target}), say(\"there\"), idle()])");
        let mut game =
            Draft::new(&format!("{}w.....@.", "........\n".repeat(6)), LEGEND, &walker("", &brain)).start();
        game.hold(30, "jump");
        game.wait_until(70, |game| game.said("there") || game.figure(1).body.feet.x == 6.5);
        game.wait(2);
        assert!(game.said("there"), "{target}");
    }
}

#[test]
fn a_body_too_big_for_its_room_gives_up_and_is_warned_about() {
    let draft = Draft::new(
        "@.w...g",
        LEGEND,
        &walker("body: #{ height: 2.5 }", "selector([move_to(\"goal\"), say(\"no way\")])"),
    );
    draft.start().wait_until(10, |game| game.said("no way"));
    assert_eq!(
        gloam::internals::survey::survey(&draft.content()).warnings[0].message,
        "the walker at 2,0 is too big for its place"
    );
}

/// What a creature says about its journey to `point`, and where it is then.
fn journey_to(point: &str, body: &str) -> (&'static str, Vec2) {
    let tiles = "
        ############
        #@#.....####
        ###.....####
        ###.w...####
        ############";
    let go = format!("action(\"go\", |me| me.move_to({point}))");
    let brain = format!("sequence([selector([sequence([{go}, say(\"there\")]), say(\"failed\")]), idle()])");
    let mut game = Draft::new(tiles, LEGEND, &walker(&format!("body: #{{ {body} }}"), &brain)).start();
    game.wait_until(300, |game| game.said("there") || game.said("failed"));
    (if game.said("there") { "there" } else { "failed" }, game.creature(1).feet())
}

#[test]
fn a_goal_in_rock_is_approached_and_then_fails() {
    for body in ["flies: false", "flies: true"] {
        for point in ["[8.1, 4]", "[8.4, 4]", "[10.5, 4]", "[7.5, 4.2]", "[30, 4]"] {
            assert_eq!(journey_to(point, body), ("failed", vec2(7.5, 4.0)), "{point}, {body}");
        }
    }
    assert_eq!(journey_to("[6.5, 0.9]", "flies: true"), ("failed", vec2(6.5, 2.0)));
}

#[test]
fn a_goal_on_a_floor_or_just_above_it_is_reached() {
    for point in ["[6.5, 4]", "[6.5, 3.7]", "[6.5, 3.1]"] {
        assert_eq!(journey_to(point, ""), ("there", vec2(6.5, 4.0)), "{point}");
    }
    assert_eq!(journey_to("[7.9, 4]", "").0, "there");
    assert_eq!(journey_to("[6.5, 2]", ""), ("failed", vec2(6.5, 4.0)), "too high to count");
}

#[test]
fn a_goal_in_the_rock_of_another_room_is_approached_and_then_fails() {
    let content = Draft::new(
        "@#w..1",
        "'w': Creature(\"walker\"), '1': Exit(room: \"far\", glyph: '1')",
        &walker("", "idle()"),
    )
    .room("far", "1....####", "'1': Exit(room: \"start\", glyph: '1')")
    .content();
    let mut graphs = AllGatesOpenGraphs::new(&content, NavAgentParams::new(Gait::default(), &content.tuning));
    let far = content.find_room("far").unwrap();
    for x in [5.2, 7.5] {
        let journey = Journey::to(far, vec2(x, 1.0));
        let mut goal =
            |room| RouteGoal::choose(&mut graphs, room, Cell::new(2, 0), &journey, &Default::default());
        assert_eq!(goal(Content::START).exit, Some(0));
        let last = goal(far);
        assert_eq!((last.place, last.arrives), (Cell::new(4, 0), false));
    }
}
