import { report, showsFindings } from "./view.js";

// An item is a finding, an unresolved citation or one that holds. Filters choose items, not whole documents.

const itemsOf = (kind) =>
  report.documents.flatMap((owner) => owner[kind].map((item) => ({ ...item, owner })));

const FINDINGS = itemsOf("findings");
const ITEMS = {
  documents: FINDINGS,
  commits: FINDINGS,
  unresolved: itemsOf("unresolved"),
  holding: itemsOf("holding"),
};

export const LEVELS = { error: "error", warning: "warning", older: "older finding", notice: "notice" };

const folded = (text) => text.normalize().toLowerCase();

export const wordsOf = ({ q }) => folded(q).split(/\s+/).filter(Boolean);

/** All that an item shows. */
function searchText(item) {
  const { owner, rule, message = [], reason, text, sentences = [], cited = [], panels = [], commit } = item;
  const { subject, author } = report.commits[commit] ?? {};
  const code = panels.flatMap(({ file, rows = [] }) => [
    report.files[file]?.path,
    ...rows.map((row) => row?.slice(1).join("")),
  ]);
  const written = [...sentences.map(({ parts }) => parts.join("")), ...cited.map((one) => one.text)];
  return folded(
    [
      owner.path,
      owner.title,
      rule,
      message.join(""),
      reason,
      text,
      commit,
      subject,
      author,
      ...written,
      ...code,
    ].join("\n"),
  );
}

export const isInPlace = ({ path }, place) => !place || path === place || path.startsWith(`${place}/`);

export const documentFits = (owner, view) =>
  isInPlace(owner, view.in) &&
  (!view.state || owner.states.includes(view.state)) &&
  (!view.topic || owner.topic === view.topic);

/** Notices ask for nothing, so they are listed only when chosen, or when a rule or a kind of document that has no others is. */
function levelFits({ level }, view) {
  if (view.level) return view.level === "any" || view.level === level;
  return (
    level === "error" || level === "warning" || !!view.rule || ["record", "resolved"].includes(view.state)
  );
}

export function selected(view) {
  const words = wordsOf(view);
  return ITEMS[view.view].filter((item) => {
    if (!documentFits(item.owner, view)) return false;
    if (showsFindings(view) && !(levelFits(item, view) && (!view.rule || item.rule === view.rule)))
      return false;
    if (words.length) item.searchText ??= searchText(item);
    return words.every((word) => item.searchText.includes(word));
  });
}

export const countAt = (items, level) => items.filter((item) => item.level === level).length;

export function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups];
}

/** The signs of urgency, the weightiest first. */
const URGENCY = [
  (items) => Number(items.some(({ owner }) => owner.states.includes("unverified"))),
  (items) => Number(items.some(({ owner }) => !owner.record)),
  (items) => countAt(items, "error"),
  (items) => items.filter(({ level, isMove }) => level === "warning" && !isMove).length,
  (items) => items.length,
];

/** Sorts groups, which are `[key, items]`. Citations have no levels, and rank by their number. */
export function mostUrgentFirst(groups) {
  const signs = groups.some(([, items]) => showsLevels(items)) ? URGENCY : URGENCY.slice(-1);
  return groups
    .map((group) => ({ group, scores: signs.map((sign) => sign(group[1])) }))
    .sort((a, b) => b.scores.map((score, i) => score - a.scores[i]).find(Boolean) ?? 0)
    .map(({ group }) => group);
}

export const ranked = (items, keyOf) => mostUrgentFirst(groupedBy(items, keyOf));

export const showsLevels = (items) => items.some(({ level }) => level);
