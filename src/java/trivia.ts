import { descriptiveAnnotations } from "../rules/catalog.js";
import { derived } from "../support/memo.js";
import { indexesOf, type Range } from "../support/range.js";
import { packageOf } from "./declarations.js";
import { importsIn } from "./imports.js";
import { isIdentifier } from "./lexer.js";
import { type Node, ownPart, ownTokens, type Stretch } from "./node.js";
import type { Source } from "./source.js";
import { statementsOf } from "./statements.js";
import { localsOf, type Use, usesIn } from "./uses.js";

// Trivia are the tokens of a member that can come and go without changing what it does.

const LOGGER = /^(?:log|logger|\w*[a-z]Log(?:ger)?|(?:\w+_)?LOG(?:GER)?|Log|getLog(?:ger)?)$/;
const LOG_METHOD = /^(?:at[A-Z]\w+|trace|debug|info|warn|warning|error|fatal|severe|fine[rst]*|log)f?$/;
const LOG_TEST = /^is(?:[A-Z]\w*Enabled|Loggable)$/;
const EXCEPTION = /(?:Exception|Error)$/;
const ASSERTION = /^(?:Assert|Preconditions|Validate|requireNonNull|check(?:Argument|State|NotNull))$/;
const BRACED = new Set(["if", "for", "while", "do"]);

const isOnLogger = ({ receiver }: Use): boolean => receiver?.kind === "use" && LOGGER.test(receiver.use.name);

/** `log.debug(…);`, or an `if (log.isDebugEnabled())` around nothing else. */
function isLogging(statement: Node): boolean {
  const { source, kind, children } = statement;
  if (kind !== "statement" && kind !== "if") return false;
  const header = { start: statement.start, end: children[0]?.start ?? statement.end };
  const uses = usesIn(source, header);
  const calls = uses.filter((use) => use.kind === "call");
  if (kind === "if")
    return (
      calls.length === 1 &&
      calls.every((call) => isOnLogger(call) && LOG_TEST.test(call.name)) &&
      children.every(isLogging)
    );
  const call = calls.find(isOnLogger);
  return (
    !!call &&
    LOG_METHOD.test(call.name) &&
    !uses.some((use) => use.kind === "write") &&
    uses.indexOf(call) <= 1
  );
}

export const loggingIn: (member: Node) => Node[] = derived((member) =>
  statementsOf(member).filter(isLogging),
);

/** The braces around a single statement. Those around an `if` stay: they decide which `if` an `else` belongs to. */
function spareBraces(statement: Node, logging: readonly Node[]): number[] {
  const { source, children } = statement;
  const opening = ownTokens(statement).filter((token) => source.words[token] === "{");
  return opening.flatMap((open) => {
    const close = source.partner(open);
    const inside = children.filter(
      (child) => open < child.start && child.end <= close && !logging.includes(child),
    );
    return inside.length === 1 && inside[0]?.kind !== "if" ? [open, close] : [];
  });
}

/** The sentences that are given to an exception or an assertion. A code such as `"NOT_FOUND"` is none. */
function failureMessagesIn({ source, start, end }: Stretch): number[] {
  const { words } = source;
  const takesMessage = ({ kind, name, receiver }: Use): boolean =>
    kind === "new"
      ? EXCEPTION.test(name)
      : kind === "call" &&
        (ASSERTION.test(name) || (receiver?.kind === "use" && ASSERTION.test(receiver.use.name)));
  return usesIn(source, { start, end })
    .filter((use) => takesMessage(use) && words[use.token + 1] === "(")
    .flatMap(({ token }) => indexesOf({ start: token + 2, end: source.partner(token + 1) }))
    .filter((token) => /^".* .*"$/.test(words[token] ?? ""));
}

/** `final`, descriptive annotations, spare braces, a `this.` that hides nothing, logging, and the wording of a failure. */
export const triviaIn: (member: Node) => ReadonlySet<number> = derived((member) => {
  const { source } = member;
  const { words } = source;
  const logging = loggingIn(member);
  const locals = new Set(localsOf(member).map(({ name }) => name));
  const ranges: Range[] = [...logging];
  for (const { kind, name, token, receiver } of usesIn(source, ownPart(member))) {
    if (kind === "annotation" && descriptiveAnnotations().has(name) && words[token - 1] === "@")
      ranges.push({
        start: token - 1,
        end: words[token + 1] === "(" ? source.partner(token + 1) + 1 : token + 1,
      });
    if (
      receiver?.kind === "this" &&
      !receiver.outer &&
      (kind === "call" || (kind !== "reference" && !locals.has(name)))
    )
      ranges.push({ start: token - 2, end: token });
  }
  return new Set([
    ...ranges.flatMap(indexesOf),
    ...failureMessagesIn(ownPart(member)),
    ...indexesOf(ownPart(member)).filter((token) => words[token] === "final"),
    ...statementsOf(member).flatMap((statement) =>
      BRACED.has(statement.kind) ? spareBraces(statement, logging) : [],
    ),
  ]);
});

/** The qualifiers in a member that the imports of one of these files would make needless: the `java.util.` of `java.util.List`. */
export function spareQualifiersIn(member: Node, files: readonly Source[]): number[] {
  const { words } = member.source;
  const imported = files.flatMap((file) => [
    ...importsIn(file).map(({ parts, isWildcard }) => `.${parts.join(".")}${isWildcard ? ".*" : ""}`),
    `.${packageOf(file)}.*`,
    ".java.lang.*",
  ]);
  const spare: number[] = [];
  for (let start = member.start; start < ownPart(member).end; start++) {
    if (words[start - 1] === "." || !isIdentifier(words[start])) continue;
    let qualifier = "";
    let spareEnd = start;
    for (let at = start; words[at + 1] === "." && isIdentifier(words[at + 2]); at += 2) {
      qualifier += `.${words[at]}`;
      // A package must be given whole: a variable may be called as its last part is.
      const fits = (name: string): boolean =>
        imported.some((path) => (/^\.\p{Lu}/u.test(qualifier) ? path.endsWith(name) : path === name));
      if (fits(`${qualifier}.${words[at + 2]}`) || fits(`${qualifier}.*`)) spareEnd = at + 2;
    }
    spare.push(...indexesOf({ start, end: spareEnd }));
  }
  return spare;
}
