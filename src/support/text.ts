import { isUtf8 } from "node:buffer";
import { DriftError } from "./errors.js";

/** A BOM stays, so that a rewritten file keeps it. */
export function decode(bytes: Buffer, name: string): string {
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new DriftError(`${name} is not UTF-8 text: save it with that encoding`);
  return bytes.toString();
}
