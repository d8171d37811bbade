//! Contact, movement with no route, summoning, signals and the rest. What can be said as a behaviour test is
//! one, in `verbs/`.

use std::fs;

use fastrand::Rng;

use gloam::internals::app::SavedGame;
use gloam::internals::creature::Subject;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::geometry::vec2;
use gloam::internals::nav::Gait;
use gloam::internals::physics::fits;

use gloam::internals::world::{Event, WorldCommand};

use crate::mistakes::refused;
use crate::shipped::root;
use crate::support::folder::GameFolder;
use crate::support::{Draft, Game, keys, random, seeds};
use crate::{with_brain, with_fields, with_script};

#[test]
fn the_behaviour_tests_pass() {
    let folder = GameFolder::new("@", "", "");
    for file in ["captors", "contact", "flight", "inertia", "life", "movement", "restraints"] {
        let text = fs::read(root().join(format!("tests/scripts/verbs/{file}.rhai"))).unwrap();
        folder.write(&format!("scripts/tests/{file}.rhai"), text);
    }
    let output = folder.command("test").output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && text.contains("ok   life"), "{text}");
}

#[test]
fn a_wrong_verb_is_refused_at_load_with_a_suggestion() {
    for (node, words) in [
        (r#"walk("lefft")"#, "did you mean `left`?"),
        (r#"walk("left", #{ ledges: "fal" })"#, "did you mean `fall`?"),
        (r#"walk("left", #{ walls: "fall" })"#, "walls must be"),
        ("steer(0.0 / 0.0, 0)", "not NaN"),
        ("steer(1e9, 0)", "from -100 to 100"),
        ("hop(2, 0)", "up must be a number from"),
        (r#"summon("cc")"#, "did you mean `c`?"),
        (r#"become("cc")"#, "did you mean `c`?"),
        (r#"summon("c", #{ params: #{ sped: 1 } })"#, "did you mean `speed`?"),
        (r#"shielded("frnt", idle())"#, "did you mean `front`?"),
        (r#"shoot("player", #{ count: 1000000 })"#, "from 1 to 100"),
        ("harm(itself(), -1)", "hits must be"),
        (r#"slow("player", 0, 1)"#, "from 0.05 to 1"),
        (r#"grab("player", #{ reech: 2 })"#, "did you mean `reach`?"),
        (r#"grab("player", #{ hits: 1.5 })"#, "hits must be a whole number"),
        (r#"send_to("playr", entrance())"#, "did you mean `player`?"),
        (r#"hurl("player", #{ speed: 1e9 })"#, "from 0 to 100"),
        (r#"summon("c", #{ up: 0.0 / 0.0 })"#, "not NaN"),
    ] {
        refused(&with_fields(&format!("params: #{{ speed: 1 }},\nbrain: {node}")), 2, words);
    }
    for (field, words) in [
        ("contact: #{ stomps: true }", "did you mean `stomp`?"),
        ("body: #{ weight: 0 }", "weight"),
        ("body: #{ phases: true }", "flies"),
        ("body: #{ acceleration: 9, clings: true }", "cannot have `acceleration`"),
        ("body: #{ hovers: true }", "`hovers` needs `flies: true`"),
        ("body: #{ flies: true, acceleration: 0.1 }", "at least 0.5"),
        ("body: #{ leash: -1 }", "from 0 to 1000"),
        ("prey: []", "did you mean `relations: #{ prey: … }`?"),
        ("stomped: idle()", "did you mean `reactions: #{ stomped: … }`?"),
        ("light: #{ radius: 1e9 }", "radius"),
        ("reactions: #{ stompd: idle() }", "did you mean `stomped`?"),
    ] {
        refused(&with_fields(&format!("brain: idle(),\n{field}")), 2, words);
    }
}

#[test]
fn a_signal_that_nothing_sets_is_a_warning() {
    let problems = with_brain(r#"sequence([signal("alarm", true), signalled("alrm")])"#).problems();
    assert!(problems.len() == 1 && !problems[0].is_error(), "{problems:?}");
    assert!(problems[0].message.contains("did you mean `alarm`?"), "{problems:?}");
}

#[test]
fn to_follow_a_corner_without_clinging_is_a_warning() {
    let brain = r#"brain: walk("left", #{ walls: "follow", ledges: "follow" })"#;
    let problems = with_fields(&format!("health: 1,\n{brain}")).problems();
    let [warning] = &problems[..] else { panic!("{problems:?}") };
    assert!(!warning.is_error() && warning.position.line == 2 && warning.message.contains("clings"));
    assert!(with_fields(&format!("body: #{{ clings: true }}, {brain}")).problems().is_empty());
}

#[test]
fn a_bad_value_in_a_closure_is_a_located_error() {
    for call in [
        "me.steer(sqrt(-me.time), 0)",
        "me.push(itself(), 1e30 * me.time, 0)",
        "me.bodies(-me.time)",
        "me.summon(`${me.time}`)",
    ] {
        let game = with_brain(&format!("action(\"a\", |me| {{\n{call}; }})")).run(3);
        let lines: Vec<u32> = game.mistakes().iter().map(|problem| problem.position.line).collect();
        assert_eq!(lines, [2], "{call}");
    }
}

#[test]
fn a_creature_that_summons_itself_stops_at_the_limit_with_one_warning() {
    let game = with_brain("forever(\nsummon(\"c\"))").run(30);
    assert_eq!(game.world.creatures().len(), 2_001);
    let [warning] = game.mistakes()[..] else { panic!("{:?}", game.mistakes()) };
    assert!(!warning.is_error() && warning.position.line == 2 && warning.message.contains("2,000"));
}

const HIVE: &str = r#"personality("c", #{ brain: sequence([summon("imp"), become("husk")]) });
    personality("husk", #{ brain: sequence([wait(1), say("husk"), idle()]) });"#;

#[test]
fn summoned_and_changed_creatures_keep_running_through_a_reload() {
    let imp =
        |word| format!(r#"personality("imp", #{{ brain: sequence([wait(1), say("{word}"), idle()]) }});"#);
    let unedited = with_script(&format!("{HIVE}{}", imp("new"))).run(90);
    let mut game = with_script(&format!("{HIVE}{}", imp("old"))).run(30);
    game.reload(&with_script(&format!("personality(\"a\", #{{ brain: idle() }}); {}{HIVE}", imp("new"))));
    game.wait(60);
    assert!(game.said("new") && game.said("husk"));
    assert_eq!(game.speech(), unedited.speech());
}

#[test]
fn a_summoned_creature_whose_kind_is_removed_is_gone() {
    let mut game = with_script(&format!("{HIVE} personality(\"imp\", #{{ brain: idle() }});")).run(10);
    game.reload(&with_script(&HIVE.replace("summon(\"imp\"), ", "")));
    game.wait(60);
    assert_eq!(Vec::from_iter(game.world.creatures().iter().map(|creature| creature.id)), [1]);
    assert!(game.said("husk"));
}

#[test]
fn signals_and_persistent_creatures_are_saved() {
    let script = r#"
        personality("dead", #{ persistent: true, brain: die() });
        personality("back", #{ brain: die() });
        personality("counts", #{ persistent: true, brain: sequence([
            action("count", |me| me.remember("n", me.recall("n", 0) + 1)),
            action("say", |me| me.say(`${me.recall("n", 0)}`)),
            signal("seen", true), idle()]) });"#;
    let legend = r#"'d': Creature("dead"), 'b': Creature("back"), 'c': Creature("counts")"#;
    let draft = Draft::new("@.d.b.c\n#######", legend, script);
    let saved = ron::to_string(&SavedGame::from(draft.run(600).world.saved_progress())).unwrap();

    let mut game = draft.start();
    game.world.apply(WorldCommand::Resume(ron::from_str::<SavedGame>(&saved).unwrap().into()));
    assert!(game.world.rooms().signals.contains("seen"));
    assert_eq!([1, 2, 3].map(|id| game.world.creature(id).is_some()), [false, true, true]);
    game.wait(1);
    assert!(game.said("2"), "{}", game.speech());
}

#[test]
fn a_small_brain_summons_signals_and_dies_off_screen() {
    let script = r#"personality("imp", #{ brain: idle() });
        personality("c", #{ brain: idle(),
            small_brain: sequence([summon("imp"), signal("done", true), die()]) });"#;
    let game = Draft::new("@..E\n####", r#"'E': Exit(room: "far", glyph: 'E')"#, script)
        .room("far", "E..c.\n#####", r#"'E': Exit(room: "start", glyph: 'E'), 'c': Creature("c")"#)
        .run(300);
    let [imp] = game.world.creatures() else { panic!("{:?}", game.events) };
    assert!(imp.id == 2 && imp.on_screen().is_none() && game.room_of(2) == "far");
    assert!(game.world.rooms().signals.contains("done"));
}

/// The player, and a room of these tiles that is off screen.
fn next_door(tiles: &str, script: &str) -> Game {
    Draft::new("@..E\n####", r#"'E': Exit(room: "far", glyph: 'E')"#, script)
        .room("far", tiles, r#"'E': Exit(room: "start", glyph: 'E'), 'c': Creature("c")"#)
        .set("world.linger=0")
        .start()
}

#[test]
fn a_bound_part_goes_with_a_maker_that_dies_off_screen() {
    let script = r#"personality("imp", #{ brain: idle() });
        personality("c", #{ small_brain: sequence([summon("imp", #{ bound: true }), linger(3, 3), die()]) });"#;
    let mut game = next_door("E..c.\n#####", script);
    game.wait_until(300, |game| game.world.creatures().len() == 2);
    game.wait_until(600, |game| game.world.creature(1).is_none());
    assert!(game.world.creatures().is_empty());
}

#[test]
fn a_leashed_creature_does_not_travel_off_screen() {
    for (leash, stays) in [(2, true), (0, false)] {
        let script =
            format!(r#"personality("c", #{{ body: #{{ leash: {leash} }}, small_brain: roam(1) }});"#);
        let mut game = next_door("E......c.\n#########", &script);
        game.wait(1200);
        assert_eq!((game.room_of(1), game.feet(1).0) == ("far", 7.5), stays);
    }
}

#[test]
fn a_stack_stands_whenever_the_player_comes_in() {
    let script = r#"personality("c", #{ body: #{ height: 0.9, platform: true }, brain: idle() });"#;
    let mut game = next_door("...c.\n...c.\nE..c.\n#####", script);
    for _ in 0..2 {
        game.move_player("far", vec2(1.5, 3.0));
        game.wait(30);
        assert!((game.feet(1).1 - 1.2).abs() < 0.01, "{:?}", game.feet(1));
        game.move_player("start", vec2(0.5, 1.0));
        game.wait(30);
        assert!(game.creature(1).on_screen().is_none());
    }
}

#[test]
fn a_hold_lasts_through_a_reload_and_ends_with_its_holder_or_its_room() {
    let holder = r#"personality("c", #{ brain: sequence([grab("imp"), idle()]) });"#;
    let script = |maker: &str| format!(r#"{maker} personality("imp", #{{ brain: idle() }});"#);
    let draft = |script: &str| {
        let legend = r#"'c': Creature("c"), 'i': Creature("imp"), 'E': Exit(room: "far", glyph: 'E')"#;
        Draft::new("E...\n....\n@.ci", legend, script)
            .room("far", ".E", r#"'E': Exit(room: "start", glyph: 'E')"#)
            .set("world.linger=0")
    };
    let mut game = draft(&script(holder)).run(10);
    game.reload(&draft(&script(&format!("personality(\"a\", #{{}}); {holder}"))));
    game.wait(10);
    assert_eq!(game.world.holder_of(Subject::Creature(2)), Some(1));

    let mut left = game.clone();
    left.move_player("far", vec2(0.5, 1.0));
    left.wait(5);
    assert_eq!(left.world.holder_of(Subject::Creature(2)), None);

    game.reload(&Draft::new("....\n....\n@..i", r#"'i': Creature("imp")"#, &script("")));
    game.wait(60);
    assert_eq!((game.world.holder_of(Subject::Creature(2)), game.feet(2).1), (None, 3.0));
}

#[test]
fn a_failed_test_shows_summoned_creatures_and_each_running_branch() {
    let script = r#"personality("imp", #{ brain: idle() });
        personality("c", #{ brain: sequence([summon("imp", #{ at: ahead(2) }), parallel([idle(), delay(9)])]) });"#;
    let folder = GameFolder::new("@", "", script);
    folder.write(
        "scripts/tests/a.rhai",
        r#"test("t", || { room("@c...", #{ c: "c" }); within(1, || false); });"#,
    );
    let output = folder.command("test").output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    for part in [
        "@c.i.",
        "i imp at",
        "running: sequence > parallel > idle (",
        "running: sequence > parallel > delay (",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_wrong_argument_in_a_test_is_told_what_would_do() {
    let folder = GameFolder::new("@", "", "");
    let cases = [
        ("put_player(3)", "a place is a glyph or a marker in quotes, [x, y]"),
        (r#"put_player("a", 1)"#, "x and y are numbers"),
        ("put_player(99, 0)", "is outside the room, which is 3 by 1 tiles"),
        ("hold(1)", "write `hold(keys, seconds)`"),
    ];
    let tests = cases.map(|(call, _)| format!("test(`{call}`, || {{ room(\"@..\"); {call}; }});\n"));
    folder.write("scripts/tests/a.rhai", tests.concat());
    let output = folder.command("test").output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    for (_, advice) in cases {
        assert!(text.contains(advice), "{advice} is not in {text}");
    }
}

#[test]
fn an_animation_with_a_sound_of_its_own_is_no_slip() {
    let mut draft = with_brain(r#"play("shriek", 1)"#);
    assert!(draft.problems()[0].message.contains("did you mean `strike`?"));
    let (path, text) = ("assets/sounds.ron", r#"(cues: { "shriek": [(wave: Saw)] })"#);
    draft.sources.files.insert(path.into(), SourceFile::new(path, text));
    assert!(draft.problems().is_empty());
}

#[test]
fn the_entrance_is_the_door_that_the_player_came_in_by() {
    let script = r#"personality("c", #{ brain: when(near("player", 2), send_to("player", entrance())) });"#;
    let mut game = next_door("E.......c\n#########", script);
    for _ in 0..240 {
        let is_sent = game.count(|event| matches!(event, Event::Teleported { .. })) > 0;
        game.hold(1, if is_sent { "" } else { "right" });
    }
    assert_eq!((game.player_room(), game.player().floor()), ("far", vec2(0.0, 1.0)));
    assert_eq!(game.count(|event| matches!(event, Event::Crossed { .. })), 1);
}

#[test]
fn bodies_are_sent_and_carried_between_rooms() {
    let game = |brain: &str| {
        let script = format!(
            r#"personality("imp", #{{ brain: idle() }});
            personality("c", #{{ brain: sequence([{brain}, idle()]) }});"#
        );
        let far = r#"'E': Exit(room: "start", glyph: 'E'), 'm': Marker("cell"), 'i': Creature("imp")"#;
        Draft::new("....\n....\n@c.E", r#"'E': Exit(room: "far", glyph: 'E'), 'c': Creature("c")"#, &script)
            .room("far", ".....\n.....\nE.i.m", far)
            .run(20)
    };
    let carried = game(r#"grab("player"), teleport("cell")"#);
    assert_eq!((carried.player_room(), carried.room_of(1), carried.player().x), ("far", "far", 4.5));
    assert_eq!(carried.world.holder_of(Subject::Player), Some(1));

    let fetched = game(r#"send_to("imp", ahead(1))"#);
    assert!(fetched.room_of(2) == "start" && fetched.creature(2).on_screen().is_some());
    let moved = game(r#"send_to("imp", "cell")"#);
    assert!(moved.feet(2) == (4.5, 3.0) && moved.creature(2).on_screen().is_none());
}

/// How many of four journeys through a random room a flyer ends, by arriving or by giving up.
fn legs_flown(seed: u64, has_inertia: bool) -> usize {
    let mut rng = Rng::with_seed(seed);
    let tiles = random::tiles(&mut rng, 24, 14).replace('^', ".").replacen('.', "@", 1).replacen('.', "c", 1);
    let gait = Gait { flies: true, speed: 4.0 + rng.f32() * 20.0, ..random::gait(&mut rng) };
    let acceleration = [3, 10, 40, 500][rng.usize(..4)];
    let acceleration = if has_inertia { acceleration } else { 0 };
    let body = random::body_of(&gait).replace('}', &format!(", acceleration: {acceleration} }}"));
    let legs = [0; 4].map(|_| {
        let (x, y) = (rng.f32() * 22.0 + 1.0, rng.f32() * 12.0 + 1.0);
        // It sets out with the speed that it had on the way to somewhere else.
        format!(
            "optional(timeout(1, move_to([{y}, {}]))), optional(move_to([{x}, {y}])), say(\"leg\")",
            x / 2.0
        )
    });
    let script =
        format!("personality(\"c\", #{{ body: {body}, brain: sequence([{}, idle()]) }});", legs.join(", "));
    let mut game = Draft::new(&tiles, &format!("{}, 'c': Creature(\"c\")", random::LEGEND), &script).start();
    let mut legs = 0;
    for _ in 0..9_000 {
        game.wait(1);
        let own = game.figure(1);
        assert!(fits(own.graph.terrain(), own.body.bounds()), "seed {seed}: {:?}", own.body);
        legs += game.events.drain(..).filter(|(_, event)| matches!(event, Event::Say { .. })).count();
        if legs == 4 {
            break;
        }
    }
    legs
}

#[test]
fn a_flyer_with_inertia_ends_every_journey_that_one_without_does() {
    let mut finished = 0;
    for seed in seeds(16, 300) {
        if legs_flown(seed, true) == 4 {
            finished += 1;
        } else {
            assert!(legs_flown(seed, false) < 4, "seed {seed}");
        }
    }
    assert!(finished >= 14);
}

/// Every verb that moves a body, at any allowed value.
const WILD: &str = r#"
    fn brief(node) { optional(timeout(0.4, node)) }
    fn any(name, verb) {
        brief(action(name, |me| verb.call(me, me.random(-100, 100), me.random(-100, 100))))
    }
    fn wild() { forever(random([
        brief(walk("back", #{ ledges: "fall" })), brief(wander(8)), stun(itself(), 0.2),
        any("steer", |me, x, y| me.steer(x, y)), any("hop", |me, x, y| me.hop(x * 0.6, 0.1 + abs(y) / 4)),
        any("glide", |me, x, y| me.glide([x, y], 100)), brief(attach("player")),
        any("fly", |me, x, y| me.push(itself(), x, y)), any("push", |me, x, y| me.push("player", x, y)),
        optional(teleport(|me| [me.random() * 24, me.random() * 14])),
        optional(summon("small", #{ at: |me| [me.random() * 24, me.random() * 14], limit: 1 })),
        brief(shoot("player", #{ count: 3, spread: 90, gravity: 1, bounces: 3, windup: 0, damage: 0 })),
        any("grab", |me, x, y| me.grab("player", #{ reach: 64, ahead: x / 20, up: y / 20 })),
        any("lift", |me, x, y| me.grab("small", #{ reach: 64, ahead: x / 2, up: y / 2 })),
        any("hurl", |me, x, y| me.hurl([x, y], #{ speed: abs(y) })), slow(itself(), 0.05, 0.3),
        any("lob", |me, x, y| me.summon("small", #{ forward: x, up: y, limit: 1, bound: true })),
        optional(send_to("player", |me| [me.random() * 24, me.random() * 14])),
        optional(send_to("small", floor_below(entrance()))),
        become("small"), become("c"), become("bat"),
    ])) }
    personality("bat", #{ health: 1000, body: #{ flies: true, acceleration: 40, hovers: true }, brain: wild() });
    personality("small", #{ health: 1000, body: #{ width: 0.4, height: 0.4, platform: true, leash: 5 },
        contact: #{ stomp: true }, brain: wild() });"#;

fn wild_game(seed: u64) -> Game {
    let mut rng = Rng::with_seed(seed);
    let tiles = random::tiles(&mut rng, 24, 14).replacen('.', "@", 1);
    let body = random::body_of(&random::gait(&mut rng));
    let script = format!("{WILD} personality(\"c\", #{{ health: 1000, body: {body}, brain: wild() }});");
    let mut game = Draft::new(&tiles, random::LEGEND, &script).start();
    let small = game.world.content().personalities.find("small").unwrap();
    for _ in 0..3 {
        let at = vec2(1.0 + rng.f32() * 22.0, 1.0 + rng.f32() * 12.0);
        game.world.apply(crate::support::spawn(small, game.world.player().room, at));
    }
    game
}

#[test]
fn nothing_is_left_in_rock_and_a_copy_of_the_world_has_the_same_future() {
    for seed in seeds(12, 300) {
        let (mut game, mut copy) = (wild_game(seed), None);
        for tick in 0..300 {
            if tick == 150 {
                copy = Some(game.clone());
            }
            game.tick(keys(""));
            let terrain = game.world.terrain(game.world.player().room);
            let bodies = game.world.creatures().iter().filter_map(|creature| creature.on_screen());
            for body in bodies.map(|own| own.body).chain([game.world.player().body]) {
                assert!(fits(terrain, body.bounds()), "seed {seed}, tick {tick}: {body:?}");
            }
        }
        let mut copy = copy.unwrap();
        copy.wait(150);
        assert_eq!(copy.world.hash(), game.world.hash(), "seed {seed}");
        assert_eq!(
            game.count(|event| matches!(event, Event::ScriptError(it) if it.is_error())),
            0,
            "{:?}",
            game.mistakes()
        );
    }
}

#[test]
fn nothing_passes_a_thin_wall_at_top_speed() {
    for node in ["steer(100, 0)", "hop(64, 0.1)", "push(itself(), 100, 0)", r#"walk("right")"#] {
        for body in ["width: 0.4, height: 0.4, speed: 25", "flies: true, weight: 0.1, speed: 25"] {
            let script = format!("personality(\"c\", #{{ body: #{{ {body} }}, brain: forever({node}) }});");
            let tiles = "##########\n#.....#..#\n#c....#.@#\n##########";
            let mut game = Draft::new(tiles, r#"'c': Creature("c")"#, &script).start();
            for _ in 0..120 {
                game.wait(1);
                assert!(game.feet(1).0 < 6.0, "{node} {body}");
            }
        }
    }
}

#[test]
fn only_a_creature_that_uses_its_senses_shows_what_it_has_noticed() {
    for (brain, shows) in [(r#"walk("left")"#, false), ("knows(prey())", true), (r#"sees("player")"#, true)] {
        assert_eq!(with_brain(brain).run(2).creature(1).mind.shows_alert(), shows, "{brain}");
    }
}

#[test]
fn gloam_test_gives_a_warning_about_the_folder_once() {
    let folder = GameFolder::new("@", "", r#"personality("c", #{ brain: signalled("never") });"#);
    folder
        .write("scripts/tests/a.rhai", r#"for n in 0..3 { test(`${n}`, || { room("@"); expect(true); }); }"#);
    let messages = String::from_utf8(folder.command("test").output().unwrap().stderr).unwrap();
    assert_eq!(messages.matches("nothing sets the signal").count(), 1, "{messages}");
}

#[test]
fn the_player_sees_what_a_carried_light_shows_unless_a_wall_is_between() {
    for (tiles, radius, is_seen) in [("@.......", 3, true), ("@.......", 0, false), ("@...#...", 3, false)] {
        let script = format!(
            r#"personality("c", #{{ light: #{{ radius: {radius} }}, brain: when(is_seen(), say("seen")) }});"#
        );
        let draft = Draft::new(&format!("{tiles}{}c", ".".repeat(20)), r#"'c': Creature("c")"#, &script);
        assert_eq!(draft.set("sight.radius=6").run(3).said("seen"), is_seen, "{tiles} {radius}");
    }
}
