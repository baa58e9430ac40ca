import { counted, element, fill } from "./dom.js";
import { chosenFilters, facets, levelChips, stateTiles, tabs } from "./facets.js";
import { documentsIn, groupList, groupsOf, tallyOf } from "./groups.js";
import { selected } from "./selection.js";
import { addressOf, currentView, NO_FILTERS, showsFindings } from "./view.js";

const searchBox = document.querySelector("input[type=search]");

const INTRODUCTIONS = {
  unresolved:
    "These were not checked. Most matched no code when they were written: examples, plans or a library's names.",
  holding: "These citations have no error or warning.",
};

function describeSelection(items, groups, view) {
  if (!items.length)
    return groups.length ? `${counted(groups.length, "document")}, with no finding to list` : "";
  const tally = tallyOf(items)
    .map(([, text]) => text)
    .join(", ");
  const byCommits =
    view.view === "commits" ? `, from ${counted(groups.filter(([id]) => id).length, "commit")}` : "";
  return `${tally} in ${documentsIn(items)}${byCommits}`;
}

function emptyList(view) {
  if (Object.keys(NO_FILTERS).some((key) => view[key])) return "Nothing fits these filters.";
  return showsFindings(view) ? "There is no error or warning to work on." : "There are none.";
}

function show() {
  const view = currentView();
  const items = selected(view);
  const groups = groupsOf(items, view);
  const focused = document.activeElement?.id;
  const parts = {
    states: stateTiles(view),
    tabs: tabs(view),
    levels: levelChips(view),
    facets: facets(view),
    chosen: chosenFilters(view),
    list: groups.length
      ? [
          INTRODUCTIONS[view.view] && element("p.introduction", {}, INTRODUCTIONS[view.view]),
          groupList(groups, view),
        ]
      : [element("p.empty", {}, emptyList(view))],
  };
  for (const [id, children] of Object.entries(parts)) fill(document.getElementById(id), children);
  document.querySelector("output").value = describeSelection(items, groups, view);
  if (searchBox.value !== view.q) searchBox.value = view.q;
  // The link that was followed has been drawn anew, and a keyboard must not lose its place.
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  if (history.state) return;
  // This view is new, and not one that was come back to. From far down a long list, it would be out of sight.
  history.replaceState({}, "");
  const main = document.querySelector("main");
  if (main.getBoundingClientRect().top < 0) main.scrollIntoView();
}

searchBox.addEventListener("input", () => {
  const view = currentView();
  // One search is one step of the history, however many letters it has.
  history[view.q ? "replaceState" : "pushState"]({}, "", addressOf({ ...view, q: searchBox.value }));
  show();
});
addEventListener("popstate", show);
show();
