import type { SymbolName } from "../documents/citation.js";
import { isConstant, namesOf, packageOf, supertypesOf } from "../java/declarations.js";
import {
  ancestorsOf,
  bodyOf,
  isCallable,
  type Node,
  ownPart,
  sameTokens,
  signatureOf,
  titleOf,
} from "../java/node.js";
import type { SymbolAnchor } from "../resolve/anchor.js";
import type { Rules } from "../rules/catalog.js";
import { isDefined, uniqueBy } from "../support/collections.js";
import { code } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { describeEdit } from "./differences.js";
import { hasSameBody, memberFinding, signatureFinding, staleJavadocFinding } from "./members.js";
import { CONDITION, queryFindings } from "./queries.js";
import { type Finding, type NodePair, type Verdict, viewOf, viewsOf } from "./verdict.js";

export function pairsOf(anchor: SymbolAnchor, counterpart: Counterpart | undefined): NodePair[] {
  return anchor.nodes.flatMap((from) => {
    const to = counterpart?.nodes.get(from);
    return counterpart && to ? { before: anchor.file, after: counterpart.file, from, to } : [];
  });
}

/** What became of a named type or member. `written` is how the text spells it. */
export function judgeSymbol(
  anchor: SymbolAnchor,
  written: SymbolName,
  counterpart: Counterpart | undefined,
  rules: Rules,
): Verdict {
  const all = pairsOf(anchor, counterpart);
  // Of several overloads, one that keeps the name keeps the text true.
  const keeping = all.filter((pair) => !newNameOf(written, pair));
  const pairs = keeping.length ? keeping : all;
  const [first] = pairs;
  const [node] = anchor.nodes as [Node];
  if (!first) {
    return {
      status: "removed",
      findings: [
        {
          rule: "code-removed",
          message: `${code(titleOf(node))} is gone`,
          before: viewOf(anchor.file, signatureOf(node)),
        },
      ],
    };
  }
  const { from, to, after } = first;
  const head = { path: after.path, ...after.source.linesOf({ start: to.nameAt, end: to.end }) };
  const newName = newNameOf(written, first);
  const findings: Finding[] = pairs.flatMap((pair) => changesTo(pair, rules));
  if (newName) {
    const message = `${code(spelled(written))} is now ${code(newName)}`;
    findings.unshift({
      rule: "symbol-renamed",
      message,
      ...viewsOf(first, signatureOf(from), signatureOf(to)),
      state: newName,
    });
  }
  if (pairs.length < anchor.nodes.length)
    findings.push({ rule: "member-changed", message: `an overload of ${code(titleOf(node))} is gone` });
  const isChanged =
    !!newName || (from.kind !== "type" && pairs.some((pair) => !sameTokens(pair.from, pair.to)));
  const status = isChanged
    ? "changed"
    : head.path === anchor.file.path && head.line === anchor.lines.line
      ? "fresh"
      : "moved";
  return { status, head, findings: uniqueBy(findings, ({ message }) => message), newName };
}

function changesTo(pair: NodePair, rules: Rules): Finding[] {
  const { from, to } = pair;

  const isSame = sameTokens(ownPart(from), ownPart(to));
  // A type has no conditions, so only rules of the user's own can apply to it.
  const applicable = [...rules.values()].filter((rule) => from.kind !== "type" || rule.id !== CONDITION);
  const queried = isSame
    ? []
    : queryFindings(applicable, { ...pair, from: [ownPart(from)], to: [ownPart(to)] });
  // A named type must only still exist.
  if (from.kind === "type") return queried;
  if (isSame) return [memberFinding(pair)].filter(isDefined);
  const beyondText = (finding: Finding): Finding => ({ isBeyondText: true, ...finding });
  const findings = queried.map((finding) =>
    finding.rule === CONDITION
      ? beyondText({ ...finding, message: `in ${code(titleOf(from))}, a ${finding.message}` })
      : finding,
  );
  const signature = differsBeyondName(pair) ? signatureFinding(pair) : undefined;
  if (signature) findings.push(beyondText(signature));
  const value = valueFinding(pair);
  if (value) findings.push(value);
  const isExplained = findings.length > 0 || (from.name !== to.name && hasSameBody(pair));
  return [...findings, isExplained ? undefined : memberFinding(pair), staleJavadocFinding(pair)].filter(
    isDefined,
  );
}

function differsBeyondName({ from, to }: NodePair): boolean {
  const key = ({ source, start, nameAt, bodyAt }: Node): string =>
    source.keyOf({ start, end: nameAt }) + source.keyOf({ start: nameAt + 1, end: bodyAt });
  return key(from) !== key(to);
}

/** A constant that has another value. */
export function valueFinding(pair: NodePair): Finding | undefined {
  const { from, to } = pair;
  if (!isConstant(from) || hasSameBody(pair)) return undefined;
  const edit = describeEdit(bodyOf(from), bodyOf(to));
  return {
    rule: "code-changed",
    message: `the value of ${code(titleOf(from))} ${edit}`,
    ...viewsOf(pair, from, to),
  };
}

export const spelled = ({ packageName, types, member }: SymbolName): string =>
  [packageName, ...types, member].filter(Boolean).join(".");

/** The name as the text would have to spell it now, if that differs. */
function newNameOf(written: SymbolName, { from, to }: NodePair): string | undefined {
  const typesOf = (node: Node): Node[] =>
    [node, ...ancestorsOf(node)].filter(({ kind }) => kind === "type").reverse();
  const last = (node: Node): string[] =>
    written.types.length
      ? typesOf(node)
          .slice(-written.types.length)
          .map(({ name }) => name)
      : [];
  // The text may name a subtype, which has the member by inheritance: then, or now that it has moved up.
  const wasInherited = last(from).join() !== written.types.join();
  const hasMovedUp =
    from.kind !== "type" && !!from.parent && supertypesOf(from.parent).includes(to.parent?.name ?? "");
  const keepsTypes = wasInherited || hasMovedUp;
  const keepsMember =
    !written.member ||
    written.member === "new" ||
    namesOf(to).includes(written.member) ||
    (isCallable(to) && to.name === written.member);
  const now = spelled({
    packageName:
      !written.packageName || keepsTypes || `.${packageOf(to.source)}`.endsWith(`.${written.packageName}`)
        ? written.packageName
        : packageOf(to.source),
    types: keepsTypes ? written.types : last(to),
    member: keepsMember ? written.member : to.name,
  });
  return now === spelled(written) ? undefined : now;
}
