import { factsOf, type TypeName } from "../java/declarations.js";
import { isKeyword } from "../java/lexer.js";
import type { Node } from "../java/node.js";
import { ownerOf } from "../java/uses.js";
import type { CodeFile } from "./codebase.js";
import { type Declared, firstAnswer, type Lookup } from "./lookup.js";
import { supertypesOfType, type TypeVariable, typeOfName } from "./types.js";

// The type of an expression, as far as declarations tell it. Nothing is inferred.

/** A type as some file writes it. `receiver` tells what the type variables in it stand for. */
export interface WrittenType {
  name: TypeName;
  file: CodeFile;
  receiver?: Value;
}

export type Value =
  | { kind: "declared"; type: Declared; typeArguments: WrittenType[]; isBuilder?: boolean; isBound?: boolean }
  | { kind: "outside"; name: string; typeArguments: WrittenType[] }
  | { kind: "array"; element: WrittenType }
  /** The start of a qualified name, or a name that is no variable or type of the repository. */
  | { kind: "name"; parts: string[] }
  | { kind: "unknown" };

export const UNKNOWN_VALUE: Value = { kind: "unknown" };

export const valueOfType = (type: Declared): Value => ({ kind: "declared", type, typeArguments: [] });

export async function valueOfName(written: WrittenType | undefined, lookup: Lookup): Promise<Value> {
  if (!written || written.name.name === "?" || !lookup.takeStep()) return UNKNOWN_VALUE;
  const { name, file, receiver } = written;
  if (name.dimensions)
    return { kind: "array", element: { ...written, name: { ...name, dimensions: name.dimensions - 1 } } };
  const typeArguments = name.typeArguments.map((argument) => ({ name: argument, file, receiver }));
  const found = isKeyword(name.name) ? undefined : await typeOfName(name, file, lookup);
  if (!found) return { kind: "outside", name: name.name, typeArguments };
  return "node" in found
    ? { kind: "declared", type: found, typeArguments }
    : valueOfVariable(found, written, lookup);
}

/** In `Box<Order> box`, the `T` of `box.get()` is `Order`. Where nothing says so, a variable is at least its bound. */
async function valueOfVariable(
  { owner, index }: TypeVariable,
  { file, receiver }: WrittenType,
  lookup: Lookup,
): Promise<Value> {
  const given =
    receiver && owner.kind === "type"
      ? (await typeArgumentsFor(owner, receiver, lookup))?.[index]
      : undefined;
  const value = await valueOfName(given, lookup);
  if (value.kind !== "unknown") return value;
  const [bound] = factsOf(owner).typeParameters[index]?.bounds ?? [];
  const least = await valueOfName(bound && { name: bound, file }, lookup);
  return least.kind === "declared" ? { ...least, isBound: true } : UNKNOWN_VALUE;
}

/** The type arguments that a value gives to its own type or to one of its supertypes. */
async function typeArgumentsFor(
  owner: Node,
  value: Value,
  lookup: Lookup,
): Promise<WrittenType[] | undefined> {
  if (value.kind !== "declared" || !lookup.takeStep()) return undefined;
  if (value.type.node === owner) return value.typeArguments;
  return firstAnswer(await supertypesOfType(value.type, lookup), async ({ name, declared }) => {
    const typeArguments = (name?.typeArguments ?? []).map((argument) => ({
      name: argument,
      file: value.type.file,
      receiver: value,
    }));
    return declared && typeArgumentsFor(owner, { kind: "declared", type: declared, typeArguments }, lookup);
  });
}

/** What a field holds or a method returns, when it is reached through `receiver`. */
export async function valueOfMember(
  member: Declared,
  receiver: Value | undefined,
  lookup: Lookup,
): Promise<Value> {
  const { file, node, generated } = member;
  if (generated === "to-builder")
    return { kind: "declared", type: { file, node }, typeArguments: [], isBuilder: true };
  // A setter returns nothing, or with `@Accessors(chain = true)` its receiver.
  if (generated && generated !== "getter") {
    if (receiver?.kind !== "declared") return UNKNOWN_VALUE;
    return generated === "build" ? valueOfType(receiver.type) : receiver;
  }
  const type =
    node.kind === "type"
      ? node
      : node.kind === "constant" || node.kind === "constructor"
        ? ownerOf(node)
        : undefined;
  if (type) return valueOfType({ file, node: type });
  const name = factsOf(node).type;
  return valueOfName(name && { name, file, receiver }, lookup);
}
