//! Dragging a number: the game runs each value as it passes, and letting go writes that one literal.

use std::ops::Range;

use super::{NumberLiteral, line_at};
use crate::diagnostic::{SourceFile, paired_lines};
use crate::runner::GameRunner;
use crate::workbench::{Documents, Outcome};

pub struct NumberDrag {
    before: SourceFile,
    literal: NumberLiteral,
    steps: i64,
}

impl NumberDrag {
    pub fn begin(
        name: &str,
        literal: NumberLiteral,
        documents: &mut Documents,
        runner: &mut GameRunner,
    ) -> Result<Self, String> {
        Ok(Self { before: documents.begin_gesture(name, runner)?, literal, steps: 0 })
    }

    /// The number as it was.
    pub fn original(&self) -> &str {
        &self.before.text[self.literal.bytes.clone()]
    }

    /// Where it is in the text now.
    pub fn bytes(&self) -> Range<usize> {
        self.literal.bytes.start..self.literal.bytes.start + self.number().len()
    }

    /// `points` is how far to the right of where it began the pointer is.
    pub fn move_to(&mut self, points: f32, documents: &mut Documents) {
        self.set_steps(self.literal.steps_for(points), documents);
    }

    fn set_steps(&mut self, steps: i64, documents: &mut Documents) {
        self.steps = steps;
        documents.set_gesture_text(&self.put_into(&self.before.text, self.literal.bytes.start));
    }

    fn number(&self) -> String {
        if self.steps == 0 { self.original().into() } else { self.literal.text_after(self.steps) }
    }

    fn put_into(&self, text: &str, start: usize) -> String {
        [&text[..start], &self.number(), &text[start + self.literal.bytes.len()..]].concat()
    }

    /// Stops at the last value that is allowed, and saves it. Other unsaved edits stay unsaved.
    pub fn finish(mut self, documents: &mut Documents, runner: &mut GameRunner) -> Outcome {
        let error = documents.gesture_error(runner);
        if error.is_some() {
            self.back_to_valid(documents, runner);
        }
        documents.end_gesture();
        documents.preview(runner);
        let (name, number) = (&self.before.name, self.number());
        if self.steps == 0 {
            return error
                .map_or(Ok("Unchanged.".into()), |error| Err(format!("Unchanged: {}.", error.message)));
        }
        // A mistake elsewhere may hide that this value is one too.
        if !documents.get(name).is_some_and(|document| runner.has_loaded(document.source())) {
            return Err("Not saved yet, since a mistake elsewhere keeps it from being tried.".into());
        }
        let saved = documents.saved_text(name).unwrap_or_default();
        let Some(start) = self.start_in(&saved) else {
            return Err("Not saved yet, since this line has other unsaved changes.".into());
        };
        documents.write(&SourceFile::new(name, &self.put_into(&saved, start)), runner)?;
        Ok(match error {
            Some(error) => format!("Saved {}, the nearest allowed: {}.", number.trim(), error.message),
            None => format!("Saved {} → {}.", self.original(), number.trim()),
        })
    }

    fn back_to_valid(&mut self, documents: &mut Documents, runner: &mut GameRunner) {
        let (mut valid, mut invalid) = (0_i64, self.steps);
        while valid.abs_diff(invalid) > 1 {
            self.set_steps(valid.midpoint(invalid), documents);
            if documents.gesture_error(runner).is_some() { invalid = self.steps } else { valid = self.steps }
        }
        self.set_steps(valid, documents);
    }

    /// Where the number starts in another version of the text, if its whole line is there.
    fn start_in(&self, other: &str) -> Option<usize> {
        let (text, start) = (&*self.before.text, self.literal.bytes.start);
        let own_line = line_at(text, start);
        let index = paired_lines(text, other)[text[..start].matches('\n').count()]?;
        let other_start: usize = other.split_inclusive('\n').take(index).map(str::len).sum();
        let is_same = other[line_at(other, other_start)] == text[own_line.clone()];
        is_same.then_some(other_start + start - own_line.start)
    }
}
