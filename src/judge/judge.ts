import type { DocumentContext } from "../baseline/baseline.js";
import { pathAmongCode } from "../baseline/baseline.js";
import { type Citation, type FileName, fileNamesOf, statedLine } from "../documents/citation.js";
import type { CodeAnchor, SymbolAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { fitsPath } from "../resolve/paths.js";
import type { Rules } from "../rules/catalog.js";
import { cached, memoized, once } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { code } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { evidentFile } from "../track/files.js";
import type { TrackedCode } from "../track/tracked-code.js";
import type { Tracker } from "../track/tracker.js";
import { judgePath, judgeSearch, watchFindings } from "./claims.js";
import { judgeCode } from "./code.js";
import { constantFindings } from "./constants.js";
import { excuseFor, isStillInUse } from "./excuses.js";
import { intactVerdict } from "./intact.js";
import { addLayoutFindings } from "./layout.js";
import { selectionOf } from "./selection.js";
import { judgeSymbol, spelled } from "./symbols.js";
import type { Finding, Judged, Verdict } from "./verdict.js";

/** Follows each bound citation of a document to the head, and says what became of it. */
export async function judgeDocument(
  context: DocumentContext,
  bindings: Binding[],
  tracker: Tracker,
  rules: Rules,
): Promise<Judged[]> {
  const judged = await Promise.all(
    bindings.map(async (binding) => {
      const verdict = await judgeCitation(binding, tracker, rules);
      const moved = movedFinding(binding, verdict, context);
      // A verdict may be shared, but each citation answers for findings of its own.
      const findings = verdict.findings.map((finding) => ({ ...finding }));
      if (moved) findings.push(moved);
      return { verdict: { ...verdict, findings }, ...binding };
    }),
  );
  await addLayoutFindings(judged, tracker);
  return judged;
}

async function judgeCitation(
  { citation, resolution }: Binding,
  tracker: Tracker,
  rules: Rules,
): Promise<Verdict> {
  switch (resolution.kind) {
    case "unresolved": {
      const isWatched = citation.kind === "claim" && citation.form === "watch";
      return {
        status: "unresolved",
        findings: isWatched
          ? [
              {
                rule: "missing-evidence",
                message: `${code(citation.entry)} cannot be watched: ${resolution.why}`,
              },
            ]
          : [],
      };
    }
    case "wrong":
      return { status: "wrong", findings: [{ rule: "wrong-at-baseline", message: resolution.why }] };
    case "search":
      return judgeSearch(resolution, tracker);
    case "fact":
      return { status: "unresolved", findings: [] };
    case "path":
      return judgePath(resolution, tracker);
    case "symbol":
      return follow(citation, resolution, tracker, rules);
    case "code": {
      const [verdict, constants] = await Promise.all([
        follow(citation, resolution, tracker, rules),
        constantFindings(resolution, tracker),
      ]);
      return verdict.head ? { ...verdict, findings: [...verdict.findings, ...constants] } : verdict;
    }
  }
}

export function trackingOf(
  citation: Citation,
  anchor: CodeAnchor | SymbolAnchor,
  tracker: Tracker,
): TrackedCode {
  const nodes = anchor.kind === "code" ? selectionOf(anchor).nodes : anchor.nodes;
  const watch =
    citation.kind === "symbol"
      ? "names"
      : anchor.kind === "code" && anchor.comments.length
        ? "javadoc"
        : "code";
  return tracker.track(anchor.baseline.snapshot, anchor.file, nodes, watch);
}

const verdictsByName = memoized((_trail: TrackedCode) => new Map<string, Promise<Verdict>>());

async function follow(
  citation: Citation,
  anchor: CodeAnchor | SymbolAnchor,
  tracker: Tracker,
  rules: Rules,
): Promise<Verdict> {
  const { file, lines } = anchor;
  if (tracker.head.blobAt(file.path) === file.blob)
    return { status: "fresh", head: { path: file.path, ...lines }, findings: [] };

  const revisions = { codebase: tracker.codebase, from: anchor.baseline.snapshot, to: tracker.head };
  const now = anchor.kind === "code" && (await evidentFile(revisions, file));
  const intact = now && intactVerdict(anchor, now);
  if (intact) return intact;

  const trail = trackingOf(citation, anchor, tracker);
  const judge = async (): Promise<Verdict> => {
    const verdicts = new Map<Counterpart | undefined, Verdict>();
    const verdictAt = (counterpart: Counterpart | undefined): Verdict =>
      cached(verdicts, counterpart, () => judgeAt(citation, anchor, counterpart, rules));
    const verdict = verdictAt(await trail.counterpart());
    const withCause = (finding: Finding): Finding => ({
      findCause: once(() =>
        trail.causeOf((counterpart) =>
          verdictAt(counterpart).findings.some(({ rule }) => rule === finding.rule),
        ),
      ),
      ...finding,
    });
    return (
      (await excuseFor(anchor, verdict, tracker)) ?? { ...verdict, findings: verdict.findings.map(withCause) }
    );
  };
  if (citation.kind !== "symbol" || anchor.kind !== "symbol") return judge();
  // Many documents name the same method.
  const verdict = await cached(
    verdictsByName(trail),
    `${citation.names.length} ${spelled(citation.symbol)}`,
    judge,
  );
  if (verdict.status !== "removed" || !(await isStillInUse(citation, anchor, tracker))) return verdict;
  const lowered = (finding: Finding): Finding => ({
    ...finding,
    message: `${finding.message}, but other code still uses that name`,
    atMost: "notice",
  });
  return { ...verdict, findings: verdict.findings.map(lowered) };
}

function judgeAt(
  citation: Citation,
  anchor: CodeAnchor | SymbolAnchor,
  counterpart: Counterpart | undefined,
  rules: Rules,
): Verdict {
  if (anchor.kind === "code") return judgeCode(anchor, counterpart, rules);
  // `Till.java` names the file, whatever the type in it is called.
  const isFile = fileNamesOf(citation).length > 0;
  const written = isFile
    ? { types: [anchor.nodes[0]?.name ?? ""] }
    : ("symbol" in citation && citation.symbol) || { types: [] };
  const verdict = judgeSymbol(anchor, written, counterpart, rules);
  if (citation.kind !== "claim") return verdict;
  const findings = watchFindings(anchor, counterpart);
  return { ...verdict, status: findings.length && verdict.head ? "changed" : verdict.status, findings };
}

/** The spellings of a citation's file that are not true of where the code is now. */
export function staleNames(
  { citation, resolution }: Binding,
  headPath: string,
  context: DocumentContext,
): FileName[] {
  if (!("file" in resolution)) return [];
  const documentPath = pathAmongCode(context);
  return fileNamesOf(citation).filter(
    (name) => headPath !== resolution.file.path && !fitsPath(name, headPath, documentPath),
  );
}

function movedFinding(
  binding: Binding,
  { status, head }: Verdict,
  context: DocumentContext,
): Finding | undefined {
  const { citation, resolution } = binding;
  if (!head || status !== "moved" || !("file" in resolution)) return undefined;
  const isRange = citation.kind === "line" && citation.endLine > citation.line;
  const shown = ({ line, endLine }: { line: number; endLine: number }): string =>
    isRange ? `${line}-${endLine}` : `${line}`;
  const isRenumbered = statedLine(citation) !== undefined && shown(head) !== shown(resolution.lines);
  const isInOtherFile = citation.kind === "line" && fileName(head.path) !== fileName(resolution.file.path);
  if (isInOtherFile || staleNames(binding, head.path, context).length) {
    return {
      rule: "line-moved",
      message: `the code moved to ${head.path}${statedLine(citation) ? `:${shown(head)}` : ""}`,
    };
  }
  return isRenumbered
    ? {
        rule: "line-moved",
        message: `${isRange ? "lines" : "line"} ${shown(resolution.lines)} ${isRange ? "are" : "is"} now ${shown(head)}`,
      }
    : undefined;
}
