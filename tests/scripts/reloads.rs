//! What a creature keeps when its script is saved.

use crate::support::{Draft, Game};
use crate::{HALL, LEGEND, with_brain, with_fields};

/// Runs `before` for 30 ticks and then `after` for 60. A cleanup at the reload is stamped 31.
#[track_caller]
fn edited(before: &str, after: &str, expected: &str) {
    let mut game = with_brain(before).run(30);
    game.reload(&with_brain(after));
    game.wait(60);
    assert_eq!(game.speech(), expected, "{before} -> {after}");
}

const JOB: &str = r#"sequence([say("start"), wait(1), say("end"), idle()])"#;

#[test]
fn the_running_branch_and_its_timer_outlast_siblings_added_above() {
    edited(JOB, JOB, "1:start 61:end");
    edited(
        JOB,
        &JOB.replace(r#"say("start")"#, r#"wait(1), say("new"), wait(9), say("start")"#),
        "1:start 61:end",
    );
    let guarded = |more: &str| format!("selector([{more} when(between(0, 999), {JOB}), idle()])");
    edited(&guarded(""), &guarded(r#"when(fail(), sequence([say("no"), wait(1)])),"#), "1:start 61:end");
    let touched_up = JOB.replace("end", "fin");
    edited(
        &format!("selector([{JOB}])"),
        &format!("selector([sequence([fail(), wait(3)]), {touched_up}])"),
        "1:start 61:fin",
    );
}

#[test]
fn twins_are_told_apart_by_their_neighbours() {
    let before = r#"sequence([say("a"), wait(0.4), say("b"), wait(0.4), say("c"), idle()])"#;
    edited(before, &before.replace(r#"[say("a")"#, r#"[wait(0.4), say("a")"#), "1:a 25:b 49:c");
    edited(before, &before.replace("idle()", r#"wait(0.4), say("d"), idle()"#), "1:a 25:b 49:c 73:d");
}

#[test]
fn an_edited_time_reaches_a_timer_that_is_running() {
    edited(JOB, &JOB.replace("wait(1)", "wait(0.75)"), "1:start 46:end");
    edited(r#"cooldown(9, say("a"))"#, r#"cooldown(1, say("a"))"#, "1:a 61:a");
    let timed = |leaf: &str| format!(r#"sequence([invert(timeout(1, {leaf})), say("late"), idle()])"#);
    edited(&timed("idle()"), &timed("wait(50)"), "61:late");
}

#[test]
fn cooldowns_counts_and_states_are_kept() {
    edited(
        r#"selector([cooldown(1, say("a"))])"#,
        r#"selector([cooldown(2, fail()), cooldown(1, say("a"))])"#,
        "1:a 61:a",
    );
    edited(r#"sequence([once(say("a"))])"#, r#"sequence([wait(0), once(say("a"))])"#, "1:a");
    let passes = r#"sequence([repeat(3, sequence([say("a"), ticks(19)])), idle()])"#;
    edited(passes, passes, "1:a 21:a 41:a");
    let machine = |b: &str| format!(r#"states("a", #{{ a: sequence([say("a"), enter("b")]), b: {b} }})"#);
    edited(&machine("idle()"), &machine(JOB), "1:a 31:start");
}

#[test]
fn a_named_node_is_followed_to_another_parent() {
    let job = format!(r#"named("job", {JOB})"#);
    edited(
        &job,
        &format!(r#"selector([fail(), timeout(9, sequence([say("no"), {job}]))])"#),
        "1:start 61:end",
    );
}

#[test]
fn a_running_node_that_is_gone_is_halted_once_under_the_old_script() {
    let old = r#"on_halt(action("c", |me| me.say("old")), idle())"#;
    edited(&format!("sequence([{old}])"), &format!("sequence([{JOB}])"), "31:old 31:start");
    edited(old, r#"on_halt(action("c", |me| me.say("new")), wait(9))"#, "31:old");
    edited(old, old, "");
}

#[test]
fn a_leaf_with_a_new_target_starts_again_in_its_place() {
    let trip = |to: &str| with_brain(&format!(r#"sequence([say("off"), move_to("{to}"), idle()])"#));
    let mut game = trip("b").run(20);
    game.reload(&trip("a"));
    game.wait(120);
    assert_eq!((game.speech().as_str(), game.feet(1)), ("1:off", (6.5, 5.0)));
}

#[test]
fn position_health_and_blackboard_outlast_a_wholly_new_brain() {
    let mut game = with_brain(r#"sequence([remember("k", [1, "two"]), move_to("a"), idle()])"#).run(90);
    game.reload(&with_fields(
        r#"health: 9, brain: once(action("tell", |me| me.say(`${me.recall("k", 0)} ${me.x} ${me.health}`)))"#,
    ));
    game.wait(1);
    assert_eq!(game.speech(), r#"91:[1, "two"] 6.5 3"#);
}

#[test]
fn memory_outlasts_a_reload_that_renumbers_the_kinds() {
    let tiles = "############\n#@#........#\n####.c..m..#\n############";
    let draft = |more: &str| {
        Draft::new(
            tiles,
            r#"'c': Creature("c"), 'm': Creature("m")"#,
            &format!(r#"personality("m", #{{}}); {more}"#),
        )
    };
    let mut game = draft(r#"personality("c", #{ brain: sequence([sees("m"), turn(), idle()]) });"#).run(5);
    game.reload(&draft(r#"personality("a", #{}); personality("c", #{ brain: once(sequence([invert(sees("m")), near(last_seen("m"), 3.1), say("there")])) });"#));
    game.wait(2);
    assert_eq!(game.speech(), "6:there");
}

#[test]
fn new_params_reach_living_creatures_and_overrides_still_win() {
    let draft = |word: &str, own: &str| {
        let script =
            format!(r#"personality("c", #{{ params: #{{ word: "{word}" }}, brain: say(param("word")) }});"#);
        let legend = format!(
            r#"'c': Creature("c"), 'a': Marker("a"), 'b': Spawn(kind: "c", params: {{"word": "{own}"}})"#
        );
        Draft::new(HALL, &legend, &script)
    };
    let mut game: Game = draft("one", "mine").run(1);
    for (word, own) in [("two", "mine"), ("two", "ours")] {
        game.reload(&draft(word, own));
        game.wait(1);
    }
    assert_eq!(game.speech(), "1:one 1:mine 2:two 2:mine 3:two 3:ours");
}

#[test]
fn leaving_the_screen_halts_the_tree_and_keeps_cooldowns() {
    let brain = r#"sequence([optional(cooldown(99, say("rare"))), say("start"), on_halt(say("halted"), commit(idle()))])"#;
    let tiles = HALL.replace("#.@#", "#x@#");
    let draft = with_brain(brain)
        .room("start", &tiles, &format!("{}, 'x': Exit(room: \"other\", glyph: 'y')", crate::LEGEND))
        .room("other", "#####\n#y..#\n#####", "'y': Marker(\"y\")")
        .set("world.linger=0");
    let mut game = draft.run(1);
    game.move_player("other", (2.5, 2.0).into());
    game.wait(9);
    game.move_player("start", (2.5, 2.0).into());
    game.wait(1);
    assert_eq!(game.speech(), "1:rare 1:start 2:halted 11:start");
}

#[test]
fn a_param_that_is_a_target_turns_a_creature_round() {
    let bound_for = |post: &str| {
        with_fields(&format!(
            r#"params: #{{ post: "{post}" }}, brain: sequence([move_to(param("post")), idle()])"#
        ))
    };
    let mut game = bound_for("a").run(10);
    game.reload(&bound_for("b"));
    game.wait(300);
    assert_eq!(game.feet(1), (19.5, 5.0));
}

#[test]
fn a_moved_glyph_takes_its_creatures_home_with_it() {
    let draft = with_brain("move_to(home())");
    let mut game = draft.run(10);
    game.reload(&draft.room("start", &HALL.replace("c...", "...c"), LEGEND));
    game.wait(120);
    assert_eq!(game.feet(1), (14.5, 5.0));
}

#[test]
fn a_branch_that_is_wrapped_unwrapped_or_rewrapped_keeps_running() {
    let wrappers = [
        "X",
        "timeout(60, X)",
        "timeout(70, timeout(60, X))",
        "when(between(0, 999), X)",
        "cooldown(3, commit(X))",
        "named(\"job\", X)",
        "optional(X)",
        "forever(X)",
        "sequence([say(\"first\"), X])",
        "parallel([X, wait(9)])",
        "states(\"a\", #{ a: X, b: idle() })",
    ];
    for place in ["X", "selector([when(fail(), idle()), X, idle()])"] {
        let brain = |wrapper: &str, job: &str| place.replace('X', &wrapper.replace('X', job));
        for wrapper in wrappers {
            let first = if wrapper.contains("first") { "1:first " } else { "" };
            edited(&brain("X", JOB), &brain(wrapper, JOB), "1:start 61:end");
            edited(&brain(wrapper, JOB), &brain("X", JOB), &format!("{first}1:start 61:end"));
        }
        let touched_up = JOB.replace("end", "fin");
        edited(&brain("X", JOB), &brain("timeout(60, X)", &touched_up), "1:start 61:fin");
        edited(&brain("commit(X)", JOB), &brain("timeout(60, X)", &touched_up), "1:start 61:fin");
    }
    let steps = r#"sequence([say("start"), wait(1), say("end"), idle()])"#;
    let grouped = r#"sequence([timeout(9, sequence([say("start"), wait(1)])), say("end"), idle()])"#;
    edited(steps, grouped, "1:start 61:end");
    edited(grouped, steps, "1:start 61:end");
}
