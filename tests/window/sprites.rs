//! Sprites and `game.ron`, by their pixels.

use crate::desktop::TestDesktop;
use crate::images::{CLEAR, Rgba, png};
use crate::picture::Picture;

/// 20 pixels to a tile, with nothing that blurs.
const SHOT: &str = "--size 320x180 --quality medium --set camera.height=9 --set light.bloom=0";
const OPEN: &str = "............\n............\n............\n@...c.......\n############";
const LEGEND: &str = "'c': Creature(\"it\")";
const MAGENTA: Rgba = [255, 0, 255, 255];
const GREEN: Rgba = [0, 255, 0, 255];

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red > 90 && blue > 90 && green < 12
}

fn is_green([red, green, blue]: [u8; 3]) -> bool {
    green > 90 && red < 12 && blue < 12
}

/// The mean place of the pixels that pass.
fn centre(picture: &Picture, test: fn([u8; 3]) -> bool) -> (f32, f32) {
    let places = picture.pixels.iter().enumerate().filter(|(_, pixel)| test(**pixel)).map(|(at, _)| at);
    let (x, y) = places.fold((0, 0), |(x, y), at| (x + at % picture.width, y + at / picture.width));
    let count = picture.count(test) as f32;
    (x as f32 / count, y as f32 / count)
}

fn script(fields: &str) -> String {
    format!("personality(\"it\", #{{ look: #{{ sprite: \"a.png\", pixels: 2 }}, {fields} }});")
}

/// A tile's worth of sprite: magenta behind, and green in front.
fn desktop(room: &str, fields: &str) -> TestDesktop {
    let desktop = TestDesktop::new(room, LEGEND, &script(fields));
    desktop.save("assets/sprites/a.png", png(2, 2, |x, _| if x == 0 { MAGENTA } else { GREEN }));
    desktop
}

#[test]
#[ignore = "needs a display"]
fn a_sprite_is_crisp_and_to_scale_faces_its_way_flashes_and_casts_a_shadow() {
    let desktop = desktop(OPEN, "");
    let right = desktop.shot(&format!("{SHOT} --ticks 5"));
    for half in [is_magenta, is_green] {
        assert!((190..=220).contains(&right.count(half)), "{}", right.count(half));
    }
    assert!((centre(&right, is_green).0 - centre(&right, is_magenta).0 - 10.0).abs() < 0.6);
    let depth = desktop.shot(&format!("{SHOT} --pass depth"));

    desktop
        .save("scripts/test.rhai", script("brain: sequence([turn(), wait(0.2), harm(itself(), 1), idle()])"));
    let left = desktop.shot(&format!("{SHOT} --ticks 5"));
    assert!((centre(&left, is_magenta).0 - centre(&left, is_green).0 - 10.0).abs() < 0.6);
    let hit = desktop.shot(&format!("{SHOT} --ticks 14"));
    let is_white = |pixel: [u8; 3]| pixel.iter().all(|&part| part > 170);
    assert!(hit.count(is_white) > left.count(is_white) + 300);

    desktop.save("assets/sprites/a.png", png(2, 2, |x, _| if x == 0 { MAGENTA } else { CLEAR }));
    desktop.save("scripts/test.rhai", script(""));
    assert!((150..=260).contains(&desktop.shot(&format!("{SHOT} --pass depth")).differences(&depth)));
}

#[test]
#[ignore = "needs a display"]
fn a_sprite_out_of_sight_leaves_no_mark_unless_the_game_has_no_darkness() {
    let walled = "..#.........\n..#.........\n..#.........\n@.#.c.*.....\n############";
    let desktop = desktop(walled, "");
    desktop.save(
        "assets/game.ron",
        r#"(pickup: (look: {"sprite": "a.png", "pixels": 2}), hud: (pickups: false))"#,
    );
    let with = desktop.shot(SHOT);
    desktop.save_room(&walled.replace(['c', '*'], "."), "");
    assert_eq!(desktop.shot(SHOT).differences(&with), 0);

    desktop.save_room(walled, LEGEND);
    desktop.save("assets/game.ron", r#"(darkness: false, pickup: (look: {"sprite": "a.png", "pixels": 2}))"#);
    assert!(desktop.shot(SHOT).count(is_green) > 380);
}

#[test]
#[ignore = "needs a display"]
fn a_sprite_that_clings_to_a_wall_faces_up_it() {
    let room = "......#\n......#\n......#\n......#\n......#\n@....c#\n#######";
    let desktop =
        desktop(room, "body: #{ clings: true, speed: 2 }, brain: walk(\"right\", #{ walls: \"follow\" })");
    let picture = desktop.shot(&format!("{SHOT} --ticks 60"));
    let (front, back) = (centre(&picture, is_green), centre(&picture, is_magenta));
    assert!((front.0 - back.0).abs() < 1.0 && back.1 - front.1 > 8.0, "{front:?} {back:?}");
}

#[test]
#[ignore = "needs a display"]
fn saving_an_image_is_live_and_a_half_written_one_leaves_the_last_good_one() {
    let desktop = TestDesktop::new(&OPEN.replace('c', "."), "", "");
    desktop.save("assets/game.ron", r#"(player: (look: {"sprite": "hero.png", "pixels": 1}))"#);
    desktop.save("assets/sprites/hero.png", png(1, 1, |_, _| MAGENTA));
    let is_green = |[red, green, blue]: [u8; 3]| green > 150 && red < 80 && blue < 80;
    let is_magenta = |[red, green, blue]: [u8; 3]| green < 80 && red > 150 && blue > 150;
    let _game = desktop.play();
    desktop.wait_for("the player", || desktop.screen().count(is_magenta) > 500);
    let green = png(1, 1, |_, _| GREEN);
    desktop.save("assets/sprites/hero.png", &green[..40]);
    desktop.wait_for("the refusal", || !desktop.events("reload_failed").is_empty());
    assert_eq!(desktop.events("reload_failed")[0]["file"], "assets/game.ron");
    assert!(desktop.screen().count(is_magenta) > 500);
    desktop.save("assets/sprites/hero.png", green);
    desktop.wait_for("the new art", || desktop.screen().count(is_green) > 500);
}

#[test]
#[ignore = "needs a display"]
fn a_game_has_its_own_font_window_title_and_place_for_its_save() {
    let desktop = TestDesktop::new("@.*", "", "");
    let plain = desktop.shot(SHOT);
    let font = &egui_macroquad::egui::FontDefinitions::default().font_data["Hack"].font;
    desktop.save("assets/mine.ttf", font);
    desktop.save("assets/game.ron", r#"(title: "Moleskin", id: "Mole", font: "mine.ttf")"#);
    assert!((5..200).contains(&desktop.shot(SHOT).differences(&plain)), "only the count of embers changes");

    let game = desktop.play_from_the_title();
    desktop.xdotool("search --sync --name ^Moleskin$ windowraise");
    desktop.wait_for("the game to begin", || {
        desktop.xdotool("key Return");
        !desktop.trace().is_empty()
    });
    desktop.signal(game, "TERM");
    assert!(desktop.read("data/gloam/games/id.mole/save.ron").contains("visited"));
}
