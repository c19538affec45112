// Starts `wayfare lsp`, and starts it again when asked to or when its path is changed.

import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function restart(): Promise<void> {
  await deactivate();
  const command = workspace.getConfiguration("wayfare").get("path", "wayfare");
  // A rename also edits translations, so the server has to know their unsaved text.
  const documentSelector = [{ scheme: "file", pattern: "**/*.{json5,json,yarn,play,po}" }];
  client = new LanguageClient("wayfare", "Wayfare", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`"${command} lsp" did not start. Install Wayfare, or set wayfare.path.`);
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("wayfare.restart", restart),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("wayfare.path")) {
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
  client = undefined;
}
