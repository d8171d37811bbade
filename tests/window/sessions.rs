//! From the title to the ending, over more than one run of the game.

use crate::desktop::TestDesktop;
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
fn shows_a_menu(desktop: &TestDesktop) -> bool {
    let screen = desktop.screen();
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
    let desktop = TestDesktop::new(ROOM, LEGEND, "");
    let game = desktop.play_from_the_title();
    desktop.wait_for("the title", || shows_a_menu(&desktop));
    assert!(desktop.trace().is_empty());
    desktop.xdotool("key Return");
    desktop.wait_for("the game to begin", || !desktop.trace().is_empty());
    // Pause, Settings, Keys, Right, and back out.
    desktop.xdotool("key Escape Down Return Return Down Return l Escape Escape Escape keydown l");
    desktop.wait_for("the shelter to save the game", || {
        desktop.read(&desktop.save_file()).contains("(\"start\", 20, 4)")
    });
    desktop.xdotool("keyup l");
    assert!(desktop.quit(game).success());
    assert!(desktop.read("config/gloam/settings.ron").contains("\"right\": [\"L\"]"));

    // The ember has moved, and is still gathered.
    desktop.save_room(&ROOM.replace(".*", "*."), LEGEND);
    let game = desktop.play_from_the_title();
    desktop.wait_for("the title", || shows_a_menu(&desktop));
    desktop.xdotool("key Return keydown Left");
    desktop.wait_for_state("the player to reach the beacon", |line| player_x(line) < 1.4);
    assert!(player_x(&desktop.trace()[0]) > 20.0);
    desktop.xdotool("keyup Left key e keydown l");
    desktop.wait_for_state("the new key to work", |line| player_x(line) > 5.0);
    desktop.xdotool("keyup l");
    desktop.wait_for("the ending", || shows_a_menu(&desktop));
    assert!(desktop.read(&desktop.save_file()).contains("beacon_lit: true"));
    desktop.xdotool("key Escape");
    assert!(desktop.quit(game).success());
}

#[test]
#[ignore = "needs a display"]
fn a_damaged_save_is_kept_and_the_mouse_starts_a_new_game() {
    let desktop = TestDesktop::new(ROOM, LEGEND, "");
    desktop.save(&desktop.save_file(), "(version: 1, emb");
    let _game = desktop.play_from_the_title();
    desktop.wait_for("the title", || shows_a_menu(&desktop));
    assert!(desktop.terminal().contains("save.ron.damaged-1"));
    assert_eq!(desktop.read(&format!("{}.damaged-1", desktop.save_file())), "(version: 1, emb");
    let screen = desktop.screen();
    let selected = (100..720)
        .find(|&y| matches!(screen.pixels[y * screen.width + 468], [255, 127..=128, 40..=41]))
        .unwrap();
    desktop.xdotool(&format!("mousemove 640 {selected} click 1"));
    desktop.wait_for_state("the game to begin", |line| player_x(line) == 5.5);
}

#[test]
#[ignore = "needs a display"]
fn with_a_level_there_is_no_title_and_the_save_is_left_alone() {
    let desktop = TestDesktop::new(ROOM, LEGEND, "");
    desktop.save(&desktop.save_file(), "not even looked at");
    let game = desktop.play();
    desktop.wait_for("the picture", || shows_the_game(&desktop));
    desktop.xdotool("keydown Right");
    desktop.wait_for("the shelter", || !desktop.events("sheltered").is_empty());
    desktop.xdotool("keyup Right");
    assert!(desktop.quit(game).success());
    assert_eq!(desktop.read(&desktop.save_file()), "not even looked at");
}

#[test]
#[ignore = "needs a display"]
fn a_signal_saves_and_quits_and_a_killed_game_leaves_no_lock() {
    for signal in ["INT", "TERM"] {
        let desktop = TestDesktop::new(&ROOM.replace('+', "."), "'B': Beacon(embers: 1)", "");
        let killed = desktop.play_from_the_title();
        desktop.wait_for("the title", || shows_a_menu(&desktop));
        desktop.signal(killed, "KILL");
        desktop.wait_for("the window to go", || !shows_a_menu(&desktop));
        let game = desktop.play_from_the_title();
        desktop.wait_for("the title", || shows_a_menu(&desktop));
        desktop.xdotool("key Return keydown Right");
        desktop.wait_for_state("the ember", |line| line["player"]["embers"] == 1);
        desktop.xdotool("keyup Right");
        assert!(desktop.signal(game, signal).success());
        assert!(desktop.read(&desktop.save_file()).contains("(\"start\", 11, 4)"));
        assert!(!desktop.terminal().contains("Another game"));
    }
}
