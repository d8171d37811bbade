//! `gloam lsp`: `analysis` for any editor, over the Language Server Protocol.
//!
//! One thread reads messages and one answers them. Each game is checked on threads of its own, so no script
//! or room can hold up an answer.

mod answers;
mod checker;
mod game;
mod lines;
mod server;
mod uri;
mod workspace;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

use lsp_server::{ErrorCode, Message};
use serde_json::json;
use server::{Server, Stage};
pub use uri::{path_of_uri, uri_of_path};

use crate::content::LoadOptions;
use crate::platform;

enum Event {
    Message(Message),
    /// Something that is no message, and why.
    Unreadable(String),
    InputEnded,
    Checked(checker::Report),
}

/// Serves stdin and stdout until the editor leaves, and returns whether it asked for a shutdown first. `dir` is
/// a game's folder, beside any that the editor names.
pub fn serve(dir: Option<PathBuf>, options: LoadOptions) -> io::Result<bool> {
    let (sender, events) = channel();
    let mut server = Server::new(dir, options, sender.clone());
    platform::spawn_thread(move || read_messages(&sender))?;
    let mut output = io::stdout();
    for event in events {
        match event {
            Event::Message(Message::Notification(note)) if note.method == "exit" => break,
            Event::InputEnded => break,
            Event::Message(Message::Request(request)) => {
                Message::from(server.answer(request)).write(&mut output)?
            }
            Event::Message(Message::Notification(note)) => server.take_note(note),
            Event::Message(Message::Response(_)) => {}
            Event::Unreadable(cause) => write_parse_error(&mut output, &cause)?,
            Event::Checked(report) => {
                for note in server.publish(report) {
                    Message::from(note).write(&mut output)?;
                }
            }
        }
    }
    Ok(server.stage == Stage::ShutDown)
}

/// The crate's own reader thread ends at the first bad message.
fn read_messages(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => Event::Message(message),
            Err(error) if error.kind() == ErrorKind::InvalidData => Event::Unreadable(error.to_string()),
            Ok(None) | Err(_) => Event::InputEnded,
        };
        let has_ended = matches!(event, Event::InputEnded);
        if events.send(event).is_err() || has_ended {
            return;
        }
    }
}

/// Its id is null, which the crate's `Response` cannot be.
fn write_parse_error(output: &mut impl Write, cause: &str) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": cause });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
