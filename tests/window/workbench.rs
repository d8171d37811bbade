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
    wait_for_lamp("the first tab", 920..990, 25..45);
    desktop.xdotool("mousemove 450 293 click 1");
    wait_for_lamp("the brackets round the creature", 420..480, 265..320);

    desktop.xdotool("key 2");
    wait_for_lamp("the second tab", 1010..1080, 25..45);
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
