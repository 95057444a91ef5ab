//! LSP request handlers (completion, hover, go to definition) and diagnostics, converted from the `ide` module's
//! results.

use std::collections::BTreeMap;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, Contents, Diagnostic, DiagnosticSeverity,
    Documentation, Hover, Location, MarkupContent, MarkupKind, Message, Position, TextEdit, Uri,
};
use hotfoot_problem::{Problem, Severity, Source};
use serde_json::{Value, json};

use super::line_index::{LineIndex, PositionEncoding};
use super::workspace::{DocumentLocation, ProjectRoot, Workspace};
use crate::{HoverInfo, SymbolInfo, SymbolKind};

/// The most entries that one hover shows. A name such as `update` is defined in most scripts.
const MAX_HOVER_ENTRIES: usize = 8;

/// The capabilities that the editor has declared.
#[derive(Default)]
pub(super) struct ClientCapabilities {
    encoding: PositionEncoding,
    hovers_in_markdown: bool,
    completes_in_markdown: bool,
}

impl ClientCapabilities {
    /// Reads the parameters of `initialize` leniently, so that an unexpected field cannot stop the server from
    /// starting.
    pub fn new(params: &Value) -> Self {
        let capabilities = &params["capabilities"];
        let offered = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        let mut known =
            offered.filter_map(|name| PositionEncoding::ALL.into_iter().find(|known| name == known.name()));
        let has_markdown =
            |formats: &Value| formats.as_array().is_some_and(|all| all.contains(&json!("markdown")));
        let features = &capabilities["textDocument"];
        Self {
            encoding: known.next().unwrap_or_default(),
            hovers_in_markdown: has_markdown(&features["hover"]["contentFormat"]),
            completes_in_markdown: has_markdown(
                &features["completion"]["completionItem"]["documentationFormat"],
            ),
        }
    }

    /// The response to `initialize`.
    pub fn initialize_result(&self) -> Value {
        let capabilities = json!({
            "positionEncoding": self.encoding.name(),
            "textDocumentSync": { "openClose": true, "change": gen_lsp_types::TextDocumentSyncKind::Full, "save": {} },
            "completionProvider": { "triggerCharacters": [".", "\"", ":", "/"] },
            "hoverProvider": true,
            "definitionProvider": true,
        });
        json!({ "capabilities": capabilities, "serverInfo": { "name": "hotfoot", "version": env!("CARGO_PKG_VERSION") } })
    }

    fn lines_of_document(&self, workspace: &Workspace, uri: &str) -> Option<LineIndex> {
        let text = &workspace.document(uri)?.text;
        Some(LineIndex::new(&Source::new("", text), Some(text), self.encoding))
    }

    /// The URI and line index of a file in that project.
    fn file(
        &self,
        workspace: &Workspace,
        root: &ProjectRoot,
        source: &Source,
    ) -> Option<(String, LineIndex)> {
        let uri =
            workspace.uri_of(&DocumentLocation { root: root.clone(), path: source.path().to_owned() })?;
        let lines =
            LineIndex::new(source, workspace.document(&uri).map(|document| &*document.text), self.encoding);
        Some((uri, lines))
    }
}

fn markup(is_markdown: bool, value: String) -> MarkupContent {
    MarkupContent { kind: if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
}

/// The diagnostics of each file that has any, by URI.
pub(super) fn diagnostics(
    client: &ClientCapabilities,
    workspace: &mut Workspace,
) -> BTreeMap<String, Vec<Diagnostic>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (root, problems) in workspace.problems() {
        for problems in problems.chunk_by(|a, b| a.place.source() == b.place.source()) {
            let Some((uri, lines)) = client.file(workspace, &root, problems[0].place.source()) else {
                continue;
            };
            all.entry(uri).or_default().extend(problems.iter().map(|problem| diagnostic(problem, &lines)));
        }
    }
    all
}

fn diagnostic(problem: &Problem, lines: &LineIndex) -> Diagnostic {
    let severity = match problem.severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Notice => DiagnosticSeverity::Information,
    };
    let help = problem.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    Diagnostic {
        range: lines.range(problem.place.span()),
        severity: Some(severity),
        source: Some("hotfoot".into()),
        message: Message::String(format!("{}{help}", problem.cause)),
        ..Diagnostic::default()
    }
}

pub(super) fn completion(
    client: &ClientCapabilities,
    workspace: &mut Workspace,
    uri: &str,
    at: Position,
) -> Option<Value> {
    let lines = client.lines_of_document(workspace, uri)?;
    let (assistant, location) = workspace.assistant(uri)?;
    let completions = assistant.completions(&location.path, lines.offset(at))?;
    let range = lines.range(completions.span);
    let item = |(rank, (entry, new_text)): (usize, (SymbolInfo, String))| CompletionItem {
        kind: Some(kind_of(entry.kind)),
        detail: Some(entry.signature).filter(|signature| *signature != entry.name),
        documentation: (!entry.help.is_empty())
            .then(|| Documentation::MarkupContent(markup(client.completes_in_markdown, entry.help))),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text })),
        label: entry.name,
        ..CompletionItem::default()
    };
    Some(json!(completions.choices.into_iter().enumerate().map(item).collect::<Vec<_>>()))
}

fn kind_of(kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Variable => CompletionItemKind::Variable,
        SymbolKind::Field => CompletionItemKind::Field,
        SymbolKind::Constant => CompletionItemKind::Constant,
        SymbolKind::Function => CompletionItemKind::Function,
        SymbolKind::Module => CompletionItemKind::Module,
        SymbolKind::Property => CompletionItemKind::Property,
        SymbolKind::Node => CompletionItemKind::Struct,
        SymbolKind::NodeType => CompletionItemKind::Class,
        SymbolKind::Signal => CompletionItemKind::Event,
        SymbolKind::File => CompletionItemKind::File,
        SymbolKind::Choice => CompletionItemKind::EnumMember,
        SymbolKind::Keyword => CompletionItemKind::Keyword,
    }
}

fn symbol_at(
    client: &ClientCapabilities,
    workspace: &mut Workspace,
    uri: &str,
    at: Position,
) -> Option<(HoverInfo, ProjectRoot, LineIndex)> {
    let lines = client.lines_of_document(workspace, uri)?;
    let (assistant, location) = workspace.assistant(uri)?;
    Some((assistant.hover(&location.path, lines.offset(at))?, location.root.clone(), lines))
}

pub(super) fn hover(
    client: &ClientCapabilities,
    workspace: &mut Workspace,
    uri: &str,
    at: Position,
) -> Option<Value> {
    let (HoverInfo { span, mut entries }, _, lines) = symbol_at(client, workspace, uri, at)?;
    entries.dedup_by(|a, b| (&a.signature, &a.help) == (&b.signature, &b.help));
    let shown = &entries[..entries.len().min(MAX_HOVER_ENTRIES)];
    let (open, close) = if client.hovers_in_markdown { ("```rhai\n", "\n```") } else { ("", "") };
    let describe = |alike: &[SymbolInfo]| {
        let signatures: Vec<_> = alike.iter().map(|entry| &*entry.signature).collect();
        format!("{open}{}{close}\n\n{}", signatures.join("\n"), alike[0].help).trim_end().to_owned()
    };
    let mut parts: Vec<_> = shown.chunk_by(|a, b| a.help == b.help).map(describe).collect();
    parts.extend((entries.len() > shown.len()).then(|| format!("And {} more.", entries.len() - shown.len())));
    let contents = Contents::MarkupContent(markup(client.hovers_in_markdown, parts.join("\n\n")));
    Some(json!(Hover { contents, range: Some(lines.range(span)) }))
}

pub(super) fn definition(
    client: &ClientCapabilities,
    workspace: &mut Workspace,
    uri: &str,
    at: Position,
) -> Option<Value> {
    let (meaning, root, _) = symbol_at(client, workspace, uri, at)?;
    let mut locations = Vec::new();
    for place in meaning.entries.iter().filter_map(|entry| entry.place.as_ref()) {
        let location = client.file(workspace, &root, place.source());
        let location =
            location.map(|(uri, lines)| Location { uri: Uri(uri), range: lines.range(place.span()) });
        locations.extend(location.filter(|location| !locations.contains(location)));
    }
    (!locations.is_empty()).then(|| json!(locations))
}
