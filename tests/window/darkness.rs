//! The shipped game's dark, and what it tells the player of creatures.

use std::fs;

use crate::desktop::TestDesktop;
use crate::picture::Picture;

const GAME: &str = env!("CARGO_MANIFEST_DIR");
const SMALL: &str = "--size 480x270 --quality medium";

fn with_shipped_tuning(tiles: &str, legend: &str, script: &str) -> TestDesktop {
    let desktop = TestDesktop::new(tiles, legend, script);
    desktop.save("assets/tuning.ron", fs::read_to_string(format!("{GAME}/assets/tuning.ron")).unwrap());
    desktop
}

fn luminance([red, green, blue]: [u8; 3]) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}

fn mean_luminance(picture: &Picture, counts: impl Fn(usize) -> bool) -> f32 {
    let counted = (0..picture.pixels.len()).filter(|&at| counts(at));
    let values: Vec<f32> = counted.map(|at| luminance(picture.pixels[at])).collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
#[ignore = "needs a display"]
fn in_every_shipped_room_what_is_out_of_sight_is_at_most_three_tenths_as_bright() {
    let desktop = with_shipped_tuning("@", "", "");
    desktop.remove("levels");
    desktop.remove("scripts");
    desktop.save("open.keys", "1");
    desktop.save("shut.keys", "1 lamp");
    for file in fs::read_dir(format!("{GAME}/levels")).unwrap() {
        let room = file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        for lamp in ["open", "shut"] {
            let frame = format!("{SMALL} --room {room} --inputs {lamp}.keys --ticks 30");
            let (picture, mask) = (desktop.shot(&frame), desktop.shot(&format!("{frame} --pass mask")));
            let [outside, inside] =
                [0, 255].map(|side| mean_luminance(&picture, |at| mask.pixels[at][0] == side));
            assert!(outside <= 0.3 * inside, "{room}, lamp {lamp}: {outside} against {inside}");
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn walls_and_ceilings_have_pale_edges_out_of_sight() {
    let desktop = with_shipped_tuning("#########\n#.#.....#\n#.#..#..#\n#@#..#..#\n#########", "", "");
    let frame = "--quality medium --set sight.radius=0.5";
    let (outlined, plain) = (desktop.shot(frame), desktop.shot(&format!("{frame} --set light.outline=0")));
    let pairs = outlined.pixels.iter().zip(&plain.pixels);
    let edges = pairs.filter(|&(&outlined, &plain)| luminance(outlined) > 2.0 * luminance(plain).max(20.0));
    assert!(edges.count() > 500);
}

#[test]
#[ignore = "needs a display"]
fn after_a_win_the_dark_lifts_only_in_a_game_with_a_dawn() {
    let director = r#"personality("director", #{ look: #{ hidden: true }, brain: win() });"#;
    let tiles = format!("{}@{}d", format!("{}\n", ".".repeat(40)).repeat(20), ".".repeat(38));
    let desktop = with_shipped_tuning(&tiles, "'d': Creature(\"director\")", director);
    let [night, dawn] = [0, 2].map(|seconds| {
        mean_luminance(
            &desktop.shot(&format!("{SMALL} --ticks 180 --set sight.radius=1 --set ending.dawn={seconds}")),
            |_| true,
        )
    });
    assert!(dawn > 2.0 * night, "{dawn} against {night}");
}

const LEGEND: &str = "'g': Spawn(kind: \"guard\", facing: Left)";
const GUARD: &str = r#"
    personality("guard", #{
        senses: #{ range: 8, fov: 60, notice: 2 },
        brain: selector([when(knows(prey()), idle()), idle()]),
    });"#;

#[test]
#[ignore = "needs a display"]
fn a_cone_reaches_as_far_as_its_creature_sees_now_and_stops_at_walls() {
    let room = |wall: char| {
        let row = |text: String| format!("{}{text}{}\n", ".".repeat(20), ".".repeat(20));
        [row(format!("......{wall}......")).repeat(6), row(format!("......{wall}...g.@"))].concat()
    };
    let desktop = with_shipped_tuning(&room('.'), LEGEND, GUARD);
    desktop.save("shut.keys", "1 lamp");
    let tiles_covered = |flags: &str| {
        let frame = format!("{SMALL} --pass colour --ticks 30 --set camera.height=18 {flags}");
        let (with, without) = (desktop.shot(&frame), desktop.shot(&format!("{frame} --set hints.cones=0")));
        let changed = (0..with.pixels.len()).filter(|&at| with.pixels[at] != without.pixels[at]);
        let columns: Vec<usize> = changed.map(|at| at % with.width).collect();
        (columns.iter().max().unwrap() - columns.iter().min().unwrap()) as f32 / 15.0
    };
    assert!((tiles_covered("") - 8.0).abs() < 0.3);
    assert!((tiles_covered("--inputs shut.keys") - 8.0 * 0.3).abs() < 0.3);
    desktop.save_room(&room('#'), LEGEND);
    assert!((tiles_covered("") - 3.5).abs() < 0.3);
}

#[test]
#[ignore = "needs a display"]
fn a_creature_that_watches_from_the_dark_changes_no_pixel() {
    let room = "..........\n..........\n@......g..";
    let desktop = with_shipped_tuning(room, LEGEND, GUARD);
    for (radius, is_shown) in [(3, false), (14, true)] {
        for ticks in [40, 200] {
            let shot = |room: &str| {
                desktop.save_room(room, LEGEND);
                desktop.shot(&format!("{SMALL} --ticks {ticks} --set sight.radius={radius}"))
            };
            assert_eq!(shot(room) != shot(&room.replace('g', ".")), is_shown, "{radius} tiles, tick {ticks}");
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn the_brightness_setting_scales_the_picture() {
    let desktop = TestDesktop::new("@....", "", "");
    let [usual, brighter] = [100, 150].map(|percent| {
        desktop.save("config/gloam/settings.ron", format!("(version: 1, brightness: {percent})"));
        desktop.save("trace.jsonl", "");
        let game = desktop.play();
        desktop.wait_for_state("the first frames", |state| state["tick"].as_u64() > Some(60));
        let mean = mean_luminance(&desktop.screen(), |_| true);
        desktop.quit(game);
        mean
    });
    assert!((1.35..1.55).contains(&(brighter / usual)), "{brighter} against {usual}");
}
