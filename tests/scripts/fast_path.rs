//! A closure does the same whether it is compiled, run by Rhai, or handed from one to the other half way.

use fastrand::Rng;
use gloam::internals::world::Event;

use crate::support::seeds;
use crate::with_script;

const LIB: &str = "export const SEVEN = 7; fn twice(a) { part(a) * 4 } fn part(a) { a / 2 }";
const PRELUDE: &str = r#"import "lib/x" as x;
    const PAIR = [3, 4.5]; let word = "a"; let letter = 'a'; let spot = home();
    fn half(a) { a * 0.5 }
    fn larger(a, b) { if a > b { return a; } b }
    fn roll(me) { me.random_int(0, 1) }
    fn depth(n) { if n <= 0 { 0 } else { 1 + depth(n - 1) } }"#;

/// What a creature says, gets wrong and remembers when it runs each of these as a closure, and where it ends.
/// `start` comes first in each.
fn outcome(start: &str, bodies: &[String]) -> Vec<String> {
    let action = |(index, body): (usize, &String)| {
        format!(
            "optional(action(\"a{index}\", |me| {{\n{start}\n\
             let n = 2; let m = 0.5; let got = result_{index}(me, n, m); me.remember(\"k{index}\", got); }})),\n\
             optional(action(\"b{index}\", |me| {{\n{start}\n\
             let n = 2; let m = 0.5; let got = {{ {body} }}; me.remember(\"j{index}\", got); }})),\n"
        )
    };
    let function = |(index, body): (usize, &String)| {
        let captured = r#"let PAIR = [3, 4.5]; let word = "a"; let letter = "b"; let spot = home();"#;
        format!("fn result_{index}(me, a, b) {{ {captured} let n = a; let m = b; {body} }}\n")
    };
    let actions: String = bodies.iter().enumerate().map(action).collect();
    let functions: String = bodies.iter().enumerate().map(function).collect();
    let script = format!("{PRELUDE}\n{functions}personality(\"c\", #{{ brain: sequence([{actions}]) }});");
    let game = with_script(&script).file("lib/x.rhai", LIB).run(2);
    let events = game.events.iter().filter_map(|(_, event)| match event {
        Event::ScriptError(problem) => Some(problem.render()),
        Event::Say { text, .. } => Some(text.to_string()),
        _ => None,
    });
    let remembered = game.creature(1).mind.blackboard().map(|(key, value)| format!("{key}: {value:?}"));
    events.chain(remembered).chain([game.creature(1).feet().to_string()]).collect()
}

#[track_caller]
fn assert_same_both_ways(bodies: &[String]) -> Vec<String> {
    // A `while` is not compiled.
    let (compiled, interpreted) = (outcome("", bodies), outcome("while false {}", bodies));
    for (compiled, interpreted) in compiled.iter().zip(&interpreted) {
        assert_eq!(compiled, interpreted, "{bodies:#?}");
    }
    assert_eq!(compiled.len(), interpreted.len());
    compiled
}

#[test]
fn every_operator_means_what_it_does_in_rhai() {
    let operands = [
        "()",
        "true",
        "0",
        "-7",
        "9223372036854775807",
        "0.0",
        "0.3",
        "(0.1 + 0.2)",
        "(1.0 / 0.0)",
        "word",
        "letter",
        "PAIR",
        "me.itself()",
    ];
    for operator in ["+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">="] {
        let pairs =
            operands.iter().flat_map(|left| operands.map(|right| format!("{left} {operator} {right}")));
        assert_same_both_ways(&pairs.collect::<Vec<_>>());
    }
}

#[test]
fn a_call_that_is_handed_over_does_nothing_twice() {
    let bodies = [
        r#"me.say("once"); let r = me.random(); while false {} [r, me.random()]"#,
        r#"me.say("wrong"); me.remember("count", me.recall("count", 0) + 1); me.wait(0 - n)"#,
        r#"for i in 0..420 { n += roll(me); if i == 1 { me.say("long"); } } n"#,
    ];
    let outcome = assert_same_both_ways(&bodies.map(String::from));
    // Two closures, on two ticks.
    assert_eq!(outcome.iter().filter(|line| *line == "once").count(), 4);
    assert!(outcome.contains(&"count: Whole(4)".to_owned()));
}

fn random_expr(rng: &mut Rng, depth: u32) -> String {
    const NUMBERS: [&str; 12] = [
        "n",
        "m",
        "1",
        "2.5",
        "me.x",
        "roll(me)",
        "me.random()",
        "x::SEVEN",
        "PAIR[roll(me)]",
        "me.itself().y",
        "me.locate(spot)[0]",
        "me.bodies(50).len()",
    ];
    const ODDITIES: [&str; 8] = [
        "()",
        "PAIR[-1]",
        "PAIR[2]",
        "word",
        "depth(12)",
        "#{ a: 1 }.b",
        "me.bodies(50)[0].kind",
        "PAIR?.len",
    ];
    const FORMS: [&str; 22] = [
        "(@ + @)",
        "(@ - @)",
        "(@ * @)",
        "(@ / @)",
        "(@ % @)",
        "(-(@))",
        "abs(@)",
        "max(@, @)",
        "(@ * 1.0).floor()",
        "half(@)",
        "x::twice(@)",
        "larger(@, @)",
        "(if @ < @ { @ } else { @ })",
        "(if !(@ == @) || @ >= @ { 1 } else { 0 })",
        "(if @ > 1 && me.maybe(0.5) { @ } ?? @)",
        "[@, @][roll(me)]",
        "[[@], [@]][1][0]",
        "me.recall(word, @)",
        "me.distance([@, @])",
        "(if me.move_to([@, 5], #{ pace: m }) == RUNNING { 1 } else { 0 })",
        "me.distance(last_seen([@, 5]))",
        "({ let n = @; n + n })",
    ];
    if depth == 0 {
        let choices = if rng.u8(..20) == 0 { &ODDITIES[..] } else { &NUMBERS[..] };
        return rng.choice(choices).unwrap().to_string();
    }
    let form = rng.choice(FORMS).unwrap();
    let mut fill =
        |letter: char| if letter == '@' { random_expr(rng, depth - 1) } else { letter.to_string() };
    form.chars().map(&mut fill).collect()
}

#[test]
fn random_closures_do_what_rhai_does() {
    const STATEMENTS: [&str; 7] = [
        "n += @;",
        "m = (@) % 1;",
        "let n = @;",
        "if @ > 2 { n *= 2; } else { let n = 0; m -= 0.25; }",
        "for i in 0..=3 { if i == 1 { continue; } if i > @ { break; } n += i; }",
        "for item in [@, 1] { n -= item; }",
        "if @ < 1 { return SUCCESS; }",
    ];
    for seed in seeds(4, 40) {
        let rng = &mut Rng::with_seed(seed);
        let mut body = || {
            let mut text = String::new();
            for _ in 0..rng.u8(..4) {
                text += &rng.choice(STATEMENTS).unwrap().replace('@', &random_expr(rng, 1));
            }
            format!("{text} [n, {}]", random_expr(rng, 2))
        };
        let outcome = assert_same_both_ways(&[(); 60].map(|()| body()));
        assert!(outcome.iter().filter(|line| line.contains(": List(")).count() > 40);
    }
}
