//! Why a creature did that, in words, and breaks.

use gloam::internals::creature::MindTreeRole;
use gloam::internals::geometry::vec2;
use gloam::internals::workbench::{body_facts, sight_of_player};
use gloam::internals::world::{WorkbenchWorldEdit, WorldCommand};

use crate::TestSession;
use crate::support::Draft;

const HALL: &str = "
    ########################
    #................#..p..#
    #.@.....g........#######
    ########################";

fn hall(fields: &str) -> Draft {
    Draft::new(
        HALL,
        r#"'g': Creature("guard"), 'p': Marker("perch")"#,
        &format!("personality(\"guard\", #{{\n{fields} }});"),
    )
}

/// Of the guard, oldest first.
fn story(session: &mut TestSession) -> Vec<String> {
    session.debugger.selected = Some(1);
    session.update();
    let decisions = session.debugger.decision_history.as_ref().unwrap().decisions(u64::MAX);
    let lines = decisions
        .map(|decision| format!("{} {}: {}", decision.kind.name(), decision.subject, decision.reason));
    lines.collect::<Vec<_>>().into_iter().rev().collect()
}

#[test]
fn each_kind_of_halt_and_failure_is_explained() {
    for (brain, wanted) in [
        (
            r#"selector([when(near("player", 3), wait(9)), idle()])"#,
            r#"halted idle(): an earlier choice took over: near("player", 3) is true"#,
        ),
        (
            r#"selector([when(near("player", 3), wait(9)), idle()])"#,
            r#"started wait(9): near("player", 3) is true"#,
        ),
        (
            r#"selector([when(near("player", 3), wait(9)), idle()])"#,
            "started idle(): no earlier choice applies",
        ),
        (r#"unless(near("player", 3), idle())"#, r#"halted idle(): near("player", 3) is true"#),
        ("timeout(0.5, wait(9))", "halted wait(9): timeout(0.5) ran out"),
        ("race([wait(0.5), idle()])", "halted idle(): its race was decided by wait(0.5)"),
        (
            r#"states("a", #{ a: parallel([idle(), sequence([wait(0.2), enter("b")])]), b: wait(9) })"#,
            r#"halted idle(): enter("b") left its state"#,
        ),
        (
            r#"utility([[0.5, idle()], [|me| if me.near("player", 3) { 2 } else { 0 }, wait(9)]])"#,
            "halted idle(): wait(9) scored 2.00 against its 0.",
        ),
        (r#"move_to("perch")"#, r#"failed move_to("perch"): there is no route"#),
        ("move_to(hunch())", "failed move_to(hunch()): it has no such target"),
        (r#"action("shrug", |me| false)"#, r#"failed action "shrug": its closure returned failure"#),
        (r#"action("slip", |me| me.recall("x", "a") - 1)"#, r#"failed action "slip": "#),
    ] {
        let mut session = TestSession::new(&hall(&format!("brain: {brain}")));
        session.hold(50, "right");
        session.hold(70, "");
        let story = story(&mut session);
        assert!(story.iter().any(|line| line.starts_with(wanted)), "{brain}: no `{wanted}` in {story:#?}");
    }
}

#[test]
fn a_decision_has_its_tick_and_line_and_is_forgotten_with_its_past() {
    let mut session =
        TestSession::new(&hall("reactions: #{ stunned: idle() },\nbrain: sequence([wait(0.1),\nwait(9)])"));
    session.hold(10, "");
    session.hold(1, "throw");
    session.hold(60, "");
    assert!(
        story(&mut session).contains(&"halted wait(9): it is stunned".into()),
        "{:#?}",
        story(&mut session)
    );
    let second = session.debugger.decision_history.as_ref().unwrap().decisions(9).next().unwrap();
    assert_eq!((second.tick, second.origin.spot.line, &*second.subject), (7, 4, "wait(9)"));
    session.runner.seek(9);
    session.hold(60, "");
    assert_eq!(
        story(&mut session),
        ["started wait(0.1): ", "finished wait(0.1): ", "started wait(9): it is next in its sequence"]
    );
}

#[test]
fn a_break_pauses_on_the_tick_that_its_node_starts_and_follows_it_through_an_edit() {
    let script =
        |first: &str| hall(&format!(r#"brain: sequence([{first} wait(0.5), named("growl", wait(0.5))])"#));
    let mut session = TestSession::new(&script(""));
    session.debugger.open(&mut session.runner);
    let guard = session.world().content().personalities.all[0].clone();
    session.debugger.breakpoints.toggle(&guard, MindTreeRole::Brain, 2);
    let run_to_break = |session: &mut TestSession| {
        session.debugger.play(&mut session.runner);
        session.run(400);
        (session.world().now(), session.debugger.break_reason.clone())
    };
    let stop = Some(r#"guard 1 started named "growl""#.to_owned());
    assert_eq!(run_to_break(&mut session), (31, stop.clone()));
    assert_eq!(session.debugger.selected, Some(1));
    session.runner.reload(&script(r#"say("a"), say("b"),"#).sources);
    assert_eq!(run_to_break(&mut session), (92, stop));
    session.debugger.breakpoints.toggle(&guard, MindTreeRole::Brain, 2);
    assert_eq!(run_to_break(&mut session), (492, None));
}

#[test]
fn the_word_on_sight_agrees_with_sees_from_everywhere_in_the_room() {
    let mut session =
        TestSession::new(&hall(r#"senses: #{ range: 11, fov: 60 }, brain: when(sees("player"), idle())"#));
    let mut reasons = std::collections::BTreeSet::new();
    for step in 0..88 {
        let feet = vec2(1.5 + (step / 2) as f32 * 0.5, 2.0 + (step % 2) as f32);
        session
            .runner
            .apply(WorldCommand::Stage(WorkbenchWorldEdit::PutPlayer { room: "start".into(), feet }));
        let (sees, why) = sight_of_player(session.world(), session.world().creature(1).unwrap());
        session.hold(1, "");
        let doing =
            session.world().creature(1).unwrap().mind.node(&session.world().content().personalities.all[0]);
        assert_eq!(sees, doing.is_some(), "at {feet}: {why}");
        reasons.extend(
            ["range is", "from its nose", "a wall", "in its cone"]
                .into_iter()
                .filter(|part| why.contains(part)),
        );
    }
    assert_eq!(reasons.len(), 4, "{reasons:?}");
}

#[test]
fn a_field_is_credited_to_the_ancestor_that_last_set_it() {
    let script = "personality(\"base\", #{\n senses: #{ range: 3,\n fov: 90 },\n params: #{ a: 1 } \
                  });\npersonality(\"guard\", #{ extends: \"base\",\n senses: #{ range: 5 } });";
    let content = hall("").script(script).content();
    let credits = &content.personalities.get(content.personalities.find("guard").unwrap()).field_sources;
    let credit = |path: &str| credits.get(path).map(|credit| (&*credit.author, credit.origin.spot.line));
    assert_eq!(
        ["senses.range", "senses.fov", "params.a", "senses.memory"].map(credit),
        [Some(("guard", 6)), Some(("base", 3)), Some(("base", 4)), None]
    );
}

#[test]
fn the_word_on_sight_knows_a_shelter() {
    let script = r#"personality("guard", #{ senses: #{ range: 11, fov: 360 } });"#;
    let mut session =
        TestSession::new(&Draft::new("@S....g", r#"'S': Shelter, 'g': Creature("guard")"#, script));
    let word = |session: &TestSession| sight_of_player(session.world(), session.world().creature(1).unwrap());
    assert!(word(&session).0);
    session.runner.apply(WorldCommand::Stage(WorkbenchWorldEdit::PutPlayer {
        room: "start".into(),
        feet: vec2(1.5, 1.0),
    }));
    session.hold(1, "");
    assert_eq!(word(&session), (false, "you are in a shelter".into()));
}

#[test]
fn a_break_pauses_on_a_node_that_takes_its_creature_out_of_the_world() {
    let mut session = TestSession::new(&hall("brain: sequence([wait(0.5), vanish()])"));
    session.debugger.open(&mut session.runner);
    let guard = session.world().content().personalities.all[0].clone();
    session.debugger.breakpoints.toggle(&guard, MindTreeRole::Brain, 2);
    session.debugger.play(&mut session.runner);
    session.run(400);
    assert_eq!(session.debugger.break_reason.as_deref(), Some("guard 1 started vanish()"));
    assert!(session.world().now() == 31 && session.world().creatures().is_empty());
}

#[test]
fn the_inspector_tells_of_holds_slows_leashes_and_parts() {
    let script = r#"personality("pup", #{ body: #{ leash: 3 }, brain: sequence([slow(itself(), 0.5, 2), idle()]) });
        personality("guard", #{ brain: sequence([summon("pup", #{ bound: true }), wait(0.1), grab("pup"), idle()]) });"#;
    let mut session = TestSession::new(&hall("").script(script));
    session.hold(30, "");
    let facts = |id| body_facts(session.world(), session.world().creature(id).unwrap()).join(" ");
    assert!(facts(1).contains("It holds pup 2."), "{}", facts(1));
    for part in ["slowed to 0.5", "held by guard 1", "from guard 1, on a leash of 3", "It is bound"] {
        assert!(facts(2).contains(part), "{}", facts(2));
    }
}
