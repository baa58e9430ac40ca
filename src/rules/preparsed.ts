/**
 * The files of `rules/` as JSON, by their YAML text. The build fills this in for the command, where parsing them
 * would be a tenth of a small check. A file that has been edited since is not found here, and is parsed.
 */
export const PREPARSED: ReadonlyMap<string, string> = new Map();
