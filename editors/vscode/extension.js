const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("hotfoot").get("path"), args: ["lsp"] };
  // By name, because VS Code has no language for TOML unless another extension adds one.
  const documentSelector = [{ language: "rhai" }, { scheme: "file", pattern: "**/*.toml" }];
  client = new LanguageClient("hotfoot", "Hotfoot", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
