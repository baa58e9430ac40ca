import { stem } from "../support/paths.js";
import type { Range } from "../support/range.js";
import type { FileName, SymbolCitation, SymbolName } from "./citation.js";

/** A Java identifier, in any script. It needs the flag `u`. */
export const NAME: string = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;

const SYMBOL = new RegExp(
  String.raw`^@?((?:${NAME}(?:\.|#|::))*)#?(${NAME})(?:\(([\p{ID_Continue}$\s,.[\]?…]*)\))?$`,
  "u",
);
const COMMIT_ID = /^(?=.*\d)[0-9a-f]{7,}$/;
const MAX_LENGTH = 300;
const NOT_NAMES = new Set(
  "null true false this super new void int long boolean double float byte char short final static public private protected abstract default class interface enum record var if else for while do switch case try catch finally throw throws return synchronized volatile".split(
    " ",
  ),
);

/** `Till`, but not `LIMIT`. */
export const isSpelledAsType = (name: string): boolean => /^\p{Lu}.*\p{Ll}/u.test(name);

/** In a script without letter case, any name may be a type's. */
export const mayBeType = (name: string): boolean => /^[^\p{Ll}\d]/u.test(name);

/** `replayUntil` and `COMPLETED_REPLAY` can hardly be anything but code; `status` can. */
export const isCompound = (name: string): boolean => /[\p{Ll}\d]\p{Lu}|\p{L}_\p{L}/u.test(name);

interface Spelling {
  parts: string[];
  /** True if `#` or `::` stands before the last part. */
  endsInMember: boolean;
  parameters: string[] | undefined;
}

function spellingOf(code: string): Spelling | undefined {
  if (code.length > MAX_LENGTH || COMMIT_ID.test(code)) return undefined;
  const plain = code.replace(/<[^()]*?>+/g, "").replace(/\.class$|\[\]$/, "");
  const [, qualifier = "", last, list] = plain.match(SYMBOL) ?? [];
  // An annotation with arguments is a quote.
  if (!last || (!qualifier && NOT_NAMES.has(last)) || (code.startsWith("@") && list !== undefined))
    return undefined;
  return {
    parts: [...qualifier.split(/\.|#|::/).filter(Boolean), last],
    endsInMember: /[#:]$/.test(qualifier),
    parameters: list
      ?.split(",")
      .map((parameter) => parameter.trim())
      .filter(Boolean),
  };
}

/**
 * Reads `Till`, `com.shop.Till`, `Till.open()`, `Till#open(String)`, `Till::open`, `open()` or `LIMIT` by Java's
 * conventions. Where the code breaks them, binding tries the other readings.
 */
export function parseSymbol(code: string): SymbolName | undefined {
  const spelling = spellingOf(code);
  if (!spelling) return undefined;
  const { parts, endsInMember, parameters } = spelling;
  const last = parts.at(-1) as string;
  const firstType = parts.findIndex(mayBeType);
  // In `shop.io.URL`, nothing else can be the type.
  const isTypeByPlace = firstType > 1 && firstType === parts.length - 1 && !last.includes("_");
  const endsInType = !endsInMember && (isSpelledAsType(last) || isTypeByPlace);
  const member = endsInType && !parameters?.length ? undefined : last;
  const owners = endsInType ? parts : parts.slice(0, -1);
  if (owners.length && !owners.some(mayBeType)) {
    // In `orderService.cancel()`, the variable is named after its type.
    const call = parameters?.length === 0 ? callOnVariable(spelling) : undefined;
    const [receiver = ""] = owners;
    return call && isCompound(receiver) ? { ...call, types: [capitalized(receiver)] } : undefined;
  }
  // `Till$Drawer` is how the JVM writes a nested type.
  const types = owners.slice(Math.max(0, firstType)).flatMap((type) => type.split(/(?<=.)\$(?=\p{Lu})/u));
  if (!types.every(mayBeType)) return undefined;
  return {
    packageName: firstType > 0 ? owners.slice(0, firstType).join(".") : undefined,
    types,
    member,
    parameters,
  };
}

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

const callOnVariable = ({
  parts: [receiver = "", member, other],
  parameters,
}: Spelling): SymbolName | undefined =>
  member && !other ? { types: [receiver], member, parameters } : undefined;

/** Reads `order.cancel()` as a member of a type that is called `order`. */
export function parseLowercaseType(code: string): SymbolName | undefined {
  const spelling = spellingOf(code);
  return spelling && callOnVariable(spelling);
}

/** A file that is named without a line cites the type that it declares or, as in `Till.java#close`, a member. */
export function fileCitation({ start, end }: Range, names: FileName[], after = ""): SymbolCitation {
  const member = /^(?:#|::?| ?[>→] ?)(?!L\d)/.test(after)
    ? parseSymbol(after.replace(/^[#: >→]+/, ""))
    : undefined;
  const symbol = { types: [stem(names[0]?.path ?? "")] };
  return {
    kind: "symbol",
    start,
    end,
    symbol: member?.member ? { ...symbol, member: member.member, parameters: member.parameters } : symbol,
    names,
  };
}
