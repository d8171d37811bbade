//! What `gloam shot` shows, and what it must not.

use gloam::internals::look::{FIELDS, LookFieldKind, POSES};

use crate::desk::Desk;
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
        let desk = Desk::new(room, LEGEND, SCRIPT);
        for frame in frames {
            let shot = |room: &str| {
                desk.save_room(room, LEGEND);
                desk.shot(&format!("{SMALL} {frame}"))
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
    let desk = Desk::new(room, LEGEND, script);
    let plain = "--pass colour --set camera.resolution=1";
    let (with, mask) = (desk.shot(plain), desk.shot("--pass mask --set camera.resolution=1"));
    desk.save_room(&room.replace('v', "."), LEGEND);
    let without = desk.shot(plain);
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
    let desk = Desk::new(ROOM, LEGEND, SCRIPT);
    let (depth, ambient) = (desk.shot("--pass depth"), desk.shot("--pass ambient"));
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

    let (shaded, flat) = (desk.shot(SMALL), desk.shot(&format!("{SMALL} --set ambient.strength=0")));
    assert!(shaded.differences(&flat) > 5000);
    assert!(
        shaded.pixels.iter().flatten().zip(flat.pixels.iter().flatten()).all(|(shaded, flat)| shaded <= flat)
    );
    assert_eq!(
        desk.shot(&format!("{SMALL} --pass ambient --set ambient.strength=0"))
            .count(|pixel| pixel != [255; 3]),
        0
    );
}

#[test]
#[ignore = "needs a display"]
fn with_nobody_in_sight_the_rock_is_unshaded_and_shows_at_every_quality() {
    let desk = Desk::new("#...#\n#.@.#\n#####", "", "");
    for quality in ["lowest", "low", "medium"] {
        let frame = format!("--size 320x180 --quality {quality}");
        assert_eq!(desk.shot(&format!("{frame} --pass ambient")).brightness(160, 170), 255.0, "{quality}");
        assert!(desk.shot(&frame).brightness(160, 170) > 0.0, "{quality}");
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
    let desk = Desk::new(&hall, "", "");
    let frame = format!("{SMALL} --pass colour --set camera.look_ahead=0 --set sight.radius=12");
    let (lit, unlit) = (desk.shot(&frame), desk.shot(&format!("{frame} --set light.brightness=0")));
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
    let desk = Desk::new(room, "", "");
    let fine = desk.shot("--pass mask");
    assert!(fine.differences(&desk.shot("--pass mask --set sight.refine_steps=0")) > 1000);
    assert!(fine.differences(&desk.shot("--pass mask --set sight.corner_steps=0")) > 100);
}

#[test]
#[ignore = "needs a display"]
fn a_shot_has_the_size_asked_for_and_the_same_pixels_every_run() {
    let desk = Desk::new(&ROOM.replace("#h", ".h"), LEGEND, SCRIPT);
    desk.save("keys.txt", "10 right\n12 right jump\n5 left throw");
    for (width, height) in [(1, 1), (333, 777), (1500, 400)] {
        let frame = format!("--ticks 50 --inputs keys.txt --size {width}x{height}");
        let first = desk.shot(&frame);
        assert_eq!((first.width, first.height), (width, height));
        assert_eq!(first.differences(&desk.shot(&frame)), 0);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_room_looks_the_same_under_another_name() {
    let desk = Desk::new("#@...#", "", "");
    desk.save("copy.ron", "// A copy.\n(tiles: \"#@...#\")");
    assert_eq!(desk.shot(SMALL).differences(&desk.shot(&format!("{SMALL} --level copy.ron"))), 0);
}

#[test]
#[ignore = "needs a display"]
fn the_overlay_draws_the_graph_and_the_routes() {
    let desk = Desk::new(ROOM, LEGEND, SCRIPT);
    let is_walk = |[red, green, blue]: [u8; 3]| green > 180 && red < 110 && blue < 130;
    let is_route = |pixel| pixel == [255; 3];
    let (idle, going) = (
        desk.shot("--overlay nav --as show_off --ticks 2"),
        desk.shot("--overlay nav --as show_off --ticks 16"),
    );
    assert!(idle.count(is_walk) > 500 && desk.shot("--ticks 2").count(is_walk) < 50);
    assert!(going.count(is_route) > idle.count(is_route) + 300);
    let refused = desk.gloam("shot --out shot.png --overlay nav --as showoff");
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
    let desk = Desk::new(&room.replace(char::is_alphabetic, "."), "", "");
    let empty = desk.shot(&format!("{SMALL} --ticks 20"));
    desk.save_room(&room, &legend);
    for end in 0..2 {
        let fields = FIELDS.iter().filter_map(|field| match field.kind {
            LookFieldKind::Whole { min, max } | LookFieldKind::Number { min, max } => {
                Some(format!("{}: {}", field.name, [min, max][end]))
            }
            LookFieldKind::Colour => None,
        });
        let look = fields.collect::<Vec<_>>().join(", ");
        let script = POSES.map(|(pose, _)| {
            format!("personality(\"{pose}\", #{{ look: #{{ {look} }}, brain: play(\"{pose}\", 5) }});")
        });
        desk.save("scripts/test.rhai", &script.join("\n"));
        assert!(desk.shot(&format!("{SMALL} --ticks 20")).differences(&empty) > 20);
    }
}

#[test]
#[ignore = "needs a display"]
fn the_map_tells_a_one_way_exit_from_one_that_leads_back() {
    let desk = Desk::new("#@....a#", "'a': Exit(room: \"next\", glyph: 'b')", "");
    let colours = |entry: &str| {
        desk.save("levels/next.ron", &format!("(tiles: \"#b....#\", legend: {{ 'b': {entry} }})"));
        let map = desk.shot("--overlay map");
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
    let desk = Desk::new(ROOM, LEGEND, SCRIPT);
    desk.save("keys.txt", "30 left");
    assert!(desk.gloam("shot --out a.gif --frames 4 --size 160x90 --inputs keys.txt").status.success());
    let frames: Vec<_> =
        gif::Decoder::new(desk.open_file("a.gif")).unwrap().into_iter().map(Result::unwrap).collect();
    let painted =
        |frame: &gif::Frame| frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count();
    assert_eq!((frames.len(), frames[0].delay, painted(&frames[0])), (4, 5, 160 * 90));
    assert!((10..160 * 90).contains(&painted(&frames[3])), "later frames hold only what moved");
}
