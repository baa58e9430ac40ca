import { isKeyword } from "../java/lexer.js";
import { best } from "../support/collections.js";
import { parameterCount, parametersOf } from "./hierarchy.js";
import { type Declared, isSameDeclaration, type Lookup } from "./lookup.js";
import { ancestryOf } from "./types.js";
import { type Value, valueOfName } from "./values.js";

const isVariadic = (method: Declared): boolean => !!parametersOf(method).at(-1)?.isVariadic;

/** Those that can take so many arguments. A method reference gives no count. */
export function takingArguments(methods: Declared[], count: number | undefined): Declared[] {
  if (count === undefined) return methods;
  return methods.filter((method) =>
    isVariadic(method) ? count >= parameterCount(method) - 1 : count === parameterCount(method),
  );
}

type Fit = "exact" | "possible" | "impossible";

/** The JDK's final classes that arguments most often have. Nothing else can be passed for one. */
const FINAL_TYPES = new Set(["String", "Integer", "Long", "Double", "Boolean", "UUID"]);

const isPlain = (value: Value): boolean =>
  value.kind === "outside" && (isKeyword(value.name) || FINAL_TYPES.has(value.name));

async function fitOf(argument: Value, parameter: Value, lookup: Lookup): Promise<Fit> {
  if (argument.kind === "declared" && !argument.isBound && !argument.isBuilder) {
    if (parameter.kind !== "declared")
      return isPlain(parameter) || parameter.kind === "array" ? "impossible" : "possible";
    if (isSameDeclaration(argument.type, parameter.type)) return "exact";
    const { types } = await ancestryOf(argument.type, lookup);
    return types.some((type) => isSameDeclaration(type, parameter.type)) ? "possible" : "impossible";
  }
  if (argument.kind !== "outside") return "possible";
  if (parameter.kind === "declared" || parameter.kind === "array") return "impossible";
  if (parameter.kind !== "outside") return "possible";
  if (argument.name === parameter.name) return "exact";
  const kindOf = (name: string): string =>
    name === "String" || name === "UUID" ? name : /^boolean$/i.test(name) ? "flag" : "number";
  return isPlain(argument) && isPlain(parameter) && kindOf(argument.name) !== kindOf(parameter.name)
    ? "impossible"
    : "possible";
}

/** Of overloads with the right number of parameters, those that the arguments' types do not rule out. One that all fit exactly wins. */
export async function fittingArguments(
  methods: Declared[],
  given: Value[],
  lookup: Lookup,
): Promise<Declared[]> {
  const scores = new Map<Declared, number>();
  for (const method of methods) {
    const parameters = parametersOf(method);
    const fits: Fit[] = [];
    for (const [i, argument] of given.entries()) {
      const parameter = parameters[i];
      const isKnown = parameter && !parameter.isVariadic && argument.kind !== "unknown";
      fits.push(
        isKnown
          ? await fitOf(
              argument,
              await valueOfName({ name: parameter.type, file: method.file }, lookup),
              lookup,
            )
          : "possible",
      );
    }
    const isExact = !isVariadic(method) && fits.every((fit) => fit === "exact");
    scores.set(method, fits.includes("impossible") ? 0 : isExact ? 2 : 1);
  }
  return best(methods, (method) => scores.get(method) ?? 0);
}
