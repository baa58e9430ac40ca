import { alternating, badge, element, hostLink, lineLink } from "./dom.js";
import { report } from "./view.js";

// One item of the list.

const SIDES = { before: ["Then", "del"], after: ["Now", "ins"] };
const MOST_SENTENCES = 3;

export function commitLine(id) {
  const { short, href, subject, author, date } = report.commits[id];
  return [hostLink(href, element("code", {}, short)), subject && ` ${subject} (${author}, ${date})`];
}

function codePanel({ side, revision, file, rows }) {
  if (side === "gone")
    return element(
      "figure.gone",
      {},
      element("figcaption", {}, element("b", {}, "Now")),
      element("p", {}, "This code is gone."),
    );
  const [label, mark] = SIDES[side];
  const { path } = report.files[file];
  const [first] = rows.find((row) => row?.length > 2) ?? rows.find(Boolean) ?? [1];
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const lines = rows.map((row) => {
    if (!row) return element("span.gap", { title: "Lines are left out here" }, element("i", {}, "⋮"));
    const [number, ...parts] = row;
    return element(
      parts.length > 1 ? "span.line.changed" : "span.line",
      {},
      element("i", {}, `${number}`),
      element("code", {}, alternating(parts, mark)),
    );
  });
  const caption = [
    element("b", {}, label),
    lineLink(report.files[file], first, `${path.slice(folder.length)}:${first}`),
    element("code", {}, revision ?? (side === "after" && "uncommitted")),
    element("small", {}, folder),
  ];
  return element(
    `figure.${side}`,
    { "data-path": path },
    element("figcaption", {}, caption),
    element("pre", {}, lines),
  );
}

const codePanels = (panels) => panels.length > 0 && element("div.panels", {}, panels.map(codePanel));

/** Where an item is in its document. Outside that document's own group, the path is part of it. */
const placeLink = ({ owner }, line, withPath) =>
  lineLink(owner, line, withPath ? `${owner.path}:${line}` : undefined);

export function findingCard(item, view) {
  const { owner, level, rule, isMove, message, line, sentences, cited, commit, help, panels } = item;
  const isByCommit = view.view === "commits";
  const quotes = sentences.map((sentence) =>
    element(
      "blockquote",
      {},
      alternating(sentence.parts),
      " ",
      element("cite", {}, lineLink(owner, sentence.line)),
    ),
  );
  const otherQuotes = quotes.splice(MOST_SENTENCES);
  const others = cited.slice(1).map((one, i) => [i ? ", " : " and on ", lineLink(owner, one.line)]);
  const facts = [
    [
      "Cited",
      cited.length
        ? [element("code", {}, cited[0].text), " on ", placeLink(item, line, false), others]
        : undefined,
    ],
    ["Cause", commit && !isByCommit && commitLine(commit)],
    ["To do", help && alternating(help)],
  ].map(([name, value]) => value && [element("dt", {}, name), element("dd", {}, value)]);
  const code = codePanels(panels);
  return element(
    "article.finding",
    { "data-level": level },
    element("h3", {}, badge(level), element("span", {}, alternating(message)), element("small", {}, rule)),
    (isByCommit || isMove || !cited.length) &&
      element(
        "p.place",
        {},
        placeLink(item, line, isByCommit),
        isMove && [" ", element("code", {}, cited[0]?.text)],
      ),
    quotes,
    otherQuotes.length > 0 &&
      element("details", {}, element("summary", {}, `${otherQuotes.length} more`), otherQuotes),
    // A number that only moved is a chore, and gets little room.
    isMove
      ? code && element("details", {}, element("summary", {}, "The code"), code)
      : [code, element("dl", {}, facts)],
  );
}

export const holdingCard = (item) =>
  element(
    "article",
    {},
    element("p.place", {}, placeLink(item, item.line, false), " ", element("code", {}, item.text)),
    codePanels(item.panels),
  );

export const unresolvedCard = (item) =>
  element(
    "article.brief",
    {},
    element("code", {}, item.text),
    element(
      "p.place",
      {},
      placeLink(item, item.line, true),
      item.message && [": ", alternating(item.message)],
    ),
  );
