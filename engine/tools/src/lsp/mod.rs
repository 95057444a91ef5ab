//! The language server (LSP): the protocol layer around one [`AnalysisHost`](crate::AnalysisHost) for each project.

mod handlers;
mod line_index;
mod server;
mod transport;
mod uri;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Response};

use self::server::{Server, ServerState};
use self::transport::{ServerEvent, read_input, send, send_parse_error};

/// The debounce delay for diagnostics. Key repeats and pastes arrive faster than this, so they cause one check.
const DEBOUNCE: Duration = Duration::from_millis(40);
/// The longest that continuous changes can delay diagnostics.
const MAX_DEBOUNCE: Duration = Duration::from_millis(500);

/// Serves standard input and output until the editor ends it.
pub fn serve() -> Result<(), String> {
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(sender.clone());
    let reader = thread::Builder::new().name("editor".into());
    reader.spawn(move || read_input(&sender)).map_err(|why| format!("cannot start a thread: {why}"))?;
    let mut unchecked_since = None::<Instant>;
    while server.state != ServerState::Exited {
        let event = match unchecked_since {
            Some(since) if since.elapsed() >= MAX_DEBOUNCE => None,
            Some(_) => events.recv_timeout(DEBOUNCE).ok(),
            None => Some(events.recv().unwrap_or(ServerEvent::InputClosed)),
        };
        let request = match &event {
            Some(ServerEvent::Message(Message::Request(request))) => Some(request.id.clone()),
            Some(ServerEvent::InputClosed) => break,
            _ => None,
        };
        let work = AssertUnwindSafe(|| match event {
            Some(ServerEvent::Message(message)) => server.handle_message(message),
            Some(ServerEvent::ParseError(why)) => send_parse_error(&why),
            Some(ServerEvent::FilesChanged) => server.workspace.apply_file_changes(),
            Some(ServerEvent::InputClosed) | None => server.publish_diagnostics(),
        });
        // A panic in one request must not take the whole server down.
        if catch_unwind(work).is_err() {
            server.workspace.invalidate_all();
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
