//! What the playground's editor shows, from the same analysis as the script pane's.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::analysis::{Analysis, FileKind, tokens};
use crate::content::GameSources;
use crate::diagnostic::SourceFile;
use crate::runner::GameRunner;
use crate::workbench::editor::CompletionList;
use crate::workbench::{Document, Selection, first_field};

pub const MAX_PROBLEMS: usize = 200;

/// Some lines of a file, each as pieces of a kind of token and its text.
pub fn coloured_lines(path: &str, text: &str, first: usize, count: usize) -> Value {
    let (mut pieces, mut end) = (Vec::new(), 0);
    for token in tokens(text, FileKind::of(path).language()) {
        pieces.extend([(None, &text[end..token.range.start]), (Some(token.kind), token.text(text))]);
        end = token.range.end;
    }
    pieces.push((None, &text[end..]));
    let (mut lines, mut line) = (vec![Vec::new(); count], 0);
    for (kind, piece) in pieces {
        for (index, part) in piece.split('\n').enumerate() {
            line += usize::from(index > 0);
            if !part.is_empty() && (first..first + count).contains(&line) {
                lines[line - first].push((kind.map(|kind| format!("{kind:?}")), part));
            }
        }
    }
    json!(lines)
}

/// The names that may stand at the caret, and help with the name or the call that it is in.
pub fn assist(sources: &GameSources, path: &str, [before, after]: [&str; 2], is_asked_for: bool) -> Value {
    let (text, caret) = (format!("{before}{after}"), before.len());
    let mut document = Document::new(SourceFile { name: path.into(), text: text.as_str().into() }, None);
    document.selection = Selection::at(caret);
    let completions = CompletionList::at_caret(&document, sources, is_asked_for).map(|list| {
        let items = list.items.into_iter().map(
            |item| json!({ "label": item.label, "insert": item.insert, "detail": item.detail, "help": item.help }),
        );
        // The page counts in UTF-16.
        let word = [list.word.start, list.word.end].map(|byte| text[..byte].encode_utf16().count());
        json!({ "word": word, "items": Vec::from_iter(items) })
    });
    let analysis = Analysis::new(sources, path, &text);
    let of_call = || {
        let call = analysis.signature_help(caret)?;
        call.signatures.into_iter().nth(call.active_signature).map(|it| (it.label, it.help))
    };
    let help = analysis.hover(caret).map(|hover| (hover.detail, hover.help)).or_else(of_call);
    json!({ "completions": completions, "help": help.map(|(detail, help)| json!({ "detail": detail, "help": help })) })
}

/// Every room, with its file and the scripts of the creatures that start in it.
pub fn rooms(runner: &GameRunner) -> Value {
    let personalities = runner.latest_content().map(|content| &content.personalities);
    let script_of = |kind: &str| {
        let personality = personalities?.all.iter().find(|personality| *personality.name == *kind)?;
        Some(&first_field(personality)?.source.name)
    };
    let described = runner.saved_sources().rooms.iter().map(|(name, file)| {
        let spawns = file.room().into_iter().flat_map(|room| &room.spawns);
        let kinds = BTreeSet::from_iter(spawns.map(|spawn| &*spawn.kind));
        json!({ "name": name, "file": file.source.name, "scripts": Vec::from_iter(kinds.into_iter().filter_map(script_of)) })
    });
    described.collect()
}
