//! Routes, sightings, hits and deaths, drawn on each room without a window.

use ab_glyph::{Font, FontRef, ScaleFont};
use egui_macroquad::egui::FontDefinitions;
use glam::{UVec2, Vec2, Vec3, vec2};

use super::RoomResults;
use crate::cli::shot::encode::{EncodedImageResult, png};
use crate::diagnostic::printable;
use crate::geometry::Cell;
use crate::level::{Room, Tile};
use crate::playtest::{BotStyle, Figure, HeatMark, StyleSummary};

const PIXELS_PER_TILE: f32 = 16.0;
/// Rooms are drawn smaller to fit these, and past the last not at all.
const MAX_WIDTH: f32 = 4096.0;
const MAX_HEIGHT: f32 = 16000.0;
const MAX_PANELS: usize = 100;
const MIN_WIDTH: f32 = 720.0;
/// For each line of text.
const LINE_HEIGHT: f32 = 22.0;
const FONT_SIZE: f32 = 17.0;

const BACKGROUND: Vec3 = Vec3::new(9.0, 12.0, 19.0);
const AIR: Vec3 = Vec3::new(18.0, 23.0, 34.0);
const WALL: Vec3 = Vec3::new(62.0, 72.0, 92.0);
const TEXT: Vec3 = Vec3::new(226.0, 234.0, 243.0);
const EMBER: Vec3 = Vec3::new(255.0, 240.0, 200.0);
const EXIT: Vec3 = Vec3::new(134.0, 214.0, 142.0);

/// One room under another, and with `--against` each one's earlier version over it.
pub fn draw(rooms: &[RoomResults]) -> EncodedImageResult {
    let mut panels = Vec::new();
    for results in rooms.iter().take(MAX_PANELS) {
        panels.extend(results.before.as_deref().map(|before| (before, " before")));
        panels.push((results, if results.before.is_some() { " now" } else { "" }));
    }
    let sizes = panels.iter().map(|(results, _)| results.room.terrain.size());
    let tiles = sizes.fold(Vec2::ONE, |all, size| vec2(all.x.max(size.x), all.y + size.y));
    let scale = (vec2(MAX_WIDTH, MAX_HEIGHT) / tiles).min_element().min(PIXELS_PER_TILE);
    let height = tiles.y * scale + (panels.len() * 2 + 1) as f32 * LINE_HEIGHT;
    let mut image = Image::new(vec2((tiles.x * scale).max(MIN_WIDTH), height));
    let fonts = FontDefinitions::default().font_data;
    let font = FontRef::try_from_slice(&fonts.get("Ubuntu-Light").ok_or("there is no font")?.font)?;

    let mut pen = vec2(6.0, 2.0);
    for mark in HeatMark::ALL {
        image.mark(mark, pen + vec2(6.0, LINE_HEIGHT / 2.0), 1.0);
        pen = image.text(&font, pen + vec2(18.0, 0.0), &format!("{}      ", mark.name()), TEXT);
    }
    let mut top = LINE_HEIGHT;
    for (results, version) in panels {
        let mut pen = vec2(6.0, top + LINE_HEIGHT * 0.8);
        pen = image.text(&font, pen, &printable(&format!("{}{version}      ", results.room.name)), TEXT);
        for &(style, summary) in &results.styles {
            pen = image.text(&font, pen, &caption(style, summary), colour(style.colour()));
        }
        top += 2.0 * LINE_HEIGHT;
        Panel { image: &mut image, corner: vec2(0.0, top.floor()), scale }.draw(results);
        top += results.room.terrain.size().y * scale;
    }
    let bytes: Vec<u8> =
        image.pixels.iter().flat_map(|pixel| pixel.to_array().map(|part| part as u8)).collect();
    png(&bytes, image.size)
}

fn caption(style: BotStyle, summary: &StyleSummary) -> String {
    let [spotted, hits] = [Figure::Spotted, Figure::Hits].map(|figure| figure.format(summary.mean(figure)));
    format!("{}: {spotted} spotted, {hits} hits      ", style.name())
}

fn colour(rgb: [u8; 3]) -> Vec3 {
    Vec3::from_array(rgb.map(f32::from))
}

struct Panel<'a> {
    image: &'a mut Image,
    corner: Vec2,
    scale: f32,
}

impl Panel<'_> {
    fn at(&self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    fn draw(&mut self, results: &RoomResults) {
        self.draw_room(results.room);
        for &(style, summary) in &results.styles {
            let routes: Vec<_> = summary.routes().collect();
            // A way that a fifth of the runs take is nearly solid.
            let opacity = (8.0 / routes.len().max(1) as f32).min(0.5);
            for pair in routes.into_iter().flatten().flat_map(|stretch| stretch.windows(2)) {
                let [from, to] =
                    [pair[0], pair[1]].map(|feet| self.at(feet - Vec2::Y * style.drawn_height()));
                self.image.line(from, to, colour(style.colour()), opacity);
            }
        }
        for mark in HeatMark::ALL {
            for feet in results.styles.iter().flat_map(|(_, summary)| summary.places_of(mark)) {
                self.image.mark(mark, self.at(feet - Vec2::Y * HeatMark::DRAWN_HEIGHT), 0.55);
            }
        }
    }

    fn draw_room(&mut self, room: &Room) {
        for cell in room.terrain.bounds().cells() {
            self.fill_cell(cell, AIR, |_| true);
            self.fill_cell(cell, WALL, |Vec2 { x, y }| match room.terrain.tile(cell) {
                Tile::Air => false,
                Tile::Solid => true,
                Tile::Platform => y < 0.25,
                Tile::Ladder => (0.2..0.8).contains(&x) && (!(0.32..0.68).contains(&x) || y % 0.5 < 0.14),
                Tile::SlopeUp => x + y > 1.0,
                Tile::SlopeDown => y > x,
                Tile::Spikes => y > 0.4 + (x % 0.5 - 0.25).abs() * 2.4,
            });
        }
        let doors = room.exits.iter().filter(|exit| !exit.is_seam()).flat_map(|exit| &exit.cells);
        for &cell in doors {
            self.fill_cell(cell, AIR.lerp(EXIT, 0.4), |_| true);
        }
        for &cell in &room.embers {
            self.fill_cell(cell, EMBER, |inside| (inside - 0.5).abs().element_sum() < 0.35);
        }
    }

    /// `covers` is given points of the cell, from 0 to 1.
    fn fill_cell(&mut self, cell: Cell, colour: Vec3, covers: impl Fn(Vec2) -> bool) {
        let (corner, scale) = (self.at(cell.bounds().min), self.scale);
        let opacity = |pixel: Vec2| {
            let inside = (pixel - corner) / scale;
            f32::from(inside.cmpge(Vec2::ZERO).all() && inside.cmplt(Vec2::ONE).all() && covers(inside))
        };
        self.image.paint(corner, corner + scale, colour, opacity);
    }
}

struct Image {
    size: UVec2,
    pixels: Vec<Vec3>,
}

impl Image {
    fn new(size: Vec2) -> Self {
        let size = size.ceil().as_uvec2();
        Self { size, pixels: vec![BACKGROUND; size.element_product() as usize] }
    }

    /// Blends a colour into the pixels between two corners. `opacity` is given the middle of each.
    fn paint(&mut self, min: Vec2, max: Vec2, colour: Vec3, opacity: impl Fn(Vec2) -> f32) {
        let (min, max) = (min.floor().as_uvec2(), max.ceil().as_uvec2().min(self.size));
        for y in min.y..max.y {
            for x in min.x..max.x {
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                *pixel = pixel.lerp(colour, opacity(vec2(x as f32, y as f32) + 0.5).clamp(0.0, 1.0));
            }
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, colour: Vec3, opacity: f32) {
        let cover = |pixel: Vec2| {
            let along = (pixel - from).dot(to - from) / from.distance_squared(to).max(0.01);
            let across = pixel.distance(from.lerp(to, along));
            if (0.0..1.0).contains(&along) { (1.5 - across).clamp(0.0, 1.0) * opacity } else { 0.0 }
        };
        self.paint(from.min(to) - 2.0, from.max(to) + 2.0, colour, cover);
    }

    fn mark(&mut self, mark: HeatMark, centre: Vec2, opacity: f32) {
        let cover = |pixel: Vec2| {
            let offset = (pixel - centre).abs();
            let inside = match mark {
                HeatMark::Sighting => 1.2 - (offset.length() - 5.0).abs(),
                HeatMark::Hit => 4.5 - offset.length(),
                HeatMark::Death => (2.2 - (offset.x - offset.y).abs()).min(7.0 - offset.max_element()),
            };
            inside.clamp(0.0, 1.0) * opacity
        };
        self.paint(centre - 8.0, centre + 8.0, colour(mark.colour()), cover);
    }

    /// From its top left corner. Returns where the next text would go.
    fn text(&mut self, font: &FontRef, mut pen: Vec2, text: &str, colour: Vec3) -> Vec2 {
        let font = font.as_scaled(FONT_SIZE);
        for character in text.chars() {
            let mut glyph = font.scaled_glyph(character);
            glyph.position = (pen.x.round(), (pen.y + font.ascent()).round()).into();
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = vec2(outline.px_bounds().min.x, outline.px_bounds().min.y);
            outline.draw(|x, y, cover| {
                let pixel = corner + vec2(x as f32, y as f32);
                self.paint(pixel, pixel + 1.0, colour, |_| cover.sqrt());
            });
        }
        pen
    }
}
