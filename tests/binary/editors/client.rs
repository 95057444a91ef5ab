//! An editor's end of the protocol.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::support::{hotfoot, poll, repository};

/// With everything but letters, digits and a few marks escaped, as VS Code has it.
pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/");
    let escape = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>())
}

pub struct Editor {
    server: Child,
    /// An error is output that is no message of `lsp_server`'s.
    inbox: Receiver<Result<Message, String>>,
    last_id: i32,
    /// The diagnostics that were last published, by URI.
    pub shown: BTreeMap<String, Vec<Value>>,
    pub publications: usize,
}

impl Editor {
    /// Before `initialize`.
    pub fn launch() -> Self {
        let mut command = hotfoot(repository(), &["lsp"]);
        let mut server =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut output, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            while let Some(message) = Message::read(&mut output).transpose() {
                sender.send(message.map_err(|why| why.to_string())).ok();
            }
        });
        Self { server, inbox, last_id: 0, shown: BTreeMap::new(), publications: 0 }
    }

    pub fn start() -> Self {
        let mut editor = Self::launch();
        editor.ask("initialize", json!({ "capabilities": {} })).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let language = if uri.ends_with(".toml") { "toml" } else { "rhai" };
        let document = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, text: &str) {
        let params =
            json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [{ "text": text }] });
        self.tell("textDocument/didChange", params);
    }

    pub fn close(&mut self, uri: &str) {
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    #[track_caller]
    pub fn receive(&mut self) -> Result<Message, String> {
        let message = poll(|| self.inbox.try_recv().ok()).expect("the server has gone quiet");
        if let Ok(Message::Notification(Notification { params, .. })) = &message {
            let diagnostics = params["diagnostics"].as_array().unwrap().clone();
            self.shown.insert(params["uri"].as_str().unwrap().to_owned(), diagnostics);
            self.publications += 1;
        }
        message
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.last_id += 1;
        let request = Message::from(Request::new(self.last_id.into(), method.into(), params));
        request.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = self.receive().unwrap() {
                assert_eq!(response.id, self.last_id.into());
                return response.response_result;
            }
        }
    }

    #[track_caller]
    pub fn ask_at(&mut self, what: &str, uri: &str, line: u32, character: u32) -> Value {
        let params =
            json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } });
        self.ask(&format!("textDocument/{what}"), params).unwrap()
    }

    /// Waits until the file has been given that many.
    #[track_caller]
    pub fn problems(&mut self, uri: &str, count: usize) -> Vec<Value> {
        while self.shown.get(uri).is_none_or(|shown| shown.len() != count) {
            self.receive().unwrap();
        }
        self.shown[uri].clone()
    }

    pub fn hang_up(&mut self) {
        self.server.stdin.take();
    }

    pub fn exit_code(mut self) -> Option<i32> {
        poll(|| self.server.try_wait().unwrap()).expect("the server has not ended").code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
