//! `gloam test`, as a user runs it.

use crate::support::folder::{GameFolder, Output};
use crate::{HALL, LEGEND};

const ROOM: &str = "room(`\n#########\n#@#.....#\n###.c.b.#\n#########\n`, #{ c: \"c\", b: marker(\"b\") });";

fn run(tests: &str, args: &str) -> Output {
    let script = "personality(\"c\", #{ brain: sequence([\nsay(\"off\"), remember(\"k\", 1), move_to(\"b\"), optional(near(\"a\", 1)),\nidle()]) });";
    let folder = GameFolder::new(HALL, LEGEND, script);
    folder.write("scripts/tests/walk.rhai", tests.replace("ROOM", ROOM));
    folder.run(&format!("test {args}"))
}

const GOOD_AND_BAD: &str = r#"test("it arrives", || { ROOM within(1, || distance(the("c"), at("b")) < 0.1); expect(said("c", "off")); });
test("it never stops", || { ROOM
throughout(2, || the("c").node != "idle"); });"#;

#[test]
fn a_failure_shows_its_line_the_room_and_what_the_creature_was_doing() {
    let output = run(GOOD_AND_BAD, "");
    assert_eq!(
        (output.status, output.out.as_str()),
        (1, "ok   walk: it arrives\nFAIL walk: it never stops\n1 passed, 1 failed\n")
    );
    for part in [
        "stopped being true after 0.3",
        "scripts/tests/walk.rhai:13:1",
        "###...c.#",
        "running: sequence > idle (scripts/",
        "0.02 move_to",
        "k: 1",
    ] {
        assert!(output.err.contains(part), "no `{part}` in {}", output.err);
    }
}

#[test]
fn a_filter_picks_tests_and_must_pick_one() {
    assert_eq!(run(GOOD_AND_BAD, "ARRIVES").status, 0);
    assert_eq!(run(GOOD_AND_BAD, "nothing").status, 1);
}

#[test]
fn a_test_that_cannot_be_trusted_fails() {
    for (body, words) in [
        ("ROOM wait(1);", "expects nothing"),
        ("expect(now() == 0);", "starts with `room"),
        ("ROOM loop {}", "limit"),
        ("ROOM within(1, || 3);", "true or false"),
        ("ROOM expect(the(\"c\").helth == 3);", "did you mean `health`?"),
        ("ROOM withn(1, || true);", "did you mean `within`?"),
        ("ROOM hold(\"rigth\", 1);", "unknown key"),
        ("room(\"@?\");", "not in the legend"),
        ("room(\"@w\", #{ w: \"nobody\" }); expect(now() == 0);", "no script has a personality `nobody`"),
        (
            "script(`personality(\"d\", #{ brain: action(\"a\", |me| 1 / 0) });`); room(\"@d\", #{ d: \"d\" }); throughout(1, || true);",
            "made a mistake",
        ),
        ("(", "walk.rhai:1"),
    ] {
        let output = run(&format!("test(\"t\", || {{ {body} }});"), "");
        assert!(output.status == 1 && output.err.contains(words), "{body}: {}", output.err);
    }
}

#[test]
fn a_filter_matches_a_whole_file_name_and_not_its_extension() {
    assert!(run(GOOD_AND_BAD, "walk.rhai").out.ends_with("1 passed, 1 failed\n"));
    assert!(run(GOOD_AND_BAD, "ai").err.contains("no test has `ai`"));
}

#[test]
fn a_test_may_print() {
    let output = run(r#"test("a", || { ROOM print(the("c").x); expect(true); });"#, "");
    assert!(output.status == 0 && output.err.contains("\n4.5\n"), "{}", output.err);
}

#[test]
fn each_test_of_a_loop_has_its_own_values() {
    let tests = "let seen = []; for n in [1, 2] { seen.push(n); test(`${n}`, || { ROOM expect(n == 2 || seen.len() == 2); }); }";
    assert_eq!(run(tests, "").out, "FAIL walk: 1\nok   walk: 2\n1 passed, 1 failed\n");
}
