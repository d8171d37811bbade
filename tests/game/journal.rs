//! The beacon, invincibility, and carrying a game over through its journal.

use gloam::internals::geometry::vec2;
use gloam::internals::survey::survey;
use gloam::internals::world::{Event, WorldCommand};

use crate::support::{Draft, Game};

const LEGEND: &str = "'S': Shelter, 'l': Lever(\"a\"), 'G': Gate(\"a\"), 'B': Beacon(embers: 2), 'a': \
                      Exit(room: \"far\", glyph: 'o')";

fn two_rooms(far: &str) -> Draft {
    Draft::new("....G.\n@l*.Ga", LEGEND, "").room("far", far, "'o': Marker(\"o\"), 'S': Shelter")
}

fn played() -> Game {
    let mut game = two_rooms(".........\no..S..*.#").start();
    game.hold(7, "right");
    game.hold(1, "use");
    game.hold(150, "right");
    game
}

#[test]
fn the_beacon_lights_only_with_enough_embers() {
    let mut game = Draft::new("............\n@B*........*", LEGEND, "").start();
    let mut try_after = |ticks| {
        game.hold(ticks, "right");
        game.hold(120, "left");
        game.hold(1, "use");
        let last = game.events.iter().rfind(|(_, event)| matches!(event, Event::Beacon { .. }));
        (last.map(|(_, event)| event.clone()), game.world.player().has_won)
    };
    assert_eq!(try_after(20), (Some(Event::Beacon { lit: false, lacking: 1 }), false));
    assert_eq!(try_after(100), (Some(Event::Beacon { lit: true, lacking: 0 }), true));
    assert_eq!(game.events.last().map(|(_, event)| event), Some(&Event::Won));
}

#[test]
fn a_resumed_game_has_its_shelter_embers_gates_and_rooms() {
    let journal = played().world.saved_progress();
    assert_eq!((journal.embers.len(), journal.visited.len(), journal.ticks), (2, 2, 158));
    let mut game = two_rooms(".........\no..S..*.#").start();
    game.world.apply(WorldCommand::Resume(journal.clone()));
    assert_eq!(game.world.saved_progress(), journal);
    assert_eq!((game.player_room(), game.player(), game.world.player().embers), ("far", vec2(3.5, 2.0), 2));
    assert_eq!(game.world.content().rooms().flat_map(|(id, _)| game.world.embers(id)).count(), 0);
}

#[test]
fn a_journal_still_resumes_after_the_rooms_were_edited() {
    let journal = played().world.saved_progress();
    for (draft, place, embers) in [
        (two_rooms("...\n...\no.S"), ("far", vec2(2.5, 3.0)), 1),
        (two_rooms("...\no.."), ("start", vec2(0.5, 2.0)), 1),
        (Draft::new("..\n.@", "", ""), ("start", vec2(1.5, 2.0)), 0),
    ] {
        let mut game = draft.start();
        game.world.apply(WorldCommand::Resume(journal.clone()));
        game.wait(10);
        assert_eq!(((game.player_room(), game.player()), game.world.player().embers), (place, embers));
    }
}

#[test]
fn an_invincible_player_is_never_hurt_and_never_trapped_in_a_spike_pit() {
    let mut game = Draft::new(&format!("...\n@..\n{}##^", "##.\n".repeat(8)), "", "").start();
    game.world.apply(WorldCommand::Invincible(true));
    game.hold(40, "right");
    game.wait_until(400, |game| game.player() == vec2(0.5, 2.0));
    assert!(!game.events.iter().any(|(_, event)| matches!(event, Event::Hit { .. })));
}

#[test]
fn a_player_rests_through_the_rain_only_in_a_shelter_and_only_once_it_is_near() {
    let mut game = Draft::new("..........\nS@........", LEGEND, "").start();
    let dry = (game.world.content().tuning.rain.dry * 60.0) as _;
    let mut day_after = |ticks, keys| {
        game.hold(ticks, keys);
        game.hold(1, "use");
        (game.world.weather().day, game.world.weather().is_threatening())
    };
    assert_eq!(day_after(1, ""), (1, false));
    assert_eq!(day_after(dry, "right"), (1, true));
    assert_eq!(day_after(90, "left"), (2, false));
}

#[test]
fn the_beacon_is_not_lit_through_a_wall_and_check_agrees() {
    for (tiles, is_lit) in [("..#.\n@.#B", false), (".B\n..\n@.", true)] {
        let draft = Draft::new(tiles, "'B': Beacon(embers: 0)", "").set("player.jump_height=0.5");
        let mut game = draft.start();
        game.hold(30, "right");
        game.hold(8, "jump");
        game.hold(1, "use");
        game.wait(60);
        game.hold(1, "use");
        assert_eq!(
            (game.world.player().has_won, survey(&draft.content()).warnings.is_empty()),
            (is_lit, is_lit),
            "{tiles}"
        );
    }
}
