import type { Lookup } from "./lookup.js";
import { UNKNOWN_VALUE, type Value, valueOfName, type WrittenType } from "./values.js";

// The JDK is not in the repository, but much of the repository's code is reached through its containers:
// in `orders.stream().filter(order -> order.isPaid())`, a `List<Order>` tells what `order` is.

const SEQUENCE = /^(Iterable|Collection|\w*(List|Set|Queue|Deque))$/;
const MAP = /^\w*Map$/;
const HOLDER = /^(Optional|Stream|Iterator|Supplier|ThreadLocal|\w*Reference|\w*Future)$/;

/** Methods that give one of the contents. */
const TAKES_OUT =
  /^(get|getFirst|getLast|getOrDefault|computeIfAbsent|peek|poll|pop|take|join|next|orElse|orElseGet|orElseThrow)$/;
/** Methods that give another container of the same contents, by the type of that one. */
const REPACKS: [string, RegExp][] = [
  ["Stream", /^(stream|parallelStream|filter|sorted|distinct|limit|skip|takeWhile|dropWhile)$/],
  ["Optional", /^(findFirst|findAny|min|max)$/],
  ["List", /^(values|toList|subList|reversed)$/],
  ["Iterator", /^iterator$/],
];
/** Methods that pass the contents to a lambda. */
const PASSES_ON =
  /^(forEach\w*|filter|peek|map\w*|flatMap\w*|(any|all|none)Match|(take|drop)While|removeIf|ifPresent\w*|sort|sorted|min|max|then(Apply|Accept|Compose))$/;

/** The contents of a map are its values. */
function contentsOf(container: Value): WrittenType | undefined {
  if (container.kind !== "outside") return undefined;
  const { name, typeArguments } = container;
  if (MAP.test(name)) return typeArguments[1];
  return (SEQUENCE.test(name) || HOLDER.test(name)) && typeArguments.length === 1
    ? typeArguments[0]
    : undefined;
}

/** What a call on a library's type returns, if that is known. */
export async function valueOfLibraryCall(receiver: Value, method: string, lookup: Lookup): Promise<Value> {
  const contents = contentsOf(receiver);
  if (!contents || receiver.kind !== "outside") return UNKNOWN_VALUE;
  if (method === "peek" && receiver.name === "Stream") return receiver;
  if (TAKES_OUT.test(method)) return valueOfName(contents, lookup);
  const [name] = REPACKS.find(([, methods]) => methods.test(method)) ?? [];
  return name ? { kind: "outside", name, typeArguments: [contents] } : UNKNOWN_VALUE;
}

/** One of an array, or of what a `for` goes through. */
export function valueOfElement(container: Value, lookup: Lookup): Promise<Value> {
  return valueOfName(container.kind === "array" ? container.element : contentsOf(container), lookup);
}

/** The parameter at `index` of a lambda that is passed to a container's method. A map passes a key and a value. */
export function valueOfLambdaParameter(
  receiver: Value,
  method: string,
  index: number,
  lookup: Lookup,
): Promise<Value> {
  if (receiver.kind === "outside" && MAP.test(receiver.name))
    return valueOfName(method === "forEach" ? receiver.typeArguments[index] : undefined, lookup);
  const isContents = PASSES_ON.test(method) && (index === 0 || /^(sort|sorted|min|max)$/.test(method));
  return valueOfName(isContents ? contentsOf(receiver) : undefined, lookup);
}
