import { factsOf, isInterface } from "../java/declarations.js";
import { staticallyImported } from "../java/imports.js";
import { declarationsAround, type Expression, type Use } from "../java/uses.js";
import type { CodeFile } from "./codebase.js";
import { valueOfElement, valueOfLambdaParameter, valueOfLibraryCall } from "./containers.js";
import { ownMembersNamed, visibleMembers } from "./hierarchy.js";
import { type CodeAt, type Declared, firstAnswer, Lookup } from "./lookup.js";
import { fittingArguments, takingArguments } from "./overloads.js";
import { typeInPackage } from "./packages.js";
import { childrenNamed, memberType, qualifiedType, simpleType, supertypesOfType } from "./types.js";
import { UNKNOWN_VALUE, type Value, valueOfMember, valueOfName, valueOfType } from "./values.js";

/**
 * What a use means. `local` is a parameter, a local variable or a type variable. `outside` is a library's, or generated code.
 * `unknown` is what declarations alone cannot tell, such as a call on what a library returns.
 */
export interface Meaning {
  kind: "declared" | "local" | "outside" | "unknown";
  /** More than one for overloads that the arguments do not tell apart. `new` of a type without a constructor gives the type. */
  declarations: Declared[];
}

/** The one way from a use to its declarations, by Java's scoping, imports and declared types. */
export async function declarationsOf(use: Use, file: CodeFile, at: CodeAt): Promise<Meaning> {
  const { kind, declarations } = await new Resolver(file, new Lookup(at)).resolve(use);
  return { kind, declarations };
}

/** A resolution, with the type of what the use was reached through. */
interface Found extends Meaning {
  receiver?: Value;
}

const declared = (declarations: Declared[], receiver?: Value): Found => ({
  kind: "declared",
  declarations,
  receiver,
});
const none = (kind: Meaning["kind"], receiver?: Value): Found => ({ kind, declarations: [], receiver });

const isMethodUse = ({ kind }: Use): boolean => kind === "call" || kind === "reference";
const isTypeUse = ({ kind }: Use): boolean => kind === "type" || kind === "annotation" || kind === "new";

/** The uses of one file. */
class Resolver {
  constructor(
    readonly file: CodeFile,
    readonly lookup: Lookup,
  ) {}

  async resolve(use: Use): Promise<Found> {
    if (use.local) return none("local");
    if (!this.lookup.takeStep()) return none("unknown");
    if (use.name === "this" || use.name === "super") {
      const type = await this.#valueOfSelf(use.name, undefined, use.token);
      return type.kind === "declared" ? this.#constructorsOf(type.type, use) : none("outside");
    }
    const found = use.receiver
      ? await this.#inValue(await this.#valueOf(use.receiver, use.token), use)
      : await this.#inScope(use);
    const [type] = found.declarations;
    return use.kind === "new" && type ? this.#constructorsOf(type, use) : found;
  }

  /** A name with no dot before it: a member of an enclosing type, a static import, or a type. */
  async #inScope(use: Use): Promise<Found> {
    const { file, lookup } = this;
    const switched = use.switched && (await this.#valueOf(use.switched, use.token));
    const isEnum = switched?.kind === "declared" && factsOf(switched.type.node).form === "enum";
    if (isEnum) return this.#inValue(switched, use);
    if (!isTypeUse(use)) {
      const enclosing = declarationsAround(file.source, use.token).filter(({ kind }) => kind === "type");
      const member =
        (await firstAnswer(enclosing, (node) => this.#memberOf(valueOfType({ file, node }), use))) ??
        (await firstAnswer(staticallyImported(file.source, use.name), async (parts) => {
          const type = await qualifiedType(parts, file, lookup);
          return type && this.#memberOf(valueOfType(type), use);
        }));
      if (member) return member;
    }
    if (switched) return none(switched.kind === "unknown" ? "unknown" : "outside");
    const type = isMethodUse(use) ? undefined : await simpleType(use.name, file, use.token, lookup);
    if (!type) return none("outside", { kind: "name", parts: [] });
    return "node" in type ? declared([type]) : none("local");
  }

  /** A name after a dot. */
  async #inValue(receiver: Value, use: Use): Promise<Found> {
    if (receiver.kind === "name") {
      const type = isMethodUse(use)
        ? undefined
        : await typeInPackage(receiver.parts.join("."), use.name, this.file, this.lookup);
      if (type) return declared([type]);
      // `mapper` may be a field of a library's superclass, and have any type. `Math` and `java.util.List` are a library's.
      const isVariable = !isTypeUse(use) && receiver.parts.every((part) => !/^\p{Lu}/u.test(part));
      return none(isVariable && isMethodUse(use) ? "unknown" : "outside", receiver);
    }
    if (receiver.kind !== "declared")
      return none(receiver.kind === "unknown" ? "unknown" : "outside", receiver);
    const member = isTypeUse(use) ? undefined : await this.#memberOf(receiver, use);
    const type =
      member || isMethodUse(use) ? undefined : await memberType(receiver.type, use.name, this.lookup);
    return (
      member ??
      (type ? declared([type]) : none(receiver.isBound || receiver.isBuilder ? "unknown" : "outside"))
    );
  }

  /** The field or the methods that a use means in a type. */
  async #memberOf(receiver: Value, use: Use): Promise<Found | undefined> {
    if (receiver.kind !== "declared") return undefined;
    const fits = ({ node: { kind }, generated }: Declared): boolean => {
      if ((generated === "builder" || generated === "build") !== !!receiver.isBuilder) return false;
      if (generated || kind === "method") return isMethodUse(use);
      return kind === "component" || (kind !== "type" && !isMethodUse(use));
    };
    // A type's own field hides any other, so its supertypes need not be read.
    const own = isMethodUse(use) ? [] : ownMembersNamed(receiver.type, use.name).filter(fits);
    const named = own.length
      ? own
      : (await visibleMembers(receiver.type, use.name, this.lookup)).filter(fits);
    const members = await this.#chosen(named, use);
    // A record's accessor that is written out stands in for its component.
    const hasAccessor = members.some(
      ({ node }) => node.kind === "method" && !factsOf(node).parameters.length,
    );
    const chosen = hasAccessor ? members.filter(({ node }) => node.kind !== "component") : members;
    return chosen.length ? declared(chosen, receiver) : undefined;
  }

  async #constructorsOf(type: Declared, use: Use): Promise<Found> {
    const constructors = childrenNamed(type.node, type.node.name).filter(
      ({ kind }) => kind === "constructor",
    );
    const chosen = await this.#chosen(
      constructors.map((node) => ({ file: type.file, node })),
      use,
    );
    return declared(chosen.length ? chosen : [type]);
  }

  async #chosen(overloads: Declared[], use: Use): Promise<Declared[]> {
    const possible = takingArguments(overloads, use.argumentCount);
    if (possible.length < 2 || !use.arguments) return possible;
    const given: Value[] = [];
    for (const argument of use.arguments) given.push(await this.#valueOf(argument, use.token));
    return fittingArguments(possible, given, this.lookup);
  }

  async #valueOf(expression: Expression, token: number): Promise<Value> {
    const { file, lookup } = this;
    switch (expression.kind) {
      case "unknown":
        return UNKNOWN_VALUE;
      case "typed":
        return valueOfName({ name: expression.type, file }, lookup);
      case "element":
        return valueOfElement(await this.#valueOf(expression.of, token), lookup);
      case "parameter": {
        const { call, index } = expression;
        const receiver = call.receiver ? await this.#valueOf(call.receiver, call.token) : UNKNOWN_VALUE;
        return valueOfLambdaParameter(receiver, call.name, index, lookup);
      }
      case "use":
        return this.#valueOfUse(expression.use);
      default:
        return this.#valueOfSelf(expression.kind, expression.outer, token);
    }
  }

  async #valueOfSelf(keyword: "this" | "super", outer: Use | undefined, token: number): Promise<Value> {
    const { file, lookup } = this;
    const around = declarationsAround(file.source, token).filter(({ kind }) => kind === "type");
    const node = outer ? around.find(({ name }) => name === outer.name) : around[0];
    // In `Printable.super.print()`, the name is that of an interface.
    if (!node) return outer ? this.#valueOfUse(outer) : UNKNOWN_VALUE;
    if (keyword === "this") return valueOfType({ file, node });
    const [first] = await supertypesOfType({ file, node }, lookup);
    const isClass = first?.declared && !isInterface(first.declared.node);
    if (!first?.declared || !isClass) return { kind: "outside", name: "", typeArguments: [] };
    return first.name ? valueOfName({ name: first.name, file }, lookup) : valueOfType(first.declared);
  }

  async #valueOfUse(use: Use): Promise<Value> {
    const { file, lookup } = this;
    const { local } = use;
    if (local?.type) return valueOfName({ name: local.type, file }, lookup);
    if (local)
      return local.value && lookup.takeStep() ? this.#valueOf(local.value, local.token) : UNKNOWN_VALUE;
    const { declarations, receiver } = await this.resolve(use);
    const [first] = declarations;
    if (first) {
      const returned = new Set(declarations.map(({ node }) => factsOf(node).type?.name));
      return returned.size > 1 ? UNKNOWN_VALUE : valueOfMember(first, receiver, lookup);
    }
    if (!receiver) return UNKNOWN_VALUE;
    if (isMethodUse(use)) return valueOfLibraryCall(receiver, use.name, lookup);
    return receiver.kind === "name" ? { kind: "name", parts: [...receiver.parts, use.name] } : UNKNOWN_VALUE;
  }
}
