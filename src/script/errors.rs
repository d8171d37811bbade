//! Rhai's errors in Gloam's words, at the place where they happened.

use std::any::type_name;

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use super::convert::{ParamExpr, TargetExpr};
use super::node::ScriptNode;
use super::sandbox::{DISABLED, STATUSES, ScriptLimits};
use crate::behaviour::Status;
use crate::creature::leaf_defs;
use crate::diagnostic::{Problem, SourceFile, TextPosition, did_you_mean, lower_first};

pub const PARAM_HINT: &str = "a param has no value until a creature runs, so only arithmetic works on it here; in a closure, use `me.param(name)`";

const COMBINING_HINT: &str = "a node is not true or false until it runs; write `invert(a)` for not, `sequence([a, b])` for and, and `selector([a, b])` for or";

pub fn position_of(position: Position) -> Option<TextPosition> {
    Some(TextPosition::new(position.line()?, position.position().unwrap_or(1)))
}

pub fn parse_problem(source: &SourceFile, error: &ParseError) -> Problem {
    let spot = position_of(error.position()).unwrap_or(TextPosition::START);
    let line = source.line(spot.line).unwrap_or_default();
    let word: String = line
        .chars()
        .skip(spot.column as usize - 1)
        .take_while(|&c| c.is_alphanumeric() || c == '_')
        .collect();
    let message = match error.err_type() {
        _ if DISABLED.contains(&word.as_str()) => format!("`{word}` is not available in Gloam's scripts"),
        ParseErrorType::VariableUndefined(name) if name == "me" => {
            "`me` is unknown here; start the closure with `|me|`".into()
        }
        ParseErrorType::VariableUndefined(name)
            if line.contains(&format!("{name}:")) && line.contains(": {") =>
        {
            format!("unknown variable `{name}`; a map starts with `#{{`")
        }
        ParseErrorType::VariableUndefined(name) if leaf_defs().any(|word| word.signature.name == name) => {
            format!("unknown variable `{name}`; for the node or target, call it: `{name}(…)`")
        }
        ParseErrorType::VariableUndefined(name) => {
            let written = source.text.split(|c: char| !c.is_alphanumeric() && c != '_');
            let known =
                written.filter(|word| !word.is_empty() && word != name).chain(STATUSES.map(|(word, _)| word));
            format!("unknown variable `{name}`{}", did_you_mean(name, known))
        }
        ParseErrorType::ModuleUndefined(name) => {
            format!("no module is imported as `{name}`; write `import \"lib/{name}\" as {name};` above")
        }
        ParseErrorType::ExprTooDeep => "this is nested past the limit, which is about 80 nodes deep".into(),
        ParseErrorType::Reserved(word) => format!("`{word}` is a reserved word in Rhai; choose another name"),
        cause => lower_first(&cause.to_string()),
    };
    // A file that ends too soon is reported on its last line of text, not on the empty one after it.
    let end = source.position_at(source.text.trim_end().len());
    source.syntax_error(spot.min(end), message)
}

/// What went wrong in a running script.
pub struct ScriptRuntimeError {
    /// The file, if it is known to be another than the one that was run.
    pub file: Option<String>,
    pub spot: Option<TextPosition>,
    pub message: String,
}

/// In some errors Rhai gives Rust's name for a type.
fn script_type(name: &str) -> &str {
    let known = [
        (type_name::<ParamExpr>(), "param"),
        (type_name::<Status>(), "status"),
        (type_name::<ScriptNode>(), "node"),
        (type_name::<TargetExpr>(), "target"),
    ];
    let short = name.rsplit("::").next().unwrap_or(name);
    known.iter().find(|(rust, _)| rust.ends_with(&format!("::{short}"))).map_or(short, |(_, script)| script)
}

pub fn explain(error: &EvalAltResult, limits: ScriptLimits) -> ScriptRuntimeError {
    let spot = position_of(error.position());
    let message = match error {
        EvalAltResult::ErrorInFunctionCall(_, file, inner, _) => {
            let inner = explain(inner, limits);
            return match inner.spot {
                Some(_) => ScriptRuntimeError {
                    file: inner.file.or(Some(file.clone()).filter(|file| !file.is_empty())),
                    ..inner
                },
                None => ScriptRuntimeError { spot, ..inner },
            };
        }
        EvalAltResult::ErrorRuntime(thrown, _) if thrown.is_unit() => "the script threw an error".into(),
        EvalAltResult::ErrorRuntime(cause, _) | EvalAltResult::ErrorTerminated(cause, _) => cause.to_string(),
        EvalAltResult::ErrorDataRace(name, _) => {
            format!("a callback cannot use `{name}` while one of its methods runs; give the callback a copy")
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            "calls are nested past the limit of 64; is a recursion endless?".into()
        }
        EvalAltResult::ErrorDataTooLarge(what, _) if what.contains("string") => {
            "this text passes the limit on length".into()
        }
        EvalAltResult::ErrorDataTooLarge(..) => limits.too_many.into(),
        EvalAltResult::ErrorFunctionNotFound(call, _)
            if call.contains("(param") || call.contains("param)") =>
        {
            PARAM_HINT.into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => match script_type(found) {
            "param" => PARAM_HINT.into(),
            "status" => {
                format!("this is a status, where {wanted} is wanted; compare it, as in `== SUCCESS`")
            }
            "node" => COMBINING_HINT.into(),
            "target" => {
                format!("this is a target, where {wanted} is wanted; to test for it, use `me.knows(…)`")
            }
            found => format!("this is {}, where {wanted} is wanted", found.to_lowercase()),
        },
        EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with("! (node") => COMBINING_HINT.into(),
        EvalAltResult::ErrorFunctionNotFound(call, _) => format!("there is no function that fits `{call}`"),
        other => {
            let text = other.to_string();
            lower_first(text.rsplit_once(" (line ").map_or(&text, |(cause, _)| cause))
        }
    };
    ScriptRuntimeError { file: None, spot, message }
}
