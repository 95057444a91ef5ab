//! The JSON-RPC transport: reads messages from standard input and writes them to standard output.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::Sender;

use hotfoot_player::terminal;
use lsp_server::{ErrorCode, Message};

pub(super) enum ServerEvent {
    Message(Message),
    /// The input could not be parsed as a message, for this reason.
    ParseError(String),
    /// A file watcher has changes to take.
    FilesChanged,
    InputClosed,
}

/// This replaces `lsp_server::Connection`, which stops at the first message that it cannot parse.
pub(super) fn read_input(events: &Sender<ServerEvent>) {
    let mut input = io::stdin().lock();
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => ServerEvent::Message(message),
            Err(why) if why.kind() == ErrorKind::InvalidData => ServerEvent::ParseError(why.to_string()),
            Ok(None) | Err(_) => break,
        };
        if events.send(event).is_err() {
            return;
        }
    }
    events.send(ServerEvent::InputClosed).ok();
}

/// Write errors are ignored: if the editor has exited, the end of standard input reports that.
pub(super) fn send(message: impl Into<Message>) {
    message.into().write(&mut io::stdout().lock()).ok();
}

/// Sends a parse error. It is written by hand because its id is null, which `lsp_server::Response` does not allow.
pub(super) fn send_parse_error(why: &str) {
    /// The error quotes the whole message, so it is truncated to this many characters.
    const MAX_CHARACTERS: usize = 200;
    let why: String = why.chars().take(MAX_CHARACTERS).collect();
    terminal::eprint(format_args!("error: {why}"));
    let error = serde_json::json!({ "code": ErrorCode::ParseError as i32, "message": why });
    let answer = serde_json::json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{answer}", answer.len()).and_then(|()| output.flush()).ok();
}
