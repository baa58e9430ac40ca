export interface Progress {
  step: string;
  done: number;
  total: number;
}

export type OnProgress = (progress: Progress) => void;

export interface CheckOptions {
  /** Documents or folders of them. By default, the current folder. */
  paths?: string[];
  /** What relative paths start from, here and in the report. */
  cwd?: string;
  /** The code's repository, which may be bare. */
  repo?: string;
  /** The revision to check against, instead of the working tree. */
  at?: string;
  /** Findings that were already there at this revision of the code are marked `preexisting`. */
  since?: string;
  /** The same, for a revision of the documents' own repository. */
  documentsSince?: string;
  /** With `since`, follows the documents that the change cannot affect too, however many there are. */
  all?: boolean;
  /** The configuration file. By default, the nearest `drift.config.yml`. */
  config?: string;
  /** A part of the documents, as `i/n`. */
  shard?: string;
  /** False keeps missing commits from being fetched. */
  fetch?: boolean;
  /** False neither reads nor writes the cache. */
  cache?: boolean;
  onProgress?: OnProgress;
}
