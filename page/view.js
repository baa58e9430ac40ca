import { element } from "./dom.js";

// All that the reader has chosen is in the address, so a reload, Back and a pasted link show the same list.

export const report = JSON.parse(document.getElementById("report").textContent);

export const TABS = {
  documents: "By document",
  commits: "By commit",
  unresolved: "Unresolved",
  holding: "Intact",
};

export const NO_FILTERS = { in: "", state: "", topic: "", rule: "", level: "", q: "" };

const DEFAULTS = { view: report.view, ...NO_FILTERS };

export function currentView() {
  const given = new URLSearchParams(location.hash.slice(1));
  const view = Object.fromEntries(
    Object.entries(DEFAULTS).map(([key, usual]) => [key, given.get(key) ?? usual]),
  );
  return Object.hasOwn(TABS, view.view) ? view : { ...view, view: DEFAULTS.view };
}

export function addressOf(view) {
  const chosen = Object.entries(view).filter(([key, value]) => value !== DEFAULTS[key]);
  return `#${new URLSearchParams(chosen.length ? chosen : { view: view.view })}`;
}

export const viewLink = (kind, view, ...children) => element(kind, { href: addressOf(view) }, children);

/** A link that sets one filter, or clears it if it is set already. */
export function toggleLink(kind, view, key, value, ...children) {
  const isChosen = view[key] === value;
  const href = addressOf({ ...view, [key]: isChosen ? DEFAULTS[key] : value });
  return element(kind, { href, id: `${key}:${value}`, "aria-current": isChosen && "true" }, children);
}

export const showsFindings = ({ view }) => view === "documents" || view === "commits";

// Which groups were opened or closed by hand is kept with the entry of the history.

export const wasOpened = (key) => history.state?.opened?.[key];

export function rememberOpened(key, isOpen) {
  history.replaceState({ opened: { ...history.state?.opened, [key]: isOpen } }, "");
}
