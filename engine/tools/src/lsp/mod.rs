//! The language server (LSP): the protocol layer around one [`Assistant`](crate::Assistant) for each project.

mod answers;
mod lines;
mod server;
mod transport;
mod uri;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Response};

use self::server::{Server, Stage};
use self::transport::{Event, read_input, refuse_unreadable, send};

/// The debounce delay for diagnostics. Key repeats and pastes arrive faster than this, so they cause one check.
const QUIET: Duration = Duration::from_millis(40);
/// The longest that continuous changes can delay diagnostics.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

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
        // A panic in one request must not take the whole server down.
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
