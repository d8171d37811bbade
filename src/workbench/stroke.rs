//! One stroke of a brush in a room.

use super::Documents;
use crate::diagnostic::{Problem, SourceFile};
use crate::geometry::{Cell, CellRect};
use crate::level::{Brush, Room, paint_room};
use crate::runner::GameRunner;

#[derive(Clone, Copy, PartialEq)]
pub enum StrokeShape {
    /// Every cell that the pointer crosses.
    Freehand,
    /// From the first cell to the pointer.
    Rectangle,
}

pub struct Stroke {
    before: SourceFile,
    brush: Brush,
    shape: StrokeShape,
    bounds: CellRect,
    first: Cell,
    last: Cell,
    cells: Vec<Cell>,
    /// Why the file's text cannot be painted.
    error: Option<Problem>,
}

impl Stroke {
    /// The error says why this room cannot be painted.
    pub fn begin(
        room: &Room,
        (brush, shape): (Brush, StrokeShape),
        cell: Cell,
        documents: &mut Documents,
        runner: &mut GameRunner,
    ) -> Result<Self, String> {
        let (before, bounds) = (documents.begin_gesture(&room.source.name, runner)?, room.terrain.bounds());
        let mut stroke =
            Self { before, brush, shape, bounds, first: cell, last: cell, cells: vec![cell], error: None };
        stroke.paint(documents);
        Ok(stroke)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn move_to(&mut self, cell: Cell, documents: &mut Documents) {
        let from = std::mem::replace(&mut self.last, cell);
        if from == cell {
            return;
        }
        // A creature or the like is carried along, and left where the stroke ends.
        if self.brush.is_single() {
            self.cells = vec![cell];
        } else if self.shape == StrokeShape::Rectangle {
            self.cells = CellRect::spanning(self.first, cell)
                .cells()
                .filter(|&cell| self.bounds.contains(cell))
                .collect();
        } else {
            let steps = from.col.abs_diff(cell.col).max(from.row.abs_diff(cell.row));
            let on_the_way = |step| from.centre().lerp(cell.centre(), step as f32 / steps as f32);
            self.cells.extend((1..=steps).map(on_the_way).map(Cell::containing));
        }
        self.paint(documents);
    }

    fn paint(&mut self, documents: &mut Documents) {
        match paint_room(&self.before, &self.brush, &self.cells) {
            Ok(text) => documents.set_gesture_text(&text),
            Err(problem) => self.error = Some(problem),
        }
    }

    /// A stroke that would make the game invalid is taken back, and the error says why.
    pub fn finish(self, documents: &mut Documents, runner: &mut GameRunner) -> Result<(), String> {
        let Some(problem) = self.error.or_else(|| documents.gesture_error(runner)) else {
            documents.end_gesture();
            return Ok(());
        };
        documents.cancel_gesture();
        documents.preview(runner);
        let place =
            if *problem.file == *self.before.name { String::new() } else { format!("in {}, ", problem.file) };
        Err(format!("Not painted: {place}{}.", problem.message))
    }
}
