import { fence } from "./project.js";
import { pinnedShop, TILL } from "./shop.js";

export const HOSTILE =
  "@Override #12 List<String> ``` `x` ::error::a ##[error]b </pre><script>alert(1)</script> [l](http://a) \u001b[31m";

/** A drifted Korean document, with text that wants to be markup in the code, the commit and a file name. */
export function hostileShop() {
  const shop = pinnedShop(
    `# 장바구니 검사\n${fence("text", '17:      throw new IllegalArgumentException("this basket cannot be sold here");')}\n21행도 본다.`,
    "topic: 계산대\n",
  );
  shop.commit({ "doc.md": null, "@team #7 <b>.md": shop.read("doc.md"), "fine.md": "`Kiosk`\n" });
  shop.base = shop.git("rev-parse", "HEAD");
  shop.cause = shop.commit({ [TILL]: ["this basket", `\\\\${HOSTILE} 장바구니`] }, HOSTILE);
  return shop;
}

/** What is left of Markdown once its fences, code spans and our own links are taken out. */
export const outsideCode = (markdown) =>
  markdown
    .replace(/^ *(`{3,})diff\n[\s\S]*?^ *\1$/gm, "")
    .replace(/(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g, "")
    .replace(/\]\(http:\/\/127[^)]*\)/g, "");
