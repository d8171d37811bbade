//! Keys, while the script pane has them.

use egui_macroquad::egui::{Context, Event, Key, Modifiers};

use super::rows::ROW;
use super::{Focus, ScriptPane, ScrollToCaret, open_file};
use crate::analysis::Analysis;
use crate::content::GameSources;
use crate::workbench::editor::{CompletionList, EditCommand, Motion, find_all, match_after, match_before};
use crate::workbench::{Document, Documents, Selection};

impl ScriptPane {
    /// Returns whether the event was the pane's.
    pub fn handle_key(
        &mut self,
        context: &Context,
        event: &Event,
        documents: &mut Documents,
        sources: &GameSources,
    ) -> bool {
        let Some(document) = self.file.as_ref().and_then(|name| documents.get_mut(name)) else {
            return false;
        };
        let before = document.source().clone();
        let is_handled = match (self.focus, event) {
            (Focus::None, _) => false,
            (Focus::Find, &Event::Key { key, pressed: true, modifiers, .. }) => {
                self.press_in_find(key, modifiers, document)
            }
            (Focus::Find, _) => false,
            (Focus::Text, _) => self.handle_in_text(context, event, document, sources),
        };
        if *document.source() != before {
            self.typed_at = Some(context.input(|input| input.time));
        }
        is_handled
    }

    fn handle_in_text(
        &mut self,
        context: &Context,
        event: &Event,
        document: &mut Document,
        sources: &GameSources,
    ) -> bool {
        let command = match event {
            Event::Text(text) | Event::Paste(text) => EditCommand::Insert(text.clone()),
            Event::Copy | Event::Cut if document.selection.range().is_empty() => return true,
            Event::Copy | Event::Cut => {
                context.copy_text(document.text()[document.selection.range()].to_owned());
                if *event == Event::Copy {
                    return true;
                }
                EditCommand::Delete(Motion::Left)
            }
            &Event::Key { key, pressed: true, modifiers, .. } => {
                let page = self.layout.map_or(1, |layout| (layout.area.height() / ROW) as isize - 1);
                let is_special = self.press_special(context, key, modifiers, document, sources);
                match command_for(key, modifiers, page) {
                    Some(command) if !is_special => command,
                    _ => return true,
                }
            }
            _ => return false,
        };
        command.apply(document, &mut self.goal);
        let offers = match &command {
            EditCommand::Insert(text) => CompletionList::is_opened_by(text),
            other => *other == EditCommand::Delete(Motion::Left) && self.completions.is_some(),
        };
        self.completions = if offers { CompletionList::at_caret(document, sources, false) } else { None };
        self.scroll = Some(ScrollToCaret::JustInView);
        true
    }

    /// The keys that are not edits. Returns whether it was one.
    fn press_special(
        &mut self,
        context: &Context,
        key: Key,
        modifiers: Modifiers,
        document: &mut Document,
        sources: &GameSources,
    ) -> bool {
        match (key, &mut self.completions) {
            (Key::ArrowUp, Some(list)) => list.choose_next(-1),
            (Key::ArrowDown, Some(list)) => list.choose_next(1),
            (Key::Enter | Key::Tab, Some(_)) => self.accept_completion(document),
            (Key::Escape, Some(_)) => self.completions = None,
            (Key::Escape, None) if self.wanted.is_some() => self.wanted = None,
            (Key::Escape, None) => self.leave(),
            (Key::Space, _) if modifiers.ctrl => {
                self.completions = CompletionList::at_caret(document, sources, true)
            }
            (Key::F3, _) => self.find_next(document, modifiers.shift),
            (Key::F12, _) => open_definition(context, document, document.selection.caret, sources),
            _ => return false,
        }
        true
    }

    pub(super) fn accept_completion(&mut self, document: &mut Document) {
        if let Some(list) = self.completions.take() {
            list.accept(document);
        }
    }

    fn press_in_find(&mut self, key: Key, modifiers: Modifiers, document: &mut Document) -> bool {
        match key {
            Key::Enter | Key::F3 => self.find_next(document, modifiers.shift),
            Key::Escape => (self.wanted, self.focus) = (None, Focus::Text),
            _ => return false,
        }
        true
    }

    /// For the selection, if it is within a line.
    pub fn begin_find(&mut self, documents: &Documents) {
        let document = self.file().and_then(|name| documents.get(name));
        let selected = document.map_or("", |document| &document.text()[document.selection.range()]);
        let wanted = if selected.contains('\n') { "" } else { selected };
        (self.wanted, self.focus) = (Some(wanted.into()), Focus::Find);
        (self.is_folded, self.completions) = (false, None);
    }

    pub(super) fn find_next(&mut self, document: &mut Document, goes_back: bool) {
        let matches = find_all(document.text(), self.wanted.as_deref().unwrap_or_default());
        let from = document.selection.range();
        let found =
            if goes_back { match_before(&matches, from.start) } else { match_after(&matches, from.end) };
        if let Some(found) = found {
            (document.selection, self.scroll) = (Selection::of(found), Some(ScrollToCaret::Centred));
        }
    }
}

pub fn open_definition(context: &Context, document: &Document, byte: usize, sources: &GameSources) {
    if let Some(found) = Analysis::new(sources, &document.source().name, document.text()).definition(byte) {
        open_file(context, &found.file, found.range.start);
    }
}

/// `page` is how many lines Page Down goes.
fn command_for(key: Key, modifiers: Modifiers, page: isize) -> Option<EditCommand> {
    let by_word = modifiers.ctrl || modifiers.alt;
    let motion = match key {
        Key::ArrowLeft | Key::Backspace if modifiers.mac_cmd => Motion::LineStart,
        Key::ArrowRight if modifiers.mac_cmd => Motion::LineEnd,
        Key::ArrowLeft | Key::Backspace if by_word => Motion::WordLeft,
        Key::ArrowRight | Key::Delete if by_word => Motion::WordRight,
        Key::ArrowLeft | Key::Backspace => Motion::Left,
        Key::ArrowRight | Key::Delete => Motion::Right,
        Key::Home | Key::ArrowUp if modifiers.command => Motion::TextStart,
        Key::End | Key::ArrowDown if modifiers.command => Motion::TextEnd,
        Key::ArrowUp => Motion::Lines(-1),
        Key::ArrowDown => Motion::Lines(1),
        Key::PageUp => Motion::Lines(-page),
        Key::PageDown => Motion::Lines(page),
        Key::Home => Motion::LineStart,
        Key::End => Motion::LineEnd,
        Key::Enter => return Some(EditCommand::NewLine),
        Key::Tab if modifiers.shift => return Some(EditCommand::Outdent),
        Key::Tab => return Some(EditCommand::Indent),
        Key::Slash if modifiers.command => return Some(EditCommand::ToggleComment),
        Key::A if modifiers.command => return Some(EditCommand::SelectAll),
        _ => return None,
    };
    Some(match key {
        Key::Backspace | Key::Delete => EditCommand::Delete(motion),
        _ if modifiers.shift => EditCommand::Select(motion),
        _ => EditCommand::Move(motion),
    })
}
