//! Inheritance, params, slots and the small brain.

use std::collections::BTreeSet;

use gloam::internals::nav::LinkKind;

use crate::support::Draft;
use crate::{with_fields, with_script};

#[test]
fn extends_merges_maps_key_by_key_across_files_in_any_order() {
    let parent = r##"personality("base", #{ body: #{ speed: 2, jump_up: 1.0 }, senses: #{ fov: 90 }, routes: #{ jump: 3 },
        look: #{ legs: 6, colour: "#123456" }, health: 7 });"##;
    let content = with_fields(r#"extends: "base", body: #{ speed: 3.5, climbs: true }, look: #{ legs: 2 }"#)
        .file("z.rhai", parent)
        .content();
    let c = content.personalities.get(content.personalities.find("c").unwrap());
    assert_eq!((c.gait.speed, c.gait.jump_up, c.gait.jump_across, c.gait.climbs), (3.5, 1, 6, true));
    assert_eq!(
        (c.senses.fov, c.senses.range, c.routes.costs[LinkKind::Jump as usize], c.health),
        (90.0, 14.0, 3.0, 7)
    );
    assert_eq!((c.look.legs, c.look.colour.0), (2, [0x12, 0x34, 0x56]));
}

#[test]
fn slots_and_inherited_reach_through_generations() {
    let script = r#"
        personality("a1", #{ params: #{ word: "one" }, slots: #{ x: say(param("word")), y: say("y") }, brain: sequence([slot("x"), slot("y")]) });
        personality("a2", #{ extends: "a1", slots: #{ x: sequence([say("two"), inherited()]) } });
        personality("a3", #{ extends: "a2", params: #{ word: "three" } });
        personality("c", #{ extends: "a3", slots: #{ x: sequence([inherited(), slot("y")]) }, brain: sequence([inherited(), say("own")]) });"#;
    assert_eq!(with_script(script).run(1).speech(), "1:two 1:three 1:y 1:y 1:own");
}

#[test]
fn a_param_stands_for_any_number_or_text() {
    let fields = r#"params: #{ n: 3, post: "a", state: "on", x: 8.5 },
        brain: states(param("state"), #{ off: idle(), on: sequence([
            repeat(param("n") - 1, say("n" + param("n"))),
            wait(1 / param("n") * 0.5 + -param("n") / 30 + max(param("n"), 6) / 60),
            say(param("post") + "!"),
            action("a", |me| me.say(`${me.param("n") + 1}`)),
            move_to(param("post")),
            move_to([param("x"), 5]),
            enter("off"),
        ]) })"#;
    let game = with_fields(fields).run(200);
    assert_eq!((game.speech().as_str(), game.feet(1)), ("1:n3 2:n3 12:a! 12:4", (8.5, 5.0)));
}

#[test]
fn a_varied_param_differs_between_creatures_and_keeps_its_place_in_the_range() {
    let draft = |low: u32| {
        let script = format!(
            r#"personality("c", #{{ params: #{{ v: vary({low}, {low} + 1) }}, brain: say(param("v")) }});"#
        );
        Draft::new("@#cccccccc\n##########", "'c': Creature(\"c\")", &script)
    };
    let mut game = draft(2).run(1);
    game.reload(&draft(7));
    game.wait(1);
    let values: Vec<f64> = game.speech().split(' ').map(|said| said[2..].parse().unwrap()).collect();
    assert_eq!(values[..8].iter().map(|value| value.to_bits()).collect::<BTreeSet<_>>().len(), 8);
    assert!(
        (0..8).all(|i| (2.0..=3.0).contains(&values[i]) && (values[i + 8] - values[i] - 5.0).abs() < 1e-9)
    );
}

#[test]
fn a_personalitys_name_means_the_nearest_other_of_that_kind_or_a_descendant() {
    let script = r#"personality("base", #{}); personality("child", #{ extends: "base" });
        personality("c", #{ extends: "base", brain: sequence([move_to("base"), idle()]) });"#;
    let legend = r#"'c': Creature("c"), 'a': Creature("child"), 'b': Creature("base")"#;
    assert_eq!(Draft::new(crate::HALL, legend, script).run(120).feet(2), (6.5, 5.0));
}
