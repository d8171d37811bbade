//! The player's map, under real keys.

use crate::desktop::TestDesktop;

#[test]
#[ignore = "needs a display"]
fn the_map_marks_the_way_on_and_zooms_and_scrolls() {
    let desktop = TestDesktop::new("#@...........a#", "'a': Exit(room: \"next\", glyph: 'b')", "");
    desktop.save("levels/next.ron", "(tiles: \"#b.#\", legend: { 'b': Marker(\"landing\") })");
    desktop.save("assets/tuning.ron", "(hints: (map: 1))");
    // The column of the green arrow, above the key along the bottom.
    let arrow = || {
        let screen = desktop.screen();
        let at = screen.pixels[..screen.width * 600].iter().position(|&pixel| pixel == [115, 255, 191]);
        at.map(|at| at % screen.width)
    };
    let game = desktop.play();
    desktop.wait_for_state("the first frames", |_| true);
    desktop.xdotool("key m");
    desktop.wait_for("the map", || arrow().is_some());
    let afar = arrow();
    desktop.xdotool("key space");
    desktop.wait_for("the map to zoom in on the player", || arrow() > afar);
    desktop.xdotool("keydown Right");
    desktop.wait_for("the map to scroll", || arrow().is_some_and(|column| column < 660));
    desktop.xdotool("keyup Right key m");
    desktop.wait_for("the map to close", || arrow().is_none());
    assert!(desktop.quit(game).success());
}
