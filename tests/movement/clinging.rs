//! Bodies that walk on walls and ceilings.

use fastrand::Rng;
use gloam::internals::content::Content;
use gloam::internals::creature::{Effect, Subject};
use gloam::internals::geometry::{Aabb, Cell, GRAIN, Vec2, vec2};
use gloam::internals::nav::{Gait, LinkKind, NavPlace};
use gloam::internals::physics::{CEILING, fits, has_floor};
use gloam::internals::world::{Event, WorldCommand};

use crate::support::{Draft, Game, cell_of, knock, random, room, seeds, spawn};
use crate::travel::exits;
use crate::{LEGEND, TO_GOAL, bake, walker};

const FOLLOW: &str = r#"walk("right", #{ ledges: "follow", walls: "follow" })"#;
const SIZES: [(f32, f32); 7] =
    [(0.4, 0.4), (0.8, 0.9), (1.0, 1.0), (0.5, 2.3), (2.4, 0.6), (1.5, 1.5), (3.0, 3.0)];
/// The player is shut in beside the room.
const UNDER_CEILING: &str = "
    ############
    #.#....w...#
    #.#........#
    #.#........#
    #.#........#
    #@#.......g#
    ############";
const BLOCK: &str = "
    ..............
    ..............
    ..............
    ......w.......
    .....###......
    .....###......
    ..............
    ..............
    ..............
    @.............";

fn clinger(body: &str, brain: &str) -> String {
    walker(&format!("body: #{{ clings: true, jump_up: 0, jump_across: 0, {body} }}"), brain)
}

fn draft(tiles: &str, body: &str, brain: &str) -> Draft {
    Draft::new(tiles, &format!("{LEGEND}, 'G': Gate(\"a\")"), &clinger(body, brain))
}

fn random_tiles(rng: &mut Rng) -> String {
    random::tiles(rng, 26, 16).replace(['^', 'L', 'M'], ".")
}

fn random_draft(tiles: &str, gait: &Gait, brain: &str) -> Draft {
    let mut draft =
        Draft::new(tiles, random::LEGEND, &walker(&format!("body: {}", random::body_of(gait)), brain));
    draft.demands.start_optional = true;
    draft
}

fn start_at(draft: &Draft, feet: Vec2) -> Game {
    let mut game = draft.start();
    let kind = game.world.content().personalities.find("walker").unwrap();
    game.world.apply(spawn(kind, Content::START, feet));
    game
}

fn surface(game: &Game) -> Option<Vec2> {
    game.figure(1).locomotion.surface()
}

/// Whether it is clear of the terrain, and against it.
fn is_in_contact(game: &Game) -> bool {
    let (terrain, area) = (game.world.terrain(Content::START), game.figure(1).body.bounds());
    let around = Aabb { min: area.min - GRAIN, max: area.max + GRAIN };
    fits(terrain, area) && (has_floor(terrain, area) || !fits(terrain, around))
}

/// Each surface that it is on in turn, where it must never lose contact.
fn surfaces_passed(game: &mut Game, ticks: u32) -> Vec<Option<Vec2>> {
    let mut passed = Vec::new();
    for _ in 0..ticks {
        game.wait(1);
        assert!(is_in_contact(game), "{:?}", game.figure(1).body);
        passed.push(surface(game));
    }
    passed.dedup();
    passed
}

#[test]
fn a_walk_follows_a_floating_block_and_the_inside_of_a_room_for_ever() {
    let lap = [None, Some(Vec2::X), Some(CEILING), Some(Vec2::NEG_X)];
    for ((width, height), speed) in SIZES.into_iter().flat_map(|size| [(size, 4), (size, 30)]) {
        let body = format!("width: {width:?}, height: {height:?}, speed: {speed}");
        let outside = surfaces_passed(&mut draft(BLOCK, &body, FOLLOW).start(), 900);
        assert!(
            outside.len() > 8 && outside.chunks(4).all(|seen| lap.starts_with(seen)),
            "{body}: {outside:?}"
        );
        let inside = surfaces_passed(&mut draft(UNDER_CEILING, &body, FOLLOW).start(), 900);
        let lap = [lap[2], lap[3], lap[0], lap[1]];
        assert!(inside.len() > 8 && inside.chunks(4).all(|seen| lap.starts_with(seen)), "{body}: {inside:?}");
    }
}

#[test]
fn in_random_rooms_a_following_walk_never_lets_go_or_sticks() {
    for seed in seeds(20, 300) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random_tiles(rng), random::clinging_gait(rng));
        let mut game =
            start_at(&random_draft(&tiles, &gait, FOLLOW), vec2(rng.f32() * 26.0, rng.f32() * 16.0));
        game.wait_until(300, |game| game.figure(1).locomotion.report().has_footing);
        let (mut still, is_snug) = (0, gait.width.fract() == 0.0 || gait.height.fract() == 0.0);
        for _ in 0..600 {
            game.wait(1);
            let own = game.figure(1);
            still = if own.previous_feet == own.body.feet { still + 1 } else { 0 };
            assert!(
                is_in_contact(&game) && (still < 5 || is_snug),
                "seed {seed}: {:?} {gait:?}\n{tiles}",
                own.body
            );
        }
    }
}

#[test]
fn a_walk_turns_stops_or_falls_where_a_wall_or_a_ceiling_ends() {
    let under_block =
        BLOCK.replace('w', ".").replacen("###......\n    ..............", "###......\n    ......w.......", 1);
    let walk = |tiles: &str, rules: &str| {
        draft(tiles, "", &format!(r#"sequence([walk("right", #{{ {rules} }}), say("stopped"), idle()])"#))
            .start()
    };
    for (tiles, rule, end) in [(&under_block[..], "ledges", 7.6), (UNDER_CEILING, "walls", 10.6)] {
        let mut game = walk(tiles, "");
        assert_eq!(surfaces_passed(&mut game, 300), [Some(CEILING)]);
        game.wait_until(200, |game| game.figure(1).body.velocity.x < 0.0);
        game.wait_until(200, |game| game.figure(1).body.velocity.x > 0.0);

        let mut game = walk(tiles, &format!("{rule}: \"stop\""));
        assert_eq!(surfaces_passed(&mut game, 100), [Some(CEILING)]);
        assert!(game.said("stopped") && (game.creature(1).feet().x - end).abs() < 0.11);
    }
    walk(&under_block, r#"ledges: "fall""#).wait_until(100, |game| game.creature(1).feet().y == 10.0);
    let down_the_side = surfaces_passed(&mut walk(BLOCK, r#"walls: "follow""#), 200);
    assert_eq!(down_the_side, [None]);
    let brain =
        r#"sequence([teleport([10.5, 4]), walk("left", #{ walls: "stop" }), say("stopped"), idle()])"#;
    let mut game = draft(UNDER_CEILING, "", brain).start();
    game.wait_until(200, |game| game.said("stopped"));
    assert_eq!((surface(&game), game.creature(1).feet().y), (Some(Vec2::NEG_X), 6.0));
}

#[test]
fn a_body_that_does_not_cling_turns_where_it_is_told_to_follow() {
    let mut game = Draft::new(BLOCK, LEGEND, &walker("", FOLLOW)).start();
    assert_eq!(surfaces_passed(&mut game, 300), [None]);
    assert_eq!(game.creature(1).feet().y, 4.0);
}

#[test]
fn it_holds_on_until_it_is_stunned_pushed_or_killed() {
    let who = Subject::Creature(1);
    for (width, height) in SIZES {
        let mut game =
            draft(UNDER_CEILING, &format!("width: {width:?}, height: {height:?}"), "idle()").start();
        assert_eq!(surfaces_passed(&mut game, 60), [Some(CEILING)], "{width} by {height}");
        let effects = [Effect::Stun { who, ticks: 90 }, Effect::Harm { who, hits: 99, ignores_grace: false }]
            .map(WorldCommand::Effect);
        for blow in effects.into_iter().chain([knock(1, vec2(1.0, 0.0))]) {
            let mut game = game.clone();
            game.world.apply(blow);
            game.wait_until(40, |game| game.creature(1).feet().y == 6.0);
        }
    }
    let mut game = draft(UNDER_CEILING, "", "sequence([teleport([3.5, 4]), idle()])").start();
    game.wait(60);
    assert_eq!((surface(&game), game.creature(1).feet().y), (Some(Vec2::X), 4.0));
}

#[test]
fn it_lets_go_to_steer_or_hop_and_then_climbs_home() {
    for (width, height) in SIZES {
        for drop in ["steer(0, 12)", "hop(1, 1)"] {
            let brain =
                format!(r#"sequence([wait(0.2), {drop}, say("down"), move_to(home()), say("up"), idle()])"#);
            let mut game =
                draft(UNDER_CEILING, &format!("width: {width:?}, height: {height:?}"), &brain).start();
            game.wait_until(60, |game| game.said("down"));
            assert_eq!(game.creature(1).feet().y, 6.0);
            game.wait_until(300, |game| game.said("up"));
            assert_eq!(surfaces_passed(&mut game, 30), [Some(CEILING)], "{width} by {height}");
            assert!((game.creature(1).feet().x - 7.5).abs() <= 0.5, "{width} by {height}");
        }
    }
}

#[test]
fn it_sees_all_round_from_a_surface() {
    let brain = r#"sequence([sees("player"), say("seen")])"#;
    let mut game = draft(UNDER_CEILING, "", brain).start();
    game.move_player("start", vec2(6.5, 6.0));
    game.wait_until(10, |game| game.said("seen"));
}

#[test]
fn a_route_crosses_a_ceiling_and_drops_where_that_is_quicker() {
    let tiles = "
        ######################
        #........##..........#
        #........##..........#
        #....................#
        #....................#
        #....................#
        #....................#
        #.w.@............g...#
        #######^^^^^^^########";
    for (width, height) in SIZES {
        let gait = Gait { width, height, clings: true, jump_up: 0, jump_across: 0, ..Gait::default() };
        let route = bake(&room(tiles, LEGEND), gait).route(
            cell_of(tiles, 'w'),
            cell_of(tiles, 'g'),
            &Default::default(),
        );
        let mut kinds: Vec<_> =
            route.unwrap().iter().map(|link| link.kind).filter(|&kind| kind != LinkKind::Walk).collect();
        kinds.dedup();
        assert_eq!(kinds, [LinkKind::Cling, LinkKind::Drop], "{width} by {height}");
        let mut game = draft(tiles, &format!("width: {width:?}, height: {height:?}"), TO_GOAL).start();
        while !game.said("there") {
            assert_eq!(game.sound_tick(1), Ok(()));
            assert!(game.world.now() < 600);
        }
        assert_eq!(
            game.events
                .iter()
                .filter(|(_, event)| matches!(event, Event::Landed { id: Subject::Creature(_), .. }))
                .count(),
            1
        );
    }
}

/// A walk that follows uses no graph, so it is a second opinion on where a body can go.
#[test]
fn the_graph_reaches_wherever_a_following_walk_goes() {
    let mut checked = 0;
    for seed in seeds(20, 750) {
        let rng = &mut Rng::with_seed(seed);
        let tiles = random_tiles(rng);
        let gait =
            Gait { jump_up: 0, jump_across: 0, jump_down: 0, crawls: false, ..random::clinging_gait(rng) };
        let draft = random_draft(&tiles, &gait, FOLLOW);
        let graph = bake(draft.content().room(Content::START), gait);
        let start =
            rng.choice(graph.places().filter(|place| place.is_on_floor()).collect::<Vec<_>>()).unwrap();
        let mut game = start_at(&draft, start.feet);
        for _ in 0..150 {
            game.wait(4);
            let feet = game.creature(1).feet();
            let near = |place: &NavPlace| place.feet.distance(feet) <= 1.25 + gait.width / 2.0;
            let is_reached = graph.places().filter(near).any(|place| graph.reaches(start.cell, place.cell));
            assert!(is_reached, "seed {seed}: from {} to {feet}, {gait:?}\n{tiles}", start.cell);
            checked += usize::from(surface(&game).is_some());
        }
    }
    assert!(checked > 500);
}

#[test]
fn a_route_starts_from_wherever_a_walk_leaves_it() {
    let mut on_surface = 0;
    for seed in seeds(12, 70) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random_tiles(rng), Gait { crawls: false, ..random::clinging_gait(rng) });
        let [walking, going] = [FOLLOW, "move_to([13, 15])"].map(|brain| random_draft(&tiles, &gait, brain));
        let mut game = start_at(&walking, vec2(rng.f32() * 26.0, rng.f32() * 16.0));
        for _ in 0..6 {
            game.wait(rng.u32(20..200));
            let was_clinging = surface(&game).is_some();
            game.reload(&going);
            game.wait(1);
            on_surface += usize::from(was_clinging);
            let is_on_graph = game.figure(1).locomotion.origin().is_some();
            assert!(
                is_on_graph || !was_clinging,
                "seed {seed}: it let go at {}, {gait:?}\n{tiles}",
                game.figure(1).previous_feet
            );
            for _ in 0..rng.u32(..60) {
                assert_eq!(game.sound_tick(1), Ok(()), "seed {seed}: {gait:?}\n{tiles}");
            }
            game.reload(&walking);
        }
    }
    assert!(on_surface > 20);
}

#[test]
fn it_falls_when_its_gate_opens_and_holds_on_when_another_does() {
    let open = || WorldCommand::Effect(Effect::Signal { name: "a".into(), on: true });
    let mut game = draft("...GGG..\n....w...\n........\n@.......", "", "idle()").start();
    assert_eq!(surfaces_passed(&mut game, 30), [Some(CEILING)]);
    game.world.apply(open());
    game.wait_until(40, |game| game.creature(1).feet().y == 4.0);

    let tiles = "##GG######\n#g.......#\n#.......w#\n#........#\n#@.......#";
    for ticks in 1..70 {
        let mut game = draft(tiles, "", TO_GOAL).start();
        game.wait(ticks);
        let is_clear_of_gate = game.creature(1).feet().x > 4.5;
        game.world.apply(open());
        game.wait(1);
        assert!(!is_clear_of_gate || surface(&game).is_some(), "after {ticks} ticks");
        game.wait_until(400, |game| game.said("there"));
    }
}

#[test]
fn a_reload_may_resize_it_or_turn_clinging_off_and_on() {
    let mut game = draft(UNDER_CEILING, "", "idle()").start();
    for height in ["0.4", "1.7", "0.9"] {
        game.reload(&draft(UNDER_CEILING, &format!("height: {height}"), "idle()"));
        assert_eq!(surfaces_passed(&mut game, 20), [Some(CEILING)], "{height}");
    }
    for brain in ["idle()", FOLLOW, "move_to([3.5, 2])"] {
        let mut game = draft(UNDER_CEILING, "", brain).start();
        game.wait(15);
        game.reload(&Draft::new(UNDER_CEILING, LEGEND, &walker("", brain)));
        game.wait_until(60, |game| game.creature(1).feet().y == 6.0 && surface(game).is_none());
        game.reload(&draft(UNDER_CEILING, "", "move_to(home())"));
        game.wait_until(300, |game| game.cell(1) == Cell::new(7, 1));
    }
}

#[test]
fn it_wanders_and_patrols_on_surfaces() {
    let mut game = draft(UNDER_CEILING, "", "patrol(3)").start();
    let start = game.creature(1).feet().x;
    game.wait_until(300, |game| (game.creature(1).feet().x - start).abs() > 2.0);
    assert_eq!(surfaces_passed(&mut game, 300)[0], Some(CEILING));
    let mut game = draft(BLOCK, "", "wander(8)").start();
    game.wait_until(3000, |game| {
        surface(game).is_some() && game.figure(1).locomotion.report().ended.is_some()
    });
}

#[test]
fn off_screen_it_climbs_to_an_exit_and_is_found_on_the_way() {
    let shaft = "#a##\n#..#\n#..#\n#..#\n#..#\n#..#\n#.w#\n####";
    let draft = Draft::new("@...\n.b.g", &exits("b>shaft.a"), &clinger("speed: 2", TO_GOAL)).room(
        "shaft",
        shaft,
        &exits("a>start.b"),
    );
    let mut game = draft.start();
    game.move_player("shaft", vec2(2.5, 7.0));
    game.wait(5);
    game.move_player("start", vec2(0.5, 2.0));
    game.wait(100);
    let mut watched = game.clone();
    watched.move_player("shaft", vec2(2.5, 7.0));
    watched.wait(2);
    assert!(surface(&watched).is_some() && watched.creature(1).feet().y < 5.0);
    watched.wait_until(200, |game| game.room_of(1) == "start");
    game.wait_until(300, |game| game.said("there"));
}
