import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_NAME, findConfig } from "../check/config.js";
import { isJavaPath } from "../code/codebase.js";
import { frontMatterIfValid } from "../documents/front-matter.js";
import { isDocumentPath } from "../documents/parts.js";
import { Text } from "../documents/text.js";
import { checkoutAround, Repository } from "../git/repository.js";
import { listFiles } from "../git/working-tree.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { EXIT } from "../report/exit-code.js";
import { unique } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { writeWhole } from "../support/files.js";
import { print } from "./io.js";

interface Flags {
  action?: string;
  code?: string;
  documents?: string;
}

const WORKFLOW = ".github/workflows/drift.yml";
const SLUG = /^[\w.-]+\/[\w.-]+$/;
/** A project's name comes from a document, and goes into YAML and a path. */
const PLAIN_NAME = /^[A-Za-z][\w.-]*$/;
const CODE_CHECKOUT = /^ {6}- uses: \S+\n {8}with:\n {10}repository: OWNER\/CODE\n(?: {10}.*\n)+/m;

export async function init({ action, code, documents }: Flags): Promise<number> {
  const root = checkoutAround(process.cwd());
  if (!root)
    throw new DriftError(
      "this folder is in no git repository. Run `drift init` in the one that should get the workflow",
    );
  if (![code, documents].every((slug) => !slug || SLUG.test(slug)))
    throw new DriftError("a repository is given as OWNER/NAME");
  if (action && !/^[\w./@-]+$/.test(action))
    throw new DriftError("--action is given as OWNER/REPOSITORY@REF");

  const files = await listFiles(root, "");
  const isDocumentsOnly = !documents && (!!code || !files.some(isJavaPath));
  const projects = isDocumentsOnly ? projectsIn(root, files) : [];
  const owner = (await Repository.open(root, false)).remote.hosting?.slug.split("/")[0] ?? "OWNER";
  const template = documents
    ? "code-repository"
    : isDocumentsOnly
      ? "documents-repository"
      : "one-repository";
  let workflow = readFileSync(join(PACKAGE_ROOT, "workflows", `${template}.yml`), "utf8")
    .replace("OWNER/drift@main", action ?? "OWNER/drift@main")
    .replace("OWNER/DOCUMENTS", documents ?? "");
  workflow = workflow.replace(CODE_CHECKOUT, (step) =>
    (projects.length ? projects : ["code"])
      .map((project) =>
        step
          .replace(
            "OWNER/CODE",
            (projects.length < 2 && code) || `${owner}/${projects.length ? project : "CODE"}`,
          )
          .replace("path: code", `path: ${project}`),
      )
      .join(""),
  );
  // One repository serves every document; several are told apart by the configuration.
  if (projects.length)
    workflow = workflow.replace(
      "          repo: code\n",
      projects.length === 1 ? `          repo: ${projects[0]}\n` : "",
    );

  const lines = [create(root, WORKFLOW, workflow)];
  if (projects.length && !findConfig([root])) {
    const entries = projects.map((project) => `  ${project}: ../${project}\n`).join("");
    lines.push(
      create(
        root,
        CONFIG_NAME,
        `# Where the code of each project is checked out, from this folder.\nprojects:\n${entries}`,
      ),
    );
  }
  if (!action)
    lines.push(
      "In the workflow, replace OWNER/drift@main with the repository and revision that you take drift from.",
    );
  if (isDocumentsOnly && !code)
    lines.push(
      "There is no Java here, so the workflow checks the code out beside the documents. Check its `repository:`.",
    );
  if (isDocumentsOnly || documents)
    lines.push(
      "If the other repository is private, store a token that can read it as the secret DRIFT_READ_TOKEN.",
    );
  print(lines);
  return EXIT.clean;
}

function projectsIn(root: string, files: string[]): string[] {
  const documents = files.filter(
    (path) => isDocumentPath(path) && lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile(),
  );
  const names = documents.flatMap(
    (path) =>
      frontMatterIfValid(new Text(readFileSync(join(root, path), "utf8")).content, path)?.project ?? [],
  );
  return unique(names)
    .filter((name) => PLAIN_NAME.test(name) && name !== "documents")
    .sort();
}

function create(root: string, path: string, text: string): string {
  const file = join(root, path);
  if (lstatSync(file, { throwIfNoEntry: false })) return `${path} is there already, and was left as it is.`;
  writeWhole(file, text);
  return `Wrote ${path}`;
}
