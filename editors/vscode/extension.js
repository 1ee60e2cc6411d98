// Starts irdl lsp for rule files, and shows the rows of goals in the Output panel.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function settings() {
  const { modules, rules, packs, packPath, define, wholeProgram } = vscode.workspace.getConfiguration("irdl");
  return { modules, rules, packs, packPath, define, wholeProgram };
}

// A notification would squeeze the table into one line.
async function runGoal(command, [request], next) {
  const answer = await next(command, [{ ...request, quiet: true }]);
  if (answer) {
    client.outputChannel.appendLine(answer.text + "\n");
    client.outputChannel.show(true);
  }
}

function runAtCursor(editor) {
  const protocol = client.code2ProtocolConverter;
  vscode.commands.executeCommand("irdl.run", { uri: protocol.asUri(editor.document.uri), range: protocol.asRange(editor.selection) });
}

exports.activate = async (context) => {
  const server = { command: vscode.workspace.getConfiguration("irdl").get("path"), args: ["lsp"] };
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.mg");
  client = new LanguageClient("irdl", server, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "mangle" })),
    initializationOptions: settings,
    synchronize: { fileEvents: watcher },
    middleware: { executeCommand: runGoal },
  });
  context.subscriptions.push(
    watcher,
    vscode.commands.registerTextEditorCommand("irdl.runAtCursor", runAtCursor),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("irdl")) {
        client.sendNotification("workspace/didChangeConfiguration", { settings: settings() });
      }
    }),
  );
  await client.start();
};

exports.deactivate = () => client?.stop();
