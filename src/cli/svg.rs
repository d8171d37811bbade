//! A room's graph as an SVG picture, in tiles.

use std::fmt::Write;

use crate::diagnostic::printable;
use crate::geometry::Vec2;
use crate::level::{Room, Tile};
use crate::nav::{LinkKind, NavGraph, NavLink};

const PIXELS_PER_TILE: f32 = 24.0;
/// Lines are drawn this far above the feet, clear of the floor.
const RAISE: f32 = 0.2;
const LEGEND_HEIGHT: f32 = 2.6;
const LEGEND_WIDTH: f32 = 32.0;
const COLOURS: [&str; LinkKind::ALL.len()] = [
    "#7ee081", "#ff8a5c", "#5cb8ff", "#ffd166", "#f78fd4", "#b8f2e6", "#b79cff", "#f4f1bb", "#8d99ae",
    "#c6f432",
];

pub fn draw(room: &Room, kind: &str, graph: &NavGraph, route: &[NavLink]) -> String {
    let (width, height) = ((room.terrain.width() as f32).max(LEGEND_WIDTH), room.terrain.height() as f32);
    let mut svg = String::new();
    let _ = writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {full}" fill="none" stroke-linejoin="round" font-family="sans-serif" font-size="0.6">
<rect width="{width}" height="{full}" fill="#12151c"/>
<path fill="#434b5c" d="{}"/>
<text x="0.5" y="{}" fill="#ddd">{}</text>"##,
        width * PIXELS_PER_TILE,
        (height + LEGEND_HEIGHT) * PIXELS_PER_TILE,
        terrain_path(room),
        height + 1.0,
        escape(&format!("{}, as {kind}", room.name)),
        full = height + LEGEND_HEIGHT,
    );
    let line = |link: &NavLink| polyline(&link.path(&graph.agent.physics));
    let mut legend_x = 0.5;
    // Jumps are the most by far, so they go underneath, and faint.
    let mut kinds = LinkKind::ALL;
    kinds.sort_by_key(|&kind| kind != LinkKind::Jump);
    for kind in kinds {
        let lines: Vec<String> = graph.links().filter(|link| link.kind == kind).map(line).collect();
        if !lines.is_empty() {
            let (name, colour, count, lines) =
                (kind.name(), COLOURS[kind as usize], lines.len(), lines.concat());
            let (opacity, y) = (if kind == LinkKind::Jump { 0.35 } else { 0.9 }, height + 2.0);
            let _ = writeln!(
                svg,
                r#"<g class="{name}" stroke="{colour}" stroke-width="0.05" stroke-opacity="{opacity}">{lines}</g>
<text x="{legend_x}" y="{y}" fill="{colour}">{name} {count}</text>"#
            );
            legend_x += 4.0;
        }
    }
    let dot = |feet: Vec2| format!(r#"<circle cx="{:.2}" cy="{:.2}" r="0.08"/>"#, feet.x, feet.y - RAISE);
    let dots: String = graph.places().map(|place| dot(place.feet)).collect();
    let route: String = route.iter().map(line).collect();
    let _ = writeln!(
        svg,
        "<g fill=\"#fff\">{dots}</g>\n<g class=\"route\" stroke=\"#fff\" stroke-width=\"0.14\">{route}</g>\n</svg>"
    );
    svg
}

fn terrain_path(room: &Room) -> String {
    let shape = |tile| match tile {
        Tile::Air => None,
        Tile::Solid => Some("h1v1h-1z"),
        Tile::Platform => Some("h1v.2h-1z"),
        Tile::Ladder => Some("m.2 0h.1v.4h.4v-.4h.1v1h-.1v-.45h-.4v.45h-.1z"),
        Tile::SlopeUp => Some("m1 0v1h-1z"),
        Tile::SlopeDown => Some("l1 1h-1z"),
        Tile::Spikes => Some("m0 1l.25-.5l.25.5l.25-.5l.25.5z"),
    };
    let drawn =
        room.terrain.bounds().cells().filter_map(|cell| Some((cell, shape(room.terrain.tile(cell))?)));
    drawn.map(|(cell, shape)| format!("M{} {}{shape}", cell.col, cell.row)).collect()
}

fn polyline(points: &[Vec2]) -> String {
    let points: Vec<String> =
        points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y - RAISE)).collect();
    format!("\n<polyline points=\"{}\"/>", points.join(" "))
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
