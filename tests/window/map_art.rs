//! A map's own art, by its pixels.

use serde_json::json;

use crate::desktop::TestDesktop;
use crate::images::{BLUE, CLEAR, GREEN, RED, Rgba, YELLOW, png};
use crate::picture::Picture;

/// The whole of a room of 16 by 9 tiles, at 20 pixels to a tile, with nothing that blurs.
const SHOT: &str = "--size 320x180 --quality medium --set camera.height=9 --set light.bloom=0";
const TILE: usize = 20;
const SIZE: (usize, usize) = (16, 9);
const MAGENTA: Rgba = [255, 0, 255, 255];

/// The sheet's tiles, by their ids in a layer.
const REDS: u32 = 1;
const GREENS: u32 = 2;
const BLUES: u32 = 3;
/// Red, green, blue and yellow corners, in reading order.
const CORNERS: u32 = 4;
/// Red for half a second, and then green.
const BLINKING: u32 = 5;

/// Tiles of 4 pixels, with `gutter` all round each.
fn sheet(first: Rgba, gutter: Rgba) -> Vec<u8> {
    png(26, 6, |x, y| match (x / 5, x % 5, y % 5) {
        (_, 0, _) | (_, _, 0) => gutter,
        (3, x, y) => [[RED, GREEN], [BLUE, YELLOW]][usize::from(y > 2)][usize::from(x > 2)],
        (tile, ..) => [first, GREEN, BLUE, CLEAR, CLEAR][tile as usize],
    })
}

fn tileset(image: &str) -> String {
    format!(
        r#"<tileset name="set" tilewidth="4" tileheight="4" margin="1" spacing="1" columns="5">
 <image source="{image}" width="26" height="6"/>
 <tile id="4"><animation><frame tileid="0" duration="500"/><frame tileid="1" duration="500"/></animation></tile>
</tileset>"#
    )
}

fn layer(attributes: &str, tile_at: impl Fn(usize, usize) -> u32) -> String {
    let ids: Vec<_> = (0..SIZE.0 * SIZE.1).map(|at| tile_at(at % SIZE.0, at / SIZE.0).to_string()).collect();
    format!(
        r#"<layer {attributes} width="16" height="9"><data encoding="csv">{}</data></layer>"#,
        ids.join(",")
    )
}

/// Tiles along row 5, from column 4.
fn row(attributes: &str, tiles: &[u32]) -> String {
    let tile = |col: usize| tiles.get(col.checked_sub(4)?).copied();
    layer(attributes, |col, row| tile(col).filter(|_| row == 5).unwrap_or(0))
}

fn floor() -> String {
    layer(r#"name="Walls""#, |_, row| if row == 8 { BLUES } else { 0 })
}

fn map(layers: &[String]) -> String {
    format!(
        r#"<map orientation="orthogonal" width="16" height="9" tilewidth="4" tileheight="4" backgroundcolor="{}">
 <tileset firstgid="1" source="../art/set.tsx"/>{}
 <objectgroup><object id="1" name="Player" x="4" y="28" width="4" height="4"/></objectgroup>
</map>"#,
        "#000000",
        layers.concat()
    )
}

fn desktop(layers: &[String]) -> TestDesktop {
    let desktop = TestDesktop::new("@", "", "");
    desktop.remove("levels");
    desktop.save("assets/game.ron", "(darkness: false)");
    desktop.save("levels/start.tmx", map(layers));
    desktop.save("art/set.tsx", tileset("sheet.png"));
    desktop.save("art/sheet.png", sheet(RED, MAGENTA));
    desktop
}

/// The first letter of the colour, whatever the light, or a dot.
fn hue(pixel: [u8; 3]) -> char {
    let brightest = pixel.into_iter().max().unwrap();
    match pixel.map(|part| brightest > 40 && part > brightest / 3) {
        [true, false, false] => 'r',
        [false, true, false] => 'g',
        [false, false, true] => 'b',
        [true, true, false] => 'y',
        [true, false, true] => 'm',
        _ => '.',
    }
}

/// The middles of a cell's quarters, in reading order.
fn quarters(picture: &Picture, col: usize, row: usize) -> [[u8; 3]; 4] {
    [(5, 5), (15, 5), (5, 15), (15, 15)]
        .map(|(x, y)| picture.pixels[(row * TILE + y) * picture.width + col * TILE + x])
}

/// The first `count` cells of [`row`].
fn hues(picture: &Picture, count: usize) -> String {
    let cell = |col| String::from_iter(quarters(picture, 4 + col, 5).map(hue));
    (0..count).map(cell).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs a display"]
fn tiled_layers_are_drawn_in_order_with_their_flips_opacity_and_animation() {
    let flipped: Vec<u32> = (0..8).map(|flips| CORNERS | flips << 29).collect();
    let desktop = desktop(&[floor(), row(r#"name="Decor""#, &flipped)]);
    // The diagonal flip is the lowest bit, then the vertical and the horizontal.
    assert_eq!(hues(&desktop.shot(SHOT), 8), "rgby rbgy byrg gyrb gryb bryg ybgr ygbr");

    let layers = [
        floor(),
        row(r#"name="Decor 1""#, &[REDS, REDS, REDS, BLINKING]),
        row(r#"name="Decor 2""#, &[GREENS]),
        row(r#"name="Decor 3" visible="0""#, &[0, GREENS]),
        row(r#"name="Decor 4" opacity="0.5""#, &[0, 0, GREENS]),
        row(r#"name="Decor 5" offsetx="2""#, &[0, 0, 0, 0, BLUES]),
    ];
    desktop.save("levels/start.tmx", map(&layers));
    for (ticks, blinking) in [(15, "rrrr"), (45, "gggg"), (75, "rrrr")] {
        let picture = desktop.shot(&format!("{SHOT} --ticks {ticks}"));
        assert_eq!(hues(&picture, 6), format!("gggg rrrr yyyy {blinking} .b.b b.b."), "tick {ticks}");
    }
    desktop.save("levels/start.tmx.ron", "(art: false)");
    assert_eq!(desktop.shot(SHOT).count(|pixel| hue(pixel) == 'g' && pixel[1] > 120), 0);
}

#[test]
#[ignore = "needs a display"]
fn ldtk_layers_are_drawn_from_the_last_to_the_first_with_their_flips_and_opacity() {
    let tile = |col: u32, id: u32, flips: u32| json!({ "px": [16 + 4 * col, 20], "src": [5 * id - 4, 1], "f": flips });
    let tiles = |opacity: f32, key: &str, tiles| json!({ "__identifier": "Art", "__gridSize": 4, "__tilesetDefUid": 1, "__opacity": opacity, key: tiles });
    let mut lowest: Vec<_> = (0..4).map(|flips| tile(flips, CORNERS, flips)).collect();
    lowest.extend([tile(4, REDS, 0), tile(5, REDS, 0)]);
    let walls: Vec<_> = (0..SIZE.0 * SIZE.1).map(|at| u8::from(at / SIZE.0 == 8)).collect();
    let project = json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": [{ "__type": "IntGrid", "identifier": "Walls", "gridSize": 4, "intGridValues": [{ "value": 1 }] }],
            "tilesets": [{ "uid": 1, "relPath": "../art/sheet.png", "tileGridSize": 4 }],
        },
        "levels": [{
            "identifier": "Yard", "pxWid": 64, "pxHei": 36, "worldX": 0, "worldY": 0, "__bgColor": "#000000",
            "layerInstances": [
                { "__identifier": "Things", "entityInstances": [{ "__identifier": "Player", "px": [4, 28] }] },
                tiles(0.5, "gridTiles", vec![tile(5, GREENS, 0)]),
                tiles(1.0, "gridTiles", vec![tile(4, GREENS, 0)]),
                tiles(1.0, "autoLayerTiles", lowest),
                { "__identifier": "Walls", "__gridSize": 4, "__cWid": 16, "intGridCsv": walls },
            ],
        }],
    });
    let desktop = desktop(&[]);
    desktop.remove("levels");
    desktop.save("levels/start.ldtk", project.to_string());
    assert_eq!(hues(&desktop.shot(SHOT), 6), "rgby gryb byrg ybgr gggg yyyy");
}

#[test]
#[ignore = "needs a display"]
fn no_zoom_shows_a_gap_between_tiles_or_a_pixel_from_beside_one() {
    let under = layer(r#"name="Back""#, |_, _| REDS);
    let over = layer(r#"name="Back 2""#, |col, row| GREENS | ((col + row) as u32 % 8) << 29);
    let desktop = desktop(&[under, over, floor()]);
    let player = r#"player: (look: {"sprite": "clear.png"})"#;
    desktop.save(
        "assets/game.ron",
        format!("(darkness: false, hud: (health: false, pickups: false), {player})"),
    );
    desktop.save("assets/sprites/clear.png", png(1, 1, |_, _| CLEAR));
    desktop.save("walk.keys", "30 right");
    for (size, height, resolution) in [("320x180", 6.37, 1.0), ("333x211", 8.9, 0.77), ("417x203", 13.1, 2.0)]
    {
        let zoom = format!("--size {size} --set camera.height={height} --set camera.resolution={resolution}");
        let picture = desktop.shot(&format!("{zoom} --set light.bloom=0 --inputs walk.keys --ticks 23"));
        assert!(picture.count(|pixel| hue(pixel) == 'g') > picture.pixels.len() / 4, "{zoom}");
        assert_eq!(picture.count(|pixel| "rmy".contains(hue(pixel))), 0, "{zoom}");
    }
}

#[test]
#[ignore = "needs a display"]
fn art_is_dark_out_of_sight_and_walls_cast_ambient_shadows_on_what_is_behind() {
    let walls = layer(r#"name="Walls""#, |col, row| if row == 8 || col == 6 { BLUES } else { 0 });
    let desktop = desktop(&[layer(r#"name="Back""#, |_, _| GREENS), walls]);
    let green = |picture: &Picture, x: usize| f32::from(picture.pixels[110 * picture.width + x][1]);
    let [even, shadowed] =
        ["strength=0", "spread=0.04"].map(|key| desktop.shot(&format!("{SHOT} --set ambient.{key}")));
    let beside_wall = [&shadowed, &even].map(|picture| green(picture, 6 * TILE - 1));
    assert!(beside_wall[0] < 0.95 * beside_wall[1], "{beside_wall:?}");
    assert_eq!(green(&shadowed, 11 * TILE), green(&even, 11 * TILE));

    desktop.save("assets/game.ron", "()");
    let dark = desktop.shot(SHOT);
    assert!(green(&dark, 9 * TILE) < 0.5 * green(&dark, 3 * TILE));
    assert!(green(&dark, 9 * TILE) < 0.5 * green(&even, 9 * TILE));
}

#[test]
#[ignore = "needs a display"]
fn saving_a_map_a_tileset_or_an_image_is_live_and_a_half_written_one_leaves_the_last_good_one() {
    let filled = |tile| [layer(r#"name="Back""#, |_, _| tile), floor()];
    let desktop = desktop(&filled(GREENS));
    let is_mostly = |colour| {
        let screen = desktop.screen();
        screen.count(|pixel| hue(pixel) == colour) > screen.pixels.len() / 10
    };
    let _game = desktop.play_level("levels/start.tmx");
    desktop.wait_for("the art", || is_mostly('g'));
    desktop.save("levels/start.tmx", map(&filled(REDS)));
    desktop.wait_for("the new map", || is_mostly('r'));

    let yellow = sheet(YELLOW, CLEAR);
    desktop.save("art/sheet.png", &yellow[..50]);
    desktop.wait_for("the refusal", || desktop.terminal().contains("sheet.png"));
    assert!(is_mostly('r'));
    desktop.save("art/sheet.png", yellow);
    desktop.wait_for("the new image", || is_mostly('y'));

    desktop.save("art/other.png", sheet(MAGENTA, CLEAR));
    desktop.save("art/set.tsx", tileset("other.png"));
    desktop.wait_for("the new tileset", || is_mostly('m'));
}
