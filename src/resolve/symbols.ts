import type { Baseline } from "../baseline/baseline.js";
import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { FileName, SymbolName } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import { namesOf, packageOf, parameterTypesOf, supertypesOf } from "../java/declarations.js";
import { ancestorsOf, isCallable, type Node } from "../java/node.js";
import { declarationsNamed, mainTypeOf, typeNamed } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { bareType } from "../java/top-level.js";
import { platformNames } from "../rules/catalog.js";
import { cached, only, sameItems, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { fileName, stem } from "../support/paths.js";
import type { Range } from "../support/range.js";
import { code } from "../support/words.js";
import { type SymbolAnchor, type Unresolved, unresolved } from "./anchor.js";
import { pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";

const MOST_CITED_FILES = 20;
/** A name in more files than this is not taken to have one declaration. */
const MOST_USERS = 60;
const MOST_SUPERTYPES = 4;
const OF_EVERY_TYPE = new Set(["toString", "equals", "hashCode"]);

/** `replayUntil` and `COMPLETED_REPLAY` can hardly be anything but code; `status` can. */
const isCompound = (name: string): boolean => /[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]/.test(name);

export function symbolAnchor(file: CodeFile, nodes: Node[], baseline: Baseline, why: string): SymbolAnchor {
  const [first] = nodes as [Node];
  return {
    kind: "symbol",
    baseline,
    file,
    nodes,
    lines: file.source.linesOf({ start: first.nameAt, end: first.end }),
    why,
  };
}

export async function resolveFile(
  name: FileName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const files = await scope.codebase.filesAt(
    baseline.snapshot,
    pathsFor(name, baseline.snapshot, scope.documentPath),
  );
  if (!files.length) return unresolved("absent", `there is no ${fileName(name.path)} at its baseline`);
  const file = scope.choose(files, place);
  if ("kind" in file) return file;
  const type = bareType(file.source, stem(file.path)) ?? mainTypeOf(file.source, stem(file.path));
  return type
    ? symbolAnchor(file, [type], baseline, "it names this file")
    : unresolved("unfit", "the file declares no type");
}

export async function resolveSymbol(
  symbol: SymbolName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  if (!symbol.types.length) return resolveBareName(symbol, place, baseline, scope);
  const types = await findTypes(symbol, baseline, scope);
  const [outer = ""] = symbol.types;
  if (!types.length)
    return unresolved("absent", `the repository declares no ${code(symbol.types.join("."))} at its baseline`);
  if (symbol.member) {
    const declaring =
      types.length > 1 ? types.filter(({ type }) => membersNamed(type.children, symbol).length) : [];
    const chosen = scope.choose(declaring.length ? declaring : types, place);
    return "kind" in chosen ? chosen : findMember(chosen, symbol, baseline, scope, MOST_SUPERTYPES);
  }
  const chosen = scope.choose(types, place);
  if ("kind" in chosen) return chosen;
  const isNested = chosen.type.parent?.kind === "type" && symbol.types.length === 1;
  const isVague = !symbol.packageName && (platformNames().has(outer) || (isNested && !isCompound(outer)));
  if (isVague && (!scope.cites(chosen.path) || (isNested && isTestPath(chosen.path))))
    return unresolved("ambiguous", `${code(outer)} alone may as well be an example, or a library's type`);
  const why =
    types.length > 1
      ? `of ${types.length} types of this name, the document points to this one`
      : "it is the only type of this name";
  return symbolAnchor(chosen.file, [chosen.type], baseline, why);
}

interface FoundType {
  path: string;
  file: CodeFile;
  type: Node;
}

const typesFound = derived((_snapshot: Snapshot) => new Map<string, Promise<FoundType[]>>());

/** Many documents name the same type. */
function findTypes(symbol: SymbolName, baseline: Baseline, scope: Scope): Promise<FoundType[]> {
  const key = `${symbol.packageName} ${symbol.types} ${!!symbol.member}`;
  return cached(typesFound(baseline.snapshot), key, () => searchTypes(symbol, baseline, scope));
}

async function searchTypes(
  { types: [outer = "", ...nested], packageName, member }: SymbolName,
  { snapshot }: Baseline,
  { codebase }: Scope,
): Promise<FoundType[]> {
  const named = snapshot.named(`${outer}.java`);
  const paths = named.length ? named : await codebase.java.declaring(snapshot, outer);
  const files = paths.length > MOST_USERS ? [] : await codebase.filesAt(snapshot, paths);
  return files.flatMap((file) => {
    let type =
      (member || nested.length ? undefined : bareType(file.source, outer)) ?? typeNamed(file.source, outer);
    for (const name of nested)
      type = type?.children.find((child) => child.kind === "type" && child.name === name);
    const isInPackage = !packageName || `.${packageOf(file.source)}`.endsWith(`.${packageName}`);
    return type && isInPackage ? { path: file.path, file, type } : [];
  });
}

async function findMember(
  { file, type }: FoundType,
  symbol: SymbolName,
  baseline: Baseline,
  scope: Scope,
  depth: number,
): Promise<SymbolAnchor | Unresolved> {
  const named = declarationsNamed(file.source, symbol.member === "new" ? type.name : (symbol.member ?? ""));
  const members = membersNamed(
    named.filter(({ parent }) => parent === type),
    symbol,
  );
  if (members.length) return symbolAnchor(file, members, baseline, `${code(type.name)} declares it`);
  for (const name of depth ? supertypesOf(type) : []) {
    const [inherited, other] = baseline.snapshot.named(`${name}.java`).length
      ? await findTypes({ types: [name], member: symbol.member }, baseline, scope)
      : [];
    const found =
      inherited && !other ? await findMember(inherited, symbol, baseline, scope, depth - 1) : undefined;
    if (found?.kind === "symbol") return found;
  }
  // `Order.build()` is how people name a method of `Order.Builder`.
  const nested =
    depth === MOST_SUPERTYPES && !OF_EVERY_TYPE.has(symbol.member ?? "")
      ? membersNamed(
          named.filter((node) => ancestorsOf(node).includes(type)),
          symbol,
        )
      : [];
  const owner = only(unique(nested.map(({ parent }) => parent)));
  if (owner && nested.every(isCallable))
    return symbolAnchor(file, nested, baseline, `its nested type ${code(owner.name)} declares it`);
  return unresolved("absent", `${code(type.name)} declares no ${code(symbol.member ?? "")} at its baseline`);
}

/** Empty brackets stand for every overload. Words in them may be types, parameter names, or both. */
function membersNamed(nodes: Node[], { member = "", parameters }: SymbolName): Node[] {
  const named = nodes.filter(
    (node) =>
      node.kind !== "type" &&
      (member === "new" ? node.kind === "constructor" : namesOf(node).includes(member)),
  );
  if (!parameters) return named;
  const callable = named.filter((node) => isCallable(node) || node.kind === "component");
  if (!parameters.length || parameters.some((parameter) => /^(\.\.\.?|…)$/.test(parameter))) return callable;
  const types = parameters.map((parameter) =>
    parameter
      .replace(/^final /, "")
      .replace(/\s*\.\.\./, "[]")
      .split(" ")[0]
      ?.replace(/.*\./, ""),
  );
  const ofLength = callable.filter((node) => parameterTypesOf(node).length === types.length);
  const ofTypes = ofLength.filter((node) => sameItems(parameterTypesOf(node), types));
  return ofTypes.length ? ofTypes : ofLength.length ? ofLength : callable;
}

/** A name that only ever follows a dot is used there, not declared, and the file need not be outlined. */
const mayDeclare = (source: Source, name: string): boolean =>
  source.find([name]).some((token) => source.words[token - 1] !== ".");

/** The nearest cited type that declares it, else its only declaration if a cited file uses it. */
async function resolveBareName(
  symbol: SymbolName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const { codebase, isPinned, document } = scope;
  const { snapshot } = baseline;
  const name = symbol.member ?? "";
  const declaredIn = (file: CodeFile): Node[] => {
    const members = mayDeclare(file.source, name)
      ? membersNamed(declarationsNamed(file.source, name), symbol)
      : [];
    const owner =
      members.find((member) => member.parent?.parent?.kind === "file")?.parent ?? members[0]?.parent;
    return members.filter((member) => member.parent === owner);
  };
  // A long unpinned document cites many types, and one of them will have a `status` or a `get()`.
  const isPlain = !isCompound(name) && !isPinned;
  const within = !isPlain
    ? undefined
    : symbol.parameters
      ? scope.sectionAround(place.start)
      : document.text.lineAround(place.start);
  const near = await codebase.filesAt(snapshot, scope.filesNear(place, within).slice(0, MOST_CITED_FILES));
  const users = near.filter(
    ({ source }) => source.isJava && source.text.includes(name) && source.words.includes(name),
  );
  for (const file of users) {
    const members = declaredIn(file);
    if (members.length)
      return symbolAnchor(file, members, baseline, "this is the nearest cited type that declares it");
  }
  if (!users.length || isPlain) return unresolved("absent", "no cited file declares or uses it");
  const paths = await codebase.java.holding(snapshot, [name]);
  const declaring =
    paths.length > MOST_USERS
      ? undefined
      : (await codebase.filesAt(snapshot, paths)).filter((file) => declaredIn(file).length);
  const [file] = declaring ?? [];
  if (file && declaring?.length === 1)
    return symbolAnchor(
      file,
      declaredIn(file),
      baseline,
      "this is its only declaration, and a cited file uses it",
    );
  return unresolved(
    "unfit",
    declaring?.length === 0
      ? "the repository does not declare it"
      : "several types may declare it, and none of them is cited",
  );
}
