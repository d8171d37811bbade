//! What each composite and decorator does, tick by tick.

use crate::with_brain;

#[track_caller]
fn says(brain: &str, ticks: u32, expected: &str) {
    assert_eq!(with_brain(brain).run(ticks).speech(), expected, "{brain}");
}

#[test]
fn a_sequence_goes_on_within_a_tick_and_resumes_at_its_running_child() {
    says(r#"sequence([say("a"), say("b"), wait(1), say("c"), idle()])"#, 90, "1:a 1:b 61:c");
    says(r#"sequence([say("a"), wait(0), say("b"), idle()])"#, 5, "1:a 1:b");
}

#[test]
fn the_root_starts_again_on_the_tick_after_it_ends() {
    says(r#"sequence([say("a"), ticks(2), fail()])"#, 7, "1:a 4:a 7:a");
    says("sequence([])", 2, "");
}

#[test]
fn a_guarded_child_takes_over_and_the_old_one_is_halted_first() {
    let low = r#"on_halt(say("halted"), sequence([say("low"), idle()]))"#;
    for high in [
        "when(between(5, 8), X)",
        r#"named("n", when(between(5, 8), X))"#,
        "timeout(9, when(between(5, 8), X))",
    ] {
        let high = high.replace('X', r#"sequence([say("high"), idle()])"#);
        says(&format!("selector([{high}, {low}])"), 12, "1:low 5:halted 5:high 8:low");
    }
}

#[test]
fn an_unguarded_child_never_takes_over() {
    says(
        r#"selector([sequence([between(5, 99), say("high")]), sequence([say("low"), idle()])])"#,
        12,
        "1:low",
    );
}

#[test]
fn a_guard_runs_once_a_tick() {
    says(r#"selector([when(sequence([say("?"), between(2, 9)]), idle()), idle()])"#, 3, "1:? 2:? 3:?");
}

#[test]
fn a_child_that_failed_waits_until_its_test_has_been_false() {
    let high =
        r#"when(selector([between(3, 10), between(11, 99)]), sequence([say("try"), ticks(1), fail()]))"#;
    says(
        &format!(r#"selector([{high}, sequence([say("low"), idle()])])"#),
        30,
        "1:low 3:try 4:low 11:try 12:low",
    );
}

#[test]
fn a_child_that_failed_at_once_waits_too() {
    says(r#"selector([when(between(0, 99), sequence([say("try"), fail()])), idle()])"#, 30, "1:try");
}

#[test]
fn a_test_that_is_false_for_one_tick_is_enough() {
    let high = r#"when(invert(between(5, 6)), sequence([say("high"), idle()]))"#;
    says(&format!("selector([{high}, idle()])"), 9, "1:high 6:high");
}

#[test]
fn a_child_that_failed_tries_again_when_its_cooldown_runs_out() {
    let body = r#"sequence([say("try"), ticks(1), fail()])"#;
    for high in ["cooldown(0.1, when(between(0, 99), X))", "when(between(0, 99), cooldown(0.1, X))"] {
        says(&format!("selector([{}, idle()])", high.replace('X', body)), 16, "1:try 8:try 15:try");
    }
}

#[test]
fn a_child_that_is_cooling_down_or_used_up_does_not_disturb_the_running_one() {
    let low = r#"on_halt(say("halted"), idle())"#;
    says(
        &format!(r#"selector([when(between(0, 99), cooldown(0.2, say("hi"))), {low}])"#),
        14,
        "1:hi 13:halted 13:hi",
    );
    says(&format!(r#"selector([once(when(between(0, 99), say("hi"))), {low}])"#), 30, "1:hi");
}

#[test]
fn a_child_that_failed_tries_again_once_the_selector_has_finished() {
    says(
        r#"selector([when(between(0, 99), sequence([say("try"), fail()])), ticks(3)])"#,
        9,
        "1:try 5:try 9:try",
    );
}

#[test]
fn when_halts_its_child_and_fails() {
    says(
        r#"sequence([invert(when(between(0, 4), on_halt(say("halted"), idle()))), say("failed"), idle()])"#,
        9,
        "4:halted 4:failed",
    );
    says(r#"unless(between(3, 9), say("a"))"#, 5, "1:a 2:a");
}

#[test]
fn nothing_in_the_tree_halts_a_commit() {
    let job = r#"commit(sequence([say("start"), ticks(9), say("end")]))"#;
    says(
        &format!(r#"selector([when(between(3, 99), once(say("high"))), once({job}), idle()])"#),
        20,
        "1:start 10:end 11:high",
    );
    says(&format!("when(between(0, 3), {job})"), 20, "1:start 10:end");
    says(
        &format!(r#"sequence([invert(timeout(0.05, sequence([{job}, idle()]))), say("late"), idle()])"#),
        20,
        "1:start 10:end 11:late",
    );
    says(
        &format!(r#"sequence([race([{job}, ticks(1)]), say("over"), idle()])"#),
        20,
        "1:start 10:end 10:over",
    );
    says(
        &format!(r#"states("a", #{{ a: parallel([{job}, enter("b")]), b: sequence([say("b"), idle()]) }})"#),
        20,
        "1:start 10:end 11:b",
    );
}

#[test]
fn enter_halts_the_state_and_starts_the_next_on_the_next_tick() {
    let a = r#"on_halt(say("left"), commit(sequence([say("a"), ticks(2), enter("b"), say("never")])))"#;
    let b = r#"states("inner", #{ inner: sequence([say("b"), enter("a")]) })"#;
    says(&format!(r#"states("a", #{{ a: {a}, b: {b} }})"#), 5, "1:a 3:left 4:b 5:a");
}

#[test]
fn loops_make_at_most_one_pass_a_tick() {
    says(r#"sequence([repeat(3, say("a")), say("b"), repeat(0, say("c")), idle()])"#, 9, "1:a 2:a 3:a 3:b");
    says(
        r#"sequence([invert(repeat(9, sequence([between(0, 3), say("a")]))), say("failed"), idle()])"#,
        9,
        "1:a 2:a 3:failed",
    );
    says(r#"forever(sequence([say("a"), fail()]))"#, 3, "1:a 2:a 3:a");
    says(
        r#"sequence([retry(5, between(3, 9)), say("a"), invert(retry(2, fail())), say("b"), idle()])"#,
        9,
        "3:a 4:b",
    );
}

#[test]
fn once_and_limit_count_successes() {
    says(r#"once(sequence([say("a"), between(3, 99)]))"#, 9, "1:a 2:a 3:a");
    says(r#"sequence([optional(limit(2, say("a"))), ticks(1)])"#, 9, "1:a 3:a");
}

#[test]
fn a_timeout_halts_its_child_and_fails() {
    says(
        r#"sequence([invert(timeout(0.5, on_halt(say("halted"), idle()))), say("failed"), idle()])"#,
        40,
        "31:halted 31:failed",
    );
}

#[test]
fn a_cooldown_follows_any_ending_but_an_instant_failure() {
    says(r#"cooldown(0.1, say("a"))"#, 13, "1:a 7:a 13:a");
    says(r#"cooldown(0.1, sequence([say("a"), fail()]))"#, 3, "1:a 2:a 3:a");
    says(r#"timeout(0.05, cooldown(0.1, sequence([say("a"), idle()])))"#, 12, "1:a 10:a");
}

#[test]
fn a_cleanup_runs_only_on_a_halt_inner_ones_first_and_within_the_tick() {
    says(r#"on_halt(say("no"), sequence([ticks(1), between(0, 3)]))"#, 9, "");
    let slow = r#"sequence([say("outer"), ticks(1), say("never")])"#;
    says(
        &format!(r#"when(between(0, 3), on_halt({slow}, on_halt(say("inner"), idle())))"#),
        9,
        "3:inner 3:outer",
    );
}

#[test]
fn parallel_waits_for_all_and_race_for_one() {
    says(r#"sequence([parallel([say("a"), ticks(3), ticks(1)]), say("all"), idle()])"#, 9, "1:a 4:all");
    let loser = r#"on_halt(say("halted"), idle())"#;
    says(
        &format!(r#"sequence([invert(parallel([{loser}, invert(ticks(2))])), say("failed"), idle()])"#),
        9,
        "3:halted 3:failed",
    );
    says(&format!(r#"sequence([race([{loser}, ticks(2)]), say("won"), idle()])"#), 9, "3:halted 3:won");
}

#[test]
fn lots_follow_their_weights_and_pass_over_failures() {
    let speech = with_brain(r#"weighted([[3, say("a")], [|me| 1, say("b")], [0, say("c")], [50, fail()]])"#)
        .run(800)
        .speech();
    let [a, b, c] = ['a', 'b', 'c'].map(|letter| speech.matches(letter).count());
    assert!((560..640).contains(&a) && a + b == 800 && c == 0, "{a} {b} {c}");
    let speech = with_brain(r#"random([say("a"), say("b")])"#).run(400).speech();
    assert!((160..240).contains(&speech.matches('a').count()));
}

#[test]
fn utility_switches_only_for_a_score_that_beats_the_stickiness() {
    let job = |name: &str| format!(r#"on_halt(say("/{name}"), sequence([say("{name}"), idle()]))"#);
    let rising = "|me| round(me.time * 60) * 0.125";
    says(
        &format!("utility([[1, {}], [{rising}, {}]], #{{ stickiness: 0.5 }})", job("a"), job("b")),
        30,
        "1:a 13:/a 13:b",
    );
    says(
        &format!(r#"utility([[2, sequence([say("try"), fail()])], [0, say("no")], [1, {}]])"#, job("b")),
        30,
        "1:try 1:b",
    );
}

#[test]
fn the_running_leaf_is_named() {
    assert_eq!(with_brain(r#"named("x", sequence([say("a"), wait(1)]))"#).run(3).node(1), Some("wait"));
    assert_eq!(with_brain(r#"action("brood", |me| RUNNING)"#).run(3).node(1), Some("brood"));
    assert_eq!(with_brain(r#"say("a")"#).run(3).node(1), None);
}

#[test]
fn an_enter_uses_up_a_once_round_it() {
    let first = r#"forever(selector([once(sequence([say("go"), enter("other")])), idle()]))"#;
    says(&format!(r#"states("first", #{{ first: {first}, other: enter("first") }})"#), 10, "1:go");
}
