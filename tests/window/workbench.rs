//! The workbench under a real mouse and keyboard.

use std::ops::Range;

use crate::desktop::{Running, TestDesktop};

/// The view centres a room this small, so the creature is in the middle of what the panels leave.
pub const ROOM: &str = "
    ###########
    #.........#
    #.@..d....#
    ###########
    ###########";
const TUNING: &str = "// Mine.\n(\n    player: (\n        // Tiles.\n        jump_height: 3.5, // Tried 4.\n        run_speed: 8,\n    ),\n) // The end.\n";
pub const LAMP: [u8; 3] = [255, 194, 117];
const RED: [u8; 3] = [255, 108, 100];

const CHOSEN: [u8; 3] = [112, 80, 44];

#[test]
#[ignore = "needs Xvfb"]
fn f1_opens_it_a_click_picks_a_creature_and_a_dragged_slider_is_saved_with_every_comment() {
    let desktop =
        TestDesktop::new(ROOM, "'d': Creature(\"dummy\")", "personality(\"dummy\", #{ brain: idle() });");
    desktop.save("assets/tuning.ron", TUNING);
    let game = desktop.play();
    desktop.wait_for_state("the first ticks", |state| state["tick"].as_u64() > Some(20));
    let wait_for_lamp = |what: &str, xs: Range<usize>, ys: Range<usize>| {
        desktop.wait_for(what, || desktop.has_colour(LAMP, xs.clone(), ys.clone()));
    };
    desktop.xdotool("key F1");
    wait_for_lamp("the first tab", 915..970, 25..45);
    desktop.xdotool("mousemove 450 164 click 1");
    wait_for_lamp("the brackets round the creature", 420..480, 140..190);

    desktop.xdotool("key 2");
    wait_for_lamp("the second tab", 990..1030, 25..45);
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

/// The view centres it, at 24 pixels to a tile. The ember is out of reach.
const YARD: &str = "
    #............................#
    #............................#
    #.............*..............#
    #............................#
    #.@..........................#
    #######......................#
    #######......................#
    #######...............w......#
    ##############################
    ##############################";
const WOLF: &str = "// Mine.\r\npersonality(\"wolf\", #{\r
    body: #{ jump_up: 4, speed: 8 },\r
    senses: #{ range: 30, fov: 360 },\r
    brain: sequence([wait(1), chase(\"player\"), strike(\"player\")]),\r
});\r\n";
const SCRIPT: &str = "scripts/test.rhai";

fn yard() -> (TestDesktop, Running) {
    let desktop = TestDesktop::new(YARD, "'w': Creature(\"wolf\") /* Mine. */", WOLF);
    desktop.save("assets/tuning.ron", "(camera: (height: 19))");
    let game = desktop.play();
    desktop.wait_for_state("the first ticks", |state| state["tick"].as_u64() > Some(5));
    (desktop, game)
}

impl TestDesktop {
    fn has_pixel(&self, is_it: impl Fn(&[u8; 3]) -> bool, xs: Range<usize>, mut ys: Range<usize>) -> bool {
        let screen = self.screen();
        ys.any(|y| screen.pixels[y * screen.width..][xs.clone()].iter().any(&is_it))
    }

    pub fn has_colour(&self, colour: [u8; 3], xs: Range<usize>, ys: Range<usize>) -> bool {
        self.has_pixel(|pixel| *pixel == colour, xs, ys)
    }

    /// Whether the Save button is lit.
    fn shows_unsaved(&self) -> bool {
        self.has_colour(LAMP, 830..890, 335..355)
    }

    fn paint(&self, cols: [i32; 2], row: i32) {
        let [from, to] = cols.map(|col| format!("{} {}", 462 + (col - 15) * 24, 176 + (row - 5) * 24));
        self.xdotool(&format!("mousemove {from} mousedown 1 mousemove {to} mouseup 1"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn get_caught_rewind_drag_a_number_until_the_wolf_misses_paint_a_ledge_save_and_read_the_playtest() {
    let (desktop, game) = yard();
    let room = desktop.read("levels/start.ron");
    desktop.xdotool("keydown Left");
    desktop.wait_for("the wolf's blow", || !desktop.events("hit").is_empty());
    desktop.xdotool("keyup Left");
    let caught_by = desktop.trace().last().unwrap()["tick"].as_u64();

    // A red cross marks the blow.
    let ghost_is_hit = || desktop.has_colour(RED, 100..300, 90..160);
    desktop.xdotool("key F1 Home n");
    desktop.wait_for("the ghost to be hit", ghost_is_hit);
    desktop.xdotool("mousemove 207 403 mousedown 1 mousemove 175 403");
    desktop.wait_for("the ghost to be missed", || !ghost_is_hit() && desktop.shows_unsaved());
    assert_eq!(desktop.read(SCRIPT), WOLF);
    desktop.xdotool("mouseup 1");
    desktop.wait_for("the number to be saved", || desktop.read(SCRIPT) == WOLF.replace("up: 4", "up: 2"));

    // A step halfway up lets the wolf at the player again, and a ledge higher up does not.
    desktop.xdotool("key 5");
    desktop.wait_for("the palette", || desktop.has_colour(CHOSEN, 990..1010, 130..145));
    desktop.paint([7, 8], 7);
    desktop.wait_for("the ghost to be hit again", ghost_is_hit);
    desktop.xdotool("key ctrl+z");
    desktop.wait_for("the step to go", || !ghost_is_hit() && !desktop.shows_unsaved());
    desktop.paint([10, 14], 3);
    desktop.xdotool("key ctrl+s");
    let mut rows: Vec<_> = room.lines().collect();
    rows[4] = "    #.........#####..............#";
    desktop.wait_for("the room to be saved", || desktop.read("levels/start.ron") == rows.join("\n"));

    let hits = desktop.events("hit").len();
    desktop.xdotool("key p");
    desktop.wait_for("the replay", || !desktop.events("rewound").is_empty());
    desktop.wait_for_state("the tick of the blow", |state| state["tick"].as_u64() >= caught_by);
    assert_eq!(desktop.events("hit").len(), hits);

    // A figure that is better than before the save is green, and now the bots get the ember.
    desktop.xdotool("key 6");
    desktop.wait_for("the run counts", || desktop.has_colour(CHOSEN, 1160..1195, 45..65));
    desktop.xdotool("mousemove 1139 56 click 1");
    let is_green = |&[red, green, blue]: &[u8; 3]| green.saturating_sub(red.max(blue)) > 40;
    desktop.wait_for("the new figures", || desktop.has_pixel(is_green, 1040..1270, 100..260));
    assert!(desktop.quit(game).success());
}

#[test]
#[ignore = "needs Xvfb"]
fn typing_reaches_only_the_script_and_unsaved_text_outlives_the_game() {
    let (desktop, game) = yard();
    desktop.xdotool("key F1");
    desktop.wait_for("the first tab", || desktop.has_colour(LAMP, 915..970, 25..45));
    let ticks = desktop.trace().len();
    // These would otherwise step, walk, play and open the map.
    desktop.xdotool("mousemove 400 371 click 1 type .dad,pm");
    desktop.xdotool("key ctrl+s x ctrl+s");
    let typed = WOLF.replace("Mine.", "Mine..dad,pmx");
    desktop.wait_for("the save", || desktop.read(SCRIPT) == typed);
    desktop.xdotool("key y Escape");
    desktop.wait_for("the text to be let go", || desktop.shows_unsaved());
    assert_eq!(desktop.trace().len(), ticks);

    desktop.xdotool("key Escape Up Return");
    desktop.wait_for("the question", || desktop.has_colour(LAMP, 450..560, 380..420));
    assert!(desktop.signal(game, "TERM").success());
    assert!(desktop.read("data/gloam/unsaved/test.rhai").contains("pmxy"), "{}", desktop.terminal());
    assert_eq!(desktop.read(SCRIPT), typed);
}
