//! Seeing inside closures.

use gloam::internals::creature::MindTreeRole;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::physics::Input;
use gloam::internals::workbench::{ClosureRecorder, closure_steps};

use crate::screen::Screen;
use crate::support::Draft;
use crate::{TestSession, two_rooms};

const MODULE: &str = "fn count(me) {\n me.recall(\"n\", 0) }\nfn shout(me) {\n\n print(me.id) }";

fn with_module(script: &str) -> Draft {
    let mut draft = two_rooms(&format!("import \"lib/x\" as x; {script}"));
    draft.sources.files.insert("scripts/lib/x.rhai".into(), SourceFile::new("scripts/lib/x.rhai", MODULE));
    draft
}

fn rows(session: &TestSession, tick: u64) -> Vec<String> {
    let steps = closure_steps(session.timeline().history().unwrap(), 1, tick).into_iter();
    let rows = steps.map(|step| {
        let outcome =
            step.outcome.map(|it| it.map_or("!".into(), |value| format!(" = {value}"))).unwrap_or_default();
        let place = step.origin.to_string().replace("scripts/", "");
        format!("{}{:?} {}{outcome} @{place}", " ".repeat(step.depth), step.kind, step.text)
    });
    rows.collect()
}

fn played(script: &str, ticks: u32) -> TestSession {
    let mut session = TestSession::new(&with_module(script));
    session.hold(ticks, "");
    session
}

/// A `while` or a `print` hands a compiled closure over to Rhai.
fn tally(first: &str, middle: &str) -> String {
    format!(
        r#"personality("hound", #{{ brain: action("tally", |me| {{ {first}
            let n = x::count(me);
            me.remember("n", n + me.health); {middle}
            if me.near(|me| [me.facing, 4], 1) {{ return FAILURE; }}
            me.walk("left", #{{ ledges: "fall" }})
        }}) }});"#
    )
}

#[test]
fn a_closure_shows_what_it_asked_got_ordered_and_returned_however_it_was_run() {
    let session = played(&tally("", ""), 5);
    assert_eq!(
        rows(&session, 3),
        [
            "Called action \"tally\" = RUNNING @test.rhai:1",
            " Asked me.recall(\"n\", 0) = 6 @lib/x.rhai:2",
            " Asked me.health = 3 @test.rhai:3",
            " Ordered me.remember(\"n\", 9) = true @test.rhai:3",
            " Asked me.near(a closure, 1) = false @test.rhai:4",
            "  Called near = [-1, 4] @test.rhai:4",
            "   Asked me.facing = -1 @test.rhai:4",
            " Ordered me.walk(\"left\", #{ ledges: \"fall\" }) = RUNNING @test.rhai:5",
        ]
    );
    for (first, middle) in [("while false {}", ""), ("", "while false {}")] {
        assert_eq!(rows(&played(&tally(first, middle), 5), 3), rows(&session, 3));
    }
    assert_eq!([rows(&session, 0), rows(&session, 6)], [[""; 0]; 2]);
}

#[test]
fn printing_and_mistakes_are_shown_at_their_lines() {
    let script = r#"personality("hound", #{ brain: selector([
        action("loud", |me| { print("a"); print(1.5); print([()]); print(SUCCESS); print();
            debug("b"); x::shout(me);
            [][me.id] }),
        condition("vague", |me| 7),
        utility([[|me| "high", idle()]]),
        action("endless", |me| { loop {} }),
    ]) });"#;
    let session = played(script, 2);
    assert_eq!(
        rows(&session, 2),
        [
            "Called action \"loud\"! @test.rhai:2",
            " Printed a @test.rhai:2",
            " Printed 1.5 @test.rhai:2",
            " Printed [()] @test.rhai:2",
            " Printed SUCCESS @test.rhai:2",
            " Printed  @test.rhai:2",
            " Printed \"b\" @test.rhai:3",
            " Asked me.id = 1 @lib/x.rhai:5",
            " Printed 1 @lib/x.rhai:5",
            " Asked me.id = 1 @test.rhai:4",
            " Mistake array index 1 out of bounds: array is empty @test.rhai:4",
            "Called condition \"vague\"! @test.rhai:5",
            " Mistake a condition must return true or false, not 7 @test.rhai:5",
            "Called utility! @test.rhai:6",
            " Mistake a score must be a number or () @test.rhai:6",
            "Called action \"endless\" = nothing: it passed a limit, and is off until the next reload @test.rhai:7",
        ]
    );
    assert!(rows(&session, 1).last().unwrap().contains("passed the limit of 10,000 operations"));
}

#[test]
fn reactions_and_the_small_brains_last_thought_are_seen() {
    let script = r#"personality("hound", #{ brain: harm(itself(), 1), health: 9999,
        reactions: #{ hurt: action("wince", |me| RUNNING) }, small_brain: condition("muse", |me| me.id > 0) });"#;
    let mut session = played(script, 400);
    session.debugger.selected = Some(1);
    session.update();
    let roles = |tick| {
        let steps = closure_steps(session.timeline().history().unwrap(), 1, tick);
        steps.into_iter().map(|step| step.role).collect::<Vec<_>>()
    };
    let thought =
        session.debugger.decision_history.as_ref().unwrap().last_turn(400, MindTreeRole::SmallBrain).unwrap();
    assert_eq!(roles(thought), [MindTreeRole::Hurt, MindTreeRole::SmallBrain, MindTreeRole::SmallBrain]);
    assert_eq!(roles(thought - 1), [MindTreeRole::Hurt]);
}

#[test]
fn watching_closures_changes_nothing() {
    for script in [tally("me.remember(\"r\", me.random());", ""), tally("", "print(me.random());")] {
        let mut plain = with_module(&script).start().world;
        let (mut watched, mut recorder) = (plain.clone(), ClosureRecorder::new(1));
        for _ in 0..60 {
            plain.tick(Input::NONE);
            watched.tick_observed(Input::NONE, &mut recorder);
            assert_eq!(watched.hash(), plain.hash());
            assert_eq!(watched.take_events().count(), plain.take_events().count());
        }
        assert!(recorder.steps.len() >= 60 * 9);
    }
}

#[test]
fn the_inspector_lists_the_calls_of_the_tick_in_view_and_a_click_opens_the_line() {
    let mut screen = Screen::of(played(&tally("me.distance([0, 0]);", ""), 3));
    screen.press('n');
    for words in ["action \"tally\"", "→ RUNNING", "remember(\"n\", 9)"] {
        screen.find(words);
    }
    screen.press(',');
    screen.find("remember(\"n\", 6)");
    screen.click("recall(");
    screen.frame(None);
    screen.find("shout");
}
