//! Answers requests and takes notifications.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use super::checker::Report;
use super::game::{Document, Game};
use super::lines::{Lines, Position, Range};
use super::workspace::{Workspace, to_uri};
use super::{Event, answers};
use crate::analysis::Analysis;
use crate::content::LoadOptions;
use crate::diagnostic::printable;
use crate::runner::tell;

/// The protocol's `TextDocumentSyncKind`.
const INCREMENTAL: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    pub stage: Stage,
    dir: Option<PathBuf>,
    workspace: Workspace,
    takes_label_offsets: bool,
}

struct Refusal(ErrorCode, String);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self(ErrorCode::InternalError, error.to_string())
    }
}

#[derive(Deserialize)]
struct TextDocument {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: TextDocument,
    #[serde(default)]
    content_changes: Vec<Change>,
}

/// With no range it is the whole text.
#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct QuestionParams {
    text_document: TextDocument,
    position: Position,
    #[serde(default)]
    context: Value,
}

/// A place in a file that the editor asks about.
struct Question<'a> {
    game: &'a Game,
    analysis: Analysis<'a>,
    lines: Lines<'a>,
    offset: usize,
}

impl Server {
    pub fn new(dir: Option<PathBuf>, options: LoadOptions, events: Sender<Event>) -> Self {
        Self {
            stage: Stage::Starting,
            dir,
            workspace: Workspace::new(options, events),
            takes_label_offsets: false,
        }
    }

    pub fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let failure =
            |_| Err(Refusal(ErrorCode::InternalError, format!("`{method}` failed; stderr says why")));
        match catch_unwind(AssertUnwindSafe(|| self.result_of(&method, params))).unwrap_or_else(failure) {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, cause)) => Response::new_err(id, code as i32, cause),
        }
    }

    fn result_of(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let takes_offsets = self.takes_label_offsets;
        match (self.stage, method) {
            (Stage::Starting, "initialize") => self.initialize(&params),
            (Stage::Starting, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Stage::ShutDown, _) => {
                Err(Refusal(ErrorCode::InvalidRequest, "the server has been shut down".into()))
            }
            (_, "initialize") => {
                Err(Refusal(ErrorCode::InvalidRequest, "`initialize` comes only once".into()))
            }
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/completion") => {
                self.ask(params, |it| Some(answers::completions(it.analysis.complete(it.offset), &it.lines)))
            }
            (_, "textDocument/hover") => {
                self.ask(params, |it| Some(answers::hover(it.analysis.hover(it.offset)?, &it.lines)))
            }
            (_, "textDocument/signatureHelp") => self.ask(params, |it| {
                Some(answers::signature_help(it.analysis.signature_help(it.offset)?, takes_offsets))
            }),
            (_, "textDocument/definition") => {
                self.ask(params, |it| answers::location(it.analysis.definition(it.offset)?, it.game))
            }
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    fn initialize(&mut self, params: &Value) -> Result<Value, Refusal> {
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let mut roots: Vec<_> =
            folders.chain([&params["rootUri"]]).filter_map(Value::as_str).map(String::from).collect();
        roots.extend(
            params["rootPath"].as_str().map(Path::new).into_iter().chain(self.dir.as_deref()).map(to_uri),
        );
        if roots.is_empty() {
            roots.push(to_uri(Path::new(".")));
        }
        for root in &roots {
            self.workspace.add_root(root)?;
        }
        let signatures = &params["capabilities"]["textDocument"]["signatureHelp"]["signatureInformation"];
        self.takes_label_offsets = signatures["parameterInformation"]["labelOffsetSupport"] == true;
        self.stage = Stage::Running;

        Ok(json!({
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": { "includeText": false } },
                "completionProvider": { "triggerCharacters": [".", "\"", ":"] },
                "hoverProvider": true,
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "definitionProvider": true,
            },
            "serverInfo": { "name": "gloam", "version": env!("CARGO_PKG_VERSION") },
        }))
    }

    fn ask(
        &mut self,
        params: Value,
        answer: impl FnOnce(Question) -> Option<Value>,
    ) -> Result<Value, Refusal> {
        let QuestionParams { text_document, position, context } = from_value(params)?;
        let Some((game, name)) = self.workspace.find(&text_document.uri)? else { return Ok(Value::Null) };
        let Some(text) = game.folder.text_of(&name) else { return Ok(Value::Null) };
        let lines = Lines::new(&text);
        let offset = lines.byte(position);
        // A colon triggers completion for the sake of `module::`, not after every key.
        if context["triggerCharacter"] == ":" && !text[..offset].ends_with("::") {
            return Ok(Value::Null);
        }
        let sources = game.folder.read();
        Ok(answer(Question { game, analysis: Analysis::new(&sources, &name, &text), lines, offset }).into())
    }

    /// A notification has no reply, so a wrong one is told on stderr.
    pub fn take_note(&mut self, Notification { method, params }: Notification) {
        let outcome = match method.strip_prefix("textDocument/") {
            _ if self.stage != Stage::Running => Ok(()),
            Some(event @ ("didOpen" | "didChange" | "didSave" | "didClose")) => self.edit(event, params),
            None if method == "workspace/didChangeWatchedFiles" => {
                for game in &mut self.workspace.games {
                    game.check();
                }
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(Refusal(_, cause)) = outcome {
            tell(&printable(&format!("gloam: `{method}` was ignored: {cause}")));
        }
    }

    fn edit(&mut self, event: &str, params: Value) -> Result<(), Refusal> {
        let DocumentParams { text_document: TextDocument { uri, version, text }, content_changes } =
            from_value(params)?;
        let Some((game, name)) = self.workspace.find(&uri)? else { return Ok(()) };
        match event {
            "didSave" => game.touch(&name),
            "didClose" => game.set_document(&name, &uri, None),
            _ => {
                let mut text =
                    text.unwrap_or_else(|| game.folder.text_of(&name).as_deref().unwrap_or_default().into());
                for change in content_changes {
                    change.apply(&mut text);
                }
                game.set_document(&name, &uri, Some(Document { text: text.into(), version }));
            }
        }
        Ok(())
    }

    pub fn publish(&mut self, report: Report) -> Vec<Notification> {
        if self.stage != Stage::Running {
            return Vec::new();
        }
        let due = self.workspace.games[report.game].publish(report).into_iter();
        due.map(|params| Notification::new("textDocument/publishDiagnostics".into(), params)).collect()
    }
}

impl Change {
    fn apply(self, text: &mut String) {
        let Some(range) = self.range else {
            *text = self.text;
            return;
        };
        let lines = Lines::new(text);
        let (start, end) = (lines.byte(range.start), lines.byte(range.end));
        text.replace_range(start.min(end)..start.max(end), &self.text);
    }
}
