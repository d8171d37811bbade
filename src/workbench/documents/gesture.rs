//! An edit that lasts while the mouse is down: it runs as it goes, and is one undo step or none.

use std::rc::Rc;

use super::Documents;
use crate::diagnostic::{Problem, SourceFile};
use crate::runner::GameRunner;

pub(super) struct Gesture {
    before: SourceFile,
    /// Those that it is not to blame for.
    old_errors: Vec<Problem>,
}

impl Documents {
    /// Returns the file as it is before the gesture.
    pub fn begin_gesture(&mut self, name: &str, runner: &mut GameRunner) -> Result<SourceFile, String> {
        self.end_gesture();

        let before = self.open(name, runner)?.source().clone();
        self.preview(runner);
        self.gesture = Some(Gesture { before: before.clone(), old_errors: runner.errors() });
        Ok(before)
    }

    pub fn has_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn set_gesture_text(&mut self, text: &str) {
        if let Some(gesture) = &self.gesture
            && let Some(document) = self.open.get_mut(&gesture.before.name)
        {
            document.set_text(text.into());
        }
    }

    /// Runs the text, and returns the first error that the gesture has brought about.
    pub fn gesture_error(&self, runner: &mut GameRunner) -> Option<Problem> {
        self.preview(runner);
        let old = &self.gesture.as_ref()?.old_errors;
        let is_old =
            |error: &Problem| old.iter().any(|it| (&it.file, &it.message) == (&error.file, &error.message));
        runner.errors().into_iter().find(|error| !is_old(error))
    }

    pub fn end_gesture(&mut self) {
        if let Some(Gesture { before, .. }) = self.gesture.take()
            && let Some(document) = self.open.get_mut(&before.name)
            && *document.source() != before
        {
            document.add_undo_step(before.text);
        }
    }

    pub fn cancel_gesture(&mut self) {
        if let Some(Gesture { before, .. }) = self.gesture.take()
            && let Some(document) = self.open.get_mut(&before.name)
        {
            document.set_text(Rc::clone(&before.text));
        }
    }
}
