import { javadocOf } from "../java/comments.js";
import { encode } from "../java/encoding.js";
import { ancestorsOf, memberOf, type Node, ownPart, signatureOf } from "../java/node.js";
import type { Source } from "../java/source.js";
import { groupBy, unique } from "../support/collections.js";
import { hull, type Range } from "../support/range.js";
import type { Counterpart } from "./counterpart.js";

/** What a change must touch to be looked at: of a type only its signature, or all code, or javadoc too. */
export type WatchedPart = "names" | "code" | "javadoc";

/** The bytes that a version of a file must still have for some nodes to be unchanged in it, so that it need not be parsed. */
export class CodeText {
  readonly #pieces: Buffer[];

  /** `texts` are of the nodes or their members. The names of the types around them are added. */
  private constructor({ file, nodes }: Counterpart, texts: string[]) {
    const owners = unique([...nodes.values()].map(memberOf).flatMap(ancestorsOf)).filter(({ name }) => name);
    this.#pieces = [...texts, ...owners.map(nameTextOf)].map((text) =>
      encode(text.replaceAll("\n", file.source.lineEnding)),
    );
  }

  /** The whole members around the nodes. While they stand, nothing that is said of the nodes can have changed. */
  static ofMembers(counterpart: Counterpart, watch: WatchedPart): CodeText {
    const members = unique([...counterpart.nodes.values()].map(memberOf));
    return new CodeText(
      counterpart,
      members.map((member) => textOf(member, watch)),
    );
  }

  /** Only as much as tells that the nodes are still there: in a long method, just their lines and its signature. */
  static ofNodes(counterpart: Counterpart): CodeText {
    const texts = [...groupBy(counterpart.nodes.values(), memberOf)].flatMap(([member, nodes]) => {
      const { source } = member;
      const lines = linesOf(source, source.charactersOf(hull(nodes) as Range));
      const isUnique = source.text.indexOf(lines) === source.text.lastIndexOf(lines);
      return isUnique && !nodes.includes(member)
        ? [linesOf(source, source.charactersOf(signatureOf(member))), lines]
        : textOf(member, "names");
    });
    return new CodeText(counterpart, texts);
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
const linesOf = (source: Source, { start, end }: Range): string =>
  source.text.slice(Math.max(0, source.lineStart(source.lineAt(start)) - 2), end + 1);

function textOf(member: Node, watch: WatchedPart): string {
  const { source } = member;
  const javadoc = watch === "javadoc" ? javadocOf(member) : undefined;
  const { start, end } = source.charactersOf(watch === "names" ? ownPart(member) : member);
  return linesOf(source, { start: Math.min(start, javadoc?.start ?? start), end });
}

/** With the keyword before and one character after: `class Till ` is not in `class TillTest`. */
const nameTextOf = ({ source, nameAt }: Node): string =>
  source.text.slice(source.startOf(Math.max(0, nameAt - 1)), source.endOf(nameAt) + 1);
