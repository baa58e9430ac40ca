import { packageOf } from "../java/declarations.js";
import { importsIn, moduleInfoOf } from "../java/imports.js";
import { topLevelType } from "../java/outline.js";
import { platformNames } from "../rules/catalog.js";
import { sharedStart } from "../support/paths.js";
import { type CodeFile, isTestPath } from "./codebase.js";
import { type Declared, firstAnswer, type Lookup } from "./lookup.js";

// From the name of a top-level type to the file that declares it.

/** Of the files that share a name, only the nearest so many are opened. */
const MOST_NAMESAKES = 20;

/** A class that is not public may lie in a file of another name. It is looked for only where the name could hardly be a library's or a variable's. */
export async function secondaryType(
  name: string,
  file: CodeFile,
  { codebase, snapshot }: Lookup,
): Promise<Declared | undefined> {
  if (/^[a-z]/.test(name) || platformNames().has(name)) return undefined;
  const files = await codebase.filesAt(
    snapshot,
    await codebase.java.declaringBeside(snapshot, file.path, name),
  );
  return topLevelAmong(files, name, packageOf(file.source));
}

/** `import module shop;` brings in the packages that `shop` exports. */
export async function typeOfModule(
  name: string,
  file: CodeFile,
  lookup: Lookup,
): Promise<Declared | undefined> {
  const { codebase, snapshot } = lookup;
  const modules = importsIn(file.source)
    .filter(({ isModule }) => isModule)
    .map(({ parts }) => parts.join("."));
  if (!modules.length || !snapshot.named(`${name}.java`).length) return undefined;
  const descriptors = await codebase.filesAt(snapshot, snapshot.named("module-info.java"));
  const packages = descriptors.flatMap(({ source }) => {
    const { name, exports } = moduleInfoOf(source);
    return modules.includes(name) ? exports : [];
  });
  return firstAnswer(packages, (exported) => typeInPackage(exported, name, file, lookup));
}

function topLevelAmong(files: CodeFile[], name: string, packageName: string): Declared | undefined {
  for (const file of files) {
    const node = packageOf(file.source) === packageName && topLevelType(file.source, name);
    if (node) return { file, node };
  }
  return undefined;
}

/** Several modules may declare one qualified name. Then the one nearest to `user` is meant. */
export async function typeInPackage(
  packageName: string,
  name: string,
  user: CodeFile,
  { codebase, snapshot }: Lookup,
): Promise<Declared | undefined> {
  const ending = `/${packageName.replaceAll(".", "/")}/${name}.java`;
  const isInFolder = (path: string): number => Number(`/${path}`.endsWith(ending));
  const isVisible = (path: string): number => Number(isTestPath(user.path) || !isTestPath(path));
  const paths = snapshot
    .named(`${name}.java`)
    .sort(
      (a, b) =>
        isInFolder(b) - isInFolder(a) ||
        isVisible(b) - isVisible(a) ||
        sharedStart(b, user.path) - sharedStart(a, user.path),
    );
  return firstAnswer(paths.slice(0, MOST_NAMESAKES), async (path) =>
    topLevelAmong(await codebase.filesAt(snapshot, [path]), name, packageName),
  );
}
