//! What closures can do through `me`, and what they cannot share.

use gloam::internals::geometry::vec2;
use gloam::internals::world::World;

use crate::support::{Draft, Game};
use crate::{HALL, LEGEND, with_brain, with_script};

fn pair(script: &str) -> Draft {
    Draft::new(HALL, &LEGEND.replace(r#"Marker("b")"#, r#"Creature("c")"#), script)
}

#[test]
fn an_action_may_return_a_status_a_bool_or_nothing() {
    for (result, expected) in [
        ("SUCCESS", "1:yes"),
        ("true", "1:yes"),
        ("()", "1:yes"),
        ("FAILURE", "1:no"),
        ("false", "1:no"),
        ("RUNNING", ""),
    ] {
        let brain = format!(r#"selector([sequence([action("a", |me| {result}), say("yes")]), say("no")])"#);
        assert_eq!(with_brain(&brain).run(1).speech(), expected);
    }
}

#[test]
fn the_blackboard_holds_copies() {
    let brain = r#"action("a", |me| {
        let list = me.recall("list", [0]);
        me.remember("list", list);
        list.push(1);
        me.remember("gone", 1);
        me.forget("gone");
        me.say(`${me.recall("list", 0)} ${me.recall("gone", "none")} ${me.x} ${me.y}`)
    })"#;
    assert_eq!(with_brain(brain).run(2).speech(), "1:[0] none 11.5 5.0 2:[0] none 11.5 5.0");
}

#[test]
fn creatures_share_no_state_not_even_what_a_closure_captures() {
    let script = r#"let n = 0; let inner = [0]; let bump = || { inner[0] += 1; inner[0] };
        personality("c", #{ brain: action("a", |me| {
            n += 1;
            me.remember("own", me.recall("own", 0) + 1);
            me.say(`${n}${bump.call()}${me.recall("own", 0)}`)
        }) });"#;
    assert_eq!(pair(script).run(2).speech(), "1:111 1:111 2:112 2:112");
}

#[test]
fn closures_keep_their_own_files_functions_constants_and_imports() {
    let lib = r#"import "lib/deep" as deep; const WORD = "lib"; export const NUMBER = 7;
        fn own() { global::WORD }
        fn talk() { action("t", |me| me.say(own() + deep::word())) }
        fn relay(inner) { action("r", |me| inner.call(me)) }
        fn direct(inner) { action("d", inner) }
        fn finish() { SUCCESS }"#;
    let script = r#"import "lib/x" as x;
        fn own() { "main" }
        fn speak(me) { me.say("named") }
        personality("c", #{ brain: sequence([x::talk(), x::relay(|me| me.say(own())), x::direct(|me| me.say(own() + x::NUMBER)),
            action("f", |me| x::finish()), action("n", speak)]) });"#;
    let game =
        with_script(script).file("lib/x.rhai", lib).file("lib/deep.rhai", r#"fn word() { "!" }"#).run(1);
    assert_eq!(game.speech(), "1:lib! 1:main 1:main7 1:named");
}

#[test]
fn twin_closures_in_two_files_stay_apart() {
    let file = |name: &str| {
        format!(
            "personality(\"{name}\", #{{ brain: action(\"a\", |me| me.say(word())) }});\nfn word() {{ \"{name}\" }}"
        )
    };
    let draft = Draft::new(HALL, &LEGEND.replace(r#"Marker("b")"#, r#"Creature("d")"#), &file("c"))
        .file("d.rhai", &file("d"));
    assert_eq!(draft.run(1).speech(), "1:c 1:d");
}

#[test]
fn a_leaf_called_through_me_does_what_the_node_does() {
    for call in [
        r#"move_to("b")"#,
        "wait(0.5)",
        "wander(6)",
        r#"strike("a")"#,
        r#"investigate("a")"#,
        "patrol(3)",
        r#"flee("a", 9)"#,
    ] {
        let run = |leaf: &str| {
            let game = with_brain(&format!(r#"sequence([{leaf}, say("done")])"#)).run(300);
            (game.speech(), game.feet(1))
        };
        assert_eq!(run(&format!(r#"action("a", |me| me.{call})"#)), run(call), "{call}");
    }
}

#[test]
fn a_halted_closures_leaves_start_afresh() {
    let brain = r#"selector([timeout(0.25, action("a", |me| { if me.wait(0.4) == SUCCESS { me.say("done"); } RUNNING }))])"#;
    assert_eq!(with_brain(brain).run(90).speech(), "");
}

#[test]
fn a_target_may_be_anything_that_a_closure_returns() {
    for (target, x) in [
        (r#"|me| "a""#, 6.5),
        ("|me| [me.x + 2, me.y]", 13.5),
        (r#"|me| last_seen("b")"#, 19.5),
        ("|me| ()", 11.5),
        ("[8.5, 5]", 8.5),
    ] {
        let game = with_brain(&format!("sequence([optional(move_to({target})), idle()])")).run(150);
        assert_eq!((game.speech().as_str(), game.feet(1)), ("", (x, 5.0)), "{target}");
    }
}

#[test]
fn random_numbers_follow_the_seed_and_differ_between_creatures() {
    let draft = pair(
        r#"personality("c", #{ brain: action("a", |me| me.say(`${me.random()} ${me.random(2, 3)} ${me.random_int(1, 6)}`)) });"#,
    );
    let run = |seed| {
        let mut game = Game { world: World::new(draft.content(), seed), events: Vec::new() };
        game.wait(1);
        game.speech()
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    let speech = run(1);
    let numbers: Vec<f64> = speech.replace("1:", "").split(' ').map(|word| word.parse().unwrap()).collect();
    assert!(
        numbers[0] != numbers[3]
            && numbers[0] < 1.0
            && (2.0..3.0).contains(&numbers[1])
            && (1.0..=6.0).contains(&numbers[2])
    );
}

#[test]
fn a_place_query_finds_the_best_place_from_a_node_or_a_closure() {
    let query = r#"find_spot("best", |me, place| if place.x < 21 { place.x - place.seconds })"#;
    for leaf in [query.to_owned(), format!(r#"action("q", |me| me.{query})"#)] {
        let game = with_brain(&format!(r#"sequence([{leaf}, move_to(recalled("best")), idle()])"#)).run(150);
        assert_eq!((game.speech().as_str(), game.feet(1)), ("", (20.5, 5.0)));
    }
    assert_eq!(
        with_brain(r#"once(sequence([invert(find_spot("k", |me, place| ())), say("none")]))"#)
            .run(5)
            .speech(),
        "2:none"
    );
}

#[test]
fn each_action_has_timers_of_its_own() {
    let done =
        |before: &str| with_brain(&format!(r#"sequence([{before}, say("done"), idle()])"#)).run(200).speech();
    let halted = r#"forever(optional(timeout(0.2, action("a", |me| RUNNING))))"#;
    assert_eq!(done(&format!(r#"race([{halted}, action("b", |me| me.wait(1))])"#)), "61:done");
    let cut_short = r#"race([action("a", |me| me.wait(5)), wait(1)])"#;
    assert_eq!(done(&format!(r#"{cut_short}, action("b", |me| me.wait(2))"#)), "181:done");
    assert_eq!(done(&format!(r#"{cut_short}, action("a", |me| me.wait(2))"#)), "181:done");
}

#[test]
fn a_closures_timer_starts_again_after_it_has_been_off_screen() {
    let script =
        r#"personality("c", #{ brain: sequence([action("a", |me| me.wait(2)), say("done"), idle()]) });"#;
    let legend = r#"'c': Creature("c"), 'x': Exit(room: "far", glyph: 'o')"#;
    let draft = Draft::new("@.c.x", legend, script).room("far", "o...", r#"'o': Marker("o")"#);
    let mut game = draft.set("world.linger=0.1").run(30);
    game.move_player("far", vec2(2.5, 1.0));
    game.wait(270);
    game.move_player("start", vec2(0.5, 1.0));
    game.wait(200);
    assert_eq!(game.speech(), "421:done");
}

#[test]
fn a_callback_may_use_the_creature_in_the_middle_of_its_own_chain() {
    let count = "recall(\"none\", [[11, 5], [20, 5]]).filter(|p| WHO.distance(p) < 5).len()";
    let script = format!(
        "fn count(who) {{ who.{} }} personality(\"c\", #{{ brain: sequence([action(\"a\", |me| me.say(me.{})),
         action(\"b\", |me| me.say(count(me))), idle()]) }});",
        count.replace("WHO", "who"),
        count.replace("WHO", "me"),
    );
    assert_eq!(crate::with_script(&script).run(1).speech(), "1:1 1:1");
}

#[test]
fn a_list_used_in_its_own_callback_is_explained() {
    let game = with_brain("action(\"a\", |me| { let all = [1]; all.filter(|n| all.len() > n); })").run(1);
    assert!(game.mistakes()[0].message.contains("give the callback a copy"), "{:?}", game.mistakes());
}

#[test]
fn whatever_answers_true_or_false_says_false_of_a_missing_target() {
    for call in
        ["clear_line(\"a\", T)", "clear_line(T, \"a\")", "clear_shot(T)", "sees(T)", "near(T, 99)", "face(T)"]
    {
        for missing in ["()", "me.prey()", "prey()"] {
            let call = call.replace('T', missing);
            assert_eq!(
                with_brain(&format!("action(\"a\", |me| me.say(me.{call}))")).run(1).speech(),
                "1:false",
                "{call}"
            );
        }
    }
}

#[test]
fn a_name_means_its_own_files_function_on_every_tick() {
    let brain = |call: &str| {
        format!(r#"import "lib/x" as x; personality("c", #{{ brain: action("a", |me| me.say({call})) }});"#)
    };
    let script = brain("word() + x::phrase()") + r#"fn word() { "own " }"#;
    let lib = r#"fn word() { "lib" } fn phrase() { word() }"#;
    assert_eq!(with_script(&script).file("lib/x.rhai", lib).run(3).speech(), "1:own lib 2:own lib 3:own lib");

    // A module's function that is named like a member of `me`.
    let lib = r#"fn distance(word) { word } fn phrase() { distance("lib") }"#;
    let draft = with_script(&brain(r#"`${me.distance("a")} ${x::phrase()}`"#)).file("lib/x.rhai", lib);
    assert_eq!(draft.run(3).speech(), "1:5.0 lib 2:5.0 lib 3:5.0 lib");
}

#[test]
fn a_call_that_ends_in_a_mistake_leaves_nothing_for_the_next() {
    let script = r#"personality("c", #{ brain: action("a", |me| {
        let turn = me.recall("turn", 0) + 1;
        me.remember("turn", turn);
        if turn < 100 { let left = 1; throw "not yet"; }
        me.say(`${turn} ${is_def_var("left")}`)
    }) });"#;
    assert!(with_script(script).run(100).said("100 false"));
}

#[test]
fn calls_nest_63_deep_inside_a_closure() {
    let mistakes = |depth: u32| {
        let script = format!(
            r#"fn down(n) {{ n == 1 || down(n - 1) }}
            personality("c", #{{ brain: condition("a", |me| down({depth})) }});"#
        );
        with_script(&script).run(3).mistakes().len()
    };
    assert_eq!([63, 64].map(mistakes), [0, 1]);
}

#[test]
fn a_function_calls_its_own_files_function_whatever_another_file_has_called() {
    let module = r#"fn part() { "m" } fn whole() { part() + part() + part() } fn abs(n) { "own" } fn own() { abs(1) + abs(1) }"#;
    let calls = "part() + part() + x::whole() + part() + x::part() + x::own() + abs(-2)";
    let script = format!(
        r#"import "lib/x" as x; fn part() {{ "s" }}
        personality("c", #{{ brain: sequence([
            say({calls}),
            say(#{{ part: || "key" }}.part()),
            action("compiled", |me| me.say(if part() == part() {{ x::part() }})),
            action("interpreted", |me| {{ while false {{}} me.say({calls}) }}),
        ]) }});"#
    );
    let speech = crate::with_script(&script).file("lib/x.rhai", module).run(1).speech();
    assert_eq!(speech, "1:ssmmmsmownown2 1:key 1:m 1:ssmmmsmownown2");
}
