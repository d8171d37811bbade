//! What a running world keeps and changes when it adopts new content.

use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::physics::fits;

use crate::support::Draft;
use crate::{LEGEND, saying};

const COUNTER: &str = r#"personality("walker", #{ body: #{ width: 0.8 }, brain: action("count", |me| {
    me.remember("n", me.recall("n", 0) + 1);
    me.say(`old ${me.recall("n", 0)}`);
}) });"#;

#[test]
fn position_and_blackboard_survive_a_new_script() {
    let mut game = Draft::new("@...w", LEGEND, COUNTER).start();
    game.hold(10, "right");
    let before = (game.player(), game.creature(1).feet());
    game.reload(&Draft::new("@...w", LEGEND, &COUNTER.replace("old", "new")));
    assert_eq!((game.player(), game.creature(1).feet()), before);
    game.wait(1);
    assert!(game.said("old 10") && game.said("new 11"));
}

#[test]
fn a_new_glyph_is_a_new_creature_and_a_deleted_one_takes_its_creature_away() {
    let draft = |tiles| Draft::new(tiles, LEGEND, &saying("hi"));
    let mut game = draft("@.w..w..").start();
    let mut after = |tiles| {
        game.reload(&draft(tiles));
        game.wait(2);
        game.world
            .creatures()
            .iter()
            .map(|creature| (creature.id, Cell::of_feet(creature.feet()).col))
            .collect::<Vec<_>>()
    };
    assert_eq!(after("@ww..w.."), [(1, 2), (2, 5), (3, 1)]);
    assert_eq!(after("@w...w.."), [(2, 5), (3, 1)]);
    assert_eq!(after("@w.....w"), [(2, 5), (3, 1)], "a moved glyph keeps its creature, where that is");
}

#[test]
fn bodies_that_an_edit_buries_or_enlarges_move_to_free_space() {
    let mut game = Draft::new("........\n........\n.@....w#", LEGEND, COUNTER).start();
    game.wait(5);
    for (tiles, width) in
        [("........\n........\n.@....w#", "2.5"), ("@..w....\n##....##\n########", "0.8"), ("@w", "0.8")]
    {
        game.reload(&Draft::new(tiles, LEGEND, &COUNTER.replace("0.8", width)));
        let terrain = game.world.terrain(game.world.player().room);
        assert!(
            fits(terrain, game.figure(1).body.bounds()) && fits(terrain, game.world.player().body.bounds()),
            "{tiles}"
        );
        game.wait(60);
        assert!(game.figure(1).locomotion.origin().is_some());
    }
}

#[test]
fn a_higher_jump_rebakes_the_graph_for_a_living_creature() {
    let tiles = "@#....\n##...m\n....##\n....##\nw...##";
    let draft = |up| {
        Draft::new(
            tiles,
            LEGEND,
            &format!(
                "personality(\"walker\", #{{ body: #{{ jump_up: {up} }}, brain: move_to(\"perch\") }});"
            ),
        )
    };
    let mut game = draft(2).start();
    game.wait(200);
    assert_eq!(game.creature(1).feet(), vec2(3.5, 5.0));
    game.reload(&draft(3));
    game.wait_until(200, |game| game.creature(1).feet() == vec2(5.5, 2.0));
}

#[test]
fn a_reload_of_the_same_content_changes_nobodys_path() {
    let draft = Draft::new(
        crate::YARD,
        LEGEND,
        "personality(\"walker\", #{ brain: sequence([move_to(\"perch\"), move_to([14.5, 5])]) });",
    );
    let (mut quiet, mut reloaded) = (draft.start(), draft.start());
    for _ in 0..100 {
        reloaded.reload(&draft);
        quiet.wait(3);
        reloaded.wait(3);
        assert_eq!(quiet.figure(1).body, reloaded.figure(1).body, "tick {}", quiet.world.now());
    }
}
