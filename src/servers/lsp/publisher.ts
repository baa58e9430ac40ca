import { type Connection, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver/node";
import { formatOf } from "../../documents/format.js";
import { groupBy } from "../../support/collections.js";
import { isExpected, messageOf } from "../../support/errors.js";
import { codeDiagnostics, documentDiagnostics, restOfLine } from "./diagnostics.js";
import type { LiveWorkspace } from "./live-workspace.js";
import type { OpenFiles } from "./open-files.js";

/** Keeps what the editor shows equal to the results: for all documents, and for the code that is open. */
export class Publisher {
  /** What was last sent for each file that is open or has diagnostics. */
  readonly #sent = new Map<string, { uri: string; state: string }>();

  constructor(
    readonly connection: Connection,
    readonly open: OpenFiles,
  ) {}

  onResults({ results }: LiveWorkspace, files: string[]): void {
    for (const file of files) {
      const result = results.get(file);
      const all = result ? documentDiagnostics(result, this.open) : [];
      // Notices ask for nothing, so they stay out of the list of a project's problems.
      const isOpen = this.open.documents.has(file);
      this.#send(file, isOpen ? all : all.filter(({ severity }) => severity !== DiagnosticSeverity.Hint));
    }
  }

  onUpdated({ results }: LiveWorkspace): void {
    const hasCode = [...this.open.documents.keys()].some((file) => !formatOf(file));
    const found = hasCode
      ? [...results.values()].flatMap((result) => codeDiagnostics(result, this.open))
      : [];
    const byFile = groupBy(found, ({ file }) => file);
    for (const file of new Set([...this.#sent.keys(), ...this.open.documents.keys()])) {
      if (results.has(file)) continue;
      const own = this.open.documents.has(file) ? byFile.get(file) : undefined;
      this.#send(file, own?.map(({ diagnostic }) => diagnostic) ?? []);
    }
  }

  /** No diagnostics would look as if all were fine, so each open file says why it is not checked. */
  onFailure(error: unknown): void {
    if (!isExpected(error))
      this.connection.console.error(`This is a bug, please report it\n${(error as Error).stack}`);
    const message = `Nothing is checked: ${messageOf(error)}`;
    const failure = { range: restOfLine(1), severity: DiagnosticSeverity.Error, source: "drift", message };
    for (const file of new Set([...this.#sent.keys(), ...this.open.documents.keys()]))
      this.#send(file, this.open.documents.has(file) ? [failure] : []);
  }

  #send(file: string, diagnostics: Diagnostic[]): void {
    const [uri, last] = [this.open.uriOf(file), this.#sent.get(file)];
    const version = this.open.versionOf(file);
    // An edit moves the editor's marks, so the same diagnostics are sent again for a new version.
    const state = JSON.stringify([uri, version, diagnostics]);
    const isBlank = version === undefined && !diagnostics.length;
    if (last ? last.state === state : isBlank) return;
    if (last && last.uri !== uri) void this.connection.sendDiagnostics({ uri: last.uri, diagnostics: [] });
    void this.connection.sendDiagnostics({ uri, version, diagnostics });
    if (isBlank) this.#sent.delete(file);
    else this.#sent.set(file, { uri, state });
  }
}
