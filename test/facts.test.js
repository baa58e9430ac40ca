import { describe, expect, test } from "vitest";
import { fence, findingsOf, placeOf, rulesOf } from "./support/project.js";
import { unpinnedShop } from "./support/shop.js";

const at = (name) => `shop/src/main/java/shop/${name}.java`;
const YAML = "shop/src/main/resources/application.yml";
const messagesOf = async (shop) =>
  findingsOf(await shop.document({ paths: ["doc.md"] })).map(({ message }) => message);

describe("keys", () => {
  const OPTIONS = at("Options");
  const PRINTER = at("Printer");
  const CODE = {
    [OPTIONS]: `package shop;
class Options {
  static final String WIDTH = "till.receipt.width";
  static final int USUAL_WIDTH = 42;
  @Value("\${till.drawer.timeout:15s}") Duration timeout;
  @JsonProperty("sold_at") Instant when;
  int width() { return config.getInt(WIDTH, USUAL_WIDTH); }
  boolean isDry() { return flags.has("--dry-run"); }
}
`,
    [PRINTER]:
      'package shop;\n@ConfigurationProperties(prefix = "till.printer")\nclass Printer {\n  int paperLength = 1_200;\n}\n',
    [YAML]: "till:\n  lights:\n    dim-after: 5m\nserver:\n  shutdown: graceful\n",
  };
  const RENAMED = { [OPTIONS]: ["receipt.width", "slip.columns"] };

  test.each([
    ["in backticks", "Set `till.receipt.width`.", RENAMED],
    ["with a value", "Set `till.receipt.width=58`.", RENAMED],
    ["in prose", "Set till.receipt.width first.", RENAMED],
    ["in a command", fence("sh", "java -Dtill.receipt.width=58 -jar shop.jar"), RENAMED],
    ["in YAML", fence("yaml", "till:", "  receipt:", "    width: 58"), RENAMED],
    ["in properties", fence("properties", "till.receipt.width=58"), RENAMED],
    ["of a placeholder", "Set `till.drawer.timeout`.", { [OPTIONS]: ["drawer.timeout", "drawer.wait"] }],
    ["of JSON", "Read `sold_at`.", { [OPTIONS]: ["sold_at", "sold"] }],
    ["of an option", "Pass `--dry-run`.", { [OPTIONS]: ["--dry-run", "--pretend"] }],
    ["that Spring binds", "Set `till.printer.paper-length`.", { [PRINTER]: ["paperLength", "roll"] }],
    ["of a resource", "Set `till.lights.dim-after`.", { [YAML]: ["dim-after", "off-after"] }],
    [
      "that only a comment keeps",
      "Set `till.receipt.width`.",
      { [OPTIONS]: ['"till.receipt.width";', '"w"; // was "till.receipt.width"'] },
    ],
  ])("a key %s is an error once it has gone", async (_, text, change) => {
    const shop = unpinnedShop(text, CODE);
    expect(await messagesOf(shop)).toEqual([]);
    expect(rulesOf(await shop.write(change).document())).toEqual(["code-removed"]);
  });

  test.each([
    ["a resource", { ...RENAMED, [YAML]: "till:\n  receipt:\n    width: 42\n" }],
    ["two strings", { [OPTIONS]: ['"till.receipt.width"', '"till." + "receipt.width"'] }],
    [
      "a bound field",
      { ...RENAMED, [PRINTER]: '@ConfigurationProperties("till.receipt")\nrecord Printer(int width) {}\n' },
    ],
    [
      "a prefix and a setter",
      { ...RENAMED, [PRINTER]: '@Prefix("till.receipt")\nclass Printer { void setWidth(int n) {} }\n' },
    ],
    ["Kotlin", { ...RENAMED, "shop/src/main/kotlin/Slip.kt": 'val key = "till.receipt.width"\n' }],
  ])("a key that has moved into %s has not gone", async (_, change) => {
    expect(await messagesOf(unpinnedShop("Set `till.receipt.width`.", CODE).write(change))).toEqual([]);
  });

  test("what is no key of this repository is no citation", async () => {
    const text = "`Till` needs `docker-compose`, `no.such.key`, `server.shutdown` and www.example.com.";
    expect((await unpinnedShop(text, CODE).document()).citations.map(({ text }) => text)).toEqual(["Till"]);
  });

  const table = (key, value) =>
    `| Key | Means | Default |\n|---|---|---|\n| \`other.key\` | a | 1 |\n| \`${key}\` | b | \`${value}\` |`;

  test.each([
    [
      table("till.receipt.width", 42),
      { [OPTIONS]: ["= 42", "= 58"] },
      "the key `till.receipt.width` has `58` in place of `42`",
    ],
    [
      "`till.drawer.timeout` (default: 15s)",
      { [OPTIONS]: ["15s", "1m"] },
      "the key `till.drawer.timeout` has `1m` in place of `15s`",
    ],
    [
      "`till.printer.paper-length` 의 기본값은 1200이다.",
      { [PRINTER]: ["1_200", "900"] },
      "the key `till.printer.paper-length` has `900` in place of `1_200`",
    ],
    [
      "`till.lights.dim-after` defaults to `5m`.",
      { [YAML]: ["5m", "2m"] },
      "the key `till.lights.dim-after` has `2m` in place of `5m`",
    ],
  ])("a default is watched: %j", async (text, change, message) => {
    expect(await messagesOf(unpinnedShop(text, CODE).write(change))).toEqual([message]);
  });

  test.each([
    ["the text gives none", "Set `till.receipt.width=42`.", ["= 42", "= 58"]],
    ["it was never true", table("till.receipt.width", 80), ["= 42", "= 58"]],
    ["it is only spelled anew", table("till.receipt.width", 42), ["WIDTH, USUAL_WIDTH", "WIDTH, 42L"]],
  ])("a default raises no alarm if %s", async (_, text, edit) => {
    expect(await messagesOf(unpinnedShop(text, CODE).write({ [OPTIONS]: edit }))).toEqual([]);
  });

  test.each([
    ["on one line", "|Key |Means |Default\n\n|`other.key` |a |1\n|`till.receipt.width` |b |42"],
    [
      "on lines of their own",
      "|Key |Means |Default\n\n|`other.key`\n|a\n|1\n\n|`till.receipt.width`\na|b\n\nc\n|`42`",
    ],
    ["under a header like them", "|Key\n|Default\n\n|[[width]]<<width,`till.receipt.width`>>\n|42"],
  ])("a default is read from AsciiDoc cells %s", async (_, cells) => {
    const shop = unpinnedShop("", CODE);
    shop.commit({ "keys.adoc": `= Keys\n\n|===\n${cells}\n|===\n` });
    const document = await shop.write({ [OPTIONS]: ["= 42", "= 58"] }).document({ paths: ["keys.adoc"] });
    expect(rulesOf(document)).toEqual(["code-changed"]);
  });

  test.each([
    ["put together at run time", 'NAME + ".width"', []],
    ["renamed", '"till.slip.columns"', ["code-removed"]],
  ])("a key that only a test has whole, since it was %s", async (_, now, rules) => {
    const shop = unpinnedShop("Set `till.receipt.width`.", CODE).write({
      [OPTIONS]: ['"till.receipt.width"', now],
      "shop/src/test/java/SlipTest.java": 'class SlipTest { String key = "till.receipt.width"; }\n',
    });
    expect(rulesOf(await shop.document())).toEqual(rules);
  });

  test.each([
    ["ofSeconds(300)", []],
    ["ofSeconds(20)", ["the key `till.lights.dim-after` has `20s` in place of `5m`"]],
  ])("a default of 5m that becomes Duration.%s", async (duration, messages) => {
    const shop = unpinnedShop(table("till.lights.dim-after", "5m"), CODE).write({
      [YAML]: null,
      [PRINTER]: `@ConfigurationProperties("till.lights")\nclass Printer { Duration dimAfter = Duration.${duration}; }\n`,
    });
    expect(await messagesOf(shop)).toEqual(messages);
  });

  test("the cause of a gone key is its last removal, however many other commits follow", async () => {
    const option = (key) => ({ [OPTIONS]: `class Options { int width = config.getInt("${key}"); }` });
    const shop = unpinnedShop("The paper is set by `till.receipt.width`.", option("till.receipt.width"));
    shop.commit(option("printer.columns"));
    for (let i = 0; i < 8; i++) shop.commit();
    shop.commit(option("till.receipt.width"));
    const removal = shop.commit(option("printer.columns"));
    for (let i = 0; i < 10; i++) shop.commit();
    expect((await shop.document()).citations).toMatchObject([{ findings: [{ commit: removal }] }]);
  });

  test("the cause of a gone key is not the commit that moved it to another file", async () => {
    const code = 'class Options { int width = config.getInt("till.receipt.width"); }';
    const shop = unpinnedShop("The paper is set by `till.receipt.width`.", { [OPTIONS]: code });
    shop.commit({ [OPTIONS]: null, [PRINTER]: code.replace("Options", "Printer") });
    const removal = shop.commit({ [PRINTER]: ["till.receipt.width", "printer.columns"] });
    expect((await shop.document()).citations).toMatchObject([{ findings: [{ commit: removal }] }]);
  });

  test("the cause of a new default is the commit of its constant, and not the next edit of its key's file", async () => {
    const shop = unpinnedShop(table("till.receipt.width", 42), {
      [OPTIONS]: 'class Options { int width = config.getInt("till.receipt.width", Printer.WIDTH); }',
      [PRINTER]: "class Printer { static final int WIDTH = 42; }",
    });
    const cause = shop.commit({ [PRINTER]: ["42", "58"] });
    shop.commit();
    shop.commit({ [OPTIONS]: ["int width", "int columns"] });
    expect(findingsOf(await shop.document())).toMatchObject([{ commit: cause }]);
  });

  test("a name with a version is no key", async () => {
    const shop = unpinnedShop("`Till` needs `ruby3.2`.", {
      [OPTIONS]: 'class Options { String tool = "ruby3.2"; }',
    });
    expect(await messagesOf(shop.write({ [OPTIONS]: ["ruby3.2", "ruby"] }))).toEqual([]);
  });

  test("accept does not pass a default that is no longer so", async () => {
    const shop = unpinnedShop(table("till.receipt.width", 42), CODE);
    shop.commit({ [OPTIONS]: ["= 42", "= 58"] });
    const text = shop.read("doc.md");
    expect(await shop.drift(["accept", "doc.md"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("no longer has the value"),
    });
    expect(shop.read("doc.md")).toBe(text);
  });

  test("a default that has been corrected is watched again", async () => {
    const shop = unpinnedShop(table("till.receipt.width", 42), CODE);
    shop.commit({ [OPTIONS]: ["= 42", "= 58"], "doc.md": ["42", "58"] });
    expect(await messagesOf(shop)).toEqual([]);
    expect(rulesOf(await shop.write({ [OPTIONS]: ["= 58", "= 64"] }).document())).toEqual(["code-changed"]);
  });
});

describe("routes", () => {
  const SALES = at("Sales");
  const STOCK = at("Stock");
  const CODE = {
    [at("Paths")]: 'package shop;\ninterface Paths { String API = "/api"; }\n',
    [SALES]: `package shop;
@RestController
@RequestMapping(Paths.API + "/sales")
class Sales {
  @GetMapping({"/{id}", "/by-id/{id}"}) Sale one(long id) { return null; }
  @RequestMapping(path = "/{id}/refund", method = RequestMethod.POST) void refund(long id) {}
}
`,
    [STOCK]:
      'package shop;\n@Path("stock")\nclass Stock {\n  @DELETE @Path("{code: [0-9]{4}}/lots") void clear() {}\n}\n',
  };

  test.each([
    ["`GET /api/sales/{sale}`", "Sales.java:5"],
    ["GET /api/sales/by-id/:id", "Sales.java:5"],
    ["| POST | `/api/sales/17/refund` |", "Sales.java:6"],
    ["`/api/sales/{id}/refund`", "Sales.java:6"],
    ["`POST /sales/{id}/refund`", "Sales.java:6"],
    [fence("sh", "curl -X DELETE http://localhost:8080/shop/stock/1234/lots"), "Stock.java:4"],
    ["`PUT /api/sales/{id}`", undefined],
    ["`GET /api/sales/latest`", undefined],
    [fence("sh", "curl https://example.com/api/sales/1"), undefined],
  ])("%j is bound to %s", async (text, place) => {
    const { citations } = await unpinnedShop(`\`Till\`\n\n${text}`, CODE).document();
    expect(placeOf(citations[1]?.base)).toBe(place);
  });

  test.each([
    ["its path changes", { [SALES]: ["/refund", "/return"] }, ["code-removed"]],
    ["its method changes", { [SALES]: ["Method.POST", "Method.PUT"] }, ["code-removed"]],
    ["a constant of its prefix changes", { [at("Paths")]: ['"/api"', '"/api/v2"'] }, ["code-removed"]],
    ["its prefix is dropped", { [SALES]: ["Paths.API + ", ""] }, ["code-removed"]],
    [
      "its prefix becomes the context path",
      { [SALES]: ["Paths.API + ", ""], [YAML]: "server.servlet.context-path: /api\n" },
      [],
    ],
    ["its variable is renamed", { [SALES]: ["{id}/refund", "{sale}/refund"] }, []],
    [
      "a filter answers it now",
      {
        [SALES]: null,
        [at("Refunds")]:
          'class Refunds { Refunds() { super(new AntPathRequestMatcher("/api/sales/{id}/refund")); } }',
      },
      [],
    ],
    [
      "only a rule of access keeps its path",
      {
        [SALES]: null,
        [at("Access")]: 'class Access { void open() { http.requestMatchers("/api/sales/{id}/refund"); } }',
      },
      ["code-removed"],
    ],
    [
      "a server in Go has it",
      { [SALES]: null, "api/sales.go": 'r.POST("/api/sales/:id/refund", refund)\n' },
      [],
    ],
    [
      "only a client in Python asks for it",
      { [SALES]: null, "cli/sales.py": 'session.post("/api/sales/1/refund")\n' },
      ["code-removed"],
    ],
    [
      "it is generated now",
      {
        [SALES]:
          "@RestController\nclass Sales implements SalesApi {\n  @Override public void refund(long id) {}\n}\n",
      },
      [],
    ],
  ])("a route, when %s", async (_, change, rules) => {
    expect(
      rulesOf(await unpinnedShop("`POST /api/sales/{id}/refund`", CODE).write(change).document()),
    ).toEqual(rules);
  });
});

test("an embedded region may change, and must not go", async () => {
  const path = at("Greeter");
  const shop = unpinnedShop(`--8<-- "${path}:hello"`, {
    [path]: "class Greeter {\n  // --8<-- [start:hello]\n  void hello() {}\n  // --8<-- [end:hello]\n}\n",
  });
  expect(await messagesOf(shop.write({ [path]: ["hello()", "hi()"] }))).toEqual([]);
  expect(await messagesOf(shop.write({ [path]: [/:hello/g, ":hi"] }))).toEqual([
    "the region `hello` of Greeter.java is gone",
  ]);
});
