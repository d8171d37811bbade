//! Situations in which a creature could go on for ever without getting anywhere.

use gloam::internals::creature::Subject;
use gloam::internals::geometry::vec2;
use gloam::internals::world::Event;

use crate::support::{Draft, Game, knock};
use crate::{LEGEND, walker};

const DITCH: &str = "
    @#.........
    ##w......g.
    ####...####
    ####...####
    ####^^^####";
const TRIES: &str = r#"sequence([wait(1), selector([sequence([move_to("goal"), say("there")]), say("no way")]), move_to(home())])"#;

#[test]
fn trapped_among_spikes_it_fails_its_journey_and_the_spikes_go_on_hurting() {
    let mut game = Draft::new(DITCH, LEGEND, &walker("health: 6, body: #{ jump_up: 1 }", TRIES)).start();
    game.world.apply(knock(1, vec2(7.0, -8.0)));
    game.wait_until(400, |game| game.said("no way"));
    let (feet, health) = (game.creature(1).feet(), game.creature(1).vitals.health);
    assert!(feet.y == 5.0 && health > 1, "{feet}, {health}");
    game.wait_until(900, |game| {
        game.events.iter().any(|(_, event)| *event == Event::Died { id: Subject::Creature(1) })
    });
}

#[test]
fn spikes_spare_a_creature_that_is_walking_to_where_it_can_jump_out() {
    let tiles = "
        @#....................
        ##w.................g.
        ####.............#####
        ####.............#####
        ####.............#####
        ####.............#####
        ####.............#####
        ####...........#.#####
        ####^^^^^^^^^^^#######";
    let script = walker(
        "health: 100, body: #{ jump_up: 2, jump_across: 2 }",
        "sequence([wait(2), move_to([15.5, 7]), say(\"there\"), idle()])",
    );
    let mut game = Draft::new(tiles, LEGEND, &script).start();
    game.world.apply(knock(1, vec2(8.0, -8.0)));
    game.wait(120);
    let (feet, health) = (game.creature(1).feet(), game.creature(1).vitals.health);
    assert!(feet.y == 9.0 && feet.x < 10.0, "{feet}");
    game.wait_until(600, |game| game.said("there"));
    assert_eq!(game.creature(1).vitals.health, health);
}

#[test]
fn a_walker_does_not_wait_for_ever_for_a_flyer_to_land() {
    let tiles = "
        @#....f....
        ##.........
        ...........
        ...........
        ...........
        .w.........";
    let script = walker("", r#"sequence([selector([chase("flyer"), say("no way")]), idle()])"#)
        + r#"personality("flyer", #{ body: #{ flies: true }, brain: forever(sequence([
            move_to([6.5, 1]), wait(0.1), move_to([6.5, 3]), wait(0.1),
        ])) });"#;
    let mut game = Draft::new(tiles, &format!("{LEGEND}, 'f': Creature(\"flyer\")"), &script).start();
    game.wait_until(300, |game| game.said("no way"));
    assert_eq!(game.creature(2).feet(), vec2(6.5, 6.0));
}

#[test]
fn off_screen_it_waits_for_a_gate_but_gives_up_a_journey_that_no_gate_could_open() {
    let draft = |barrier: char| {
        let legend = format!("{LEGEND}, '|': Gate(\"a\"), '1': Exit(room: \"far\", glyph: '1')");
        Draft::new("@#w.1", &legend, &walker("", r#"move_to("goal")"#)).room(
            "far",
            &format!("1...................{barrier}g.#|"),
            &legend.replace("far", "start"),
        )
    };
    for (barrier, waits) in [('|', true), ('#', false)] {
        let mut game = draft('.').start();
        game.wait_until(100, |game| game.room_of(1) == "far");
        game.reload(&draft(barrier));
        game.wait(600);
        assert_eq!((game.room_of(1), game.cell(1).col), ("far", 19));
        assert_eq!(game.creature(1).journey().is_some(), waits, "{barrier}");
    }
}

/// A fallen block lies between creature 1 and its den, and the player is in a shelter next door.
fn cut_off_by_a_block() -> Game {
    let far = "
        1#..........
        ##...%......
        ............
        ............
        .w.......d..";
    let legend =
        format!("{LEGEND}, '%': Crumble, 'd': Den(\"walker\"), '1': Exit(room: \"far\", glyph: '1')");
    let mut game =
        Draft::new("@+..1", &format!("{legend}, '+': Shelter"), &walker("body: #{ jump_up: 0 }", "idle()"))
            .room("far", far, &legend.replace("far", "start"))
            .set("rain.dry=10")
            .set("rain.warning=1")
            .set("world.refill=5")
            .start();
    game.move_player("far", vec2(5.5, 1.0));
    game.wait_until(200, |game| {
        game.events.iter().any(|(_, event)| matches!(event, Event::BlockLanded { .. }))
    });
    game.move_player("start", vec2(1.5, 1.0));
    game
}

#[test]
fn resting_through_the_rain_does_not_spare_a_creature_that_is_cut_off() {
    let mut game = cut_off_by_a_block();
    game.wait_until(900, |game| game.world.weather().is_threatening());
    game.hold(2, "use");
    assert!(game.world.weather().day == 2 && game.world.creature(1).is_some());
    game.wait_until(300, |game| game.world.creature(1).is_none());
}

#[test]
fn the_rain_takes_a_creature_that_a_fallen_block_has_cut_off_with_its_home_and_the_den_replaces_it() {
    let mut game = cut_off_by_a_block();
    game.wait_until(900, |game| game.world.creature(1).is_none());
    game.wait_until(400, |game| game.world.creature(2).is_some());
    game.wait(4000);
    assert_eq!((game.cell(2).col, game.world.census().stuck), (9, Vec::new()));
}

#[test]
fn off_screen_a_journey_ends_at_a_place_whose_feet_are_in_the_next_cell() {
    let legend = format!("{LEGEND}, '1': Exit(room: \"far\", glyph: '1')");
    let script = walker("body: #{ width: 1, height: 0.8, jump_up: 0 }", r#"move_to("goal")"#);
    let draft = |far| Draft::new("@#w.1", &legend, &script).room("far", far, &legend.replace("far", "start"));
    let mut game = draft("....................\ng..................1").start();
    game.wait_until(100, |game| game.room_of(1) == "far");
    game.reload(&draft("...#................\ng##\\...............1"));
    game.wait(600);
    let feet = game.creature(1).feet();
    assert!(feet.x > 4.0 && feet.y < 2.0, "{feet} is not on the foot of the slope");
    assert_eq!(game.creature(1).journey(), None);
}
