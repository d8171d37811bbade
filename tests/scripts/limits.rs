//! No script can hang the game, crash it or reach outside it.

use gloam::internals::world::Event;

use crate::support::{Draft, rendered};
use crate::{with_brain, with_script};

/// Each of these would run for ever, fill the memory or overflow the stack.
const RUNAWAYS: [&str; 13] = [
    "loop {}",
    "try { loop {} } catch {}",
    "let a = []; a.pad(250, 0); let b = a; let c = a; a.all(|x| b.all(|y| c.all(|z| true)));",
    "[3, 2, 1].sort(|a, b| { loop {} });",
    "let s = \"x\"; loop { s += s; }",
    "let a = [1]; loop { a += a; }",
    "let a = []; loop { a = [a]; }",
    "let f = || 1; loop { let g = f; f = || g; }",
    "let s = \"a\"; s.pad(9000, \"a\"); s.replace(\"a\", s);",
    "let s = \"a\"; s.pad(16000, \"a\"); s.replace('a', s);",
    "let s = \"\"; s.pad(9, \"\");",
    "let m = #{}; m.f = || m; m.to_json();",
    "deeper(1);",
];
const DEEPER: &str = "fn deeper(n) { 1 + (1 + (1 + (1 + (1 + [[[[[deeper(n + 1)]]]]].len())))) }";

#[test]
fn a_runaway_file_is_refused() {
    for code in RUNAWAYS {
        let errors = with_script(&format!("personality(\"c\", #{{}}); {code} {DEEPER}")).errors();
        assert!(
            errors.len() == 1
                && ["limit", "`pad`", "`to_json`"].iter().any(|word| errors[0].message.contains(word)),
            "{code}: {errors:?}"
        );
    }
}

#[test]
fn a_runaway_closure_fails_its_leaf_and_the_game_goes_on() {
    for code in RUNAWAYS {
        let brain = format!("selector([action(\"a\", |me| {{ {code} true }}), say(\"on\")])");
        let game = with_script(&format!("personality(\"c\", #{{ brain: {brain} }}); {DEEPER}")).run(3);
        assert!(game.mistakes().len() == 1 && game.said("on"), "{code}: {:?}", game.mistakes());
    }
}

#[test]
fn the_ways_out_of_the_sandbox_are_shut() {
    for (code, words) in [
        ("eval(\"1\");", "`eval` is not available"),
        ("let f = Fn(\"wait\");", "`Fn` is not available"),
        ("let f = || 1; f.curry(1);", "`curry` is not available"),
        ("let x = eval_time;", "unknown variable `eval_time`"),
        ("sleep(9);", "unknown node or function `sleep`"),
        ("timestamp();", "unknown"),
        ("exit();", "unknown"),
        ("import \"../secret\" as s;", "stays in it"),
        ("import \"/secret\" as s;", "stays in it"),
        ("let p = \"..\"; import p + \"/secret\" as s;", "stays in it"),
        ("import \"lib/a\" as a;", "cycle"),
        ("let x = param(\"a\"); loop { x += x; }", "limit"),
    ] {
        let mut draft = with_script(&format!("personality(\"c\", #{{}}); {code}"));
        if words == "cycle" {
            draft = draft
                .file("lib/a.rhai", "import \"lib/b\" as b;")
                .file("lib/b.rhai", "import \"lib/a\" as a;");
        }
        let errors = draft.errors();
        assert!(errors.len() == 1 && errors[0].message.contains(words), "{code}: {}", rendered(&errors));
    }
}

#[test]
fn text_nested_or_chained_without_end_is_refused() {
    let chains = [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("-", ""),
        ("1+", ""),
        ("|a|", ""),
        ("#{a:", "}"),
        ("if true {} else ", ""),
        ("`${", "}`"),
        ("", ".a"),
        ("", "[0]"),
    ];
    for (open, close) in chains {
        let errors =
            with_script(&format!("let a = 1; {}a{}", open.repeat(30_000), close.repeat(30_000))).errors();
        assert!(errors.iter().any(|error| error.file == "scripts/test.rhai"), "{open}{close}");
    }
}

#[test]
fn trees_nest_deeply_and_have_at_most_ten_thousand_nodes() {
    let nested = format!("{}say(\"deep\"){}", "sequence([".repeat(60), "])".repeat(60));
    assert_eq!(
        with_script(&format!("fn tree() {{ {nested} }} personality(\"c\", #{{ brain: tree() }});"))
            .run(1)
            .speech(),
        "1:deep"
    );
    let wide =
        |leaves: u32| with_brain(&format!("{{ let all = []; all.pad({leaves}, idle()); sequence(all) }}"));
    assert_eq!(wide(9_999).errors(), []);
    let doubled = with_brain("{ let n = idle(); for i in 0..64 { n = sequence([n, n]); } n }");
    let slots: String =
        (0..40).map(|n| format!("s{n}: sequence([slot(\"s{0}\"), slot(\"s{0}\")]),", n + 1)).collect();
    let by_slots = with_brain(&format!("slot(\"s0\"), slots: #{{ {slots} s40: idle() }}"));
    for draft in [wide(10_000), wide(20_000), doubled, by_slots] {
        assert!(draft.errors().iter().any(|error| error.message.contains("10,000")), "{:?}", draft.errors());
    }
    assert!(
        with_brain("{ let n = idle(); for i in 0..5000 { n = invert(n); } n }").errors()[0]
            .message
            .contains("limit of 256")
    );
}

#[test]
fn a_closure_may_use_its_limits_in_full() {
    let run = |code: &str| with_brain(&format!("action(\"a\", |me| {{ {code}; true }})")).run(1);
    assert_eq!(run("let a = []; for i in 0..256 { a.push(i); } me.remember(\"a\", a)").speech(), "");
    assert_eq!(run("let n = 0; for i in 0..1500 { n += i; }").speech(), "");
    assert!(run("let a = []; for i in 0..257 { a.push(i); }").mistakes()[0].message.contains("256"));
    assert!(run("let m = #{}; for i in 0..300 { m[`k${i}`] = i; }").mistakes()[0].message.contains("256"));
    assert!(run("for i in 0..10001 { let j = i; }").mistakes()[0].message.contains("10,000"));
    assert!(run("for i in 0..300 { me.remember(`k${i}`, 1); }").mistakes()[0].message.contains("256 keys"));
}

fn crowd(size: usize, closure: &str) -> Draft {
    let tiles = format!("@#{}\n##{}", "c".repeat(size), "#".repeat(size));
    Draft::new(
        &tiles,
        "'c': Creature(\"c\")",
        &format!("personality(\"c\", #{{ brain: action(\"a\", |me| {{ {closure} }}) }});"),
    )
}

#[test]
fn an_endless_closure_is_off_for_its_whole_personality_until_the_next_reload() {
    let draft = crowd(500, "me.say(\"in\"); loop {}");
    let mut game = draft.run(20);
    let entries =
        |game: &crate::Game| (game.count(|event| matches!(event, Event::Say { .. })), game.mistakes().len());
    assert_eq!(entries(&game), (1, 1));
    game.reload(&draft);
    game.wait(20);
    assert_eq!(entries(&game), (2, 2));
}

#[test]
fn a_crowd_of_costly_closures_takes_turns_within_the_budget() {
    let game =
        crowd(100, "for i in 0..2000 { let j = i; } me.say(\"in\")").set("script.budget=50000").run(20);
    let turns = |id| game.count(|event| matches!(event, Event::Say { id: speaker, .. } if *speaker == id));
    assert!(
        (1..=100).all(|id| (1..=3).contains(&turns(id))),
        "{:?}",
        (1..=100).map(turns).collect::<Vec<_>>()
    );
    assert_eq!(game.count(|event| matches!(event, Event::OverBudget { .. })), 1);
}

#[test]
fn targets_inside_targets_neither_hang_nor_fill_the_stack() {
    let nested = r#"let t = "player"; for i in 0..50 { t = last_seen(t); }
        personality("c", #{ brain: selector([move_to(t), say("lost")]) });"#;
    assert_eq!(with_script(nested).run(1).speech(), "1:lost");
    let endless =
        r#"fn t(me) { last_seen(last_seen(|me| t(me))) } personality("c", #{ brain: move_to(|me| t(me)) });"#;
    let game = with_script(endless).run(2);
    assert!(game.mistakes().len() == 1 && game.mistakes()[0].message.contains("must return"));
}

#[test]
fn a_runaway_closure_takes_no_other_with_it() {
    for brain in [
        r#"utility([[|me| { loop {} }, idle()], [|me| 1.0, say("on")]])"#,
        r#"selector([leaf(|me| { loop {} }), leaf(|me| me.say("on"))])"#,
    ] {
        let game = with_script(&format!(
            "fn leaf(f) {{ action(\"a\", f) }} personality(\"c\", #{{ brain: {brain} }});"
        ));
        assert!(game.run(3).said("on"), "{brain}");
    }
}

#[test]
fn small_brains_think_however_much_the_room_on_screen_spends() {
    let script = r#"personality("c", #{ brain: action("a", |me| { for i in 0..2000 { let j = i; } }),
        small_brain: action("b", |me| me.remember("thought", true)) });"#;
    let game = Draft::new("@cccccc", r#"'c': Creature("c")"#, script).set("script.budget=10000").run(300);
    assert_eq!(game.count(|event| matches!(event, Event::OverBudget { .. })), 1);
    assert!((1..=6).all(|id| game.creature(id).mind.blackboard().count() == 1));
}
