import { posix } from "node:path";
import { cached } from "../support/collections.js";
import { lastFrom } from "../support/range.js";
import type { FileName } from "./citation.js";
import { fileNameOf } from "./file-names.js";

const ENTRY = /^:(!?)([\w-]+)(!?):(?:[ \t]+(.*))?$/;
const REFERENCE = /\{([\w-]+)\}/g;
const ANCHOR = /^\[(?:\[|#)([\w.-]+)/;
/** Attributes that refer to each other can double in length with each line. */
const MAX_VALUE = 1000;
/** Antora's `module:example$`, which only the site's configuration can turn into a folder. */
const RESOURCE_FAMILY = /^.*\b(?:example|partial|attachment|page)\$/;
/** No attribute can have this name. */
const SECTION_ID = "section id";

/** A value, which holds from `start` on. */
interface Entry {
  start: number;
  value: string | undefined;
  /** The value before other attributes were expanded in it. It is written at `start`. */
  written?: string;
}

/** The attributes that a document defines itself, each with the place from which it holds. */
export class Attributes {
  readonly #values = new Map<string, Entry[]>();

  /** Takes note of `:name: value`. False for any other line. */
  readEntry(line: string, at: number): boolean {
    const [, unsetBefore, name, unsetAfter, value = ""] = line.match(ENTRY) ?? [];
    if (!name) return false;
    const start = at + line.length - value.length;
    if (unsetBefore || unsetAfter) this.#set(name, { start, value: undefined });
    else this.#set(name, { start, value: this.#expanded(value, at).slice(0, MAX_VALUE), written: value });
    return true;
  }

  /** Takes note of `[[id]]` above a heading. */
  readAnchor(line: string, nextLine: string, at: number): void {
    const id = line.match(ANCHOR)?.[1];
    if (id && /^=+ /.test(nextLine)) this.#set(SECTION_ID, { start: at, value: id });
  }

  valueAt(name: string, at: number): string | undefined {
    return this.#entryAt(name, at)?.value;
  }

  /** The name's range is the part after the last attribute. Where a folder is unknown, the rest is matched as the end of a path. */
  fileNameOf(written: string, at: number, isLinkTarget: boolean): FileName {
    // A path that is all one attribute is written where that is defined.
    const entry = written.endsWith("}") ? this.#entryAt(written.slice(1, -1), at) : undefined;
    if (entry?.written?.endsWith(".java")) return this.fileNameOf(entry.written, entry.start, isLinkTarget);
    if (!/(?:\.java|\})$/.test(written)) return this.#sampleNameOf(written, at);
    const head = written.match(/^.*\}\/?/)?.[0] ?? "";
    const tail = written.slice(head.length);
    const expanded = this.#expanded(head, at) + tail;
    const unknown = expanded.match(/^.*\}\/?/)?.[0] ?? expanded.match(RESOURCE_FAMILY)?.[0] ?? "";
    const known = expanded.slice(unknown.length);
    const name = fileNameOf(known, at + written.length - known.length, isLinkTarget && !unknown);
    const hidden = at + head.length - name.start;
    return hidden > 0 ? { ...name, start: at + head.length, prefix: name.path.slice(0, hidden) } : name;
  }

  /** Spring's `include-code::Till[]` names a class in the package that the id of its section spells. */
  #sampleNameOf(written: string, at: number): FileName {
    const folder = (this.valueAt(SECTION_ID, at) ?? "").replaceAll("-", "").replaceAll(".", "/");
    const end = at + written.length;
    return {
      start: at + written.lastIndexOf("/") + 1,
      end,
      path: `${posix.join(folder, written)}.java`,
      form: "type",
    };
  }

  #entryAt(name: string, at: number): Entry | undefined {
    return lastFrom(this.#values.get(name.toLowerCase()) ?? [], at);
  }

  #set(name: string, entry: Entry): void {
    cached(this.#values, name.toLowerCase(), () => []).push(entry);
  }

  #expanded(text: string, at: number): string {
    return text
      .slice(0, MAX_VALUE)
      .replace(REFERENCE, (reference, name: string) => this.valueAt(name, at) ?? reference);
  }
}
