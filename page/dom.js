/**
 * Makes an element from `"tag.class"`, its attributes and its children.
 * Strings become text nodes, so nothing from a report is ever read as markup.
 */
export function element(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value) made.setAttribute(name, value);
  }
  return fill(made, children);
}

/** Replaces an element's children. Those that are absent or false are left out. */
export function fill(parent, children) {
  parent.replaceChildren(...children.flat(3).filter(Boolean));
  return parent;
}

/** Text in which every second part is wrapped in `tag`. */
export const alternating = (parts, tag = "code") =>
  parts.map((part, i) => (i % 2 ? element(tag, {}, part) : part));

/** A link to the code host if there is an address, else only its text. */
export const hostLink = (href, ...children) =>
  href
    ? element("a", { href, target: "_blank", rel: "noreferrer" }, children)
    : element("span", {}, children);

export const lineLink = ({ href }, line, label = `line ${line}`) => hostLink(href && href + line, label);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const badge = (tone, label = tone) => element(`span.badge.${tone}`, {}, label);

/** Marks each of the words wherever it stands in the text under `root`. */
export function markWords(root, words) {
  if (!words.length) return root;
  const pattern = new RegExp(
    `(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`,
    "i",
  );
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const matching = [];
  while (walker.nextNode())
    if (pattern.test(walker.currentNode.data.normalize())) matching.push(walker.currentNode);
  for (const node of matching) node.replaceWith(...alternating(node.data.normalize().split(pattern), "mark"));
  return root;
}
