//! From the title to the ending, over more than one run of the game.

use crate::desk::Desk;
use crate::playing::{player_x, shows_the_game};

const ROOM: &str = "
    ######################
    #....................#
    #....................#
    #....................#
    #B...@.....*........+#
    ######################";
const LEGEND: &str = "'+': Shelter, 'B': Beacon(embers: 1)";

/// By the mark beside the selected entry.
fn shows_a_menu(desk: &Desk) -> bool {
    let screen = desk.screen();
    let is_marker = |pixel: &[u8; 3]| matches!(pixel, [255, 127..=128, 40..=41]);
    screen
        .pixels
        .chunks(screen.width)
        .skip(100)
        .any(|row| row[464..473].iter().filter(|pixel| is_marker(pixel)).count() > 4)
}

#[test]
#[ignore = "needs a display"]
fn a_key_is_rebound_and_the_game_is_continued_from_its_save_and_finished() {
    let desk = Desk::new(ROOM, LEGEND, "");
    let game = desk.play_from_the_title();
    desk.wait_for("the title", || shows_a_menu(&desk));
    assert!(desk.trace().is_empty());
    desk.xdotool("key Return");
    desk.wait_for("the game to begin", || !desk.trace().is_empty());
    // Pause, Settings, Keys, Right, and back out.
    desk.xdotool("key Escape Down Return Return Down Return l Escape Escape Escape keydown l");
    desk.wait_for("the shelter to save the game", || {
        desk.read(&desk.save_file()).contains("(\"start\", 20, 4)")
    });
    desk.xdotool("keyup l");
    assert!(desk.quit(game).success());
    assert!(desk.read("config/gloam/settings.ron").contains("\"right\": [\"L\"]"));

    // The ember is gone from the room, and is still kept.
    desk.save_room(&ROOM.replace('*', "."), LEGEND);
    let game = desk.play_from_the_title();
    desk.wait_for("the title", || shows_a_menu(&desk));
    desk.xdotool("key Return keydown Left");
    desk.wait_for_state("the player to reach the beacon", |line| player_x(line) < 1.4);
    assert!(player_x(&desk.trace()[0]) > 20.0);
    desk.xdotool("keyup Left key e keydown l");
    desk.wait_for_state("the new key to work", |line| player_x(line) > 5.0);
    desk.xdotool("keyup l");
    desk.wait_for("the ending", || shows_a_menu(&desk));
    assert!(desk.read(&desk.save_file()).contains("beacon_lit: true"));
    desk.xdotool("key Escape");
    assert!(desk.quit(game).success());
}

#[test]
#[ignore = "needs a display"]
fn a_damaged_save_is_kept_and_the_mouse_starts_a_new_game() {
    let desk = Desk::new(ROOM, LEGEND, "");
    desk.save(&desk.save_file(), "(version: 1, emb");
    let _game = desk.play_from_the_title();
    desk.wait_for("the title", || shows_a_menu(&desk));
    assert!(desk.terminal().contains("save.ron.damaged-1"));
    assert_eq!(desk.read(&format!("{}.damaged-1", desk.save_file())), "(version: 1, emb");
    let screen = desk.screen();
    let selected = (100..720)
        .find(|&y| matches!(screen.pixels[y * screen.width + 468], [255, 127..=128, 40..=41]))
        .unwrap();
    desk.xdotool(&format!("mousemove 640 {selected} click 1"));
    desk.wait_for_state("the game to begin", |line| player_x(line) == 5.5);
}

#[test]
#[ignore = "needs a display"]
fn with_a_level_there_is_no_title_and_the_save_is_left_alone() {
    let desk = Desk::new(ROOM, LEGEND, "");
    desk.save(&desk.save_file(), "not even looked at");
    let game = desk.play();
    desk.wait_for("the picture", || shows_the_game(&desk));
    desk.xdotool("keydown Right");
    desk.wait_for("the shelter", || !desk.events("sheltered").is_empty());
    desk.xdotool("keyup Right");
    assert!(desk.quit(game).success());
    assert_eq!(desk.read(&desk.save_file()), "not even looked at");
}
