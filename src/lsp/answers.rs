//! What `analysis` finds, in the protocol's terms.

use serde_json::{Value, json};

use super::game::Game;
use super::lines::Lines;
use crate::analysis::{CallSignature, Completion, Completions, Definition, Hover, SignatureHelp, SymbolKind};

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

pub fn completions(Completions { replace, items }: Completions, lines: &Lines) -> Value {
    let range = lines.range(replace);
    let item = |(index, Completion { label, insert, kind, detail, help }): (usize, Completion)| {
        let mut item = json!({
            "label": label,
            "kind": item_kind(kind),
            "detail": detail,
            "sortText": format!("{index:05}"),
            "textEdit": { "range": range, "newText": insert },
        });
        if !help.is_empty() {
            item["documentation"] = markdown(&help);
        }
        item
    };
    json!({ "isIncomplete": false, "items": items.into_iter().enumerate().map(item).collect::<Vec<_>>() })
}

/// The protocol's `CompletionItemKind`.
fn item_kind(kind: SymbolKind) -> u8 {
    match kind {
        SymbolKind::Method => 2,
        SymbolKind::Node | SymbolKind::Target | SymbolKind::Function => 3,
        SymbolKind::Field => 5,
        SymbolKind::Variable => 6,
        SymbolKind::Personality => 7,
        SymbolKind::Module => 9,
        SymbolKind::Property => 10,
        SymbolKind::Word => 12,
        SymbolKind::Keyword => 14,
        SymbolKind::Marker => 18,
        SymbolKind::Constant => 21,
    }
}

pub fn hover(Hover { range, detail, help }: Hover, lines: &Lines) -> Value {
    json!({ "contents": markdown(format!("```rhai\n{detail}\n```\n\n{help}").trim_end()), "range": lines.range(range) })
}

/// Without `takes_offsets`, an editor has to search the label for each parameter.
pub fn signature_help(help: SignatureHelp, takes_offsets: bool) -> Value {
    let signature = |CallSignature { label, help, parameters }: &CallSignature| {
        let units = |byte: usize| label[..byte].encode_utf16().count();
        let parameter = |(range, takes): &(std::ops::Range<usize>, String)| {
            let place = if takes_offsets {
                json!([units(range.start), units(range.end)])
            } else {
                json!(label[range.clone()])
            };
            json!({ "label": place, "documentation": markdown(takes) })
        };
        let parameters: Vec<_> = parameters.iter().map(parameter).collect();
        json!({ "label": label, "documentation": markdown(help), "parameters": parameters })
    };
    json!({
        "signatures": help.signatures.iter().map(signature).collect::<Vec<_>>(),
        "activeSignature": help.active_signature,
        "activeParameter": help.active_parameter,
    })
}

/// `None` for a place in the built-in game, which no editor can open.
pub fn location(Definition { file, range }: Definition, game: &Game) -> Option<Value> {
    let text = game.folder.text_of(&file)?;
    let lines = Lines::new(&text);
    Some(
        json!({ "uri": game.uri_of(&file), "range": lines.range(lines.byte_of(range.start)..lines.byte_of(range.end)) }),
    )
}
