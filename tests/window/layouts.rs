//! Other keyboards. X11 numbers a key by its place, so a number here is the same key on every layout.

use crate::desktop::TestDesktop;
use crate::workbench::{LAMP, ROOM};

#[test]
#[ignore = "needs Xvfb"]
fn azerty_and_dvorak_play_and_work_the_workbench_with_no_function_keys() {
    // The keys for D, B and 0. AZERTY's digits need Shift.
    for (layout, right, bench, zero) in [("fr", "40", "56", "shift+19"), ("us dvorak", "43", "57", "19")] {
        let script = "personality(\"dummy\", #{ brain: idle() });";
        let desktop = TestDesktop::new(ROOM, "'d': Creature(\"dummy\")", script);
        desktop.set_layout(layout);
        let game = desktop.play();
        desktop.wait_for_state("the first ticks", |state| state["tick"].as_u64() > Some(20));
        desktop.xdotool(&format!("keydown {right}"));
        desktop.wait_for_state("a walk to the right", |state| state["player"]["x"].as_f64() > Some(4.0));
        desktop.xdotool(&format!("keyup {right} key ctrl+{bench}"));
        desktop.wait_for("the workbench", || desktop.has_colour(LAMP, 915..970, 25..45));
        desktop.xdotool(&format!("key {zero} ctrl+{bench}"));
        desktop.wait_for("the jump to the start", || !desktop.events("rewound").is_empty());
        assert_eq!(desktop.events("rewound")[0]["to"], 0, "{layout}");
        assert!(desktop.quit(game).success());
    }
}
