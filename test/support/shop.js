import { Project, pinned } from "./project.js";

export const TILL = "shop/src/main/java/shop/Till.java";
export const LIMITS = "shop/src/main/java/shop/Limits.java";
export const DRAWER = "shop/src/main/java/shop/Drawer.java";
export const KIOSK = "kiosk/src/main/java/kiosk/Kiosk.java";

// The tests cite these by line: the comments give the numbers.
export const SHOP = {
  [TILL]: [
    "package shop;",
    "",
    "import java.util.List;",
    "",
    "public class Till {", // 5
    "  private final Drawer drawer = Drawers.standard();",
    "  private int takings;",
    "",
    "  /**",
    "   * Rings up a sale. An empty basket is refused,", // 10
    "   * and so is one that is too large.",
    "   */",
    "  public int ringUp(List<Item> basket, Cashier cashier) {",
    "    cashier.requireSignedIn();",
    "    if (basket.isEmpty()", // 15
    "        || basket.size() > Limits.MAX_ITEMS) {",
    '      throw new IllegalArgumentException("this basket cannot be sold here");',
    "    }",
    "    int total = basket.stream().mapToInt(Item::priceInCents).sum();",
    "    drawer.open(cashier);", // 20
    "    takings += total;",
    "    return total;",
    "  }",
    "",
    "  public void refund(Receipt receipt, Cashier cashier) {", // 25
    "    // Refunds above the takings need a supervisor.",
    "    do {",
    "      drawer.open(cashier);",
    "    } while (drawer.isJammed());",
    "    takings -= receipt.totalInCents();", // 30
    "  }",
    "",
    "  boolean isBusy() {",
    "    return takings > 1000 && !drawer.isJammed();",
    "  }", // 35
    "}",
    "",
  ].join("\n"),
  [LIMITS]: "package shop;\n\nfinal class Limits {\n  static final int MAX_ITEMS = 50;\n}\n",
  [DRAWER]:
    "package shop;\n\npublic interface Drawer {\n  void open(Cashier cashier);\n\n  boolean isJammed();\n}\n",
  [KIOSK]: [
    "package kiosk;",
    "",
    "public class Kiosk {",
    "  public void refund(String code) {",
    "    if (code.isBlank()) {",
    '      throw new IllegalArgumentException("scan the receipt first");',
    "    }",
    "  }",
    "}",
    "",
  ].join("\n"),
};

export const SHIFT = {
  [TILL]: [
    "  private int takings;\n",
    "  private int takings;\n  private int sales;\n  private int refunds;\n",
  ],
};
export const NEW_OPERAND = { [TILL]: ["if (basket.isEmpty()", "if (cashier == null || basket.isEmpty()"] };

/** The shop, and a commit later `doc.md`, pinned to it. */
export function pinnedShop(body, more, files = {}) {
  const project = Project.with({ ...SHOP, ...files });
  project.base = project.commit({ "doc.md": pinned(project.first, body, more) });
  return project;
}

/** The same, with no pin. */
export function unpinnedShop(body, files = {}) {
  const project = Project.with({ ...SHOP, ...files });
  project.base = project.commit({ "doc.md": `${body}\n` });
  return project;
}
