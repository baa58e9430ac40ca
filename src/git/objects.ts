import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { DriftError } from "../support/errors.js";
import { gitEnvironment } from "./environment.js";

export interface GitObject {
  id: string;
  data: Buffer;
}

type Answer = GitObject | "missing" | "ambiguous";

interface Request {
  count: number;
  answers: Answer[];
  resolve(answers: Answer[]): void;
  reject(error: Error): void;
}

const NEWLINE = 10;

/**
 * Reads objects through one long-lived `git cat-file`, which simple-git cannot hold open.
 * Names go in on standard input, so none can be taken for an option.
 */
export class ObjectReader {
  #process: ChildProcessWithoutNullStreams | undefined;
  #waiting: Request[] = [];
  #answered = 0;
  #unsent = "";
  #header = "";
  #body: { id: string; data: Buffer; filled: number } | undefined;
  #whenIdle: (() => void)[] = [];

  /** `canBuffer`: git can be told when to write. Otherwise it writes three times for each object, which is a tenth of a long check. */
  constructor(
    readonly folder: string,
    readonly canBuffer: boolean,
  ) {}

  async read(name: string): Promise<Answer> {
    return (await this.readAll([name]))[0] as Answer;
  }

  /** Takes at least one name. */
  readAll(names: string[]): Promise<Answer[]> {
    if (!this.#unsent) process.nextTick(() => this.#send());
    const command = this.canBuffer ? "contents " : "";
    for (const name of names) this.#unsent += `${command}${/[\n\r\0]/.test(name) ? "" : name}\n`;
    return new Promise((resolve, reject) =>
      this.#waiting.push({ count: names.length, answers: [], resolve, reject }),
    );
  }

  /** Settles once no read is under way, and the work that the last ones set off has asked for no more. */
  async idle(): Promise<void> {
    do {
      if (this.#waiting.length) await new Promise<void>((resolve) => this.#whenIdle.push(resolve));
      await nextTurn();
    } while (this.#waiting.length);
  }

  /** Ends the process. The next read starts another, which sees what was fetched meanwhile. */
  async close(): Promise<void> {
    await this.idle();
    this.#process?.stdin.end();
    this.#process = undefined;
  }

  #send(): void {
    this.#process ??= this.#start();
    this.#holdEventLoop("ref");
    this.#process.stdin.write(this.canBuffer ? `${this.#unsent}flush\n` : this.#unsent);
    this.#unsent = "";
  }

  /** Work that outlives a failed run may start git again. While idle, it must not keep the program from ending. */
  #holdEventLoop(how: "ref" | "unref"): void {
    const child = this.#process;
    if (child) for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle[how]();
  }

  #start(): ChildProcessWithoutNullStreams {
    const mode = this.canBuffer ? ["--batch-command", "--buffer"] : ["--batch"];
    const child = spawn("git", ["cat-file", ...mode], { cwd: this.folder, env: gitEnvironment(this.folder) });
    let complaint = "";
    const fail = (): void => {
      if (this.#process !== child) return;
      const error = new DriftError(`git could not read an object: ${complaint.trim().split("\n").at(-1)}`);
      for (const request of this.#waiting.slice(this.#answered)) request.reject(error);
      [this.#process, this.#body, this.#header, this.#unsent] = [undefined, undefined, "", ""];
      this.#reset();
    };
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      complaint = chunk.toString();
    });
    // A write to a dead process fails too, but "close" comes with git's own words.
    child.stdin.on("error", () => undefined);
    return child.on("error", fail).on("close", fail);
  }

  /** Each answer is a line "ID TYPE SIZE", that many bytes and a newline; or a line "NAME missing". */
  #receive(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      const body = this.#body;
      if (body) {
        const copied = chunk.copy(body.data, body.filled, at);
        at += copied;
        body.filled += copied;
        if (body.filled === body.data.length) this.#answer({ id: body.id, data: body.data.subarray(0, -1) });
        continue;
      }
      const end = chunk.indexOf(NEWLINE, at);
      this.#header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
      if (end < 0) return;
      at = end + 1;
      const id = this.#header.slice(0, this.#header.indexOf(" "));
      const last = this.#header.slice(this.#header.lastIndexOf(" ") + 1);
      const size = Number(last);
      this.#header = "";
      if (last === "missing" || last === "ambiguous") this.#answer(last);
      else if (at + size >= chunk.length) this.#body = { id, data: Buffer.allocUnsafe(size + 1), filled: 0 };
      else {
        this.#answer({ id, data: chunk.subarray(at, at + size) });
        at += size + 1;
      }
    }
  }

  #answer(answer: Answer): void {
    this.#body = undefined;
    const request = this.#waiting[this.#answered];
    if (!request || request.answers.push(answer) < request.count) return;
    request.resolve(request.answers);
    // A settled request holds on to its object, so it must not stay in the queue.
    delete this.#waiting[this.#answered++];
    if (this.#answered === this.#waiting.length) this.#reset();
  }

  #reset(): void {
    [this.#waiting, this.#answered] = [[], 0];
    this.#holdEventLoop("unref");
    for (const resolve of this.#whenIdle.splice(0)) resolve();
  }
}
