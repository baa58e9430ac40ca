import { stem } from "../support/paths.js";
import type { FileName, SymbolCitation, SymbolName } from "./citation.js";

const SYMBOL = /^@?((?:[A-Za-z_$][\w$]*(?:\.|#|::))*)#?([A-Za-z_$][\w$]*)(?:\(([\w\s,.[\]?…]*)\))?$/;
const MAX_LENGTH = 300;
const NOT_NAMES = new Set(
  "null true false this super new void int long boolean double float byte char short final static public private protected abstract default class interface enum record var if else for while do switch case try catch finally throw throws return synchronized volatile".split(
    " ",
  ),
);

const isTypeName = (name: string): boolean => /^[A-Z]/.test(name) && /[a-z]/.test(name);

/** Reads `Till`, `com.shop.Till`, `Till.open()`, `Till#open(String)`, `Till::open`, `open()` or `LIMIT`. */
export function parseSymbol(code: string): SymbolName | undefined {
  if (code.length > MAX_LENGTH || /^(?=.*\d)[0-9a-f]{7,}$/.test(code)) return undefined;
  const plain = code.replace(/<[^()]*?>+/g, "").replace(/\.class$|\[\]$/, "");
  const [, qualifier = "", last = "", list] = plain.match(SYMBOL) ?? [];
  const parts = [...qualifier.split(/\.|#|::/).filter(Boolean), last];
  if (last.length < 2 || (parts.length === 1 && NOT_NAMES.has(last))) return undefined;
  const parameters = list
    ?.split(",")
    .map((parameter) => parameter.trim())
    .filter(Boolean);
  // An annotation with arguments is a quote.
  if (code.startsWith("@") && parameters) return undefined;

  const endsInType = isTypeName(last) && !/[#:]$/.test(qualifier);
  const member = endsInType && !parameters?.length ? undefined : last;
  const owners = endsInType ? parts : parts.slice(0, -1);
  const firstType = owners.findIndex((part) => /^[A-Z]/.test(part));
  if (firstType < 0 && owners.length) return receiverCall(owners, last, parameters);
  const types = owners.slice(Math.max(0, firstType)).flatMap((type) => type.split("$"));
  if (!types.every((type) => /^[A-Z]/.test(type))) return undefined;
  return {
    packageName: firstType > 0 ? owners.slice(0, firstType).join(".") : undefined,
    types,
    member,
    parameters,
  };
}

/** In `orderService.cancel()`, the variable is named after its type. */
function receiverCall(
  [receiver = "", ...others]: string[],
  member: string,
  parameters: string[] | undefined,
): SymbolName | undefined {
  if (others.length || parameters?.length !== 0 || !/[A-Z]/.test(receiver)) return undefined;
  return { types: [receiver.charAt(0).toUpperCase() + receiver.slice(1)], member, parameters };
}

/** A file that is named without a line cites the type that it declares. */
export function fileCitation(range: { start: number; end: number }, names: FileName[]): SymbolCitation {
  return {
    kind: "symbol",
    start: range.start,
    end: range.end,
    symbol: { types: [stem(names[0]?.path ?? "")] },
    names,
  };
}
