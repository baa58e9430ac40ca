import { describe, expect, test } from "vitest";
import { fence, Project, rulesOf } from "./support/project.js";
import { SHOP, TILL } from "./support/shop.js";

const SHIFT = { [TILL]: ["import java.util.List;", "import java.util.List;\nimport java.util.Map;"] };
const EDIT = { [TILL]: ["takings += total;", "takings += total * 2;"] };
const MOVED = TILL.replace("java/shop", "java/shop/cash");

function shopWith(name, text, code = {}) {
  const shop = Project.with(SHOP);
  shop.commit(code);
  shop.commit({ [name]: text });
  return shop;
}

describe.each([
  ["doc.adoc", `[source,java]\n----\ninclude::${TILL}[lines=19..22]\n----\n`, "lines=20..23]"],
  ["doc.adoc", `:till: ${TILL}\n\ninclude::{till}[lines=19..22]\n`, "lines=20..23]"],
  ["doc.md", fence("java", `--8<-- "${TILL}:19:22"`), 'Till.java:20:23"'],
  ["doc.mdx", `\`\`\`java file=./${TILL}#L19-L22\n\`\`\`\n`, "#L20-L23"],
])("an embedded range in %s: %j", (name, text, mended) => {
  test("is mended where the lines moved, though they also changed", async () => {
    const shop = shopWith(name, text);
    shop.commit(EDIT);
    shop.commit(SHIFT);
    expect(rulesOf(await shop.document())).toEqual([]);
    await shop.drift(["fix"]);
    expect(shop.read(name)).toContain(mended);
  });

  test("is an error when its file is gone", async () => {
    const shop = shopWith(name, text);
    shop.commit({ [TILL]: null });
    expect(rulesOf(await shop.document())).toContain("code-removed");
  });
});

test("a change to the code of a committed copy is an error", async () => {
  const copy = fence("java", "drawer.open(cashier);", "takings += total;", "return total;");
  const shop = shopWith("doc.md", `<!-- embedme ${TILL}#L20-L22 -->${copy}`);
  shop.commit(EDIT);
  expect(rulesOf(await shop.document())).toEqual(["code-changed"]);
});

test("a region may change, and must not be renamed", async () => {
  const tagged = {
    [TILL]: ["    takings += total;", "    // tag::sum[]\n    takings += total;\n    // end::sum[]"],
  };
  const shop = shopWith("doc.adoc", `include::${TILL}[tag=sum]\n`, tagged);
  shop.commit(EDIT);
  expect(rulesOf(await shop.document())).toEqual([]);
  shop.commit({ [TILL]: ["tag::sum[]", "tag::total[]"] });
  expect(rulesOf(await shop.document())).toHaveLength(1);
});

describe("a path after an attribute", () => {
  const text = ":java: shop/src/main/java\n\ninclude::{java}/shop/Till.java[]\n";

  test("is mended while the file stays below it", async () => {
    const shop = shopWith("doc.adoc", text);
    shop.commit({ [TILL]: null, [MOVED]: SHOP[TILL] });
    await shop.drift(["fix"]);
    expect(shop.read("doc.adoc")).toBe(text.replace("/shop/Till", "/shop/cash/Till"));
  });

  test("is left alone, and reported, when the file has left it", async () => {
    const shop = shopWith("doc.adoc", text);
    shop.commit({ [TILL]: null, [TILL.replace("shop/", "cash/")]: SHOP[TILL] });
    await shop.drift(["fix"]);
    expect(shop.read("doc.adoc")).toBe(text);
    expect(rulesOf(await shop.document(), "warning")).toEqual(["line-moved"]);
  });
});

describe.each([
  ["without a pin", () => "= Sales\n\n"],
  ["with a pin", (commit) => `= Sales\n:source-revision: ${commit}\n\n`],
])("AsciiDoc %s", (_, header) => {
  test("is renumbered by fix, and passes again after accept", async () => {
    const shop = Project.with(SHOP);
    shop.commit({ "doc.adoc": `${header(shop.first)}The sum is kept at \`Till.java:21\`.\n` });
    shop.commit(SHIFT);
    await shop.drift(["fix"]);
    expect(shop.read("doc.adoc")).toContain("Till.java:22");
    shop.commit();
    shop.commit(EDIT);
    expect(rulesOf(await shop.document())).toEqual(["code-changed"]);
    await shop.drift(["accept", "doc.adoc"]);
    shop.commit();
    expect(shop.read("doc.adoc")).not.toContain("<!--");
    expect(rulesOf(await shop.document())).toEqual([]);
  });
});
