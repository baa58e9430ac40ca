import { describe, expect, test } from "vitest";
import { parseDocument } from "../src/documents/document.ts";
import { findingsOf, Project, pinned } from "./support/project.js";

const spelled = (symbol) => symbol && [...symbol.types, symbol.member].filter(Boolean).join(".");

/** "relation subject count [in type] [= names] [tests]" */
const claimsIn = (text) =>
  parseDocument(text)
    .citations.filter(({ kind }) => kind === "claim")
    .map(({ relation, symbol, count, within, listed, among }) =>
      [
        relation,
        spelled(symbol) ?? "?",
        `${count ?? "?"}`,
        within && `in ${spelled(within)}`,
        listed.length && `= ${listed.map(spelled)}`,
        among === "tests" && "tests",
      ]
        .filter(Boolean)
        .join(" "),
    );

describe("a sentence is read", () => {
  test.each([
    ["`Smtp` is the only implementation of `Mailer`.", "implementations Mailer 1 = Smtp"],
    ["`Mailer` has exactly two implementations, `Smtp` and `Log`.", "implementations Mailer 2 = Smtp,Log"],
    ["Nothing else implements `Mailer`.", "implementations Mailer ?"],
    ["`send()` has **no** production\ncallers.", "callers send 0"],
    ["No test calls `Mailer.send()`.", "callers Mailer.send 0 tests"],
    ["`flush` is only called from `Outbox`.", "callers flush 1 = Outbox"],
    ["`flush()` has two callers.", "callers flush 2"],
    ["The only class that calls `flush()` is `Outbox`.", "callers flush 1 = Outbox"],
    ["Nothing in the repository calls `flush()`.", "callers flush 0"],
    ["`Sink` is used only in tests.", "references Sink 0"],
    ["`RetryTemplate` appears nowhere.", "references RetryTemplate 0"],
    ["`flush()` is not covered by any test.", "references flush 0 tests"],
    ["None of the implementations overrides `retry()`.", "overrides retry 0"],
    ["`flush()` 는 테스트에서만 호출된다.", "callers flush 0"],
    ["`flush()` 는 프로덕션에서 호출되지 않는다.", "callers flush 0"],
    ["`flush()` 는 `Outbox` 한 곳에서만 호출된다.", "callers flush 1 = Outbox"],
    ["어떤 시험도 `flush()` 를 부르지 않는다.", "callers flush 0 tests"],
    ["`Sink` 에 대한 테스트는 없다.", "references Sink 0 tests"],
    ["`RetryTemplate` 으로 검색하면 0건이다.", "references RetryTemplate 0"],
    ["`flush()` is invoked from a single place.", "callers flush 1"],
    ["A `Letter` holds only two instance fields.", "fields Letter 2"],
    ["`RetryTemplate` 은 코드 어디에도 나오지 않는다.", "references RetryTemplate 0"],
    ["`Sink` is open, yet no class in the library actually extends it.", "implementations Sink 0"],
    ["There are three subclasses of `Sink`.", "implementations Sink 3"],
    ["It ships exactly one `Mailer` implementation.", "implementations Mailer 1"],
    ["`Sink` 를 확장한 클래스는 main 소스에 아직 없다.", "implementations Sink 0"],
    ["`Mailer` を実装しているのは `Smtp` ただ一つだ。", "implementations Mailer 1 = Smtp"],
    ["`Mailer` 一共有两个实现类。", "implementations Mailer 2"],
    ["项目中没有用到 `RetryTemplate`。", "references RetryTemplate 0"],
    ["No subclass overrides `retry()`.", "overrides retry 0"],
    ["There is no `Clock` bean.", "beans Clock 0"],
    ["`Letter` has exactly three fields.", "fields Letter 3"],
    ["`Outbox` doesn't call `flush()`.", "mentions flush 0 in Outbox"],
    ["`Outbox` has no `@Transactional`.", "declarations Transactional 0 in Outbox"],
    ["`Mailer` 의 구현체는 `Smtp` 와 `Log` 둘뿐이다.", "implementations Mailer 2 = Smtp,Log"],
    ["`flush()`를 호출하는 곳은 세 군데다.", "callers flush 3"],
    ["`flush()` 를 부르는 테스트가 하나도 없다.", "callers flush 0 tests"],
    ["프로덕션 코드에서 이 포트를 주입받는 곳이 없다.", "references ? 0"],
    ["`Clock` 타입의 빈은 없다.", "beans Clock 0"],
    ["`retry` 를 재정의하는 하위 클래스는 없다.", "overrides retry 0"],
    ["`Outbox` 에는 `@Version` 필드가 없다.", "declarations Version 0 in Outbox"],
    ["`Mailer` の実装は `Smtp` のみです。", "implementations Mailer 1 = Smtp"],
    ["`flush()` の呼び出し元は2箇所だけである。", "callers flush 2"],
    ["`flush()` はどこからも呼ばれていない。", "callers flush 0"],
    ["`flush()` を呼ぶテストはありません。", "callers flush 0 tests"],
    ["`Mailer` 只有一个实现。", "implementations Mailer 1"],
    ["`Smtp` 是 `Mailer` 的唯一实现。", "implementations Mailer 1 = Smtp"],
    ["没有任何测试调用 `flush()`。", "callers flush 0 tests"],
    ["`flush()` 从未被调用。", "callers flush 0"],
    ["`Outbox` 没有调用 `flush()`。", "mentions flush 0 in Outbox"],
  ])("%s", (text, expected) => expect(claimsIn(text)).toEqual([expected]));

  test("with two subjects", () => {
    expect(claimsIn("`Smtp` 와 `Log` 를 참조하는 곳은 없다.")).toEqual([
      "references Smtp 0",
      "references Log 0",
    ]);
  });

  test.each([
    "If `Mailer` has no implementations, start-up fails.",
    "`flush()` is never called with a null queue.",
    "`Letter` has no method to copy it.",
    "Only the first letter is sent.",
    "`Letter` is only instantiated lazily.",
    "Redis 로 `Mailer` 를 구현한다.",
    "부분 구현: 0",
    "`Mailer` 의 구현체가 없으면 기동에 실패한다.",
    "`flush()` 를 부르는 곳은 둘 이상이다.",
    "호출자는 한 번 더 기다린다.",
    "`Mailer` の実装がない場合は失敗する。",
    "如果 `Mailer` 没有实现，启动会失败。",
    "```java\nrun(); /* x */\n```\n<!-- `Mailer` has no callers -->",
  ])("and no claim is found in: %s", (text) => expect(claimsIn(text)).toEqual([]));
});

const path = (name) => `src/${name.endsWith("Test") ? "test" : "main"}/java/mail/${name}.java`;
const type = (name, code) => ({ [path(name)]: `package mail;\n\n${code}\n` });
const edit = (name, from, to) => ({ [path(name)]: [from, to] });

const FILES = {
  ...type("Mailer", "interface Mailer {\n  void send(Letter letter);\n  default void retry() {}\n}"),
  ...type(
    "Smtp",
    "class Smtp implements Mailer {\n  public void send(Letter letter) {}\n  void flush() {}\n}",
  ),
  ...type("Letter", "class Letter {\n  static int count;\n  String to;\n  String body;\n}"),
  ...type(
    "Outbox",
    "class Outbox {\n  Mailer mailer;\n  void drain(Letter letter) {\n    mailer.send(letter);\n  }\n}",
  ),
  ...type("Sink", "class Sink {\n  void flush() {}\n}"),
};
const SECOND = type("Log", "class Log implements Mailer {\n  public void send(Letter letter) {}\n}");
const flusher = (name, owner = "Smtp") =>
  type(name, `class ${name} {\n  void run(${owner} it) { it.flush(); }\n}`);

function projectSaying(text) {
  const project = Project.with(FILES);
  project.commit({ "mail.md": pinned(project.first, text) });
  return project;
}

const claimFindings = async (project, options) =>
  (await project.document(options)).citations
    .filter(({ kind }) => kind === "claim")
    .flatMap(({ findings }) => findings);

describe("a claim that turns false", () => {
  test.each([
    [
      "`Smtp` is the only implementation of `Mailer`.",
      SECOND,
      "`Mailer` is now implemented or extended by `Log`",
    ],
    ["`Mailer` has only one implementation.", type("Tls", "class Tls extends Smtp {}"), "by `Tls`"],
    ["`Mailer` is small. 구현은 `Smtp` 하나뿐이다.", SECOND, "by `Log`"],
    ["`Smtp.flush()` has no callers.", flusher("Job"), "`Smtp.flush()` is now used by `Job.run()`"],
    ["No test calls `Smtp.flush()`.", flusher("SmtpTest"), "used by `SmtpTest.run()`"],
    [
      "`Mailer.send()` is only called by `Outbox`.",
      edit("Outbox", "mailer.send(letter);", ""),
      "no longer used by `Outbox.drain()`",
    ],
    [
      "Nothing overrides `Mailer.retry()`.",
      edit("Smtp", "void flush", "public void retry() {}\n  void flush"),
      "overridden by `Smtp.retry()`",
    ],
    ["There is no `Mailer` bean.", edit("Smtp", "class", "@Component class"), "made a bean by `Smtp`"],
    [
      "There is no `Clock` bean.",
      type("Setup", "class Setup {\n  @Bean Clock clock() { return null; }\n}"),
      "by `Setup.clock()`",
    ],
    [
      "Nothing uses `RetryTemplate`.",
      edit("Outbox", "Mailer mailer;", "Mailer mailer;\n  RetryTemplate again;"),
      "used by `Outbox.again`",
    ],
    [
      "No class implements `HealthIndicator`.",
      edit("Sink", "Sink", "Sink implements HealthIndicator"),
      "by `Sink`",
    ],
    [
      "`Letter` has exactly two fields.",
      edit("Letter", "String to;", "String to;\n  String from;"),
      "gained `Letter.from`",
    ],
    [
      "`Outbox` never calls `retry()`.",
      edit("Outbox", "send(letter);", "send(letter);\n    mailer.retry();"),
      "now uses `retry`",
    ],
    [
      "`Outbox` has no `@Transactional`.",
      edit("Outbox", "void", "@Transactional void"),
      "now has `Transactional`",
    ],
  ])("is an error: %s", async (text, change, message) => {
    const project = projectSaying(text);
    const commit = project.commit(change);
    const expected = [{ severity: "error", message: expect.stringContaining(message), commit }];
    expect(await claimFindings(project, { since: "HEAD~" })).toMatchObject(expected);
    project.commit({ [Object.keys(change)[0]]: [/^/, "// Later.\n"] });
    expect(await claimFindings(project)).toMatchObject(expected);
  });

  test.each([
    ["`Smtp.flush()` is idle. There are no callers.", flusher("Job")],
    ["`Mailer` is small. 구현체는 하나다.", SECOND],
    [
      "No test calls `Smtp.send()`.",
      type("MailTest", "class MailTest {\n  void run(Mailer it) { it.send(null); }\n}"),
    ],
    ["`Smtp.flush()` has no callers in this package.", flusher("Job")],
    ["`Smtp.flush()` has no callers.", type("Job", "class Job {\n  void run() { vendor.get().flush(); }\n}")],
    [
      "`Mailer.send()` has exactly one caller.",
      edit("Outbox", "mailer.send(letter);", "mailer.send(letter);\n    mailer.send(null);"),
    ],
  ])("is a warning where it is unsure what was meant: %s", async (text, change) => {
    const project = projectSaying(text);
    project.commit(change);
    expect(await claimFindings(project)).toMatchObject([{ severity: "warning", rule: "references-changed" }]);
  });

  test("is a notice in an unpinned document", async () => {
    const project = Project.with(FILES);
    project.commit({ "mail.md": "`Mailer` has only one implementation.\n" });
    project.commit(SECOND);
    expect(findingsOf(await project.document())).toMatchObject([
      { rule: "references-changed", severity: "notice" },
    ]);
  });
});

test.each([
  ["a namesake is called", "`Smtp.flush()` has no callers.", flusher("Job", "Sink")],
  ["a test calls it", "`Smtp.flush()` has no callers.", flusher("SmtpTest")],
  ["production calls it", "No test calls `Smtp.flush()`.", flusher("Job")],
  [
    "a test has a fake",
    "`Mailer` has only one implementation.",
    type("MailTest", "class MailTest implements Mailer {}"),
  ],
  [
    "an abstract class comes between",
    "`Mailer` has only one implementation.",
    {
      ...type("Base", "abstract class Base implements Mailer {}"),
      ...edit("Smtp", "implements Mailer", "extends Base"),
    },
  ],
  ["the caller is renamed", "`Mailer.send()` has exactly one caller.", edit("Outbox", "drain", "empty")],
  [
    "the named caller calls twice",
    "`Mailer.send()` is only called by `Outbox`.",
    edit("Outbox", "Mailer mailer;", "Mailer mailer;\n  void again() { mailer.send(null); }"),
  ],
  [
    "a constant is added",
    "`Letter` has exactly two fields.",
    edit("Letter", "String to;", "String to;\n  static final int MOST = 1;"),
  ],
  [
    "a comment has the name",
    "Nothing uses `RetryTemplate`.",
    edit("Outbox", "class", "// RetryTemplate\nclass"),
  ],
])("a claim holds when %s", async (_, text, change) => {
  const project = projectSaying(text);
  project.commit(change);
  const { citations } = await project.document();
  expect(citations.filter(({ kind }) => kind === "claim")).toMatchObject([{ status: "fresh", findings: [] }]);
});

test("a claim that was never true raises no alarm, and says why", async () => {
  const project = projectSaying("`Mailer` has no implementations.");
  project.commit(SECOND);
  const { citations } = await project.document();
  expect(citations.find(({ kind }) => kind === "claim")).toMatchObject({
    status: "unresolved",
    reason: "the implementations of `Mailer` are not as it says at its baseline",
    findings: [],
  });
});
