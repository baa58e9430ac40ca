import { commitLine, findingCard, holdingCard, unresolvedCard } from "./cards.js";
import { alternating, badge, counted, element, lineLink, markWords } from "./dom.js";
import { STATES } from "./facets.js";
import { countAt, documentFits, LEVELS, ranked, showsLevels, wordsOf } from "./selection.js";
import { NO_FILTERS, rememberOpened, report, viewLink, wasOpened } from "./view.js";

// The list: items in groups, which are drawn only when they are opened.

/** Groups are open at first until they hold this many items. */
const MOST_OPEN = 25;
const PAGE_SIZE = 100;

const VIEWS = {
  documents: { keyOf: ({ owner }) => owner, header: documentHeader, card: findingCard },
  commits: { keyOf: ({ commit }) => commit, header: commitHeader, card: findingCard },
  unresolved: { keyOf: ({ reason }) => reason, header: reasonHeader, card: unresolvedCard },
  holding: { keyOf: ({ owner }) => owner, header: documentHeader, card: holdingCard },
};

/** "2 errors", "1 warning", each with its level. Citations have none. */
export const tallyOf = (items) =>
  showsLevels(items)
    ? Object.entries(LEVELS).flatMap(([level, noun]) =>
        countAt(items, level) ? [[level, counted(countAt(items, level), noun)]] : [],
      )
    : [["unchecked", counted(items.length, "citation")]];

export const documentsIn = (items) => counted(new Set(items.map(({ owner }) => owner)).size, "document");

/** Documents that were chosen by their state or path are listed even if they have no finding to show. */
export function groupsOf(items, view) {
  const groups = ranked(items, VIEWS[view.view].keyOf);
  // What no commit explains comes last, however much it is.
  if (view.view === "commits") return groups.sort(([a], [b]) => Number(!a) - Number(!b));
  if (view.view !== "documents" || view.rule || view.level || view.q) return groups;
  const listed = new Set(groups.map(([owner]) => owner));
  const isAskedFor = ({ path, states }) => view.state || view.in === path || states.includes("suspect");
  const rest = report.documents.filter(
    (owner) => !listed.has(owner) && documentFits(owner, view) && isAskedFor(owner),
  );
  return [...groups, ...rest.map((owner) => [owner, []])];
}

export function groupList(groups, view) {
  let room = MOST_OPEN;
  const planned = groups.map(([key, items], i) => {
    room -= items.length || MOST_OPEN;
    return { key, items, isOpen: room >= 0 || groups.length === 1 || (!!view.q && i === 0) };
  });
  return planned.map((group) => groupBlock(group, view));
}

function groupBlock({ key, items, isOpen }, view) {
  const { header, card } = VIEWS[view.view];
  const { id, title, subtitle, badges, notes } = header(key, items, view);
  const words = wordsOf(view);
  const tally = items.length > 0 && tallyOf(items).map(([tone, text]) => element(`span.${tone}`, {}, text));
  const name = element(
    "span.name",
    {},
    element("b.title", {}, title),
    badges,
    element("small.subtitle", {}, subtitle),
  );
  const block = element(
    "details.group",
    {},
    element("summary", {}, markWords(name, words), element("span.tally", {}, tally)),
  );
  const levels = Object.keys(LEVELS);
  const rankOf = ({ level, isMove }) => 2 * levels.indexOf(level) + Number(!!isMove);
  const draw = () => {
    if (!block.open || block.childElementCount > 1) return;
    const ordered = items.toSorted((a, b) => rankOf(a) - rankOf(b));
    block.append(...(notes?.() ?? []), ...paged(ordered, (item) => markWords(card(item, view), words)));
  };
  let shownOpen = wasOpened(id) ?? isOpen;
  block.open = shownOpen;
  draw();
  block.addEventListener("toggle", () => {
    if (block.open === shownOpen) return;
    shownOpen = block.open;
    rememberOpened(id, block.open);
    draw();
  });
  return block;
}

/** The first page of items, and a button for the next. */
function paged(items, draw) {
  const rest = items.slice(PAGE_SIZE);
  const click = ({ currentTarget }) => currentTarget.replaceWith(...paged(rest, draw));
  const more = rest.length
    ? [element("button.more", { click }, `Show more of the other ${rest.length}`)]
    : [];
  return [...items.slice(0, PAGE_SIZE).map(draw), ...more];
}

function documentHeader(owner, _items, view) {
  const { path, title, states, pinned } = owner;
  return {
    id: path,
    title: title ?? path.split("/").at(-1),
    subtitle: path,
    badges: [states.map((state) => badge(state, STATES[state][0])), pinned && badge("pinned")],
    notes: () => [documentNotes(owner, view)],
  };
}

function documentNotes(owner, view) {
  const { path, href, states, record, resolvedIn, mendedBy, findings, holding, unresolved, commands } = owner;
  const alone = { ...view, ...NO_FILTERS, in: path, view: "documents" };
  const notices = countAt(findings, "notice");
  const links = [
    href && lineLink(owner, 1, "Open the document"),
    view.in !== path && viewLink("a", alone, "Only this document"),
    notices > 0 && viewLink("a", { ...alone, level: "notice" }, counted(notices, "notice")),
    holding.length > 0 && viewLink("a", { ...alone, view: "holding" }, `${holding.length} intact`),
    unresolved.length > 0 &&
      viewLink("a", { ...alone, view: "unresolved" }, `${unresolved.length} unresolved`),
  ];
  return element(
    "div.notes",
    {},
    mendedBy &&
      element(
        "p.news.mended",
        {},
        "The defect may have been mended by ",
        commitLine(mendedBy),
        ". If so, keep the text and its quotes, and mark it resolved.",
      ),
    !mendedBy &&
      states.includes("suspect") &&
      element(
        "p.news.suspect",
        {},
        "This document has no error, but what it reasons from has changed. Read it.",
      ),
    record &&
      element(
        "p.news.record",
        {},
        "This is a record of the past, so changes are only notices: ",
        alternating(record),
        ".",
      ),
    resolvedIn && element("p.news.resolved", {}, "Resolved in ", element("code", {}, resolvedIn), "."),
    element("p.links", {}, links),
    element("p.links", {}, commands.map(copyButton)),
  );
}

/** The clipboard is closed to a page that comes over plain HTTP or stands in a frame. There the whole command is shown. */
function copyButton({ label, command }) {
  const click = async ({ currentTarget: button }) => {
    try {
      await navigator.clipboard.writeText(command);
      button.classList.add("copied");
    } catch {
      button.replaceWith(element("code", {}, command));
    }
  };
  return element("button.command", { click, title: `Copy: ${command}` }, element("code", {}, label));
}

function commitHeader(id, items) {
  if (!id)
    return {
      id: "",
      title: "No commit named",
      subtitle: `Moved lines, uncommitted changes and older findings, in ${documentsIn(items)}`,
    };
  const { short, subject, author, date } = report.commits[id];
  return {
    id,
    title: subject ?? short,
    subtitle: [short, author, date, documentsIn(items)].filter(Boolean).join(" · "),
    notes: () => [element("div.notes", {}, element("p", {}, commitLine(id)))],
  };
}

function reasonHeader(reason, items) {
  return { id: reason, title: reason, subtitle: `in ${documentsIn(items)}` };
}
