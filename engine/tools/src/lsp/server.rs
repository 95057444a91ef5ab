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

use super::answers::{self, Client};
use super::transport::{Event, send};
use super::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    New,
    Serving,
    ShutDown,
    Exited,
}

pub(super) struct Server {
    pub stage: Stage,
    pub was_shut_down: bool,
    pub workspace: Workspace,
    client: Client,
    /// The diagnostics that were last published, by URI.
    shown: BTreeMap<String, Vec<Diagnostic>>,
    /// Edited documents, whose diagnostics are published even if they have not changed.
    edited: BTreeSet<String>,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Server {
    pub fn new(events: Sender<Event>) -> Self {
        let (client, shown, edited) = Default::default();
        Self {
            stage: Stage::New,
            was_shut_down: false,
            workspace: Workspace::new(events),
            client,
            shown,
            edited,
        }
    }

    pub fn take(&mut self, message: Message) {
        match message {
            Message::Request(Request { id, method, params }) => send(match self.answer(&method, params) {
                Ok(result) => Response::new_ok(id, result),
                Err((code, cause)) => Response::new_err(id, code as i32, cause),
            }),
            Message::Notification(Notification { method, params }) => {
                if let Err(why) = self.note(&method, params) {
                    terminal::remark(format_args!("error: {method}: {why}"));
                }
            }
            Message::Response(_) => {}
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        let at_cursor = match (self.stage, method) {
            (Stage::New, "initialize") => {
                (self.stage, self.client) = (Stage::Serving, Client::new(&params));
                return Ok(self.client.greeting());
            }
            (Stage::New, _) => {
                return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()));
            }
            (Stage::Serving, "initialize") => {
                return Err((ErrorCode::InvalidRequest, "it has started already".into()));
            }
            (Stage::ShutDown | Stage::Exited, _) => {
                return Err((ErrorCode::InvalidRequest, "it has shut down".into()));
            }
            (_, "shutdown") => {
                (self.stage, self.was_shut_down) = (Stage::ShutDown, true);
                return Ok(Value::Null);
            }
            (_, "textDocument/completion") => answers::completion,
            (_, "textDocument/hover") => answers::hover,
            (_, "textDocument/definition") => answers::definition,
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        };
        let TextDocumentPositionParams { text_document, position } =
            from_value(params).map_err(|why| (ErrorCode::InvalidParams, why.to_string()))?;
        Ok(at_cursor(&self.client, &mut self.workspace, &text_document.uri.0, position).unwrap_or_default())
    }

    fn note(&mut self, method: &str, params: Value) -> Result<(), Box<dyn std::error::Error>> {
        match (self.stage, method) {
            (_, "exit") => self.stage = Stage::Exited,
            (Stage::Serving, "textDocument/didOpen") => {
                let document = from_value::<DidOpenTextDocumentParams>(params.clone())?.text_document;
                let is_script = params["textDocument"]["languageId"] == "rhai";
                self.workspace.open(&document.uri.0, document.text, document.version, is_script);
                self.edited.insert(document.uri.0);
            }
            (Stage::Serving, "textDocument/didChange") => {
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
            (Stage::Serving, "textDocument/didClose") => {
                self.workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri.0);
            }
            // Saving `project.toml` may have created a project, which has no file watcher yet.
            (Stage::Serving, "textDocument/didSave") => self.workspace.is_unchecked = true,
            _ => {}
        }
        Ok(())
    }

    pub fn has_unchecked_changes(&self) -> bool {
        self.stage == Stage::Serving && self.workspace.is_unchecked
    }

    pub fn publish_problems(&mut self) {
        let found = answers::diagnostics(&self.client, &mut self.workspace);
        let before = std::mem::replace(&mut self.shown, found);
        let edited = std::mem::take(&mut self.edited);
        // Clear diagnostics first, because two URIs may name the same file.
        let cleared = before.keys().chain(&edited).filter(|&uri| !self.shown.contains_key(uri));
        let has_changed = |uri: &&String| edited.contains(*uri) || before.get(*uri) != self.shown.get(*uri);
        for uri in cleared.collect::<BTreeSet<_>>().into_iter().chain(self.shown.keys().filter(has_changed)) {
            let params = PublishDiagnosticsParams {
                uri: Uri(uri.clone()),
                version: self.workspace.document(uri).map(|document| document.version),
                diagnostics: self.shown.get(uri).cloned().unwrap_or_default(),
            };
            send(Notification::new("textDocument/publishDiagnostics".into(), params));
        }
        for message in self.workspace.warnings.drain(..) {
            let warning = json!({ "type": gen_lsp_types::MessageType::Warning, "message": message });
            send(Notification::new("window/showMessage".into(), warning));
        }
    }
}
