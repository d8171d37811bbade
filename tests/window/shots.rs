//! What `gloam shot` shows, and what it must not.

use gloam::internals::look::{LookFieldKind, POSES, look_fields};

use crate::desktop::TestDesktop;
use crate::picture::Picture;

/// The wall is thin, so that anything which spread from behind it would show.
const ROOM: &str = "
    ##########################
    #...........#............#
    #...........#............#
    #...........#............#
    #...........#.....m......#
    #...........#....===.....#
    #...........#............#
    #...v....@..#h...........#
    ##########################";
const LEGEND: &str = "'v': Creature(\"statue\"), 'h': Creature(\"show_off\"), 'm': Marker(\"perch\")";
/// The show-off glows, talks, jumps and lands, and its wings and tail reach through the wall.
const SCRIPT: &str = r##"
    personality("statue", #{ brain: idle() });
    personality("show_off", #{
        look: #{ glow: 1, accent: "#ffffff", wings: 3, tail: 5, sac: 1 },
        brain: forever(sequence([say("look at me"), wait(0.2), move_to("perch"), move_to([13.5, 8])])),
    });"##;
const SMALL: &str = "--size 640x360";

#[test]
#[ignore = "needs a display"]
fn a_creature_behind_a_wall_changes_no_pixel_and_one_in_view_does() {
    // Mirrored, the hidden creature is placed first, and the other's id depends on whether it is there.
    let mirrored: String =
        ROOM.lines().map(|row| row.chars().rev().chain(['\n']).collect::<String>()).collect();
    for (room, frames) in
        [(ROOM, &["--ticks 5", "--ticks 70", "--ticks 5 --pass depth"][..]), (&mirrored, &["--ticks 5"])]
    {
        let desktop = TestDesktop::new(room, LEGEND, SCRIPT);
        for frame in frames {
            let shot = |room: &str| {
                desktop.save_room(room, LEGEND);
                desktop.shot(&format!("{SMALL} {frame}"))
            };
            let both = shot(room);
            assert_eq!(both.differences(&shot(&room.replace('h', "."))), 0, "{frame}");
            assert!(both.differences(&shot(&room.replace('v', "."))) > 20, "{frame}");
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn the_stencil_hides_the_part_of_a_creature_that_is_out_of_sight() {
    let room = "
        ####################
        #..................#
        #..................#
        #..................#
        #..@......#v.......#
        ####################";
    let script = r##"personality("statue", #{ body: #{ height: 2.5 }, look: #{ upright: 1, tail: 3, stance: 0.3 }, brain: idle() });"##;
    let desktop = TestDesktop::new(room, LEGEND, script);
    let plain = "--pass colour --set camera.resolution=1";
    let (with, mask) = (desktop.shot(plain), desktop.shot("--pass mask --set camera.resolution=1"));
    desktop.save_room(&room.replace('v', "."), LEGEND);
    let without = desktop.shot(plain);
    let changed = |seen: u8| {
        (0..mask.pixels.len())
            .filter(|&at| mask.pixels[at][0] == seen && with.pixels[at] != without.pixels[at])
            .count()
    };
    assert!(changed(255) > 500);
    assert_eq!(changed(0), 0);
}

#[test]
#[ignore = "needs a display"]
fn ambient_shadows_fall_on_the_far_layer_below_and_to_the_left_of_a_near_one() {
    let desktop = TestDesktop::new(ROOM, LEGEND, SCRIPT);
    let (depth, ambient) = (desktop.shot("--pass depth"), desktop.shot("--pass ambient"));
    // The mean shadow on pixels that have something a little nearer at this offset, and not opposite it.
    let shadow_beside = |dx: isize, dy: isize| {
        let nearer = |x: usize, y: usize, way: isize| {
            depth.brightness(x.wrapping_add_signed(dx * way), y.wrapping_add_signed(dy * way))
                - depth.brightness(x, y)
        };
        let pixels = (10..710).flat_map(|y| (10..1270).map(move |x| (x, y)));
        let beside: Vec<_> = pixels
            .filter(|&(x, y)| (4.0..16.0).contains(&nearer(x, y, 1)) && nearer(x, y, -1) == 0.0)
            .collect();
        assert!(beside.len() > 500);
        beside.iter().map(|&(x, y)| 255.0 - ambient.brightness(x, y)).sum::<f32>() / beside.len() as f32
    };
    assert!(shadow_beside(0, -6) > shadow_beside(0, 6) * 1.5, "darker below than above");
    assert!(shadow_beside(6, 0) > shadow_beside(-6, 0) * 1.1, "darker to the left than to the right");

    let (shaded, flat) = (desktop.shot(SMALL), desktop.shot(&format!("{SMALL} --set ambient.strength=0")));
    assert!(shaded.differences(&flat) > 5000);
    assert!(
        shaded.pixels.iter().flatten().zip(flat.pixels.iter().flatten()).all(|(shaded, flat)| shaded <= flat)
    );
    assert_eq!(
        desktop
            .shot(&format!("{SMALL} --pass ambient --set ambient.strength=0"))
            .count(|pixel| pixel != [255; 3]),
        0
    );
}

#[test]
#[ignore = "needs a display"]
fn with_nobody_in_sight_the_rock_is_unshaded_and_shows_at_every_quality() {
    let desktop = TestDesktop::new("#...#\n#.@.#\n#####", "", "");
    for quality in ["lowest", "low", "medium"] {
        let frame = format!("--size 320x180 --quality {quality}");
        assert_eq!(desktop.shot(&format!("{frame} --pass ambient")).brightness(160, 170), 255.0, "{quality}");
        assert!(desktop.shot(&frame).brightness(160, 170) > 0.0, "{quality}");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_light_fades_toward_the_rim() {
    let hall = format!(
        "{0}{1}@{1}\n{2}",
        format!("{}\n", ".".repeat(41)).repeat(10),
        ".".repeat(20),
        "#".repeat(41)
    );
    let desktop = TestDesktop::new(&hall, "", "");
    let frame = format!("{SMALL} --pass colour --set camera.look_ahead=0 --set sight.radius=12");
    let (lit, unlit) = (desktop.shot(&frame), desktop.shot(&format!("{frame} --set light.brightness=0")));
    let warmth = |picture: &Picture, x: usize| {
        (150..240).map(|y| i32::from(picture.pixels[y * 640 + x][0])).sum::<i32>()
    };
    let added = [360, 440, 510, 560].map(|x| warmth(&lit, x) - warmth(&unlit, x));
    assert!(added[0] > added[1] && added[1] > added[2] && added[2] > 0 && added[3] == 0, "{added:?}");
}

#[test]
#[ignore = "needs a display"]
fn without_refinement_the_light_is_visibly_coarser() {
    let room = r"
        ........................
        ........................
        ..........#............/
        ....................../#
        ...................../##
        ..................../###
        .........@........./####";
    let desktop = TestDesktop::new(room, "", "");
    let fine = desktop.shot("--pass mask");
    assert!(fine.differences(&desktop.shot("--pass mask --set sight.refine_steps=0")) > 1000);
    assert!(fine.differences(&desktop.shot("--pass mask --set sight.corner_steps=0")) > 100);
}

#[test]
#[ignore = "needs a display"]
fn a_shot_has_the_size_asked_for_and_the_same_pixels_every_run() {
    let desktop = TestDesktop::new(&ROOM.replace("#h", ".h"), LEGEND, SCRIPT);
    desktop.save("keys.txt", "10 right\n12 right jump\n5 left throw");
    for (width, height) in [(1, 1), (333, 777), (1500, 400)] {
        let frame = format!("--ticks 50 --inputs keys.txt --size {width}x{height}");
        let first = desktop.shot(&frame);
        assert_eq!((first.width, first.height), (width, height));
        assert_eq!(first.differences(&desktop.shot(&frame)), 0);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_room_looks_the_same_under_another_name() {
    let desktop = TestDesktop::new("#@...#", "", "");
    desktop.save("copy.ron", "// A copy.\n(tiles: \"#@...#\")");
    assert_eq!(desktop.shot(SMALL).differences(&desktop.shot(&format!("{SMALL} --level copy.ron"))), 0);
}

#[test]
#[ignore = "needs a display"]
fn the_overlay_draws_the_graph_and_the_routes() {
    let desktop = TestDesktop::new(ROOM, LEGEND, SCRIPT);
    let is_walk = |[red, green, blue]: [u8; 3]| green > 180 && red < 110 && blue < 130;
    let is_route = |pixel| pixel == [255; 3];
    let (idle, going) = (
        desktop.shot("--overlay nav --as show_off --ticks 2"),
        desktop.shot("--overlay nav --as show_off --ticks 16"),
    );
    assert!(idle.count(is_walk) > 500 && desktop.shot("--ticks 2").count(is_walk) < 50);
    assert!(going.count(is_route) > idle.count(is_route) + 300);
    let refused = desktop.gloam("shot --out shot.png --overlay nav --as showoff");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("did you mean `show_off`"));
}

#[test]
#[ignore = "needs a display"]
fn a_look_at_either_end_of_every_range_is_drawn_in_every_pose() {
    let row: String = ('a'..).take(POSES.len()).collect();
    let kinds = row.chars().zip(POSES).map(|(glyph, (pose, _))| format!("'{glyph}': Creature(\"{pose}\")"));
    let (room, legend) =
        (format!("{0}\n{0}\n@.{row}", ".".repeat(row.len() + 2)), kinds.collect::<Vec<_>>().join(", "));
    let desktop = TestDesktop::new(&room.replace(char::is_alphabetic, "."), "", "");
    let empty = desktop.shot(&format!("{SMALL} --ticks 20"));
    desktop.save_room(&room, &legend);
    for end in 0..2 {
        let fields = look_fields().filter_map(|field| match field.kind {
            LookFieldKind::Whole { min, max } | LookFieldKind::Number { min, max } => {
                Some(format!("{}: {}", field.name, [min, max][end]))
            }
            _ => None,
        });
        let look = fields.collect::<Vec<_>>().join(", ");
        let script = POSES.map(|(pose, _)| {
            format!("personality(\"{pose}\", #{{ look: #{{ {look} }}, brain: play(\"{pose}\", 5) }});")
        });
        desktop.save("scripts/test.rhai", script.join("\n"));
        assert!(desktop.shot(&format!("{SMALL} --ticks 20")).differences(&empty) > 20);
    }
}

#[test]
#[ignore = "needs a display"]
fn the_map_tells_a_one_way_exit_from_one_that_leads_back() {
    let desktop = TestDesktop::new("#@....a#", "'a': Exit(room: \"next\", glyph: 'b')", "");
    let colours = |entry: &str| {
        desktop.save("levels/next.ron", format!("(tiles: \"#b....#\", legend: {{ 'b': {entry} }})"));
        let map = desktop.shot("--overlay map");
        // The key to the colours is along the top.
        let below_the_key = |colour: [u8; 3]| {
            map.pixels[map.width * 60..].iter().filter(|&&pixel| pixel == colour).count() > 50
        };
        [[255, 115, 89], [115, 191, 217]].map(below_the_key)
    };
    assert_eq!(colours("Marker(\"landing\")"), [true, false]);
    assert_eq!(colours("Exit(room: \"start\", glyph: 'a')"), [false, true]);
}

#[test]
#[ignore = "needs a display"]
fn an_animation_has_a_frame_for_every_third_tick() {
    let desktop = TestDesktop::new(ROOM, LEGEND, SCRIPT);
    desktop.save("keys.txt", "30 left");
    assert!(desktop.gloam("shot --out a.gif --frames 4 --size 160x90 --inputs keys.txt").status.success());
    let frames: Vec<_> =
        gif::Decoder::new(desktop.open_file("a.gif")).unwrap().into_iter().map(Result::unwrap).collect();
    let painted =
        |frame: &gif::Frame| frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count();
    assert_eq!((frames.len(), frames[0].delay, painted(&frames[0])), (4, 5, 160 * 90));
    assert!((10..160 * 90).contains(&painted(&frames[3])), "later frames hold only what moved");
}

#[test]
#[ignore = "needs a display"]
fn a_carried_light_shows_in_its_colour_beyond_the_lamp_but_never_from_behind_a_wall() {
    let script = r##"
        personality("statue", #{ light: #{ radius: 3, colour: "#00ff00" }, brain: idle() });
        personality("show_off", #{ light: #{ radius: 9, colour: "#ffffff" }, brain: idle() });"##;
    let desktop = TestDesktop::new(ROOM, LEGEND, script);
    let shot = |room: &str, pass: &str| {
        desktop.save_room(room, LEGEND);
        desktop.shot(&format!("{SMALL} --set sight.radius=2 --pass {pass}"))
    };
    let (both, dark) = (shot(ROOM, "final"), shot(&ROOM.replace('v', "."), "final"));
    let is_green = |[red, green, blue]: [u8; 3]| green > red.max(blue).saturating_add(30);
    assert!(both.count(is_green) > dark.count(is_green) + 300);
    assert_eq!(both.differences(&shot(&ROOM.replace('h', "."), "final")), 0);
    let seen = |room: &str| shot(room, "mask").count(|pixel| pixel[0] == 255);
    assert!(seen(ROOM) > seen(&ROOM.replace('v', ".")) * 3 / 2);
}
