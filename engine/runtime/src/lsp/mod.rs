//! The language server: the protocol, around one [`Assistant`](hotfoot_game::Assistant) for each project.

mod answers;
mod lines;
mod server;
mod uri;
mod workspace;

use std::io::{self, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Response};
use server::{Server, Stage};

use crate::terminal;

/// The pause after which problems are looked for. Held keys and pasted bursts come faster, so they make one look.
const QUIET: Duration = Duration::from_millis(40);
/// The longest that ceaseless changes can hold that back.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

enum Event {
    Message(Message),
    /// Why what came is no message.
    Unreadable(String),
    /// A watcher has something.
    Saves,
    InputClosed,
}

/// Serves standard input and output until the editor ends it.
pub fn serve() -> Result<(), String> {
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(sender.clone());
    let reader = thread::Builder::new().name("editor".into());
    reader.spawn(move || read_input(&sender)).map_err(|why| format!("cannot start a thread: {why}"))?;
    let mut unchecked_since = None::<Instant>;
    while server.stage != Stage::Exited {
        let event = match unchecked_since {
            Some(since) if since.elapsed() >= LONGEST_WAIT => None,
            Some(_) => events.recv_timeout(QUIET).ok(),
            None => Some(events.recv().unwrap_or(Event::InputClosed)),
        };
        let request = match &event {
            Some(Event::Message(Message::Request(request))) => Some(request.id.clone()),
            Some(Event::InputClosed) => break,
            _ => None,
        };
        let work = AssertUnwindSafe(|| match event {
            Some(Event::Message(message)) => server.take(message),
            Some(Event::Unreadable(why)) => refuse_unreadable(&why),
            Some(Event::Saves) => server.workspace.take_saves(),
            Some(Event::InputClosed) | None => server.publish_problems(),
        });
        // A fault of ours in one answer should not cost the user all the others.
        if catch_unwind(work).is_err() {
            server.workspace.start_afresh();
            let failure =
                |id| Response::new_err(id, ErrorCode::InternalError as i32, "Hotfoot failed".into());
            request.map(failure).into_iter().for_each(send);
        }
        unchecked_since =
            server.has_unchecked_changes().then(|| unchecked_since.unwrap_or_else(Instant::now));
    }
    server
        .was_shut_down
        .then_some(())
        .ok_or_else(|| "the editor left without asking for a shutdown".to_owned())
}

/// `lsp_server::Connection` would stop at the first message that it cannot read.
fn read_input(events: &Sender<Event>) {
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
fn send(message: impl Into<Message>) {
    message.into().write(&mut io::stdout().lock()).ok();
}

/// Its answer has a null id, which a [`Response`] cannot have.
fn refuse_unreadable(why: &str) {
    /// In characters. The cause quotes the whole message.
    const SHOWN: usize = 200;
    let why: String = why.chars().take(SHOWN).collect();
    terminal::remark(format_args!("error: {why}"));
    let error = serde_json::json!({ "code": ErrorCode::ParseError as i32, "message": why });
    let answer = serde_json::json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{answer}", answer.len()).and_then(|()| output.flush()).ok();
}
