//! The workbench under a real mouse and keyboard.

use crate::desktop::TestDesktop;

/// The view centres a room this small, so the creature is in the middle of what the panels leave.
const ROOM: &str = "
    ###########
    #.........#
    #.@..d....#
    ###########
    ###########";
const TUNING: &str = "// Mine.\n(\n    player: (\n        // Tiles.\n        jump_height: 3.5, // Tried 4.\n        run_speed: 8,\n    ),\n) // The end.\n";
const LAMP: [u8; 3] = [255, 194, 117];

#[test]
#[ignore = "needs Xvfb"]
fn f1_opens_it_a_click_picks_a_creature_and_a_dragged_slider_is_saved_with_every_comment() {
    let desktop =
        TestDesktop::new(ROOM, "'d': Creature(\"dummy\")", "personality(\"dummy\", #{ brain: idle() });");
    desktop.save("assets/tuning.ron", TUNING);
    let game = desktop.play();
    desktop.wait_for_state("the first ticks", |state| state["tick"].as_u64() > Some(20));
    let wait_for_lamp = |what: &str, xs: std::ops::Range<usize>, ys: std::ops::Range<usize>| {
        desktop.wait_for(what, || {
            let screen = desktop.screen();
            ys.clone().any(|y| screen.pixels[y * screen.width..][xs.clone()].contains(&LAMP))
        });
    };
    desktop.xdotool("key F1");
    wait_for_lamp("the first tab", 915..985, 25..45);
    desktop.xdotool("mousemove 450 164 click 1");
    wait_for_lamp("the brackets round the creature", 420..480, 140..190);

    desktop.xdotool("key 2");
    wait_for_lamp("the second tab", 1000..1030, 25..45);
    desktop.xdotool("mousemove 1000 55 click 1");
    desktop.wait_for("the search field's border", || desktop.screen().brightness(930, 45) > 180.0);
    desktop.xdotool("type player.jump_height");
    desktop.wait_for("one slider alone", || {
        let screen = desktop.screen();
        (250..500).all(|y| screen.brightness(930, y) < 30.0)
    });
    desktop.xdotool("mousemove 1000 139 mousedown 1");
    wait_for_lamp("the save button to light up", 1200..1270, 45..65);
    desktop.xdotool("mousemove 1100 139");
    desktop.wait_for("the rail to fill", || desktop.screen().pixels[138 * 1280 + 1070][0] > 100);
    desktop.xdotool("mouseup 1 sleep 0.2 mousemove 1230 55");
    // A click that comes within the same frame as the release is lost.
    desktop.wait_for("the save", || {
        desktop.xdotool("click 1");
        desktop.read("assets/tuning.ron") != TUNING
    });
    let saved = desktop.read("assets/tuning.ron");
    let value = saved.split("jump_height: ").nth(1).and_then(|rest| rest.split(',').next()).unwrap();
    assert!(value.parse::<f32>().unwrap() > 10.0, "{saved}");
    assert_eq!(saved, TUNING.replace("3.5", value));

    // Only a creature that has been picked can be deleted.
    desktop.xdotool("key comma Delete F1");
    desktop.wait_for_state("the game to go on", |state| state["creatures"][0].is_null());
    assert_eq!(desktop.events("rewound").len(), 1);
    assert!(desktop.quit(game).success());
}

/// The view centres it, at 24 pixels to a tile.
const YARD: &str = "
    #............................#
    #............................#
    #............................#
    #............................#
    #.@..........................#
    #######......................#
    #######......................#
    #######...............w.....*#
    ##############################
    ##############################";
const WOLF: &str = "// Mine.\r\npersonality(\"wolf\", #{\r\n    body: #{ jump_up: 4, speed: 8 },\r\n    senses: #{ range: 30, fov: 360 },\r\n    brain: sequence([wait(1), chase(\"player\"), strike(\"player\")]),\r\n});\r\n";
const RED: [u8; 3] = [255, 108, 100];

fn pixel_of(col: i32, row: i32) -> String {
    format!("{} {}", 450 + (col - 15) * 24 + 12, 164 + (row - 5) * 24 + 12)
}

#[test]
#[ignore = "needs Xvfb"]
fn get_caught_rewind_drag_a_number_until_the_wolf_misses_paint_a_ledge_and_save() {
    let desktop = TestDesktop::new(YARD, "'w': Creature(\"wolf\") /* Mine. */", WOLF);
    desktop.save("assets/tuning.ron", "(camera: (height: 19))");
    let (room, game) = (desktop.read("levels/start.ron"), desktop.play());
    let has_colour = |colour: [u8; 3], xs: std::ops::Range<usize>, mut ys: std::ops::Range<usize>| {
        let screen = desktop.screen();
        ys.any(|y| screen.pixels[y * screen.width..][xs.clone()].contains(&colour))
    };
    desktop.wait_for_state("the first ticks", |state| state["tick"].as_u64() > Some(5));
    desktop.xdotool("key Right");
    desktop.wait_for("the wolf's blow", || !desktop.events("hit").is_empty());

    // The ghost's cross marks the blow.
    let shows_blow = || has_colour(RED, 140..300, 90..160);
    desktop.xdotool("key F1 Home n");
    desktop.wait_for("the ghost to be hit", shows_blow);
    desktop.xdotool("mousemove 207 403 mousedown 1 mousemove 175 403");
    desktop.wait_for("the ghost to be missed", || !shows_blow() && has_colour(LAMP, 830..890, 335..355));
    assert_eq!(desktop.read("scripts/test.rhai"), WOLF);
    desktop.xdotool("mouseup 1");
    let lamed = WOLF.replace("jump_up: 4", "jump_up: 2");
    desktop.wait_for("the number to be saved", || desktop.read("scripts/test.rhai") == lamed);

    // A step halfway up lets the wolf at the player again, and a ledge further off does not.
    desktop.xdotool("key 5");
    desktop.wait_for("the palette", || desktop.screen().pixels[138 * 1280 + 1000] == [112, 80, 44]);
    desktop.xdotool(&format!(
        "mousemove {0} mousedown 1 mousemove {1} mouseup 1",
        pixel_of(7, 7),
        pixel_of(8, 7)
    ));
    desktop.wait_for("the ghost to be hit again", shows_blow);
    desktop.xdotool("key ctrl+z");
    desktop.wait_for("the step to go", || !shows_blow());
    desktop.xdotool(&format!(
        "mousemove {0} mousedown 1 mousemove {1} mouseup 1",
        pixel_of(12, 3),
        pixel_of(15, 3)
    ));

    // These letters would otherwise walk, jump, play and open the map.
    desktop.xdotool("mousemove 400 371 click 1 type ,dad,pm");
    desktop.xdotool("key ctrl+s x ctrl+s Escape");
    let commented = lamed.replace("Mine.", "Mine.,dad,pmx");
    desktop.wait_for("the save", || desktop.read("scripts/test.rhai") == commented);
    let mut rows: Vec<_> = room.lines().collect();
    rows[4] = "    #...........####.............#";
    assert_eq!(desktop.read("levels/start.ron"), rows.join("\n"));
    assert!(desktop.events("rewound").is_empty(), "no tick has run");

    desktop.xdotool("mousemove 400 371 click 1 key y Escape");
    desktop.wait_for("the text to be let go", || has_colour(LAMP, 830..890, 335..355));
    desktop.xdotool("key Escape Up Return");
    desktop.wait_for("the question", || has_colour(LAMP, 450..560, 380..420));
    assert!(desktop.signal(game, "TERM").success());
    assert!(desktop.read("data/gloam/unsaved/test.rhai").contains("pmxy"), "{}", desktop.terminal());
}
