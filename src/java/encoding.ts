import { isUtf8 } from "node:buffer";

// Source files are read as UTF-8, and no other charset is guessed. The usual decoder turns every byte that is not UTF-8 into
// one and the same character, so "£" and "¥" in Latin-1 would be equal. Here each such byte gets a private-use character of its own.

const FIRST_RAW = 0xf700;
/** The characters that stand for such bytes, as a range for a pattern. */
export const RAW_BYTES: string = String.raw`\uf780-\uf7ff`;

const TAIL = String.raw`[\x80-\xbf]`;
const UTF8_SEQUENCES = [
  String.raw`[\xc2-\xdf]${TAIL}`,
  String.raw`(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef]${TAIL})${TAIL}`,
  String.raw`(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3]${TAIL})${TAIL}{2}`,
];
const NOT_ASCII = new RegExp(String.raw`${UTF8_SEQUENCES.join("|")}|[\x80-\xff]`, "g");
const RAW_BYTE = new RegExp(`([${RAW_BYTES}])`);

export function decodeSource(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString("latin1")
    .replace(NOT_ASCII, (found) =>
      found.length > 1
        ? Buffer.from(found, "latin1").toString()
        : String.fromCharCode(FIRST_RAW + found.charCodeAt(0)),
    );
}

/** The bytes that some decoded text came from. */
export const encode = (text: string): Buffer =>
  Buffer.concat(
    text
      .split(RAW_BYTE)
      .map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - FIRST_RAW) : Buffer.from(part))),
  );

/** Whether some text has bytes that are not UTF-8, and so must not be copied into a document. */
export const hasRawBytes = (text: string): boolean => RAW_BYTE.test(text);
