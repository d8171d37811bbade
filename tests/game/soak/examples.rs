//! The check finds each kind of fault, and leaves sound creatures alone.

use gloam::internals::physics::Input;

use super::MINUTE;
use super::progress::Stall;
use super::watch::{Fault, Finding, LONGEST_CUT_OFF, SoakWatch};
use crate::support::Draft;
use gloam::internals::playtest::BotObserver;

const LEGEND: &str = r#"'w': Creature("walker"), 'a': Marker("a"), 'b': Marker("b")"#;
const CORRIDOR: &str = "@#a.............w.............b";
const WALLED_IN: &str = "@#a............#w#............b";

fn walker(fields: &str) -> String {
    format!("personality(\"walker\", #{{ {fields} }});")
}

fn findings(draft: &Draft) -> Vec<Finding> {
    findings_within(draft, MINUTE)
}

fn findings_within(draft: &Draft, ticks: u64) -> Vec<Finding> {
    let (mut world, mut watch) = (draft.start().world, SoakWatch::default());
    for _ in 0..ticks {
        world.tick(Input::NONE);
        let events: Vec<_> = world.take_events().collect();
        watch.note(&world, Input::NONE, &events);
    }
    watch.findings
}

fn faults(tiles: &str, brain: &str) -> Vec<Fault> {
    let draft = Draft::new(tiles, LEGEND, &walker(&format!("brain: {brain}")));
    findings(&draft).iter().map(|finding| finding.fault).collect()
}

#[test]
fn an_order_that_fails_for_ever_is_found_with_its_tick_creature_place_and_node() {
    let script = walker(r#"brain: forever(selector([move_to("b"), wait(2)]))"#);
    let [finding] = &findings(&Draft::new(WALLED_IN, LEGEND, &script))[..] else { panic!("one finding") };
    assert_eq!(finding.fault, Fault::Stalled(1, Stall::Still));
    assert!((MINUTE / 2..MINUTE / 2 + 180).contains(&finding.tick), "{}", finding.tick);
    for part in [
        "walker 1 does not move at 16.50, 1.00 in start, on screen",
        "order: go to 30.50, 1.00",
        "forever > selector",
        "scripts/test.rhai:1",
    ] {
        assert!(finding.description.contains(part), "{}", finding.description);
    }
}

#[test]
fn arriving_where_it_stands_does_not_hide_an_order_that_fails() {
    let brain = r#"forever(selector([move_to("b"), sequence([move_to(home()), wait(1)])]))"#;
    assert_eq!(faults(WALLED_IN, brain), [Fault::Stalled(1, Stall::Still)]);
}

#[test]
fn a_walk_with_nowhere_to_go_is_found() {
    assert_eq!(faults(WALLED_IN, r#"walk("right")"#), [Fault::Stalled(1, Stall::Still)]);
}

#[test]
fn dithering_between_two_goals_is_found() {
    let brain = r#"forever(selector([timeout(1, move_to("a")), timeout(1, move_to("b")), wait(0)]))"#;
    assert_eq!(faults(CORRIDOR, brain), [Fault::Stalled(1, Stall::Looping)]);
}

#[test]
fn jumping_and_falling_back_for_ever_is_found() {
    let pit = "
        @#a.........b
        #####...#####
        #####...#####
        #####...#####
        #####.w.#####";
    let brain = r#"forever(sequence([optional(timeout(0.2, move_to("b"))), hop(0, 2)]))"#;
    let script = walker(&format!("body: #{{ jump_up: 1 }}, brain: {brain}"));
    let [finding] = &findings(&Draft::new(pit, LEGEND, &script))[..] else { panic!("one finding") };
    assert_eq!(finding.fault, Fault::Stalled(1, Stall::Looping));
}

#[test]
fn a_wish_that_fails_for_ever_is_found_off_screen() {
    let script = walker(r#"small_brain: forever(selector([travel("b"), wait(2)])), brain: idle()"#);
    let draft = Draft::new("@..1", "'1': Exit(room: \"far\", glyph: 'a')", &script).room(
        "far",
        &WALLED_IN[1..],
        LEGEND,
    );
    let [finding] = &findings(&draft)[..] else { panic!("one finding") };
    assert!(finding.description.contains("in far, off screen"), "{}", finding.description);
}

#[test]
fn a_creature_that_stays_cut_off_from_its_den_is_found() {
    let draft = Draft::new("@#d#w", &format!("{LEGEND}, 'd': Den(\"walker\")"), &walker("brain: idle()"));
    let [finding] = &findings_within(&draft, LONGEST_CUT_OFF + MINUTE)[..] else { panic!("one finding") };
    assert_eq!(finding.fault, Fault::CutOff(1));
}

#[test]
fn a_script_error_is_found() {
    assert_eq!(
        faults(CORRIDOR, r#"action("late", |me| if me.time > 5 { [][me.id] } else { RUNNING })"#),
        [Fault::ScriptError]
    );
}

#[test]
fn patrolling_pacing_resting_and_waiting_for_prey_are_not_faults() {
    for brain in [
        r#"patrol(["a", "b"], #{ pause: 0 })"#,
        r#"walk("right")"#,
        "idle()",
        r#"forever(move_to("b"))"#,
        r#"forever(optional(chase("player")))"#,
    ] {
        assert_eq!(faults(CORRIDOR, brain), [], "{brain}");
    }
}
