import { isUtf8 } from "node:buffer";
import { DriftError } from "./errors.js";

/** A BOM stays, so that a rewritten file keeps it. */
export function decode(bytes: Buffer, name: string): string {
  if (!isUtf8(bytes)) throw new DriftError(`${name} is not UTF-8 text: save it with that encoding`);
  if (bytes.includes(0))
    throw new DriftError(`${name} has a zero byte, so it is binary or UTF-16, not UTF-8 text`);
  return bytes.toString();
}

/** The offset of each line. Line ends must be "\n". */
export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** The parts that each end with a certain byte, without it. None is copied. */
export function partsOf(bytes: Buffer, ending: number): Buffer[] {
  const parts: Buffer[] = [];
  for (
    let start = 0, end = bytes.indexOf(ending);
    end >= 0;
    start = end + 1, end = bytes.indexOf(ending, start)
  )
    parts.push(bytes.subarray(start, end));
  return parts;
}
