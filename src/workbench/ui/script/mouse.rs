//! The mouse in the script pane: placing the caret, selecting, and dragging numbers.

use egui_macroquad::egui::{Context, Event, Modifiers, PointerButton, Pos2};

use super::keyboard::open_definition;
use super::{Focus, ScriptPane, ScrollToCaret};
use crate::runner::GameRunner;
use crate::workbench::editor::{NumberDrag, word_around};
use crate::workbench::ui::is_uncovered;
use crate::workbench::{Documents, Outcome, Selection};

/// Points that the pointer must move before a click on a number is a drag.
const DRAG_DISTANCE: f32 = 4.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.4;

/// What the button that is down is doing.
pub enum MousePress {
    Selecting,
    /// It is not yet clear whether this is a click or a drag.
    OnNumber(Pos2),
    Dragging {
        drag: NumberDrag,
        from: Pos2,
    },
}

impl ScriptPane {
    pub fn has_text_at(&self, point: Pos2) -> bool {
        self.layout.is_some_and(|layout| layout.area.contains(point))
    }

    /// Whether the mouse is down on it, or it has the keys.
    pub fn is_in_use(&self) -> bool {
        self.focus != Focus::None || self.press.is_some()
    }

    pub fn drop_press(&mut self) {
        self.press = None;
    }

    /// Returns what came of a drag, when one ends.
    pub fn handle_mouse(
        &mut self,
        context: &Context,
        event: &Event,
        documents: &mut Documents,
        runner: &mut GameRunner,
    ) -> Option<Outcome> {
        match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                self.press_button(context, pos, modifiers, documents, runner);
            }
            Event::PointerMoved(pos) => {
                return self.move_pointer(context, pos, documents, runner).err().map(Err);
            }
            Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                match self.press.take()? {
                    MousePress::Dragging { drag, .. } => return Some(drag.finish(documents, runner)),
                    // Only now, so that the workbench's keys still work after a drag.
                    MousePress::OnNumber(_) => self.focus = Focus::Text,
                    MousePress::Selecting => {}
                }
            }
            _ => {}
        }
        None
    }

    fn press_button(
        &mut self,
        context: &Context,
        point: Pos2,
        modifiers: Modifiers,
        documents: &mut Documents,
        runner: &GameRunner,
    ) {
        // A release can be missed, and then the next one ends the gesture.
        if !is_uncovered(context, point) || documents.has_gesture() {
            return;
        } else if !self.has_text_at(point) {
            return self.leave();
        }
        self.refresh_lines(documents);
        let (Some(lines), Some(layout)) = (&self.lines, self.layout) else { return };
        let Some(document) = documents.get_mut(&lines.source.name) else { return };
        let (byte, time) = (layout.byte_at(context, lines, point), context.input(|input| input.time));
        let last_click = self.last_click.replace((time, byte));
        let is_double = last_click.is_some_and(|last| last.1 == byte && time - last.0 < DOUBLE_CLICK_SECONDS);
        self.completions = None;
        match layout.number_at(context, lines, point) {
            _ if modifiers.command => {
                return open_definition(context, document, byte, runner.latest_sources());
            }
            _ if modifiers.shift => {
                (document.selection.caret, self.press) = (byte, Some(MousePress::Selecting))
            }
            Some(literal) if is_double => document.selection = Selection::of(literal.bytes),
            None if is_double => document.selection = Selection::of(word_around(document.text(), byte)),
            Some(_) => {
                (document.selection, self.press) = (Selection::at(byte), Some(MousePress::OnNumber(point)));
                return;
            }
            None => (document.selection, self.press) = (Selection::at(byte), Some(MousePress::Selecting)),
        }
        self.focus = Focus::Text;
    }

    fn move_pointer(
        &mut self,
        context: &Context,
        point: Pos2,
        documents: &mut Documents,
        runner: &mut GameRunner,
    ) -> Result<(), String> {
        self.refresh_lines(documents);
        let (Some(lines), Some(layout)) = (&self.lines, self.layout) else { return Ok(()) };
        if let Some(MousePress::OnNumber(from)) = self.press
            && (point.x - from.x).abs() >= DRAG_DISTANCE
            && let Some(literal) = layout.number_at(context, lines, from)
        {
            let drag = NumberDrag::begin(&lines.source.name, literal, documents, runner)?;
            (self.press, self.last_click) = (Some(MousePress::Dragging { drag, from }), None);
        }
        match (&mut self.press, documents.get_mut(&lines.source.name)) {
            (Some(MousePress::Dragging { drag, from }), _) => drag.move_to(point.x - from.x, documents),
            (Some(MousePress::Selecting), Some(document)) => {
                document.selection.caret = layout.byte_at(context, lines, point);
                if !layout.area.contains(point) {
                    self.scroll = Some(ScrollToCaret::JustInView);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
