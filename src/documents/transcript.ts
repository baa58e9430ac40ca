import type { Range } from "../support/range.js";
import type { Row } from "./citation.js";

/** A command of a terminal's transcript, with what it printed. Its range is the command's first line. */
export interface Exchange extends Range {
  command: string;
  output: string[];
}

/** `$ `, `❯ `, `% `, `me@host:~/shop$ ` and `[me@host shop]$ ` */
const PROMPT = /^ {0,8}(?:\[[^\]\n]{1,200}\]|[\w.-]{1,60}@[\w.-]{1,60}[: ]\S{0,200} ?)?[$❯%] +(?=\S)/;
const GOES_ON = /(?:\\|\||&&)\s*$/;

export const isCommand = (line: string): boolean => PROMPT.test(line);

export function exchangesIn(rows: readonly Row[]): Exchange[] {
  const exchanges: Exchange[] = [];
  let isUnfinished = false;
  for (const { start, end, text } of rows) {
    const last = exchanges.at(-1);
    const prompt = PROMPT.exec(text)?.[0];
    const typed = text.replace(/\\\s*$/, "");
    if (prompt)
      exchanges.push({ start: start + prompt.length, end, command: typed.slice(prompt.length), output: [] });
    else if (last && isUnfinished) last.command += typed.replace(/^> /, " ");
    else last?.output.push(text);
    isUnfinished = (!!prompt || isUnfinished) && GOES_ON.test(text);
  }
  return exchanges;
}
