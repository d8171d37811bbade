//! An editor, talking to the real `gloam lsp`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use gloam::internals::lsp::uri_of_path;
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
    next_id: u64,
    /// The latest for each URI.
    pub published: BTreeMap<String, Value>,
    pub publications: usize,
}

pub fn uri(path: impl AsRef<Path>) -> String {
    uri_of_path(path.as_ref().to_str().unwrap(), cfg!(windows))
}

/// Anything on stdout but a message ends the reading, and so fails the test.
fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    for _ in 0..2 {
        output.read_line(&mut header).ok()?;
    }
    let mut body = vec![0; header.strip_prefix("Content-Length: ")?.strip_suffix("\r\n\r\n")?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl Editor {
    pub fn launch(mut command: Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut server, (sender, messages)) = (piped.spawn().unwrap(), channel());
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut output) {
                _ = sender.send(message);
            }
        });
        Self { server, messages, next_id: 0, published: BTreeMap::new(), publications: 0 }
    }

    pub fn start(command: Command, initialize: Value) -> Self {
        let mut editor = Self::launch(command);
        assert_eq!(editor.request("initialize", initialize)["result"]["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
            panic!("nothing after {:#?}", self.published)
        };
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published
                .insert(message["params"]["uri"].as_str().unwrap().into(), message["params"].clone());
            self.publications += 1;
        }
        message
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params }).to_string(),
        );
        loop {
            let message = self.receive();
            if message["id"] == self.next_id {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, what: &str, uri: &str, line: u64, character: u64) -> Value {
        let params =
            json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } });
        let reply = self.request(&format!("textDocument/{what}"), params);
        reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "rhai", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: u64, changes: Value) {
        let document = json!({ "uri": uri, "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    /// The next that are published for this URI.
    #[track_caller]
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        loop {
            let message = self.receive();
            if message["params"]["uri"] == uri {
                return message["params"]["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    /// Ends the input, and returns the exit status and stderr.
    pub fn finish(mut self) -> (i32, String) {
        let (status, mut err) = (self.server.wait().unwrap(), String::new());
        self.server.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        (status.code().unwrap(), err)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
