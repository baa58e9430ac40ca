import { membersNamed, ownMembersNamed, parameterCount } from "../code/hierarchy.js";
import type { CodeAt, Declared } from "../code/lookup.js";
import type { SymbolName } from "../documents/citation.js";
import { parameterTypesOf } from "../java/declarations.js";
import { isCallable, type Node } from "../java/node.js";
import { only, sameItems } from "../support/collections.js";

/** Every type has these, so a nested type's says nothing about the outer one. */
const OF_EVERY_TYPE = new Set(["toString", "equals", "hashCode"]);

/** The members that a name means in a type: its own, else inherited ones, else those of its one nested type that has any. */
export async function findMembers(type: Declared, symbol: SymbolName, at: CodeAt): Promise<Declared[]> {
  const { member = "" } = symbol;
  const own = ownMembers(type, symbol);
  if (own.length || member === "new" || member === type.node.name) return own;
  const inherited = fittingMembers(await membersNamed(type, member, at), symbol);
  if (inherited.length) return inherited.filter(({ node }) => node.parent === inherited[0]?.node.parent);
  // `Order.build()` is how people name a method of `Order.Builder`.
  const nested = (OF_EVERY_TYPE.has(member) ? [] : typesBelow(type.node))
    .map((node) => ownMembers({ file: type.file, node }, symbol))
    .filter((members) => members.length && members.every(isMethod));
  return only(nested) ?? [];
}

/** Those that a type declares, or Lombok makes for it. */
export function ownMembers(type: Declared, symbol: SymbolName): Declared[] {
  const { member = "" } = symbol;
  const named =
    member === "new" || member === type.node.name
      ? type.node.children
          .filter(({ kind }) => kind === "constructor")
          .map((node) => ({ file: type.file, node }))
      : ownMembersNamed(type, member);
  return fittingMembers(named, symbol);
}

/** The types inside a file or type, outermost first. */
export function typesBelow(node: Node): Node[] {
  const types = node.children.filter(({ kind }) => kind === "type");
  return [...types, ...types.flatMap(typesBelow)];
}

const isMethod = ({ node, generated }: Declared): boolean =>
  !!generated || isCallable(node) || node.kind === "component";

/** Empty brackets stand for every overload. Words in them may be types, parameter names, or both. */
function fittingMembers(named: Declared[], { parameters }: SymbolName): Declared[] {
  const members = named.filter(({ node, generated }) => generated || node.kind !== "type");
  const fitting = parameters ? fittingOverloads(members.filter(isMethod), parameters) : members;
  const written = fitting.filter(({ generated }) => !generated);
  return written.length ? written : fitting;
}

function fittingOverloads(methods: Declared[], parameters: string[]): Declared[] {
  if (!parameters.length || parameters.some((parameter) => /^(\.\.\.?|…)$/.test(parameter))) return methods;
  const types = parameters.map((parameter) =>
    parameter
      .replace(/^final /, "")
      .replace(/\s*\.\.\./, "[]")
      .split(" ")[0]
      ?.replace(/.*\./, ""),
  );
  const ofLength = methods.filter((method) => parameterCount(method) === types.length);
  const ofTypes = ofLength.filter(({ node }) => sameItems(parameterTypesOf(node), types));
  return ofTypes.length ? ofTypes : ofLength.length ? ofLength : methods;
}
