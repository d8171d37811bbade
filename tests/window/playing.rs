//! `gloam play`, with real keys and real saves.

use serde_json::Value;

use crate::desktop::TestDesktop;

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
fn shows_an_error(desktop: &TestDesktop) -> bool {
    let screen = desktop.screen();
    let is_red = |pixel: &&[u8; 3]| pixel[0] > 150 && pixel[1] < 90 && pixel[2] < 90;
    screen.pixels.chunks(screen.width).any(|row| row.iter().filter(is_red).count() > 250)
}

/// By the colour of flame.
pub fn shows_the_game(desktop: &TestDesktop) -> bool {
    desktop.screen().count(|[red, green, blue]| red > 240 && (130..230).contains(&green) && blue < 160) > 30
}

#[test]
#[ignore = "needs a display"]
fn real_keys_move_the_player() {
    let desktop = TestDesktop::new(ROOM, LEGEND, IDLER);
    let game = desktop.play();
    desktop.wait_for("the picture", || shows_the_game(&desktop));
    for (key, wall) in [("Right", 28.7), ("a", 1.3)] {
        desktop.xdotool(&format!("keydown {key}"));
        desktop.wait_for_state("the player to reach the wall", |line| (player_x(line) - wall).abs() < 0.01);
        desktop.xdotool(&format!("keyup {key}"));
    }
    assert!(desktop.trace().iter().all(|line| line["player"]["y"] == 7.0));
    desktop.xdotool("key --delay 0 space");
    desktop.wait_for("a quick tap to jump", || {
        desktop.trace().iter().any(|line| line["player"]["y"].as_f64() < Some(6.9))
    });
    assert!(desktop.quit(game).success());
}

#[test]
#[ignore = "needs a display"]
fn a_saved_script_changes_the_creature_and_a_syntax_error_does_not_stop_the_game() {
    let desktop = TestDesktop::new(ROOM, LEGEND, IDLER);
    let _game = desktop.play();
    desktop.wait_for_state("a second of play", |line| line["tick"].as_u64() > Some(60));
    assert!(desktop.trace().iter().all(|line| line["creatures"][0]["x"] == 19.5));

    desktop.save("scripts/test.rhai", WALKER);
    desktop.wait_for("the creature to arrive and speak", || !desktop.events("say").is_empty());
    desktop
        .wait_for_state("it to stand at the marker", |line| line["creatures"][0]["x"].as_f64() > Some(27.0));
    assert!(!shows_an_error(&desktop));

    desktop.save("scripts/test.rhai", BROKEN);
    desktop.wait_for("the error on screen", || {
        shows_an_error(&desktop) && !desktop.events("reload_failed").is_empty()
    });
    assert!(
        desktop.terminal().contains("scripts/test.rhai:2:") && desktop.terminal().contains("brain: idle( }")
    );
    desktop.xdotool("keydown Left");
    desktop.wait_for_state("the player to move on", |line| player_x(line) < 2.0);
    assert!(shows_an_error(&desktop) && shows_the_game(&desktop));

    desktop.save("scripts/test.rhai", IDLER);
    desktop.wait_for("the error to go", || !shows_an_error(&desktop));
}

#[test]
#[ignore = "needs a display"]
fn a_game_started_with_a_broken_file_shows_the_error_and_starts_once_it_is_fixed() {
    let flat = include_str!("../../assets/shaders/flat.frag.glsl");
    for (path, broken, fixed) in [
        ("scripts/test.rhai", BROKEN, IDLER),
        ("assets/shaders/flat.frag.glsl", "void main() { oops; }", flat),
    ] {
        let desktop = TestDesktop::new(ROOM, LEGEND, IDLER);
        desktop.save(path, broken);
        let _game = desktop.play();
        desktop.wait_for("the error on screen", || shows_an_error(&desktop));
        assert!(desktop.trace().is_empty() && desktop.terminal().contains(path));
        desktop.save(path, fixed);
        desktop.wait_for("the game to start", || shows_the_game(&desktop) && !shows_an_error(&desktop));
    }
}

#[test]
#[ignore = "needs a display"]
fn a_saved_shader_changes_the_picture_and_a_broken_one_keeps_the_last_good() {
    let shader = |colour: &str| format!("#version 100\nvoid main() {{\n    gl_FragColor = {colour};\n}}\n");
    let desktop = TestDesktop::new(ROOM, LEGEND, IDLER);
    let is_blue = || desktop.screen().count(|pixel| pixel == [0, 0, 255]) > 500_000;
    let _game = desktop.play();
    desktop.wait_for("the picture", || shows_the_game(&desktop));

    desktop.save("assets/shaders/composite.frag.glsl", shader("vec4(0.0, 0.0, 1.0, 1.0)"));
    desktop.wait_for("a blue picture", is_blue);

    desktop.save("assets/shaders/composite.frag.glsl", shader("no_such_colour"));
    desktop.wait_for("the error on screen", || {
        shows_an_error(&desktop) && !desktop.events("reload_failed").is_empty()
    });
    let failure = &desktop.events("reload_failed")[0];
    assert_eq!(
        (&failure["file"], &failure["line"]),
        (&"assets/shaders/composite.frag.glsl".into(), &3.into())
    );
    assert!(desktop.terminal().contains("gl_FragColor = no_such_colour;"));
    assert!(is_blue());
}

#[test]
#[ignore = "needs a display"]
fn the_game_fills_a_window_of_any_size() {
    let desktop = TestDesktop::new(ROOM, LEGEND, IDLER);
    desktop.save(
        "assets/shaders/composite.frag.glsl",
        "#version 100\nvoid main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }",
    );
    let game = desktop.play();
    let blue = || desktop.screen().count(|pixel| pixel == [0, 0, 255]);
    desktop.wait_for("the picture", || blue() > 800_000);
    for (width, height) in [(300, 700), (1, 1), (1200, 200)] {
        desktop.xdotool(&format!("search --name Gloam windowsize {width} {height}"));
        // The HUD covers some of it.
        desktop.wait_for("the picture to fit", || (width * height / 2..=width * height).contains(&blue()));
    }
    assert!(desktop.quit(game).success());
}
