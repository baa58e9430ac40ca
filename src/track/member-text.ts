import { javadocOf } from "../java/comments.js";
import { encode } from "../java/encoding.js";
import { ancestorsOf, memberOf, type Node, ownPart } from "../java/node.js";
import { unique } from "../support/collections.js";
import type { Counterpart } from "./counterpart.js";

/** What a change must touch to be looked at: of a type only its signature, or all code, or javadoc too. */
export type WatchedPart = "names" | "code" | "javadoc";

/**
 * The bytes of the members around some nodes, and of the names of their types.
 * A version of the file that still has them all has the nodes unchanged, and need not be parsed.
 */
export class MemberText {
  readonly #pieces: Buffer[];

  constructor({ file, nodes }: Counterpart, watch: WatchedPart) {
    const members = unique([...nodes.values()].map(memberOf));
    const owners = unique(members.flatMap(ancestorsOf)).filter(({ name }) => name);
    this.#pieces = [...members.map((member) => textOf(member, watch)), ...owners.map(nameTextOf)].map(
      (text) => encode(text.replaceAll("\n", file.source.lineEnding)),
    );
  }

  standsIn(bytes: Buffer): boolean {
    return this.#pieces.every((piece) => {
      const at = bytes.indexOf(piece);
      const isCommentedOut = at > 0 && bytes.lastIndexOf("/*", at - 1) > bytes.lastIndexOf("*/", at);
      return at >= 0 && !isCommentedOut;
    });
  }
}

/** It starts at the end of the line before, so that a new annotation or a `//` in front shows. */
function textOf(member: Node, watch: WatchedPart): string {
  const { source } = member;
  const javadoc = watch === "javadoc" ? javadocOf(member) : undefined;
  const start = Math.min(source.startOf(member.start), javadoc?.start ?? source.text.length);
  const { end } = source.charactersOf(watch === "names" ? ownPart(member) : member);
  return source.text.slice(Math.max(0, source.lineStart(source.lineAt(start)) - 2), end + 1);
}

/** With the keyword before and one character after: `class Till ` is not in `class TillTest`. */
const nameTextOf = ({ source, nameAt }: Node): string =>
  source.text.slice(source.startOf(Math.max(0, nameAt - 1)), source.endOf(nameAt) + 1);
