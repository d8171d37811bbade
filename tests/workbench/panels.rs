//! The panels under a mouse, with egui and no window.

use egui_macroquad::egui::{Event, PointerButton, pos2, vec2};
use gloam::internals::geometry::Vec2;
use gloam::internals::world::Event::{Became, Signal, Summoned, Vanished};

use crate::screen::Screen;
use crate::support::Draft;
use crate::{hound, two_rooms};

#[test]
fn the_inspector_shows_a_clicked_creature_and_its_tree_folds_and_takes_breaks() {
    let mut screen = Screen::new(&two_rooms(&hound(3.0)), 90);
    screen.find("Click a creature");
    screen.click_at(screen.project(screen.session.world().creature(1).unwrap().feet() - Vec2::Y * 0.4));
    for words in [
        "hound 1",
        "because an earlier choice took over",
        "test.rhai:2",
        "strike(\"player\")",
        "It sees you",
        "fov",
    ] {
        screen.find(words);
    }
    assert!(
        !screen
            .texts
            .iter()
            .any(|(text, rect)| text == "wait(0.3)" && rect.top() < screen.find("DECISIONS").y)
    );
    screen.click("sequence › tally");
    screen.click_at(pos2(918.0, screen.find("wait(0.3)").y));
    screen.find("Breaks: 1");
    screen.click("halted");
    let now = screen.session.world().now();
    assert_eq!(
        screen.workbench.debugger.decision_history.as_ref().unwrap().decisions(now).next().unwrap().tick,
        now
    );
    assert!(now < 90);
}

#[test]
fn the_mouse_scrubs_marks_a_loop_and_stages() {
    let mut screen = Screen::new(&two_rooms(&hound(3.0)), 130);
    let [one, two] = ["0:01", "0:02"].map(|label| screen.find(label) + vec2(-15.0, 40.0));
    screen.drag_with(PointerButton::Primary, two, one);
    assert!(screen.session.world().now().abs_diff(60) < 4, "{}", screen.session.world().now());
    screen.drag_with(PointerButton::Secondary, two, one);
    let span = screen.workbench.debugger.looped.clone().unwrap();
    assert!(span.start.abs_diff(60) < 4 && span.end.abs_diff(120) < 4, "{span:?}");

    let (feet, lift) = (screen.session.world().player().body.feet, Vec2::new(1.0, -2.0));
    screen.drag_with(
        PointerButton::Primary,
        screen.project(feet - Vec2::Y),
        screen.project(feet - Vec2::Y + lift),
    );
    assert!(screen.session.world().player().body.feet.distance(feet + lift) < 0.05);
    screen.find("Before: ");
    screen.click("Stage");
    screen.click("hound");
    screen.click_at(screen.project(Vec2::new(9.0, 4.5)));
    assert!(screen.session.world().creature(3).unwrap().feet().distance(Vec2::new(9.0, 4.5)) < 0.05);
    assert!(screen.workbench.escape() && !screen.workbench.escape());
    screen.click("cellar");
    assert_eq!(&*screen.session.world().content().room(screen.session.world().player().room).name, "cellar");
    screen.click("Original");
    assert_eq!(
        (screen.session.world().player().body.feet, screen.session.world().creatures().len()),
        (feet, 2)
    );
}

#[test]
fn every_overlay_draws_and_no_size_of_window_breaks_any_tab() {
    let mut screen = Screen::new(&two_rooms(&hound(3.0)), 90);
    screen.press('n');
    screen.press('3');
    for name in [
        "Cones",
        "Noises",
        "Rays",
        "Bodies",
        "Jump arc",
        "Routes",
        "Search",
        "Reach",
        "Rejected jumps",
        "Graph",
        "Time per system",
        "depth",
    ] {
        screen.click(name);
    }
    for words in ["% sure", "probes", "across", "settled", "no way back", "off screen", "walk"] {
        screen.find(words);
    }
    screen.frame(Some(Event::PointerMoved(screen.project(Vec2::new(11.5, 1.5)))));
    assert!(screen.texts.iter().any(|(text, _)| text.contains("too far") || text.contains("hits cell")));
    assert_eq!(screen.workbench.output_pass(), gloam::internals::view::DisplayedRenderPass::Depth);
    let hash = screen.session.world().hash();
    for (size, typed) in
        [(1.0, 1.0), (300.0, 40.0), (40.0, 900.0), (8000.0, 200.0)].into_iter().zip("?124".chars())
    {
        screen.size = size.into();
        screen.workbench.turn_wheel(-50.0);
        screen.press(typed);
    }
    assert_eq!(screen.session.world().hash(), hash, "looking changes nothing");
}

/// The hive summons a grub, which becomes a moth, which vanishes.
fn hive() -> Draft {
    let script = r#"
        personality("hive", #{
            brain: sequence([wait(0.2), summon("grub"), signal("hatched", true), idle()]),
        });
        personality("grub", #{
            contact: #{ damage: 2, stomp: true },
            brain: sequence([optional(timeout(0.3, shielded("front", walk("right")))), become("moth")]),
        });
        personality("moth", #{
            body: #{ flies: true },
            brain: sequence([optional(timeout(0.3, steer(0, -6))), vanish()]),
        });"#;
    let tiles = &("#..................#\n".repeat(4) + "#@...zz.......h....#");
    Draft::new(tiles, r#"'h': Creature("hive"), 'z': Zone("hall")"#, script)
}

#[test]
fn the_ghost_and_the_inspector_follow_a_creature_that_is_summoned_changes_kind_and_vanishes() {
    let mut screen = Screen::new(&hive(), 1);
    // So that no label is crowded out at the edge.
    screen.size.x = 2000.0;
    screen.frame(None);
    for words in ["new grub", "becomes moth", "vanishes", "zone hall"] {
        screen.find(words);
    }
    screen.workbench.debugger.selected = Some(2);
    let mut shown = Vec::new();
    for _ in 0..60 {
        screen.session.hold(1, "");
        screen.frame(None);
        shown.extend(screen.texts.drain(..).map(|(text, _)| text));
    }
    for words in [
        "It was summoned by hive 1.",
        "Touching it costs you 2 health.",
        "Its shield is up: front.",
        "facing right. It turns at a ledge",
        "It steers at 0.0, -6.0",
        "moth 2",
        "become(\"moth\")",
        "hatched",
        "Creature 2 is not in the world",
    ] {
        assert!(shown.iter().any(|text| text.contains(words)), "{words}");
    }
    let kept =
        (0..60).filter_map(|tick| screen.session.timeline().record(tick)).flat_map(|record| &record.events);
    let is_change =
        |event: &&_| matches!(event, Summoned { .. } | Became { .. } | Vanished { .. } | Signal { .. });
    assert_eq!(kept.filter(is_change).count(), 4);
    for tick in [20, 40, 60, 5] {
        screen.workbench.debugger.seek(&mut screen.session.runner, tick);
        screen.frame(None);
    }
}

#[test]
fn staging_toggles_a_signal_that_only_a_script_names() {
    let mut screen = Screen::new(&hive(), 1);
    screen.click("Stage");
    screen.click("hatched");
    assert!(screen.session.world().rooms().signals.contains("hatched"));
}
