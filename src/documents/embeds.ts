import * as z from "zod";
import { readRuleData } from "../rules/catalog.js";
import { anyOf } from "../rules/phrases.js";
import { cached, once } from "../support/collections.js";
import { type Range, rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Reading } from "./blocks.js";
import type { FileName, WrittenNumber } from "./citation.js";
import type { WrittenLines } from "./line-numbers.js";
import type { Region } from "./regions.js";
import { blanked, groupRange, type Text } from "./text.js";

/** A directive that has a site generator copy a Java file, or a part of it, into the page. */
export interface Embed extends Range {
  /** The path as it is written, with any attribute or prefix. */
  target: Range;
  file: FileName;
  /** Empty, like `regions`, if the whole file is shown. */
  lines: WrittenLines[];
  regions: Region[];
}

const pattern = (flags: string): z.ZodType<RegExp | undefined> =>
  z
    .string()
    .transform((source) => new RegExp(source, flags))
    .optional();

const PATH = String.raw`(?<path>[^\s"'\`()<>\[\]=&|!*]{1,400}?\.java)(?![\w.])`;

/** rules/embeds/README.md describes the fields. */
const syntaxSchema = z.strictObject({
  directive: z.string().transform(
    (source) =>
      new RegExp(
        source.replace("{path}", () => PATH),
        "dm",
      ),
  ),
  inside: pattern("gm"),
  lines: pattern("d"),
  regions: pattern("d"),
  markers: z.array(z.string()).default([]),
  from: z.enum(["document", "elsewhere"]).default("document"),
  isComment: z.stringbool().default(false),
});

type EmbedSyntax = z.infer<typeof syntaxSchema>;

const syntaxes = once(() =>
  readRuleData("embeds", z.record(z.string(), syntaxSchema)).flatMap(([, file]) => Object.values(file)),
);

/** One test for all directives, which most lines that name a Java file fail. */
const anyDirective = once(
  () => new RegExp(anyOf(syntaxes().map(({ directive }) => directive.source.replace("?<path>", "?:")))),
);

const CANDIDATE = /\.java\b|^include(?:-code::|::\{[\w-]+\}\[)/gm;
/** Of a directive, with the lines of options that may follow it. */
const MAX_LENGTH = 800;

export function findEmbeds(text: Text, { blocks, fileNameOf }: Reading): Embed[] {
  const { content } = text;
  const embeds: Embed[] = [];
  const settings = new Map<RegExp, Range[]>();
  const isInside = (setting: RegExp, at: number): boolean =>
    !!rangeAt(
      cached(settings, setting, () =>
        matchesOf(content, setting).map(({ index, 0: block }) => ({
          start: index,
          end: index + block.length,
        })),
      ),
      at,
    );

  let readUpTo = 0;
  for (const { index } of matchesOf(content, CANDIDATE)) {
    if (index < readUpTo || rangeAt(blocks.codeSpans, index) || rangeAt(blocks.ignored, index)) continue;
    const line = text.lineAround(index);
    readUpTo = line.end;
    if (line.end - line.start > MAX_LENGTH || !anyDirective().test(text.slice(line))) continue;
    const window = content.slice(line.start, line.start + MAX_LENGTH);
    for (const syntax of syntaxes()) {
      const match = syntax.directive.exec(window);
      if (!match || line.start + match.index >= line.end) continue;
      if (syntax.inside && !isInside(syntax.inside, index)) continue;
      // A directive that has been commented out copies nothing.
      if (!syntax.isComment && rangeAt(blocks.comments, index)) continue;
      const embed = embedOf(match, line.start, syntax, fileNameOf);
      if (embed.file.path.endsWith(".java")) embeds.push(embed);
      readUpTo = Math.max(readUpTo, embed.end);
      break;
    }
  }
  return embeds;
}

function embedOf(
  match: RegExpExecArray,
  offset: number,
  syntax: EmbedSyntax,
  fileNameOf: Reading["fileNameOf"],
): Embed {
  const range = groupRange(match, 0, offset);
  const target = groupRange(match, "path", offset);
  const file = fileNameOf(match.groups?.path ?? "", target.start, syntax.from === "document");
  // With the path blank, its digits and words cannot be taken for options.
  const options = blanked(match[0], [groupRange(match, "path", -match.index)]);
  const option = (pattern: RegExp | undefined): { value: string; at: number } => {
    const found = pattern?.exec(options);
    return { value: found?.[1] ?? "", at: found ? groupRange(found, 1, range.start).start : 0 };
  };
  const [lines, regions] = [option(syntax.lines), option(syntax.regions)];
  return {
    ...range,
    target,
    file,
    lines: linesIn(lines.value, lines.at),
    // `!name` leaves a region out, and `*` is all of them.
    regions: matchesOf(regions.value, /(?<![^,;\s])[\w.:/-]+(?![^,;\s])/g).map(({ index, 0: name }) => ({
      start: regions.at + index,
      end: regions.at + index + name.length,
      name,
      file,
      markers: syntax.markers,
    })),
  };
}

/** `7..9;12`, `7:9` or `L7-L9`. Of an open range, such as `7..-1` or `:9`, only the end that is written is a line. */
function linesIn(list: string, offset: number): WrittenLines[] {
  return matchesOf(list, /[^,;]+/g).flatMap(({ index: itemAt, 0: item }): WrittenLines[] => {
    const [first, last] = matchesOf(item, /(?<!\d|(?:^|[.:])-)[1-9]\d{0,5}/g).map(
      ({ index, 0: digits }): WrittenNumber => {
        const start = offset + itemAt + index;
        return { start, end: start + digits.length, value: Number(digits) };
      },
    );
    return first ? [last ? [first, last] : [first]] : [];
  });
}
