const sections = [...document.querySelectorAll("main > details")];
const search = document.querySelector("input[type=search]");
const rule = document.querySelector("select");
const showQuiet = document.querySelector("input[type=checkbox]");
const chosen = { status: "", group: "" };
const texts = new Map();

const folded = (text) => text.normalize().toLowerCase();

function textOf(section) {
  if (!texts.has(section)) {
    const content = section.querySelector("template")?.content.textContent ?? "";
    texts.set(section, folded(section.textContent + content));
  }
  return texts.get(section);
}

function fill(section) {
  const template = section.querySelector("template");
  if (!section.open || !template) return;
  template.replaceWith(template.content);
  section.classList.toggle("all", !section.querySelector(".loud"));
}

function filter() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  for (const section of sections) {
    const fits =
      Object.entries(chosen).every(([key, value]) => !value || section.dataset[key] === value) &&
      (!rule.value || section.dataset.rules.split(" ").includes(rule.value)) &&
      words.every((word) => textOf(section).includes(word));
    section.hidden = !fits;
  }
  document.body.classList.toggle("all", showQuiet.checked);
  const shown = sections.filter((section) => !section.hidden).length;
  document.querySelector("output").value = `${shown} of ${sections.length} documents`;
}

for (const key of Object.keys(chosen)) {
  const buttons = [...document.querySelectorAll(`button[data-${key}]`)];
  for (const button of buttons) {
    button.addEventListener("click", () => {
      chosen[key] = chosen[key] === button.dataset[key] ? "" : button.dataset[key];
      for (const other of buttons) other.ariaPressed = String(other.dataset[key] === chosen[key]);
      filter();
    });
  }
}
for (const section of sections) {
  section.addEventListener("toggle", () => fill(section));
  fill(section);
}
document.querySelector("search").addEventListener("input", filter);
filter();
