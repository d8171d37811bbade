//! One file's text as it is in the window, with its undo history.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use crate::diagnostic::SourceFile;
use crate::platform::Instant;

/// Past this, the oldest steps are forgotten.
const MAX_UNDO_BYTES: usize = 32 << 20;

/// Bytes of the text. With no selection the two are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Selection {
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(byte: usize) -> Self {
        Self { anchor: byte, caret: byte }
    }

    pub fn of(bytes: Range<usize>) -> Self {
        Self { anchor: bytes.start, caret: bytes.end }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum UndoDirection {
    Undo,
    Redo,
}

struct UndoStep {
    text: Rc<str>,
    selection: Selection,
    /// Puts the steps of all documents in one order.
    time: Instant,
}

pub struct Document {
    source: SourceFile,
    pub selection: Selection,
    /// `None` for a built-in file.
    pub(super) path: Option<PathBuf>,
    /// The file's text in the folder. `None` if it has gone.
    pub(super) saved: Option<Rc<str>>,
    pub(super) has_clash: bool,
    /// Indexed by `UndoDirection as usize`.
    steps: [Vec<UndoStep>; 2],
    /// Where the caret was after the last key, if the next key belongs to the same undo step.
    typed_to: Option<usize>,
}

impl Document {
    pub fn new(source: SourceFile, path: Option<PathBuf>) -> Self {
        let (saved, (selection, steps)) = (Some(Rc::clone(&source.text)), Default::default());
        Self { source, selection, path, saved, has_clash: false, steps, typed_to: None }
    }

    pub fn source(&self) -> &SourceFile {
        &self.source
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.source.text)
    }

    /// Whether its file has been deleted, or can no longer be read.
    pub fn is_gone(&self) -> bool {
        self.saved.is_none()
    }

    /// One undo step. The caret goes after the new text.
    pub fn replace(&mut self, bytes: Range<usize>, new: &str) {
        if self.text()[bytes.clone()] != *new {
            self.add_undo_step(Rc::clone(&self.source.text));
        }
        self.splice(bytes, new);
    }

    /// The same, but a run of these at the caret is one undo step.
    pub fn replace_by_key(&mut self, bytes: Range<usize>, new: &str) {
        if self.typed_to.map(Selection::at) != Some(self.selection) {
            self.add_undo_step(Rc::clone(&self.source.text));
        }
        self.splice(bytes, new);
        self.typed_to = Some(self.selection.caret);
    }

    /// The next key begins a new undo step.
    pub fn end_typing(&mut self) {
        self.typed_to = None;
    }

    fn splice(&mut self, bytes: Range<usize>, new: &str) {
        self.source.text = [&self.text()[..bytes.start], new, &self.text()[bytes.end..]].concat().into();
        self.selection = Selection::at(bytes.start + new.len());
    }

    /// With no undo step. The selection stays on the text that it was on.
    pub(super) fn set_text(&mut self, text: Rc<str>) {
        let (old, new) = changed_bytes(self.text(), &text);
        let moved = |byte: usize| match byte {
            _ if byte <= old.start => byte,
            _ if byte >= old.end => byte - old.end + new.end,
            _ => (0..=byte.min(new.end)).rfind(|&byte| text.is_char_boundary(byte)).unwrap_or(0),
        };
        self.selection =
            Selection { anchor: moved(self.selection.anchor), caret: moved(self.selection.caret) };
        (self.source.text, self.typed_to) = (text, None);
    }

    /// The next undo brings this text.
    pub(super) fn add_undo_step(&mut self, text: Rc<str>) {
        let selection = if text == self.source.text {
            self.selection
        } else {
            Selection::at(changed_bytes(self.text(), &text).1.start)
        };
        let [undo, redo] = &mut self.steps;
        undo.push(UndoStep { text, selection, time: Instant::now() });
        redo.clear();
        let mut bytes: usize = undo.iter().map(|step| step.text.len()).sum();
        while bytes > MAX_UNDO_BYTES && undo.len() > 1 {
            bytes -= undo.remove(0).text.len();
        }
        self.typed_to = None;
    }

    /// When the step that would be taken was made, if there is one.
    pub(super) fn next_step(&self, direction: UndoDirection) -> Option<Instant> {
        self.steps[direction as usize].last().map(|step| step.time)
    }

    pub fn step(&mut self, direction: UndoDirection) {
        let Some(step) = self.steps[direction as usize].pop() else { return };
        let text = std::mem::replace(&mut self.source.text, step.text);
        let selection = std::mem::replace(&mut self.selection, step.selection);
        self.steps[1 - direction as usize].push(UndoStep { text, selection, time: Instant::now() });
        self.typed_to = None;
    }

    /// Takes the folder's text. Undo brings back what was here.
    pub fn revert(&mut self) {
        if let Some(saved) = self.saved.clone().filter(|saved| *saved != self.source.text) {
            self.add_undo_step(Rc::clone(&self.source.text));
            self.set_text(saved);
        }
        self.has_clash = false;
    }

    /// The file is now this, or has gone.
    pub(super) fn follow_file(&mut self, on_disk: Option<Rc<str>>) {
        if on_disk == self.saved {
            return;
        }
        let was_unsaved = self.is_unsaved();
        self.saved = on_disk;
        if was_unsaved {
            self.has_clash = self.is_unsaved();
        } else {
            self.revert();
        }
    }
}

/// What is left of each text without the start and the end that they share.
fn changed_bytes(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let head: usize = old.chars().zip(new.chars()).map_while(shared).sum();
    let tail: usize = old[head..].chars().rev().zip(new[head..].chars().rev()).map_while(shared).sum();
    (head..old.len() - tail, head..new.len() - tail)
}
