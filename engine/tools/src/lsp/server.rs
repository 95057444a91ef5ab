//! The language server's lifecycle, and the dispatch of requests and notifications.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::Sender;

use gen_lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentPositionParams, Uri,
};
use hotfoot_player::terminal;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use super::handlers::{self, ClientCapabilities};
use super::transport::{ServerEvent, send};
use super::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ServerState {
    New,
    Serving,
    ShutDown,
    Exited,
}

pub(super) struct Server {
    pub state: ServerState,
    pub was_shut_down: bool,
    pub workspace: Workspace,
    client: ClientCapabilities,
    /// The diagnostics that were last published, by URI.
    published: BTreeMap<String, Vec<Diagnostic>>,
    /// Edited documents, whose diagnostics are published even if they have not changed.
    edited: BTreeSet<String>,
}

type RequestResult = Result<Value, (ErrorCode, String)>;

impl Server {
    pub fn new(events: Sender<ServerEvent>) -> Self {
        let (client, shown, edited) = Default::default();
        Self {
            state: ServerState::New,
            was_shut_down: false,
            workspace: Workspace::new(events),
            client,
            published: shown,
            edited,
        }
    }

    pub fn handle_message(&mut self, message: Message) {
        match message {
            Message::Request(Request { id, method, params }) => {
                send(match self.handle_request(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, cause)) => Response::new_err(id, code as i32, cause),
                })
            }
            Message::Notification(Notification { method, params }) => {
                if let Err(why) = self.handle_notification(&method, params) {
                    terminal::eprint(format_args!("error: {method}: {why}"));
                }
            }
            Message::Response(_) => {}
        }
    }

    fn handle_request(&mut self, method: &str, params: Value) -> RequestResult {
        let at_cursor = match (self.state, method) {
            (ServerState::New, "initialize") => {
                (self.state, self.client) = (ServerState::Serving, ClientCapabilities::new(&params));
                return Ok(self.client.initialize_result());
            }
            (ServerState::New, _) => {
                return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()));
            }
            (ServerState::Serving, "initialize") => {
                return Err((ErrorCode::InvalidRequest, "it has started already".into()));
            }
            (ServerState::ShutDown | ServerState::Exited, _) => {
                return Err((ErrorCode::InvalidRequest, "it has shut down".into()));
            }
            (_, "shutdown") => {
                (self.state, self.was_shut_down) = (ServerState::ShutDown, true);
                return Ok(Value::Null);
            }
            (_, "textDocument/completion") => handlers::completion,
            (_, "textDocument/hover") => handlers::hover,
            (_, "textDocument/definition") => handlers::definition,
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        };
        let TextDocumentPositionParams { text_document, position } =
            from_value(params).map_err(|why| (ErrorCode::InvalidParams, why.to_string()))?;
        Ok(at_cursor(&self.client, &mut self.workspace, &text_document.uri.0, position).unwrap_or_default())
    }

    fn handle_notification(&mut self, method: &str, params: Value) -> Result<(), Box<dyn std::error::Error>> {
        match (self.state, method) {
            (_, "exit") => self.state = ServerState::Exited,
            (ServerState::Serving, "textDocument/didOpen") => {
                let document = from_value::<DidOpenTextDocumentParams>(params.clone())?.text_document;
                let is_script = params["textDocument"]["languageId"] == "rhai";
                self.workspace.open(&document.uri.0, document.text, document.version, is_script);
                self.edited.insert(document.uri.0);
            }
            (ServerState::Serving, "textDocument/didChange") => {
                let mut params: DidChangeTextDocumentParams = from_value(params)?;
                let Some(change) = params.content_changes.pop() else { return Ok(()) };
                let TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) = change
                else {
                    return Err("a change must have the whole text".into());
                };
                let uri = params.text_document.text_document_identifier.uri.0;
                self.workspace.change(&uri, whole.text, params.text_document.version);
                self.edited.insert(uri);
            }
            (ServerState::Serving, "textDocument/didClose") => {
                self.workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri.0);
            }
            // Saving `project.toml` may have created a project, which has no file watcher yet.
            (ServerState::Serving, "textDocument/didSave") => self.workspace.is_dirty = true,
            _ => {}
        }
        Ok(())
    }

    pub fn has_unchecked_changes(&self) -> bool {
        self.state == ServerState::Serving && self.workspace.is_dirty
    }

    pub fn publish_diagnostics(&mut self) {
        let found = handlers::diagnostics(&self.client, &mut self.workspace);
        let before = std::mem::replace(&mut self.published, found);
        let edited = std::mem::take(&mut self.edited);
        // Clear diagnostics first, because two URIs may name the same file.
        let cleared = before.keys().chain(&edited).filter(|&uri| !self.published.contains_key(uri));
        let has_changed =
            |uri: &&String| edited.contains(*uri) || before.get(*uri) != self.published.get(*uri);
        for uri in
            cleared.collect::<BTreeSet<_>>().into_iter().chain(self.published.keys().filter(has_changed))
        {
            let params = PublishDiagnosticsParams {
                uri: Uri(uri.clone()),
                version: self.workspace.document(uri).map(|document| document.version),
                diagnostics: self.published.get(uri).cloned().unwrap_or_default(),
            };
            send(Notification::new("textDocument/publishDiagnostics".into(), params));
        }
        for message in self.workspace.warnings.drain(..) {
            let warning = json!({ "type": gen_lsp_types::MessageType::Warning, "message": message });
            send(Notification::new("window/showMessage".into(), warning));
        }
    }
}
