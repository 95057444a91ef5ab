//! Messages from the editor and to it.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message};

use crate::terminal;

pub(super) enum Event {
    Message(Message),
    /// Why what came is no message.
    Unreadable(String),
    /// A watcher has something.
    Saves,
    InputClosed,
}

/// `lsp_server::Connection` would stop at the first message that it cannot read.
pub(super) fn read_input(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => Event::Message(message),
            Err(why) if why.kind() == ErrorKind::InvalidData => Event::Unreadable(why.to_string()),
            Ok(None) | Err(_) => break,
        };
        if events.send(event).is_err() {
            return;
        }
    }
    events.send(Event::InputClosed).ok();
}

/// If the editor has gone, the end of its input says so.
pub(super) fn send(message: impl Into<Message>) {
    message.into().write(&mut io::stdout().lock()).ok();
}

/// Its answer has a null id, which a [`Response`] cannot have.
pub(super) fn refuse_unreadable(why: &str) {
    /// In characters. The cause quotes the whole message.
    const SHOWN: usize = 200;
    let why: String = why.chars().take(SHOWN).collect();
    terminal::remark(format_args!("error: {why}"));
    let error = serde_json::json!({ "code": ErrorCode::ParseError as i32, "message": why });
    let answer = serde_json::json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{answer}", answer.len()).and_then(|()| output.flush()).ok();
}
