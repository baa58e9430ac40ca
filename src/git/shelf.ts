import { cached } from "../support/collections.js";

/** Something that is worked out from git's objects. Those never change, so it is never out of date. */
export interface Lasting {
  /** Whether it has learnt enough since it was made to be worth saving again. */
  readonly hasGrown: boolean;
  toBytes(): Buffer;
}

/** What one repository has of these, by name. A cache may carry them from run to run. */
export class Shelf {
  readonly byName: Map<string, Lasting> = new Map();
  /** Given by a cache: what an earlier run saved under a name. */
  recall: ((name: string) => Buffer | undefined) | undefined;

  /** The one of this name. On first use it is made from what was saved, if anything was. */
  get<T extends Lasting>(name: string, make: (saved: Buffer | undefined) => T): T {
    return cached(this.byName, name, () => make(this.recall?.(name))) as T;
  }
}
