import { factsOf, packageOf, type TypeName } from "../java/declarations.js";
import { importsIn } from "../java/imports.js";
import { isKeyword } from "../java/lexer.js";
import { memberOf, type Node } from "../java/node.js";
import { declarationsNamed, topLevelType } from "../java/outline.js";
import { declarationsAround, localClassAt, ownerOf } from "../java/uses.js";
import { cached } from "../support/collections.js";
import type { CodeFile } from "./codebase.js";
import { type Declared, firstAnswer, isSameDeclaration, type Lookup } from "./lookup.js";
import { secondaryType, typeInPackage, typeOfModule } from "./packages.js";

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
