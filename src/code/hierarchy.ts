import { factsOf, isInterface, type Parameter, parameterTypesOf } from "../java/declarations.js";
import { generatedMethodsNamed } from "../java/lombok.js";
import type { Node } from "../java/node.js";
import { ownerOf } from "../java/uses.js";
import { isDefined } from "../support/collections.js";
import { type CodeAt, type Declared, Lookup } from "./lookup.js";
import { ancestryOf, childrenNamed, supertypesOfType } from "./types.js";

/** Those in this repository, as they are written. */
export const directSupertypes = async (type: Declared, at: CodeAt): Promise<Declared[]> =>
  (await supertypesOfType(type, new Lookup(at))).map(({ declared }) => declared).filter(isDefined);

/** Those in this repository, nearest first. */
export const allSupertypes = async (type: Declared, at: CodeAt): Promise<Declared[]> =>
  (await ancestryOf(type, new Lookup(at))).types;

/** What a type itself has of a name. Lombok makes no method that is already written. */
export function ownMembersNamed({ file, node: type }: Declared, name: string): Declared[] {
  const written = childrenNamed(type, name).filter(({ kind }) => kind !== "constructor");
  const generated = generatedMethodsNamed(type, name).filter(
    ({ generated }) =>
      generated === "builder" ||
      !written.some(
        (node) => node.kind === "method" && factsOf(node).parameters.length === Number(takesValue(generated)),
      ),
  );
  return [
    ...written.map((node) => ({ file, node })),
    ...generated.map(({ node, generated }) => ({ file, node, generated })),
  ];
}

const takesValue = (generated: Declared["generated"]): boolean =>
  generated === "setter" || generated === "wither" || generated === "builder";

/** The members of a name that a type has, its own first. Private members are not inherited, and overridden methods are left out. */
export async function visibleMembers(type: Declared, name: string, lookup: Lookup): Promise<Declared[]> {
  const members = ownMembersNamed(type, name);
  const { types } = await ancestryOf(type, lookup);
  // A class's method wins over an interface's, however far up the class is.
  for (const supertype of types.toSorted(
    (a, b) => Number(isInterface(a.node)) - Number(isInterface(b.node)),
  )) {
    const inherited = ownMembersNamed(supertype, name).filter(
      (member) =>
        (member.generated || !factsOf(member.node).modifiers.includes("private")) &&
        !members.some((nearer) => hides(nearer, member)),
    );
    members.push(...inherited);
  }
  return members;
}

function hides(nearer: Declared, member: Declared): boolean {
  if (member.generated === "builder" || nearer.generated === "builder") return false;
  const isMethod = ({ node, generated }: Declared): boolean => !!generated || node.kind === "method";
  if (!isMethod(member))
    return !isMethod(nearer) && (nearer.node.kind === "type") === (member.node.kind === "type");
  if (nearer.node.kind === "method" && member.node.kind === "method")
    return overrides(nearer.node, member.node);
  return (
    (isMethod(nearer) || nearer.node.kind === "component") &&
    parameterCount(nearer) === parameterCount(member)
  );
}

/** A record's compact constructor has the record's components. */
export function parametersOf({ node, generated }: Declared): Parameter[] {
  const isCompact = node.kind === "constructor" && node.bodyAt === node.nameAt + 1;
  return generated ? [] : factsOf(isCompact ? (node.parent ?? node) : node).parameters;
}

export const parameterCount = (method: Declared): number =>
  method.generated ? Number(takesValue(method.generated)) : parametersOf(method).length;

/** Whether a method has the parameters of one of its name in a supertype. There, a type variable stands for any type. */
export function overrides(method: Node, inherited: Node): boolean {
  const [own, theirs] = [parameterTypesOf(method), parameterTypesOf(inherited)];
  if (own.length !== theirs.length) return false;
  const isVariable = (type: string): boolean =>
    [inherited, ownerOf(inherited)].some(
      (node) => node && factsOf(node).typeParameters.some(({ name }) => name === type.replaceAll("[]", "")),
    );
  return theirs.every((type, i) => type === own[i] || isVariable(type));
}

/** The fields, methods and types of a name that a type declares, else those that it inherits. A record's accessor is its component. */
export async function membersNamed(type: Declared, name: string, at: CodeAt): Promise<Declared[]> {
  const own = ownMembersNamed(type, name);
  const members = own.length ? own : await visibleMembers(type, name, new Lookup(at));
  // A builder's method has the name of its field, which is listed once.
  return members.filter(
    ({ node, generated }) =>
      generated !== "builder" || !members.some((other) => other.node === node && !other.generated),
  );
}
