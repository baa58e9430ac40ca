import type { Baseline } from "../baseline/baseline.js";
import { type CodeFile, isTestPath } from "../code/codebase.js";
import { declarationsOf } from "../code/declarations.js";
import type { CodeAt, Declared } from "../code/lookup.js";
import { searchWords } from "../code/search.js";
import type { SymbolName } from "../documents/citation.js";
import { isCompound, isSpelledAsType } from "../documents/symbols.js";
import { factsOf } from "../java/declarations.js";
import { outlineOf } from "../java/outline.js";
import { useAt } from "../java/uses.js";
import { isDefined, only, uniqueBy } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { type SymbolAnchor, type Unresolved, unresolved } from "./anchor.js";
import { ownMembers, typesBelow } from "./members.js";
import type { Scope } from "./scope.js";
import { membersAnchor } from "./symbol-anchor.js";

const MOST_CITED_FILES = 20;
/** A name in more files than this is not taken to have one declaration. */
const MOST_USERS = 60;
const MOST_USERS_IF_UNCITED = 20;
const MOST_USES_FOLLOWED = 8;
const ACCESSOR = /^(?:get|is|set|with)(?=\p{Lu})/u;
/** No declared name comes after these, as in `till.open`, `= open` and `return open`. */
const BEFORE_A_USE = /(?:[\w."(!]|[=?+|&:] |\b(?:return|new) )$/;
/** Three words, as in `countFloatSlowly` or `MAX_OPEN_TILLS`. */
const THREE_WORDS = /[\p{Ll}\d]\p{Lu}.*[\p{Ll}\d]\p{Lu}|\p{L}_.*\p{L}_\p{L}/u;

/** A member that is written without its type, such as `open()` or `replayUntil`. */
export async function resolveBareName(
  symbol: SymbolName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const { codebase, isPinned } = scope;
  const at = { codebase, snapshot: baseline.snapshot };
  const name = symbol.member ?? "";
  const paths = scope.filesNear(place, reachOf(symbol, place, scope)).slice(0, MOST_CITED_FILES);
  const words = [searchWords(name), ...(ACCESSOR.test(name) ? [["lombok"]] : [])];
  const near = await codebase.filesAt(
    at.snapshot,
    await codebase.java.holdingAmong(at.snapshot, paths, ...words),
  );
  for (const file of near) {
    const members = declaredIn(file, symbol);
    if (members.length)
      return membersAnchor(members, baseline, "this is the nearest cited type that declares it");
  }
  // A name that is spelled as a type is a member only of a cited type.
  if (isSpelledAsType(name) || (!isPinned && !isCompound(name)))
    return unresolved("absent", "no cited file declares it");

  const user = near.find(({ source }) => source.text.includes(name) && source.words.includes(name));
  if (!user) return resolveDistinctive(symbol, baseline, scope);
  const meant = isPinned ? await meaningIn(user, symbol, at) : undefined;
  const members = meant ?? (await onlyDeclaration(symbol, at, MOST_USERS));
  if (members.length)
    return membersAnchor(
      members,
      baseline,
      meant
        ? "this is what a cited file means by it"
        : "this is its only declaration, and a cited file uses it",
    );
  return unresolved(
    "unfit",
    meant ? "it is a local name, or a library's" : "no cited type declares it, nor any one other type",
  );
}

/** A long unpinned document cites many types, and one of them will have a `status` or a `get()`. */
function reachOf({ member = "", parameters }: SymbolName, place: Range, scope: Scope): Range | undefined {
  if (isCompound(member) || (scope.isPinned && member.length > 1)) return undefined;
  return parameters ? scope.sectionAround(place.start) : scope.document.text.lineAround(place.start);
}

/** A name of several words needs no type, if the production code declares it only once. */
export async function resolveDistinctive(
  symbol: SymbolName,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const { member = "", parameters } = symbol;
  const at = { codebase: scope.codebase, snapshot: baseline.snapshot };
  const isDistinctive = THREE_WORDS.test(member) || (isCompound(member) && (!!parameters || scope.isPinned));
  const members =
    isDistinctive && !scope.document.isRecord ? await onlyDeclaration(symbol, at, MOST_USERS_IF_UNCITED) : [];
  const isOwnName = ({ file, node, generated }: Declared): boolean => {
    const { modifiers, annotations } = factsOf(node);
    // A private field is more likely named for the option, column or parameter that the text means.
    const isHidden = node.kind === "field" && modifiers.includes("private") && !modifiers.includes("static");
    return (
      !isTestPath(file.path) &&
      !generated &&
      !isHidden &&
      !annotations.some(({ name }) => name === "Override")
    );
  };
  if (!members.length || !members.every(isOwnName))
    return unresolved("absent", "no cited file declares or uses it");
  return {
    ...membersAnchor(members, baseline, "this is its only declaration"),
    isIncidental: !scope.isPinned,
  };
}

/** The members of a name in the outermost type of a file that has any. */
function declaredIn(file: CodeFile, symbol: SymbolName): Declared[] {
  if (!mayDeclare(file, symbol.member ?? "")) return [];
  const byType = typesBelow(outlineOf(file.source).root).map((node) => ownMembers({ file, node }, symbol));
  return byType.find(({ length }) => length) ?? [];
}

/** A file that only uses a name need not be parsed. */
function mayDeclare({ source: { text } }: CodeFile, name: string): boolean {
  const property = name.replace(ACCESSOR, "");
  if (property !== name && text.includes("lombok") && text.includes(property.slice(1))) return true;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!/\w/.test(text[at + name.length] ?? "") && !BEFORE_A_USE.test(text.slice(Math.max(0, at - 8), at)))
      return true;
  return false;
}

async function onlyDeclaration(
  symbol: SymbolName,
  { codebase, snapshot }: CodeAt,
  mostUsers: number,
): Promise<Declared[]> {
  const paths = await codebase.java.holding(snapshot, [symbol.member ?? ""]);
  const files = paths.length > mostUsers ? [] : await codebase.filesAt(snapshot, paths);
  const found: Declared[][] = [];
  for (const file of files) {
    const members = declaredIn(file, symbol);
    if (members.length) found.push(members);
    if (found.length > 1) break;
  }
  return only(found) ?? [];
}

/** What all uses of a name in a file refer to: nothing if it is not the repository's, and undefined if they do not tell. */
async function meaningIn(
  file: CodeFile,
  { member = "" }: SymbolName,
  at: CodeAt,
): Promise<Declared[] | undefined> {
  const { source } = file;
  const uses = source
    .find([member])
    .slice(0, MOST_USES_FOLLOWED)
    .map((token) => useAt(source, token))
    .filter(isDefined);
  const meanings = await Promise.all(uses.map((use) => declarationsOf(use, file, at)));
  const [first, ...others] = meanings.flatMap(({ declarations }) => declarations);
  if (!first) return meanings.some(({ kind }) => kind === "unknown") ? undefined : [];
  const isOneType = others.every(({ node }) => node.parent === first.node.parent);
  if (!isOneType || (first.node.kind === "type" && !first.generated)) return [];
  return uniqueBy([first, ...others], ({ node }) => node);
}
