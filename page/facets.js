import { element } from "./dom.js";
import { countAt, groupedBy, LEVELS, mostUrgentFirst, ranked, selected, showsLevels } from "./selection.js";
import { NO_FILTERS, report, showsFindings, TABS, toggleLink, viewLink } from "./view.js";

// The ways to narrow the list. Each count is what its link would list.

/** The states of a document, the worst first. `mended`, `record` and `resolved` come on top of a status. */
export const STATES = {
  unverified: ["unverified", "Could not be checked"],
  drifted: ["drifted", "Shows or says what is no longer so"],
  suspect: ["suspect", "No error, but what it reasons from has changed"],
  mended: ["may be mended", "The defect that it describes may have been mended"],
  moved: ["moved", "Only numbers and paths are out of date"],
  fresh: ["fresh", "Has no error or alarm"],
  record: ["record", "A text about the past: changes are only notices"],
  resolved: ["resolved", "Its defect has been mended"],
  unchecked: ["unchecked", "No citation resolved"],
  unaffected: ["unaffected", "This change cannot affect it"],
};

const MOST_ROWS = 8;
const DOMINANT_SHARE = 0.9;

export function stateTiles(view) {
  const overview = { ...view, ...NO_FILTERS };
  const tiles = Object.entries(STATES).map(([state, [label, meaning]]) => {
    const { length } = report.documents.filter(({ states }) => states.includes(state));
    const content = [element("b", {}, `${length}`), ` ${label}`];
    const tile = toggleLink(`a.tile.${state}`, { ...overview, state: view.state }, "state", state, content);
    tile.title = meaning;
    return length > 0 && tile;
  });
  const { length } = report.documents;
  return [
    viewLink(
      "a.tile.all",
      overview,
      element("b", {}, `${length}`),
      length === 1 ? " document" : " documents",
    ),
    tiles,
  ];
}

export const tabs = (view) =>
  Object.entries(TABS).map(([name, label]) => {
    const target = { ...view, view: name };
    const count = !showsFindings(target) && element("small", {}, `${selected(target).length}`);
    const tab = viewLink("a", target, label, count && " ", count);
    tab.id = `view:${name}`;
    if (name === view.view) tab.ariaCurrent = "page";
    return tab;
  });

export function levelChips(view) {
  const items = showsFindings(view) ? selected({ ...view, level: "any" }) : [];
  return Object.entries(LEVELS).map(([level, noun]) => {
    const count = countAt(items, level);
    const chip = toggleLink(
      `a.chip.${level}`,
      view,
      "level",
      level,
      element("b", {}, `${count}`),
      ` ${noun}${count === 1 ? "" : "s"}`,
    );
    return (count > 0 || view.level === level) && chip;
  });
}

export function facets(view) {
  const choices = (key, choiceOf) =>
    barRows(
      ranked(selected({ ...view, [key]: "" }).filter(choiceOf), choiceOf),
      (value, ...children) => toggleLink("a.row", view, key, value, children),
      (value) => value,
    );
  return [
    folders(view),
    facet(
      "Topics",
      choices("topic", ({ owner }) => owner.topic),
    ),
    showsFindings(view) &&
      facet(
        "Rules",
        choices("rule", ({ rule }) => rule),
      ),
  ];
}

const facet = (title, rows, trail) =>
  (rows.length > 0 || trail) &&
  element("section.facet", { "aria-label": title }, element("h2", {}, title), trail, rows);

/** The first steps of an item's path. */
const placeAt = ({ owner }, depth) => owner.path.split("/").slice(0, depth).join("/");

/** The folders and documents at a depth. A folder that has nearly everything says little, so its own are given instead. */
function placesAt(items, depth) {
  return groupedBy(items, (item) => placeAt(item, depth)).flatMap(([place, inside]) => {
    const isDominant = inside[0].owner.path !== place && inside.length > DOMINANT_SHARE * items.length;
    return isDominant ? placesAt(inside, depth + 1) : [[place, inside]];
  });
}

function folders(view) {
  const steps = view.in ? view.in.split("/") : [];
  const below = selected(view).filter(({ owner }) => owner.path !== view.in);
  const groups = mostUrgentFirst(placesAt(below, steps.length + 1));
  const isDocument = (place) => report.documents.some(({ path }) => path === place);
  const rows = barRows(
    groups,
    (place, ...children) => viewLink("a.row", { ...view, in: place }, children),
    (place) => place.split("/").slice(steps.length).join("/") + (isDocument(place) ? "" : "/"),
  );
  const crumbs = ["All", ...steps].map((name, i) => [
    i > 0 && " / ",
    viewLink("a", { ...view, in: steps.slice(0, i).join("/") }, name),
  ]);
  return facet("Folders", rows, view.in && element("p.trail", {}, crumbs));
}

function barRows(groups, linkTo, labelOf) {
  const widest = Math.max(...groups.map(([, { length }]) => length));
  const rows = groups.map(([value, items]) => {
    const parts = showsLevels(items)
      ? Object.keys(LEVELS).map((level) => [level, countAt(items, level)])
      : [["unchecked", items.length]];
    const bars = parts.map(
      ([tone, count]) => count > 0 && element(`i.${tone}`, { style: `width:${(100 * count) / widest}%` }),
    );
    return linkTo(
      value,
      element("span", {}, labelOf(value)),
      element("b", {}, `${items.length}`),
      element("span.bar", {}, bars),
    );
  });
  const rest = rows.splice(MOST_ROWS);
  const open = rest.some((row) => row.ariaCurrent) && "open";
  return rest.length
    ? [...rows, element("details", { open }, element("summary", {}, `${rest.length} more`), rest)]
    : rows;
}

/** The filters that are set, each of which a click clears. */
export function chosenFilters(view) {
  const keys = Object.keys(NO_FILTERS).filter((key) => view[key]);
  return [
    keys.map((key) => viewLink("a.chip.chosen", { ...view, [key]: "" }, view[key], " ×")),
    keys.length > 1 && viewLink("a", { ...view, ...NO_FILTERS }, "Clear all"),
  ];
}
