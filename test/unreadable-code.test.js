import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fence, Project, pinned, rulesOf } from "./support/project.js";

describe("a file that is not UTF-8", () => {
  const file = (text, comment = "") =>
    Buffer.from(
      `class Fare {\n  /** Charges in ${comment} coins. */\n  void charge(Coin coin) {\n    if (coin.isMarked("${text}")) coin.keep();\n  }\n}\n`,
      "latin1",
    );
  const check = (before, after) => {
    const project = Project.with({ "Fare.java": before });
    project.commit({
      "note.md": pinned(project.first, "See `Fare.java:4`, and the words of `Fare.java:2`."),
    });
    project.commit({ "Fare.java": after });
    return project.document();
  };

  test.each([
    ["a Latin-1 string", file("\xe9"), file("\xe8")],
    ["an EUC-KR string", file("\xbf\xf8"), file("\xc0\xfc")],
    ["a comment", file("a", "\xa3"), file("a", "\xa5")],
  ])("does not pass when %s changes", async (_, before, after) => {
    const document = await check(before, after);
    expect(
      [...rulesOf(document), ...rulesOf(document, "warning")].filter((rule) => rule.endsWith("-changed")),
    ).not.toEqual([]);
  });

  test("is fresh when other lines change", async () => {
    const before = file("\xbf\xf8", "\xe9");
    const document = await check(before, Buffer.concat([before, Buffer.from("// \xc0\xfc\n", "latin1")]));
    expect(document.citations.map(({ status }) => status)).toEqual(["fresh", "fresh"]);
  });
});

describe("a missing git object", () => {
  const source = (name, statement) => `class ${name} {\n  void run() {\n    ${statement}\n  }\n}\n`;
  const FARE = "if (passenger.hasSeasonTicket()) turnstile.release(passenger);";
  const TOLL = "if (vehicle.axleCount() > axleLimit) barrier.holdBack(vehicle);";

  async function statusOf(body, toll) {
    const project = Project.with({ "Fare.java": source("Fare", FARE), "Toll.java": source("Toll", TOLL) });
    project.commit({ "note.md": pinned(project.first, body), "Toll.java": toll });
    const blob = project.git("rev-parse", `${project.first}:Toll.java`);
    rmSync(project.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
    return (await project.document()).status;
  }

  test("leaves a type's name unverified only if no version of the file shows that it is not declared there", async () => {
    const body = "`Fare.run()` is called by `DispatcherServlet`.";
    expect(await statusOf(body, ["axleLimit", "heavyLimit"])).toBe("fresh");
    expect(await statusOf(body, null)).toBe("unverified");
  });

  describe.each([
    ["changed", ["axleLimit", "heavyLimit"]],
    ["deleted", null],
  ])("of a file that was then %s", (_, toll) => {
    test.each([
      ["a quote of another file", fence("java", FARE)],
      ["a shell command", `\`Fare.run()\` is built by \`./gradlew clean bootJar --info\`.`],
    ])("does not keep %s from being checked", async (_, body) => {
      expect(await statusOf(body, toll)).toBe("fresh");
    });

    test.each([
      ["a quote of that file", fence("java", TOLL)],
      ["a name in that file", "See `Toll.run()`."],
    ])("leaves %s unverified", async (_, body) => {
      expect(await statusOf(body, toll)).toBe("unverified");
    });
  });
});
