import { parseArgs } from "node:util";
import { messageOf } from "../support/errors.js";
import { Unsupported } from "./pipeline.js";

/** A program's options by their long names, each with its letter or "". A letter that ends in ":" takes a value. */
export type OptionTable = Record<string, string>;

export interface Arguments<Name> {
  operands: string[];
  has(name: Name): boolean;
  all(name: Name): string[];
  number(name: Name): number | undefined;
}

/** An option that is not in the table may change the output in any way, so it is refused. */
export function readArguments<Table extends OptionTable>(
  args: string[],
  table: Table,
): Arguments<keyof Table> {
  const options = Object.fromEntries(
    Object.entries(table).map(([name, [...letters]]) => {
      const short = letters.find((letter) => letter !== ":");
      const type = letters.includes(":") ? ("string" as const) : ("boolean" as const);
      return [name, { type, multiple: true, ...(short && { short }) }];
    }),
  );
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const all = (name: keyof Table): string[] => [values[name as string] ?? []].flat().map(String);
    return {
      operands: positionals,
      has: (name) => all(name).length > 0,
      all,
      number: (name) => all(name).map(wholeNumber).at(-1),
    };
  } catch (error) {
    throw new Unsupported(messageOf(error));
  }
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new Unsupported(`${text} is no number`);
  return Number(text);
}
