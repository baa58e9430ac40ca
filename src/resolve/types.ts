import type { Codebase } from "../code/codebase.js";
import { isTestPath } from "../code/codebase.js";
import type { Declared } from "../code/lookup.js";
import type { SymbolName } from "../documents/citation.js";
import { isCompound } from "../documents/symbols.js";
import type { Snapshot } from "../git/snapshot.js";
import { packageOf } from "../java/declarations.js";
import { typeNamed } from "../java/outline.js";
import { platformNames } from "../rules/catalog.js";
import type { Scope } from "./scope.js";

export interface FoundType extends Declared {
  path: string;
}

/** A name in more files than this is not about any one of them. */
const MOST_NAMESAKES = 60;
/** What tutorials call the class that the reader is to write. */
const PLACEHOLDER = /^(?:My[A-Z]\w*|Your[A-Z]\w*|Example|Sample|Demo|Foo|Bar|Baz|Main|App|Hello(?:World)?)$/;

/** Every type that the types and package of a name fit. */
export async function findTypes(
  { types: [outer = "", ...nested], packageName }: SymbolName,
  snapshot: Snapshot,
  codebase: Codebase,
): Promise<FoundType[]> {
  const named = snapshot.named(`${outer}.java`);
  const paths = named.length ? named : await codebase.java.declaring(snapshot, outer);
  const files = paths.length > MOST_NAMESAKES ? [] : await codebase.filesAt(snapshot, paths);
  return files.flatMap((file) => {
    if (packageName && !`.${packageOf(file.source)}`.endsWith(`.${packageName}`)) return [];
    let node = typeNamed(file.source, outer);
    for (const name of nested)
      node = node?.children.find((child) => child.kind === "type" && child.name === name);
    return node ? { path: file.path, file, node } : [];
  });
}

/** Whether a name alone may as well be that of an example, or of a library's type. */
export function isVague(
  { types: [name = "", nested], packageName }: SymbolName,
  { path, node }: FoundType,
  scope: Scope,
): boolean {
  if (packageName || nested) return false;
  const isPlainAndNested = node.parent?.kind === "type" && !isCompound(name);
  if (isPlainAndNested && isTestPath(path)) return true;
  if (scope.cites(path)) return false;
  const isFixture = !scope.isPinned && isTestPath(path) && !isCompound(name);
  return (
    isPlainAndNested ||
    isFixture ||
    name.length === 1 ||
    platformNames().has(name) ||
    isPlaceholder(name, scope)
  );
}

export const isPlaceholder = (name: string, scope: Scope): boolean =>
  !scope.isPinned && PLACEHOLDER.test(name);
