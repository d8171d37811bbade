//! Mistakes found at load, and mistakes made while running.

use crate::support::{Draft, rendered};
use crate::{HALL, LEGEND, with_brain, with_fields, with_script};

#[track_caller]
pub fn refused(draft: &Draft, line: u32, words: &str) {
    let errors = draft.errors();
    let fits = errors.len() == 1
        && errors[0].position.line == line
        && errors[0].message.contains(words)
        && errors[0].excerpt.is_some();
    assert!(fits, "wanted one error on line {line} with `{words}`, not:\n{}", rendered(&errors));
}

#[test]
fn a_wrong_node_or_argument_is_shown_where_it_is() {
    for (node, words) in [
        (r#"chace("player")"#, "unknown node or function `chace`; did you mean `chase`?"),
        (r#"chase("plyer")"#, "did you mean `player`?"),
        (r#"move_to(last_seen("nobody"))"#, "unknown target `nobody`"),
        ("wait()", "`wait` takes 1 argument, not 0: wait(seconds)"),
        ("wait(1, 2)", "takes 1 argument, not 2"),
        ("wait(-1)", "seconds must be a number from 0 to"),
        ("wait(0.0 / 0.0)", "not NaN"),
        (r#"wait("soon")"#, r#"not "soon""#),
        ("repeat(1.5, idle())", "whole number"),
        (r#"chase("player", #{ pase: 1 })"#, "did you mean `pace`?"),
        (r#"chase("player", 2)"#, "last argument is a map"),
        ("move_to([1])", "must be a target"),
        ("sequence(idle())", "a list of nodes"),
        ("sequence([idle(), 3])", "one with a number in it"),
        ("when(|me| true, idle())", "wrap it in `action"),
        ("when(prey(), idle())", "wrap it in `knows"),
        (r#"action("a", || true)"#, "a closure with 0 parameter"),
        (r#"wait(param("patiense"))"#, "unknown param `patiense`; did you mean `patience`?"),
        (r#"wait(param("patience") - 4)"#, "not -1"),
        (r#"move_to(param("patience"))"#, "must be a target"),
        (r#"if param("patience") > 2 { idle() }"#, "`me.param"),
        (r#"if param("patience") == "a" { idle() }"#, "`me.param"),
        (r#"if param("patience") { idle() }"#, "`me.param"),
        (r#"say(`${param("patience")}`)"#, "`me.param"),
        (r#"slot("figth")"#, "unknown slot `figth`; did you mean `fight`?"),
        ("inherited()", "nothing to stand for"),
        (r#"states("rest", #{ rest: enter("rset") })"#, "unknown state `rset`; did you mean `rest`?"),
        (r#"states("rast", #{ rest: idle() })"#, "did you mean `rest`?"),
        (r#"enter("rest")"#, "no `states` around"),
        ("roam(1)", "belongs in `small_brain`"),
        ("patiense", "unknown variable `patiense`; did you mean `patience`?"),
        ("say(“hi”)", "curly quote"),
    ] {
        let fields = format!(
            "params: #{{ patience: 3 }}, slots: #{{ fight: idle() }},\nbrain: sequence([slot(\"fight\"),\n{node}\n])"
        );
        refused(&with_fields(&fields), 3, words);
    }
}

#[test]
fn a_wrong_field_is_shown_where_it_is() {
    for (field, words) in [
        ("brian: idle()", "did you mean `brain`?"),
        ("speed: 3", "`body: #{ speed"),
        ("body: #{ sped: 3 }", "did you mean `speed`?"),
        ("body: #{ speed: -3 }", "from 0.1 to 60, not -3"),
        ("body: #{ climbs: 1 }", "true or false"),
        ("body: 3", "must be a map"),
        ("senses: #{ fov: 400 }", "from 0 to 360"),
        ("routes: #{ jmp: 2 }", "did you mean `jump`?"),
        (r##"look: #{ color: "#123" }"##, "did you mean `colour`?"),
        ("health: 0", "from 1 to"),
        (r#"relations: #{ prey: ["playr"] }"#, "did you mean `player`?"),
        ("reactions: #{ stuned: idle() }", "did you mean `stunned`?"),
        ("params: #{ a: idle() }", "not a node"),
        ("brain: [idle()]", "wrap it in `sequence"),
        (r#"slots: #{ a: slot("a") }, brain: slot("a")"#, "cycle: a -> a"),
        (r#"small_brain: chase("player")"#, "needs a body"),
        (r#"extends: "bsae""#, "unknown parent `bsae`; did you mean `base`?"),
        (r#"extends: "c""#, "cycle: c extends c"),
        (r#"extends: "base", slots: #{ figth: idle() }"#, "did you mean `fight`?"),
    ] {
        let base = r#"personality("base", #{ body: #{ speed: 2 }, slots: #{ fight: idle() }, brain: slot("fight") });"#;
        refused(&with_script(&format!("{base}\npersonality(\"c\", #{{\n{field}\n}});")), 3, words);
    }
}

#[test]
fn closures_that_have_never_run_are_checked() {
    for (statement, words) in [
        ("me.helth", "`me` has no member `helth`; did you mean `health`?"),
        (r#"me.remeber("a", 1)"#, "did you mean `remember`?"),
        (r#"me.recall("a")"#, "`me.recall` takes 2 arguments, not 1"),
        (r#"me.recall("a", []).psuh(1)"#, "did you mean `push`?"),
        (r#"me.locat("player")[0]"#, "did you mean `locate`?"),
        ("me.x()", "is a property"),
        ("me.idle", "is called"),
        ("me.health = 9", "cannot be set"),
        (r#"me.param("patiense")"#, "did you mean `patience`?"),
        (r#"me.sees("plyer")"#, "did you mean `player`?"),
        ("me.wait(-1)", "not -1"),
        (r#"me.chase("player", #{ flnak: true })"#, "did you mean `flank`?"),
        (r#"say("hi")"#, "write `me.say"),
        (r#"param("patience")"#, "write `me.param"),
        ("sqr(2.0)", "did you mean `sqrt`?"),
        ("between(1)", "takes 2 arguments, not 1"),
        ("SUCESS", "did you mean `SUCCESS`?"),
        ("[1].map(|n| me.helth)", "did you mean `health`?"),
    ] {
        for me in ["me", "it"].into_iter().take(if statement.contains("|n|") { 1 } else { 2 }) {
            let statement = statement.replace("me.", &format!("{me}."));
            let brain = format!("when(fail(), action(\"a\", |{me}| {{\nif false {{ {statement}; }}\n}}))");
            refused(&with_fields(&format!("params: #{{ patience: 3 }}, brain: {brain}")), 2, words);
        }
    }
    refused(&with_script("personality(\"c\", #{});\nfn unused(me) { me.helth }"), 2, "`health`");
}

#[test]
fn every_problem_of_every_file_is_reported_at_once_and_only_where_it_is() {
    let draft = with_script("personality(\"c\", #{ extends: \"broken\",\nbdy: #{},\nbrain: chace(1) });\npersonality(\"d\", #{ brain: sequence([\nwiat(1),\nsees(\"x\"),\nsees(\"broken\")]) });")
        .file("broken.rhai", "personality(\"broken\", #{\nbrain: ) });")
        .file("lib/bad.rhai", "\n\nthrow \"no\";")
        .file("user.rhai", "import \"lib/bad\" as bad;");
    let places: Vec<_> =
        draft.errors().iter().map(|error| format!("{}:{}", &error.file[8..], error.position.line)).collect();
    assert_eq!(
        places,
        ["broken.rhai:2", "lib/bad.rhai:3", "test.rhai:2", "test.rhai:3", "test.rhai:5", "test.rhai:6"]
    );
}

#[test]
fn names_must_be_distinct_and_inheritance_must_end() {
    refused(
        &with_script("personality(\"c\", #{});\npersonality(\"c\", #{});"),
        2,
        "twice; the other is at scripts/test.rhai:1",
    );
    refused(&with_script("personality(\"c\", #{});\npersonality(\"player\", #{});"), 2, "names the player");
    let cycle = "personality(\"c\", #{ extends: \"b\" });\npersonality(\"a\", #{ extends: \"b\" });\npersonality(\"b\", #{ extends: \"a\" });";
    refused(&with_script(cycle), 2, "a extends b extends a");
}

#[test]
fn modules_are_checked() {
    let using = |line: &str| {
        with_script(&format!("personality(\"c\", #{{}}); import \"lib/x\" as x;\n{line}"))
            .file("lib/x.rhai", "fn prowl(a) { idle() }")
    };
    refused(&using("fn f() { x::prowel(1) }"), 2, "did you mean `prowl`?");
    refused(&using("x::prowl();"), 2, "takes 1 argument, not 0");
    refused(&using("import \"lib/y\" as y;"), 2, "no scripts/lib/y.rhai");
}

#[test]
fn a_rooms_overrides_are_checked_against_the_personality() {
    let script = r#"personality("c", #{ params: #{ patience: 3, pace: 2, post: "a" }, body: #{ speed: param("pace") },
        brain: sequence([wait(param("patience")), move_to(param("post"))]) });"#;
    for (params, words) in [
        (r#""patiense": 1"#, "did you mean `patience`?"),
        (r#""patience": "long""#, "must be a number"),
        (r#""patience": -1"#, "does not fit at scripts/test.rhai:2"),
        (r#""post": "nowhere""#, "unknown target"),
        (r#""pace": 3"#, "shapes the body"),
    ] {
        let legend =
            LEGEND.replace(r#"Creature("c")"#, &format!(r#"Spawn(kind: "c", params: {{ {params} }})"#));
        let errors = Draft::new(HALL, &legend, script).errors();
        assert!(
            errors.len() == 1 && errors[0].file == "levels/start.ron" && errors[0].message.contains(words),
            "{errors:?}"
        );
    }
}

#[test]
fn a_leaf_that_takes_time_in_a_test_is_a_warning() {
    let problems = with_brain("when(wait(1), idle())").problems();
    assert!(problems.len() == 1 && !problems[0].is_error() && problems[0].message.contains("takes time"));
}

#[test]
fn a_mistake_while_running_fails_the_leaf_and_is_shown_once_with_its_place() {
    for (leaf, line, words) in [
        ("action(\"a\", |me| {\n1 / (me.health - 3) })", 2, "ivision by zero"),
        ("action(\"a\", |me| {\nthrow \"oh dear\" })", 2, "oh dear (in `a` of `c`)"),
        ("action(\"a\", |me| {\n[1][me.health] })", 2, "out of bounds"),
        ("action(\"a\", |me| {\nme.sees(\"ply\" + \"er\") })", 2, "did you mean `player`?"),
        ("action(\"a\", |me| {\nme.remember(\"k\", || 1) })", 2, "plain value"),
        ("action(\"a\", |me| {\nme.roam(1) })", 2, "small_brain"),
        ("action(\"a\", |me| {\nif me.idle() { 1 } })", 2, "`== SUCCESS`"),
        ("action(\"a\", |me| 7)", 1, "an action must return"),
        ("condition(\"a\", |me| SUCCESS)", 1, "must return true or false"),
        ("condition(\"a\", |me| ())", 1, "must return true or false"),
        ("move_to(|me| 7)", 1, "must be a target"),
        ("move_to(|me| \"nowhere\")", 1, "unknown target"),
        ("move_to(|me| [0.0 / 0.0, 1])", 1, "must be a target"),
        ("utility([[|me| \"high\", idle()]])", 1, "a score must be a number"),
    ] {
        let script = format!("personality(\"c\", #{{ brain: selector([{leaf}, say(\"failed\")]) }});");
        let game = Draft::new(HALL, &LEGEND.replace(r#"Marker("b")"#, r#"Creature("c")"#), &script).run(5);
        let mistakes = game.mistakes();
        assert!(
            mistakes.len() == 1 && mistakes[0].position.line == line && mistakes[0].message.contains(words),
            "{leaf}: {mistakes:?}"
        );
        assert_eq!(
            game.count(|event| matches!(event, gloam::internals::world::Event::Say { .. })),
            10,
            "{leaf}"
        );
    }
}

#[test]
fn a_mistake_in_a_module_is_shown_there_and_what_came_before_it_stands() {
    let script = r#"import "lib/x" as x;
        personality("c", #{ brain: selector([action("a", |me| { me.remember("k", 1); x::boom(me) }), remembers("k")]) });"#;
    let game = with_script(script).file("lib/x.rhai", "fn boom(me) {\n\n1 / 0 }").run(2);
    assert_eq!(
        game.mistakes().iter().map(|problem| (&*problem.file, problem.position.line)).collect::<Vec<_>>(),
        [("scripts/lib/x.rhai", 3)]
    );
    assert_eq!(game.creature(1).mind.blackboard().count(), 1);
}

#[test]
fn a_key_that_nothing_writes_is_a_warning_with_a_suggestion() {
    let writers = [
        "remember(\"angry\", true)",
        "remember(\"an\" + \"gry\", true)",
        "action(\"a\", |it| it.remember(\"angry\", true))",
        "find_spot(\"angry\", |me, place| 1)",
    ];
    let readers = [
        "remembers(KEY)",
        "move_to(recalled(KEY))",
        "forget(KEY)",
        "condition(\"c\", |me| me.recall(KEY, false))",
    ];
    for (writer, reader) in writers.iter().flat_map(|writer| readers.map(|reader| (writer, reader))) {
        let problems = |key: &str| {
            crate::with_brain(&format!("sequence([{writer},\n{}])", reader.replace("KEY", key))).problems()
        };
        assert_eq!(problems("\"angry\""), [], "{writer}, {reader}");
        let [warning] = &problems("\"angyr\"")[..] else { panic!("not one warning for {writer}, {reader}") };
        assert_eq!(
            (warning.is_error(), warning.position.line, warning.message.as_str()),
            (false, 2, "nothing writes the key `angyr`; did you mean `angry`?")
        );
    }
    assert_eq!(crate::with_brain("remembers(\"never\")").problems().len(), 1);
    let computed = "sequence([action(\"a\", |me| me.remember(`ne${me.id}`, 1)), remembers(\"ne1\")])";
    assert_eq!(crate::with_brain(computed).problems(), []);
}
