import { factsOf } from "../java/declarations.js";
import { generatedMethodsOf } from "../java/lombok.js";
import { constantBodiesOf, typesExtending } from "../java/subtypes.js";
import { ownerOf, type Use, useAt } from "../java/uses.js";
import { cached, compareText, unique } from "../support/collections.js";
import type { CodeFile } from "./codebase.js";
import { declarationsOf } from "./declarations.js";
import { allSupertypes, directSupertypes, overrides, ownMembersNamed, parameterCount } from "./hierarchy.js";
import { type CodeAt, type Declared, isSameDeclaration } from "./lookup.js";
import { takingArguments } from "./overloads.js";

export interface Reference {
  file: CodeFile;
  use: Use;
  /** False if the receiver's type is unknown, or another overload may be meant. */
  isCertain: boolean;
}

/** A name in more files than this is searched for in no more. */
const MOST_FILES = 2000;

/** Which files are searched. */
type PathTest = (path: string) => boolean;

const EVERY_PATH: PathTest = () => true;

/** Many methods of one type are asked about. */
function directSubtypes(type: Declared, at: CodeAt, accepts: PathTest): Promise<Declared[]> {
  const known = at.codebase.memoAt(at.snapshot).get(accepts, () => new Map<string, Promise<Declared[]>>());
  return cached(known, `${type.file.path} ${type.node.start}`, () => findDirectSubtypes(type, at, accepts));
}

async function findDirectSubtypes(type: Declared, at: CodeAt, accepts: PathTest): Promise<Declared[]> {
  const { codebase, snapshot } = at;
  const { name } = type.node;
  const { form, modifiers } = factsOf(type.node);
  if (form === "enum") return constantBodiesOf(type.node).map((node) => ({ file: type.file, node }));
  if (!name || form === "record" || modifiers.includes("final")) return [];
  const subtypes: Declared[] = [];
  // A file that cannot be read may hold a subtype, so opening it must fail the question.
  const paths = [
    ...(await codebase.java.holding(snapshot, [name])),
    ...(await codebase.java.unreadableIn(snapshot)),
  ];
  for (const file of await codebase.filesAt(snapshot, paths.filter(accepts))) {
    for (const node of typesExtending(file.source, name)) {
      const supertypes = await directSupertypes({ file, node }, at);
      if (supertypes.some((supertype) => isSameDeclaration(supertype, type))) subtypes.push({ file, node });
    }
  }
  return subtypes;
}

/** Nearest first. Those further down are looked for only when they are asked for. */
async function* eachSubtype(type: Declared, at: CodeAt, accepts: PathTest): AsyncGenerator<Declared> {
  const types = [type];
  for (const next of types) {
    const subtypes = await directSubtypes(next, at, accepts);
    const fresh = subtypes.filter((subtype) => !types.some((known) => isSameDeclaration(known, subtype)));
    types.push(...fresh);
    yield* fresh;
  }
}

/** Every type that extends or implements one, directly or not, nearest first. An anonymous class has no name. */
export async function subtypesOf(type: Declared, at: CodeAt): Promise<Declared[]> {
  const types: Declared[] = [];
  for await (const subtype of eachSubtype(type, at, EVERY_PATH)) types.push(subtype);
  return types;
}

function ownerIfOverridable({ file, node }: Declared): Declared | undefined {
  const isOverridable =
    node.kind === "method" &&
    !factsOf(node).modifiers.some((word) => word === "static" || word === "private");
  const owner = isOverridable ? ownerOf(node) : undefined;
  return owner && { file, node: owner };
}

/**
 * The methods of subtypes that override one. A record's component or a Lombok accessor may be among them.
 * The search ends once it has more than `most`.
 */
export async function overridesOf(
  method: Declared,
  at: CodeAt,
  accepts: PathTest = EVERY_PATH,
  most: number = Number.POSITIVE_INFINITY,
): Promise<Declared[]> {
  const owner = ownerIfOverridable(method);
  const isOverride = (member: Declared): boolean =>
    member.node.kind === "method"
      ? overrides(member.node, method.node)
      : (member.node.kind === "component" || !!member.generated) &&
        member.generated !== "builder" &&
        parameterCount(member) === parameterCount(method);
  const found: Declared[] = [];
  for await (const type of owner ? eachSubtype(owner, at, accepts) : []) {
    found.push(...ownMembersNamed(type, method.node.name).filter(isOverride));
    if (found.length > most) break;
  }
  return found;
}

/** The methods of supertypes that one overrides, nearest first. */
export async function overriddenBy(method: Declared, at: CodeAt): Promise<Declared[]> {
  const owner = ownerIfOverridable(method);
  return (owner ? await allSupertypes(owner, at) : []).flatMap((type) =>
    ownMembersNamed(type, method.node.name).filter(
      (member) => ownerIfOverridable(member) && overrides(method.node, member.node),
    ),
  );
}

/** A declaration under each name that code may reach it by. A field is also reached through what Lombok makes from it. */
function spellingsOf(target: Declared): [string, Declared][] {
  const { file, node } = target;
  if (node.kind === "constructor") return [node.name, "this", "super"].map((name) => [name, target]);
  const owner = node.kind === "field" || node.kind === "component" ? ownerOf(node) : undefined;
  const made = (owner ? generatedMethodsOf(owner) : [])
    .filter((method) => method.node === node && (!target.generated || method.generated === target.generated))
    .map(({ name, generated }): [string, Declared] => [name, { file, node, generated }]);
  return target.generated ? made : [[node.name, target], ...made];
}

/** Whether a use that could not be looked up has the right form to mean a declaration. */
function mayMean(use: Use, target: Declared): boolean {
  const { kind } = target.node;
  const isCall = use.kind === "call" || use.kind === "reference";
  if (isCall)
    return (
      (!!target.generated || kind === "method" || kind === "component") &&
      takingArguments([target], use.argumentCount).length > 0
    );
  return !target.generated && kind !== "method";
}

/**
 * The uses of a declaration in a snapshot, by path and token. A call counts for the method that its receiver's declared type has,
 * so ask for `overriddenBy` too to get the calls through an interface. Creating an object refers to its type as well.
 */
export async function referencesTo(
  target: Declared,
  at: CodeAt,
  accepts: (path: string) => boolean = () => true,
): Promise<{ references: Reference[]; isComplete: boolean }> {
  const { codebase, snapshot } = at;
  const spellings = spellingsOf(target);
  const isPrivate = ([, { node, generated }]: [string, Declared]): boolean =>
    !generated && factsOf(node).modifiers.includes("private");
  const holders = await Promise.all(
    spellings.map((spelling) => {
      // A file that calls a constructor through `super(…)` names its type too.
      const word = target.node.kind === "constructor" ? target.node.name : spelling[0];
      return isPrivate(spelling) ? [target.file.path] : codebase.java.holding(snapshot, [word]);
    }),
  );
  const unreadable = spellings.every(isPrivate)
    ? []
    : (await codebase.java.unreadableIn(snapshot)).filter(accepts);
  const paths = unique(holders.flat())
    .filter((path) => accepts(path) && !unreadable.includes(path))
    .sort(compareText);
  const references: Reference[] = [];
  for (const file of await codebase.filesAt(snapshot, paths.slice(0, MOST_FILES))) {
    const tokens = unique(spellings.flatMap(([name]) => file.source.find([name]))).sort((a, b) => a - b);
    for (const use of tokens.flatMap((token) => useAt(file.source, token) ?? [])) {
      const { kind, declarations } = await declarationsOf(use, file, at);
      const meant = declarations.filter((declared) => isTarget(declared, target));
      const isPossible =
        kind === "unknown" && spellings.some(([name, spelled]) => name === use.name && mayMean(use, spelled));
      if (meant.length || isPossible)
        references.push({ file, use, isCertain: !isPossible && meant.length === declarations.length });
    }
  }
  return { references, isComplete: paths.length <= MOST_FILES && !unreadable.length };
}

function isTarget({ file, node, generated }: Declared, target: Declared): boolean {
  const isCreated = node.kind === "constructor" && target.node.kind === "type";
  const meant = { file, node: (isCreated && node.parent) || node };
  return isSameDeclaration(meant, target) && (!target.generated || generated === target.generated);
}
