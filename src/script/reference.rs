//! The reference page and the editor definitions, written from the tables that the game runs on.

use std::fmt::Write;

use super::branches::{COMPOSITES, DECLARATIONS, DECORATORS, branch_defs};
use super::fields::{FieldInfo, GROUPS, TOP, field_infos};
use super::sandbox::STATUSES;
use crate::creature::{ArgType, LeafFunction, Signature, TOPICS, leaf_defs};
use crate::look;

const INTRODUCTION: &str = "\
# Script reference

Every function, field and member that a script can use. [scripts.md](scripts.md) explains how they fit \
                            together.
This page is written from the game's own tables by `GLOAM_BLESS=1 cargo test --test scripts docs`, and the \
                            same
test fails if it is out of date.

Lengths are in tiles and times in seconds. A last argument in `#{ }` is optional, and shows its defaults. \
                            `pace` is
a share of the body's speed.

Every built-in leaf and target is also a member of `me`, with the same arguments. There, a test or a leaf \
                            that ends at once
returns `true` or `false`, a target returns `[x, y]` or `()`, and a leaf that takes time (marked *lasts*) \
                            returns
`SUCCESS`, `FAILURE` or `RUNNING` and goes on for as long as it is called on every tick. A leaf works
in the brain and in reactions, unless it is marked *small brain only* or *either brain*.
";

fn table(page: &mut String, title: &str, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) {
    _ = write!(page, "\n## {title}\n\n| {} |\n|{}\n", columns.join(" | "), "---|".repeat(columns.len()));
    for row in rows {
        let cells: Vec<String> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
        _ = writeln!(page, "| {} |", cells.join(" | "));
    }
}

/// The text of `docs/reference.md`.
pub fn reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    let call = |signature: &Signature| vec![format!("`{signature}`"), signature.help.to_owned()];
    let (calls, fields) = (["Call", "Meaning"], ["Field", "Default", "Takes", "Meaning"]);
    table(&mut page, "Declarations", &calls, DECLARATIONS.iter().map(call));
    let top = TOP.iter().map(|(name, help)| vec![format!("`{name}`"), (*help).into()]);
    table(&mut page, "Fields of a personality", &["Field", "Meaning"], top);
    for group in GROUPS.map(|(group, _)| group).into_iter().chain(["look"]) {
        let row = |FieldInfo { name, help, default, takes, .. }| {
            vec![format!("`{name}`"), default.unwrap_or_default(), takes.unwrap_or_default(), help.into()]
        };
        table(&mut page, &format!("`{group}`"), &fields, field_infos(Some(group)).into_iter().map(row));
    }
    table(&mut page, "Composites", &calls, COMPOSITES.iter().map(|branch| call(&branch.signature)));
    table(&mut page, "Decorators and slots", &calls, DECORATORS.iter().map(|branch| call(&branch.signature)));
    for (topic, words) in TOPICS {
        let rows = words.iter().map(|def| match (def.run, &def.signature) {
            (LeafFunction::Property(_), Signature { name, help, .. }) => {
                vec![format!("`me.{name}`"), (*help).into()]
            }
            (LeafFunction::Method(_) | LeafFunction::Question(_), signature) => {
                vec![format!("`me.{signature}`"), signature.help.into()]
            }
            (meaning, signature) => {
                let lasts = if matches!(meaning, LeafFunction::Task(_)) { " *lasts*" } else { "" };
                let trees = match (def.in_brain, def.in_small_brain) {
                    (false, _) => " *small brain only*",
                    (true, true) if !matches!(meaning, LeafFunction::Target(_)) => " *either brain*",
                    _ => "",
                };
                vec![format!("`{signature}`{lasts}{trees}"), signature.help.into()]
            }
        });
        table(&mut page, topic, &calls, rows);
    }
    let poses = look::POSES.iter().map(|(name, help)| vec![format!("`\"{name}\"`"), (*help).into()]);
    table(&mut page, "Animations for a look with no sprite", &["Name", "Shows"], poses);
    page
}

fn type_name(ty: ArgType) -> &'static str {
    match ty {
        ArgType::Flag => "bool",
        ArgType::Text
        | ArgType::ReadKey
        | ArgType::WrittenKey
        | ArgType::OneOf(_)
        | ArgType::Name
        | ArgType::Sound
        | ArgType::ParamName => "String",
        ArgType::ReadSignal | ArgType::WrittenSignal | ArgType::Kind | ArgType::Colour => "String",
        ArgType::Direction => "?",
        ArgType::Overrides => "Map",
        ArgType::Closure(_) => "FnPtr",
        ArgType::Node => "Node",
        ArgType::Nodes | ArgType::ScoredNodes => "Array",
        ArgType::NamedNodes | ArgType::Map => "Map",
        ArgType::Number(..)
        | ArgType::Whole(..)
        | ArgType::Plain
        | ArgType::Target
        | ArgType::PatrolRoute
        | ArgType::Score => "?",
    }
}

fn define(text: &mut String, signature: &Signature, receiver: Option<&str>, returns: &str) {
    for arity in signature.arities() {
        let params = signature.params.iter().map(|param| format!("{}: {}", param.name, type_name(param.ty)));
        let params = params.chain(["options: Map".to_owned()]).take(arity);
        let params: Vec<String> = receiver.map(str::to_owned).into_iter().chain(params).collect();
        let Signature { name, help, .. } = signature;
        _ = write!(
            text,
            "\n/// `{signature}`\n///\n/// {help}\nfn {name}({}) -> {returns};\n",
            params.join(", ")
        );
    }
}

/// The text of `gloam.d.rhai`, for editors.
pub fn definitions() -> String {
    let mut text = "//! Gloam's functions, for editors. Written from the game's own tables; the game does \
                    not load it.\n\nmodule static;\n"
        .to_owned();
    for (name, _) in STATUSES {
        _ = write!(text, "\n/// For an `action` to return.\nconst {name}: Status;\n");
    }
    for signature in &DECLARATIONS {
        define(&mut text, signature, None, "?");
    }
    for branch in branch_defs() {
        define(&mut text, &branch.signature, None, "Node");
    }
    for def in leaf_defs() {
        let Signature { name, help, .. } = def.signature;
        let (alone, through_me) = match def.run {
            LeafFunction::Property(_) => {
                _ = write!(text, "\n/// {help}\nfn get {name}(me: Me) -> ?;\n");
                continue;
            }
            LeafFunction::Test(_) | LeafFunction::Instant(_) => (Some("Node"), "bool"),
            LeafFunction::Task(_) => (Some("Node"), "Status"),
            LeafFunction::Target(_) => (Some("Target"), "?"),
            LeafFunction::Method(_) => (None, "?"),
            LeafFunction::Question(_) => (None, "bool"),
        };
        if let Some(returns) = alone {
            define(&mut text, &def.signature, None, returns);
        }
        if !def.takes_closure() {
            define(&mut text, &def.signature, Some("me: Me"), through_me);
        }
    }
    text
}
