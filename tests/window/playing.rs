//! `gloam play`, with real keys and real saves.

use serde_json::Value;

use crate::desk::Desk;

const ROOM: &str = "
    ##############################
    #............................#
    #............................#
    #............................#
    #............................#
    #............................#
    #..........@.......c.......m.#
    ##############################";
const LEGEND: &str = "'c': Creature(\"critter\"), 'm': Marker(\"far\")";
const IDLER: &str = "personality(\"critter\", #{ brain: idle() });";
const WALKER: &str =
    "personality(\"critter\", #{ brain: sequence([move_to(\"far\"), say(\"here\"), idle()]) });";
const BROKEN: &str = "// A slip on the next line.\npersonality(\"critter\", #{ brain: idle( });";

pub fn player_x(line: &Value) -> f64 {
    line["player"]["x"].as_f64().unwrap()
}

/// By the panel's red border.
fn shows_an_error(desk: &Desk) -> bool {
    let screen = desk.screen();
    let is_red = |pixel: &&[u8; 3]| pixel[0] > 150 && pixel[1] < 90 && pixel[2] < 90;
    screen.pixels.chunks(screen.width).any(|row| row.iter().filter(is_red).count() > 250)
}

/// By the colour of flame.
pub fn shows_the_game(desk: &Desk) -> bool {
    desk.screen().count(|[red, green, blue]| red > 240 && (130..230).contains(&green) && blue < 160) > 30
}

#[test]
#[ignore = "needs a display"]
fn real_keys_move_the_player() {
    let desk = Desk::new(ROOM, LEGEND, IDLER);
    let game = desk.play();
    desk.wait_for("the picture", || shows_the_game(&desk));
    for (key, wall) in [("Right", 28.7), ("a", 1.3)] {
        desk.xdotool(&format!("keydown {key}"));
        desk.wait_for_state("the player to reach the wall", |line| (player_x(line) - wall).abs() < 0.01);
        desk.xdotool(&format!("keyup {key}"));
    }
    assert!(desk.trace().iter().all(|line| line["player"]["y"] == 7.0));
    desk.xdotool("key --delay 0 space");
    desk.wait_for("a quick tap to jump", || {
        desk.trace().iter().any(|line| line["player"]["y"].as_f64() < Some(6.9))
    });
    assert!(desk.quit(game).success());
}

#[test]
#[ignore = "needs a display"]
fn a_saved_script_changes_the_creature_and_a_syntax_error_does_not_stop_the_game() {
    let desk = Desk::new(ROOM, LEGEND, IDLER);
    let _game = desk.play();
    desk.wait_for_state("a second of play", |line| line["tick"].as_u64() > Some(60));
    assert!(desk.trace().iter().all(|line| line["creatures"][0]["x"] == 19.5));

    desk.save("scripts/test.rhai", WALKER);
    desk.wait_for("the creature to arrive and speak", || !desk.events("say").is_empty());
    desk.wait_for_state("it to stand at the marker", |line| line["creatures"][0]["x"].as_f64() > Some(27.0));
    assert!(!shows_an_error(&desk));

    desk.save("scripts/test.rhai", BROKEN);
    desk.wait_for("the error on screen", || {
        shows_an_error(&desk) && !desk.events("reload_failed").is_empty()
    });
    assert!(desk.terminal().contains("scripts/test.rhai:2:") && desk.terminal().contains("brain: idle( }"));
    desk.xdotool("keydown Left");
    desk.wait_for_state("the player to move on", |line| player_x(line) < 2.0);
    assert!(shows_an_error(&desk) && shows_the_game(&desk));

    desk.save("scripts/test.rhai", IDLER);
    desk.wait_for("the error to go", || !shows_an_error(&desk));
}

#[test]
#[ignore = "needs a display"]
fn a_game_started_with_a_broken_file_shows_the_error_and_starts_once_it_is_fixed() {
    let flat = include_str!("../../assets/shaders/flat.frag.glsl");
    for (path, broken, fixed) in [
        ("scripts/test.rhai", BROKEN, IDLER),
        ("assets/shaders/flat.frag.glsl", "void main() { oops; }", flat),
    ] {
        let desk = Desk::new(ROOM, LEGEND, IDLER);
        desk.save(path, broken);
        let _game = desk.play();
        desk.wait_for("the error on screen", || shows_an_error(&desk));
        assert!(desk.trace().is_empty() && desk.terminal().contains(path));
        desk.save(path, fixed);
        desk.wait_for("the game to start", || shows_the_game(&desk) && !shows_an_error(&desk));
    }
}

#[test]
#[ignore = "needs a display"]
fn a_saved_shader_changes_the_picture_and_a_broken_one_keeps_the_last_good() {
    let shader = |colour: &str| format!("#version 100\nvoid main() {{\n    gl_FragColor = {colour};\n}}\n");
    let desk = Desk::new(ROOM, LEGEND, IDLER);
    let is_blue = || desk.screen().count(|pixel| pixel == [0, 0, 255]) > 500_000;
    let _game = desk.play();
    desk.wait_for("the picture", || shows_the_game(&desk));

    desk.save("assets/shaders/composite.frag.glsl", &shader("vec4(0.0, 0.0, 1.0, 1.0)"));
    desk.wait_for("a blue picture", is_blue);

    desk.save("assets/shaders/composite.frag.glsl", &shader("no_such_colour"));
    desk.wait_for("the error on screen", || {
        shows_an_error(&desk) && !desk.events("reload_failed").is_empty()
    });
    let failure = &desk.events("reload_failed")[0];
    assert_eq!(
        (&failure["file"], &failure["line"]),
        (&"assets/shaders/composite.frag.glsl".into(), &3.into())
    );
    assert!(desk.terminal().contains("gl_FragColor = no_such_colour;"));
    assert!(is_blue());
}

#[test]
#[ignore = "needs a display"]
fn the_game_fills_a_window_of_any_size() {
    let desk = Desk::new(ROOM, LEGEND, IDLER);
    desk.save(
        "assets/shaders/composite.frag.glsl",
        "#version 100\nvoid main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }",
    );
    let game = desk.play();
    let blue = || desk.screen().count(|pixel| pixel == [0, 0, 255]);
    desk.wait_for("the picture", || blue() > 800_000);
    for (width, height) in [(300, 700), (1, 1), (1200, 200)] {
        desk.xdotool(&format!("search --name Gloam windowsize {width} {height}"));
        // The HUD covers some of it.
        desk.wait_for("the picture to fit", || (width * height / 2..=width * height).contains(&blue()));
    }
    assert!(desk.quit(game).success());
}
