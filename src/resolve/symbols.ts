import type { Baseline } from "../baseline/baseline.js";
import type { FileName, SymbolName } from "../documents/citation.js";
import { mayBeType } from "../documents/symbols.js";
import { mainTypeOf } from "../java/outline.js";
import { stem } from "../support/paths.js";
import type { Range } from "../support/range.js";
import { code } from "../support/words.js";
import { type SymbolAnchor, type Unresolved, unresolved } from "./anchor.js";
import { resolveBareName } from "./bare-names.js";
import { findMembers, ownMembers } from "./members.js";
import { doubtAboutPath, isOtherFile } from "./path-doubts.js";
import { pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";
import { membersAnchor, symbolAnchor } from "./symbol-anchor.js";
import { findTypes, isPlaceholder, isVague } from "./types.js";

/** `Till.java` or `Till.java#close`. */
export async function resolveFile(
  name: FileName,
  { member, parameters }: SymbolName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const { snapshot } = baseline;
  const { codebase, documentPath } = scope;
  const paths = pathsFor(name, snapshot, documentPath).filter((path) => !isOtherFile(name, path, scope));
  const files = await codebase.filesAt(snapshot, paths);
  if (!files.length) return unresolved("absent", `there is no ${name.path} at its baseline`);
  const file = scope.choose(files, place);
  if ("kind" in file) return file;
  const { path, source } = file;
  if (
    name.form !== "link" &&
    !name.path.includes("/") &&
    isPlaceholder(stem(path), scope) &&
    !scope.cites(path)
  )
    return unresolved("ambiguous", `${code(name.path)} alone may as well be an example`);
  const type = mainTypeOf(source, stem(path));
  if (!type) return unresolved("unfit", "the file declares no type");
  const doubt = doubtAboutPath(name, path, place, snapshot, scope);
  const readAs = { types: [], member, parameters };
  const members = member ? await findMembers({ file, node: type }, readAs, { codebase, snapshot }) : [];
  // The path must follow its own file, so a member that is inherited from another does not count.
  return members[0]?.file.path === path
    ? { ...membersAnchor(members, baseline, "it names this file and member"), readAs, doubt }
    : { ...symbolAnchor(file, [type], baseline, "it names this file"), doubt };
}

export async function resolveSymbol(
  symbol: SymbolName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const resolution = await resolveReading(symbol, place, baseline, scope);
  const readAs =
    resolution.kind === "unresolved" && resolution.cause !== "ambiguous" && otherReading(symbol, baseline);
  const other = readAs && (await resolveReading(readAs, place, baseline, scope));
  return other && other.kind === "symbol" ? { ...other, readAs } : resolution;
}

/** The name as code that breaks the conventions of letter case may mean it. */
function otherReading(symbol: SymbolName, { snapshot }: Baseline): SymbolName | undefined {
  const { types, member, parameters, packageName } = symbol;
  const hasFile = (type: string): boolean => snapshot.named(`${type}.java`).length > 0;
  const [outer = "", last = ""] = [types[0], types.at(-1)];
  // `State.PaidInFull`, and `PaidInFull` alone, is a member.
  if (!member || member === last)
    return packageName && types.length === 1
      ? undefined
      : { ...symbol, types: types.slice(0, -1), member: last };
  // `URL` and `Net.URL` are types.
  if (!parameters && (types.length ? mayBeType(member) : hasFile(member)))
    return { packageName, types: [...types, member] };
  // `iPhone.ring()` is no call on a variable.
  const uncapitalized = outer.charAt(0).toLowerCase() + outer.slice(1);
  return types.length === 1 && uncapitalized !== outer && hasFile(uncapitalized)
    ? { ...symbol, types: [uncapitalized] }
    : undefined;
}

async function resolveReading(
  symbol: SymbolName,
  place: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  if (!symbol.types.length) return resolveBareName(symbol, place, baseline, scope);
  const { snapshot } = baseline;
  const { codebase } = scope;
  const types = await findTypes(symbol, snapshot, codebase);
  const title = code(symbol.types.join("."));
  if (!types.length) return unresolved("absent", `the repository declares no ${title} at its baseline`);
  const declaring =
    symbol.member && types.length > 1 ? types.filter((type) => ownMembers(type, symbol).length) : [];
  const type = scope.choose(declaring.length ? declaring : types, place);
  if ("kind" in type) return type;
  if (symbol.member) {
    const members = await findMembers(type, symbol, { codebase, snapshot });
    const [first] = members;
    if (!first) return unresolved("absent", `${title} declares no ${code(symbol.member)} at its baseline`);
    return membersAnchor(members, baseline, `${code(first.node.parent?.name || type.node.name)} declares it`);
  }
  if (isVague(symbol, type, scope))
    return unresolved("ambiguous", `${title} alone may as well be an example, or a library's type`);
  const why =
    types.length > 1
      ? `of ${types.length} types of this name, the document points to this one`
      : "it is the only type of this name";
  return symbolAnchor(type.file, [type.node], baseline, why);
}
