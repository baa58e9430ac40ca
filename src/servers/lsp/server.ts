import { fileURLToPath } from "node:url";
import {
  CodeActionKind,
  createConnection,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import type { CheckOptions } from "../../check/options.js";
import { actionsFor } from "./actions.js";
import { rangeOf } from "./diagnostics.js";
import { citedCode, codeHover, documentHover, restingOn } from "./navigation.js";
import { fileOf, OpenFiles } from "./open-files.js";
import { Publisher } from "./publisher.js";
import { Session } from "./session.js";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
};

/** Serves an editor on standard input and output, until it says to exit or goes away. */
export function serveLsp(flags: CheckOptions, version: string): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((client) => {
    const open: OpenFiles = new OpenFiles(
      connection,
      () => session.textChanged(),
      () => session.diskChanged(),
    );
    const session = new Session(
      optionsFor(client, flags),
      () => open.snapshot(),
      new Publisher(connection, open),
    );
    connection.onInitialized(() => session.start());
    connection.onDidChangeWatchedFiles(() => session.diskChanged());

    connection.onHover(({ textDocument: { uri }, position }) =>
      session.ask(async ({ results }) => {
        const file = fileOf(uri) ?? "";
        const result = results.get(file);
        return result
          ? documentHover(result, position)
          : codeHover(await restingOn(results.values(), file, position), open);
      }),
    );
    connection.onDefinition(({ textDocument: { uri }, position }) =>
      session.ask(({ results }) => {
        const result = results.get(fileOf(uri) ?? "");
        return result && citedCode(result, position, open);
      }),
    );
    connection.onReferences(({ textDocument: { uri }, position }) =>
      session.ask(async ({ results }) =>
        (await restingOn(results.values(), fileOf(uri) ?? "", position)).map(({ result, citation }) => ({
          uri: open.uriOf(result.examined.file),
          range: rangeOf(citation),
        })),
      ),
    );
    connection.onCodeAction(({ textDocument: { uri }, range }) =>
      session.ask(async ({ results, workspace }) => {
        const file = fileOf(uri) ?? "";
        const [result, version] = [results.get(file), open.versionOf(file)];
        const actions = result
          ? await actionsFor(result, range, { uri, version: version ?? null }, workspace)
          : [];
        const showsDisabled = client.capabilities.textDocument?.codeAction?.disabledSupport;
        return actions.filter(({ disabled }) => showsDisabled || !disabled);
      }),
    );
    return { capabilities: CAPABILITIES, serverInfo: { name: "drift", version } };
  });
  connection.listen();
}

/** The command's paths start at the editor's first folder. Without any, all its folders are checked. */
function optionsFor({ workspaceFolders, rootUri }: InitializeParams, flags: CheckOptions): CheckOptions {
  const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
  const folders = uris.filter(fileOf).map((uri) => fileURLToPath(uri));
  return { ...flags, cwd: folders[0], paths: flags.paths?.length ? flags.paths : folders };
}
