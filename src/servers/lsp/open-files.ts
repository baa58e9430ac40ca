import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Connection, TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { OpenTexts } from "./editor-state.js";

/** The path by which the workspace knows a file. The editor may have come to it through a linked folder. */
export function fileOf(uri: string): string | undefined {
  if (!uri.startsWith("file:///")) return undefined;
  const real = (folder: string): string =>
    existsSync(folder) || dirname(folder) === folder
      ? realpathSync(folder)
      : join(real(dirname(folder)), basename(folder));
  const path = fileURLToPath(uri);
  return join(real(dirname(path)), basename(path));
}

/** What the editor has open, by the workspace's paths. */
export class OpenFiles {
  readonly documents: Map<string, TextDocument> = new Map();
  #versions = new Map<string, number>();

  constructor(connection: Connection, onEdit: () => void, onDiskChange: () => void) {
    const synced = new TextDocuments(TextDocument);
    synced.onDidChangeContent(({ document }) => {
      const file = fileOf(document.uri);
      if (!file) return;
      const isNew = !this.documents.has(file);
      this.documents.set(file, document);
      if (isNew) onDiskChange();
      else onEdit();
    });
    synced.onDidClose(({ document }) => {
      this.documents.delete(fileOf(document.uri) ?? "");
      onDiskChange();
    });
    synced.onDidSave(onDiskChange);
    synced.listen(connection);
  }

  /** The texts for a check, which takes a while. Until the next call, `versionOf` speaks of these. */
  snapshot(): OpenTexts {
    const documents = [...this.documents];
    this.#versions = new Map(documents.map(([file, { version }]) => [file, version]));
    return new Map(documents.map(([file, document]) => [file, document.getText()]));
  }

  versionOf(file: string): number | undefined {
    return this.documents.has(file) ? this.#versions.get(file) : undefined;
  }

  /** For an open file, as the editor spells it. */
  uriOf(file: string): string {
    return this.documents.get(file)?.uri ?? pathToFileURL(file).href;
  }
}
