//! Painting the room with the mouse, while the Paint tab is open.

mod guides;
mod palette;

use egui_macroquad::egui::{Event, PointerButton, Pos2};

use super::canvas::Canvas;
use super::is_uncovered;
use crate::geometry::{Cell, Facing, Vec2};
use crate::level::{Brush, Room, Tile};
use crate::runner::GameRunner;
use crate::workbench::lookup::player_room;
use crate::workbench::{Documents, Stroke, StrokeShape};

/// The edges of the room's area belong to the panels beside it, which are resized there.
const EDGE: f32 = 6.0;

pub struct RoomPainter {
    brush: Brush,
    /// Of the creatures that are painted.
    facing: Facing,
    marker_name: String,
    stroke: Option<Stroke>,
}

impl Default for RoomPainter {
    fn default() -> Self {
        Self {
            brush: Brush::Glyph(Tile::Solid.glyph()),
            facing: Facing::Right,
            marker_name: String::new(),
            stroke: None,
        }
    }
}

/// The player's room as it is today, whichever tick is in view.
fn latest_room(runner: &GameRunner) -> Option<&Room> {
    let content = runner.latest_content()?;
    Some(content.room(content.find_room(&player_room(runner.world()?).name)?))
}

impl RoomPainter {
    pub fn drop_stroke(&mut self) {
        self.stroke = None;
    }

    /// The error says why a stroke was not made.
    pub fn handle_mouse(
        &mut self,
        canvas: &Canvas,
        event: &Event,
        documents: &mut Documents,
        runner: &mut GameRunner,
    ) -> Result<(), String> {
        let cell_at = |point: Pos2| Cell::containing(canvas.point_at(point));
        // A click that only closes a list paints nothing.
        let has_popup = canvas.painter.ctx().memory(|memory| memory.any_popup_open());
        let is_on_room = |point| {
            canvas.painter.clip_rect().shrink(EDGE).contains(point)
                && is_uncovered(canvas.painter.ctx(), point)
        };
        match (event, &mut self.stroke) {
            (
                &Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers },
                None,
            ) if is_on_room(pos) && !has_popup => {
                let Some(room) = latest_room(runner).cloned() else { return Ok(()) };
                let shape = if modifiers.shift { StrokeShape::Rectangle } else { StrokeShape::Freehand };
                self.stroke =
                    Some(Stroke::begin(&room, (self.brush.clone(), shape), cell_at(pos), documents, runner)?);
            }
            // What is behind a panel is not painted.
            (&Event::PointerMoved(pos), Some(stroke)) => {
                stroke.move_to(cell_at(canvas.painter.clip_rect().clamp(pos)), documents)
            }
            (Event::PointerButton { button: PointerButton::Primary, pressed: false, .. }, stroke) => {
                if let Some(stroke) = stroke.take() {
                    stroke.finish(documents, runner)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes what is at a point as the brush.
    pub fn pick(&mut self, point: Vec2, runner: &GameRunner) {
        if let Some(room) = latest_room(runner) {
            self.brush = Brush::Glyph(room.glyph_at(Cell::containing(point)));
        }
    }
}
