//! What is drawn over a room while it is painted, since the picture leaves most of it in the dark.

use egui_macroquad::egui::{Align2, Color32, CursorIcon, Shape, Stroke, vec2};

use super::{RoomPainter, latest_room};
use crate::geometry::{Cell, Vec2};
use crate::level::{EMBER_GLYPH, Room, START_GLYPH, Tile};
use crate::runner::GameRunner;
use crate::workbench::ui::canvas::Canvas;
use crate::workbench::ui::theme;

/// Points to a tile under which a grid is only noise.
const MIN_GRID_SCALE: f32 = 9.0;

impl RoomPainter {
    pub fn paint_guides(&self, canvas: &Canvas, runner: &GameRunner) {
        let Some(room) = latest_room(runner).filter(|room| !room.is_imported()) else { return };
        let (in_view, bounds) = (canvas.cells(0), room.terrain.bounds());
        if canvas.scale >= MIN_GRID_SCALE {
            paint_grid(canvas, room.terrain.size());
        }
        for cell in in_view.cells().filter(|&cell| bounds.contains(cell)) {
            paint_tile(canvas, cell, room.terrain.tile(cell));
        }
        paint_glyphs(canvas, room);
        for &cell in self.stroke.iter().flat_map(|stroke| stroke.cells()) {
            if in_view.contains(cell) && bounds.contains(cell) {
                canvas.painter.rect_filled(canvas.rect(cell.bounds()), 0, theme::AMBER.gamma_multiply(0.2));
            }
        }
        if let Some(cell) = canvas.pointer.map(Cell::containing).filter(|&cell| bounds.contains(cell)) {
            canvas.painter.ctx().set_cursor_icon(CursorIcon::Crosshair);
            canvas.outline(cell.bounds(), 2.0, theme::AMBER);
            canvas.screen_tag(canvas.painter.clip_rect().right_top() + vec2(-30.0, 30.0), cell, theme::DIM);
        }
    }
}

fn paint_grid(canvas: &Canvas, size: Vec2) {
    let (in_view, colour) = (canvas.cells(0), theme::TEXT.gamma_multiply(0.05));
    for col in in_view.min.col.max(0)..=in_view.max.col.min(size.x as i32) {
        canvas.line([0.0, size.y].map(|y| Vec2::new(col as f32, y)), 1.0, colour);
    }
    for row in in_view.min.row.max(0)..=in_view.max.row.min(size.y as i32) {
        canvas.line([0.0, size.x].map(|x| Vec2::new(x, row as f32)), 1.0, colour);
    }
}

fn paint_tile(canvas: &Canvas, cell: Cell, tile: Tile) {
    let wall = theme::BLUE.gamma_multiply(0.13);
    let (corners, colour): (&[(f32, f32)], Color32) = match tile {
        Tile::Air => return,
        Tile::Solid => (&[(0.04, 0.04), (0.96, 0.04), (0.96, 0.96), (0.04, 0.96)], wall),
        Tile::SlopeUp => (&[(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)], wall),
        Tile::SlopeDown => (&[(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)], wall),
        Tile::Platform => {
            (&[(0.0, 0.0), (1.0, 0.0), (1.0, 0.2), (0.0, 0.2)], theme::BLUE.gamma_multiply(0.5))
        }
        Tile::Ladder => (&[(0.3, 0.0), (0.7, 0.0), (0.7, 1.0), (0.3, 1.0)], theme::GREEN.gamma_multiply(0.3)),
        Tile::Spikes => (&[(0.5, 0.5), (1.0, 1.0), (0.0, 1.0)], theme::RED.gamma_multiply(0.5)),
    };
    let points = corners.iter().map(|&corner| canvas.at(cell.bounds().min + Vec2::from(corner)));
    canvas.painter.add(Shape::convex_polygon(points.collect(), colour, Stroke::NONE));
}

/// As in the file, where a creature that has walked off began.
fn paint_glyphs(canvas: &Canvas, room: &Room) {
    let in_legend =
        room.legend().iter().flat_map(|placed| placed.cells.iter().map(|&cell| (placed.glyph, cell)));
    let embers = room.embers.iter().map(|&cell| (EMBER_GLYPH, cell));
    let in_view = canvas.cells(0);
    for (glyph, cell) in in_legend.chain(embers).chain(room.start.map(|cell| (START_GLYPH, cell))) {
        if in_view.contains(cell) {
            canvas.outline(cell.bounds(), 1.0, theme::VIOLET);
            canvas.painter.text(
                canvas.at(cell.centre()),
                Align2::CENTER_CENTER,
                glyph,
                theme::CODE,
                theme::VIOLET,
            );
        }
    }
}
