import { factsOf, packageOf, type TypeName } from "../java/declarations.js";
import { importsIn, moduleOf } from "../java/imports.js";
import { isKeyword } from "../java/lexer.js";
import { memberOf, type Node } from "../java/node.js";
import { declarationsNamed, topLevelType } from "../java/outline.js";
import { declarationsAround, localClassAt, ownerOf } from "../java/uses.js";
import { platformNames } from "../rules/catalog.js";
import { cached } from "../support/collections.js";
import { sharedStart } from "../support/paths.js";
import { type CodeFile, isTestPath } from "./codebase.js";
import { type Declared, firstAnswer, isSameDeclaration, type Lookup } from "./lookup.js";

// From the name of a type to its declaration, by Java's scoping.

/** A type variable, such as the `T` of `class Box<T extends Item>`, with the declaration that has it. */
export interface TypeVariable {
  owner: Node;
  index: number;
}

/** A type after `extends` or `implements`. `declared` is undefined for a library's. */
export interface Supertype {
  name: TypeName | undefined;
  declared: Declared | undefined;
}

/** Of the files that share a name, only the nearest so many are opened. */
const MOST_NAMESAKES = 20;
const MOST_SUPERTYPES = 200;

/** What a simple name means as a type at a token. Nothing if the repository does not declare it. */
export async function simpleType(
  name: string,
  file: CodeFile,
  token: number,
  lookup: Lookup,
): Promise<Declared | TypeVariable | undefined> {
  const local = localClassAt(file.source, token, name);
  if (local) return { file, node: local };
  for (const node of declarationsAround(file.source, token)) {
    const index =
      node.kind === "field"
        ? -1
        : factsOf(node).typeParameters.findIndex((parameter) => parameter.name === name);
    if (index >= 0) return { owner: node, index };
    // A type's members are in scope in its body, but not after its `extends`.
    const seesMembers =
      node.kind === "type" &&
      (token >= node.bodyAt ||
        factsOf(node).parameters.some(({ start, end }) => start <= token && token < end));
    const member = seesMembers ? await memberType({ file, node }, name, lookup) : undefined;
    if (member) return member;
  }
  const own = topLevelType(file.source, name);
  return own ? { file, node: own } : importedType(name, file, lookup);
}

async function importedType(name: string, file: CodeFile, lookup: Lookup): Promise<Declared | undefined> {
  const imports = importsIn(file.source).filter(({ isModule }) => !isModule);
  const single = imports.filter(({ parts, isWildcard }) => !isWildcard && parts.at(-1) === name);
  const imported = await firstAnswer(single, ({ parts }) => qualifiedType(parts, file, lookup));
  if (imported || single.some(({ isStatic }) => !isStatic)) return imported;
  const wildcards = imports.filter(({ isWildcard }) => isWildcard);
  return (
    (await typeInPackage(packageOf(file.source), name, file, lookup)) ??
    (await firstAnswer(wildcards, ({ parts }) => qualifiedType([...parts, name], file, lookup))) ??
    (await secondaryType(name, file, lookup)) ??
    (await typeOfModule(name, file, lookup))
  );
}

/** A class that is not public may lie in a file of another name. It is looked for only where the name could hardly be a library's or a variable's. */
async function secondaryType(
  name: string,
  file: CodeFile,
  { codebase, snapshot }: Lookup,
): Promise<Declared | undefined> {
  if (/^[a-z]/.test(name) || platformNames().has(name)) return undefined;
  const files = await codebase.filesAt(
    snapshot,
    await codebase.java.declaringBeside(snapshot, file.path, name),
  );
  return topLevelAmong(files, name, packageOf(file.source));
}

/** `import module shop;` brings in the packages that `shop` exports. */
async function typeOfModule(name: string, file: CodeFile, lookup: Lookup): Promise<Declared | undefined> {
  const { codebase, snapshot } = lookup;
  const modules = importsIn(file.source)
    .filter(({ isModule }) => isModule)
    .map(({ parts }) => parts.join("."));
  if (!modules.length || !snapshot.named(`${name}.java`).length) return undefined;
  const descriptors = await codebase.filesAt(snapshot, snapshot.named("module-info.java"));
  const packages = descriptors.flatMap(({ source }) => {
    const { name, exports } = moduleOf(source);
    return modules.includes(name) ? exports : [];
  });
  return firstAnswer(packages, (exported) => typeInPackage(exported, name, file, lookup));
}

function topLevelAmong(files: CodeFile[], name: string, packageName: string): Declared | undefined {
  for (const file of files) {
    const node = packageOf(file.source) === packageName && topLevelType(file.source, name);
    if (node) return { file, node };
  }
  return undefined;
}

/** Several modules may declare one qualified name. Then the one nearest to `user` is meant. */
export async function typeInPackage(
  packageName: string,
  name: string,
  user: CodeFile,
  { codebase, snapshot }: Lookup,
): Promise<Declared | undefined> {
  const ending = `/${packageName.replaceAll(".", "/")}/${name}.java`;
  const isInFolder = (path: string): number => Number(`/${path}`.endsWith(ending));
  const isVisible = (path: string): number => Number(isTestPath(user.path) || !isTestPath(path));
  const paths = snapshot
    .named(`${name}.java`)
    .sort(
      (a, b) =>
        isInFolder(b) - isInFolder(a) ||
        isVisible(b) - isVisible(a) ||
        sharedStart(b, user.path) - sharedStart(a, user.path),
    );
  return firstAnswer(paths.slice(0, MOST_NAMESAKES), async (path) =>
    topLevelAmong(await codebase.filesAt(snapshot, [path]), name, packageName),
  );
}

/** `shop.pay.Card.Kind`: a package, a top-level type, and types inside it. */
export async function qualifiedType(
  parts: string[],
  user: CodeFile,
  lookup: Lookup,
): Promise<Declared | undefined> {
  for (let i = 1; i < parts.length; i++) {
    const outer = await typeInPackage(parts.slice(0, i).join("."), parts[i] as string, user, lookup);
    if (outer) return nestedType(outer, parts.slice(i + 1), lookup);
  }
  return undefined;
}

async function nestedType(outer: Declared, names: string[], lookup: Lookup): Promise<Declared | undefined> {
  let type: Declared | undefined = outer;
  for (const name of names) type &&= await memberType(type, name, lookup);
  return type;
}

/** A type that another declares or inherits. */
export async function memberType(
  type: Declared,
  name: string,
  lookup: Lookup,
): Promise<Declared | undefined> {
  const declaredIn = async ({ file, node: owner }: Declared): Promise<Declared | undefined> => {
    const node = childrenNamed(owner, name).find(({ kind }) => kind === "type");
    const isHidden = node && owner !== type.node && factsOf(node).modifiers.includes("private");
    return node && !isHidden ? { file, node } : undefined;
  };
  return (await declaredIn(type)) ?? firstAnswer((await ancestryOf(type, lookup)).types, declaredIn);
}

/** A file that lacks the name is not outlined. */
export function childrenNamed(type: Node, name: string): Node[] {
  if (!type.source.text.includes(name)) return [];
  const isInOutline = memberOf(type) === type;
  return isInOutline
    ? declarationsNamed(type.source, name).filter(({ parent }) => parent === type)
    : type.children.filter((child) => child.name === name);
}

export async function typeOfName(
  { parts, start }: TypeName,
  file: CodeFile,
  lookup: Lookup,
): Promise<Declared | TypeVariable | undefined> {
  const [first = "", ...rest] = parts;
  if (isKeyword(first)) return undefined;
  const outer = await simpleType(first, file, start, lookup);
  if (!outer) return qualifiedType(parts, file, lookup);
  return "node" in outer ? nestedType(outer, rest, lookup) : outer;
}

export async function supertypesOfType(type: Declared, lookup: Lookup): Promise<Supertype[]> {
  const { file, node } = type;
  const table = lookup.codebase
    .memoAt(lookup.snapshot)
    .get(supertypesOfType, () => new WeakMap<Node, Map<string, Supertype[]>>());
  const byPath = cached(table, node, () => new Map<string, Supertype[]>());
  const known = byPath.get(file.path);
  if (known || lookup.open.has(node)) return known ?? [];
  lookup.open.add(node);
  const supertypes: Supertype[] = [];
  for (const name of factsOf(node).supertypes) {
    const found = await typeOfName(name, file, lookup);
    supertypes.push({ name, declared: found && "node" in found ? found : undefined });
  }
  // The body of an enum constant extends the enum.
  const enumType = !node.name && node.start === node.bodyAt && node.parent ? ownerOf(node.parent) : undefined;
  if (enumType) supertypes.push({ name: undefined, declared: { file, node: enumType } });
  lookup.open.delete(node);
  byPath.set(file.path, supertypes);
  return supertypes;
}

/** All supertypes in the repository, nearest first, and whether a library has any more. */
export async function ancestryOf(
  type: Declared,
  lookup: Lookup,
): Promise<{ types: Declared[]; leavesRepository: boolean }> {
  const types = [type];
  let leavesRepository = false;
  for (let i = 0; i < Math.min(types.length, MOST_SUPERTYPES); i++) {
    for (const { declared } of await supertypesOfType(types[i] as Declared, lookup)) {
      if (!declared) leavesRepository = true;
      else if (!types.some((known) => isSameDeclaration(known, declared))) types.push(declared);
    }
  }
  return { types: types.slice(1), leavesRepository };
}
