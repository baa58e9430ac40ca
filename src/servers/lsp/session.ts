import { setImmediate as nextTurn } from "node:timers/promises";
import type { CheckOptions } from "../../check/options.js";
import type { OpenTexts } from "./editor-state.js";
import { LiveWorkspace } from "./live-workspace.js";

// The disk is polled, because editors report changes to files unevenly, and those inside .git not at all.
const POLL_MILLISECONDS = 1000;
/** The pause between two scans is this many times as long as a scan, so that an idle server takes little of a core. */
const PAUSE_PER_SCAN = 50;
/** No edit for this long is a pause. */
const PAUSE_MILLISECONDS = 3000;

interface Listener {
  /** The results of these documents are new, or gone. */
  onResults(live: LiveWorkspace, files: string[]): void;
  /** All results are up to date. */
  onUpdated(live: LiveWorkspace): void;
  /** Nothing can be checked until something changes. */
  onFailure(error: unknown): void;
}

/** Decides when the workspace is brought up to date. Jobs run one at a time, and edits that come during one share the next. */
export class Session {
  #live: LiveWorkspace | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #due: "update" | "scan" | undefined;
  #nextScan = 0;
  #lastEdit = 0;

  constructor(
    readonly options: CheckOptions,
    readonly openTexts: () => OpenTexts,
    readonly listener: Listener,
  ) {}

  start(): void {
    this.diskChanged();
    this.#poll();
  }

  textChanged(): void {
    this.#lastEdit = performance.now();
    this.#due ??= "update";
    void this.#enqueue(() => this.#catchUp());
  }

  diskChanged(): void {
    this.#due = "scan";
    void this.#enqueue(() => this.#catchUp());
  }

  /** Answers from results that take in every edit so far. Nothing if there are none. */
  ask<T>(question: (live: LiveWorkspace) => Promise<T> | T): Promise<T | undefined> {
    return this.#enqueue(async () => this.#live && question(this.#live));
  }

  #enqueue<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #poll(): void {
    const look = async (): Promise<void> => {
      const hasMoved = await this.#live?.hasHeadMoved().catch(() => true);
      if (hasMoved || performance.now() >= this.#nextScan) this.diskChanged();
      this.#confirm();
      this.#poll();
    };
    setTimeout(() => void this.#enqueue(look), POLL_MILLISECONDS).unref();
  }

  /** Uses a pause in the typing, a few documents at a time. */
  #confirm(): void {
    if (performance.now() - this.#lastEdit < PAUSE_MILLISECONDS || !this.#live?.confirmSome()) return;
    this.#due ??= "update";
    void this.#enqueue(async () => {
      await this.#catchUp();
      // An edit that has arrived meanwhile is seen only in the next turn of the event loop.
      await nextTurn();
      this.#confirm();
    });
  }

  async #catchUp(): Promise<void> {
    const due = this.#due;
    if (!due) return;
    this.#due = undefined;
    const start = performance.now();
    const open = this.openTexts();
    try {
      if (due === "scan" && this.#live?.isSpent) await this.#discard();
      const isScanning = due === "scan" || !this.#live;
      this.#live ??= new LiveWorkspace(this.options);
      const live = this.#live;
      if (isScanning) {
        await live.scan(open);
        this.#pauseAfter(start);
      }
      await live.update(open, (files) => this.listener.onResults(live, files));
      this.listener.onUpdated(live);
      await live.prepare();
    } catch (error) {
      this.#pauseAfter(start);
      await this.#discard();
      this.listener.onFailure(error);
    }
  }

  #pauseAfter(start: number): void {
    const now = performance.now();
    this.#nextScan = now + (now - start) * PAUSE_PER_SCAN;
  }

  async #discard(): Promise<void> {
    await this.#live?.workspace.close();
    this.#live = undefined;
  }
}
