import type { Examined } from "../check/stages.js";
import type { Workspace } from "../check/workspace.js";
import { span } from "../report/markup.js";
import { chunksOf } from "../support/collections.js";
import { DriftError, messageOf } from "../support/errors.js";
import { plural } from "../support/words.js";
import type { Checkout } from "./checkouts.js";
import { type Client, ONCE, statusOf, upsert } from "./client.js";
import type { Environment } from "./environment.js";
import { type FixedFile, fixedFiles } from "./fixed-files.js";

const TITLE = "Update line numbers and paths in documents";
const MOST_LISTED = 100;
const FILES_PER_REQUEST = 100;

/** A commit is ours only while its tree is the one that its message names: a person's commit or amendment breaks that. */
const seal = (tree: string): string => `Drift-Tree: ${tree}`;

/** Keeps one pull request with the output of `fix`. It goes through the API, so the workspace stays as it is. */
export async function updateFixRequest(
  examined: Examined[],
  workspace: Workspace,
  own: Checkout,
  client: Client,
  environment: Environment,
): Promise<void> {
  const { rest, repo } = client;
  const files = await fixedFiles(examined, workspace, own);

  const branch = `${environment.DRIFT_KEY}-fix`;
  const tip = await tipOf(branch, client);
  if (tip && !tip.message.includes(seal(tip.tree.sha))) {
    if (!files.length) return;
    throw new DriftError(
      `the branch ${branch} has a person's commits, and was left as it is. Merge or delete it`,
    );
  }
  if (!files.length && !tip) return;
  if (files.length) await push(files, branch, tip, own, client);

  const paths = files.slice(0, MOST_LISTED).map(({ path }) => `- ${span(path)}`);
  const body = `The code that ${plural(files.length, "document")} cite${files.length === 1 ? "s" : ""} has moved, and is otherwise the same. This is the output of \`drift fix\`.\n\n${paths.join("\n")}${files.length > MOST_LISTED ? "\n- …" : ""}\n`;
  const base = environment.event.repository?.default_branch ?? environment.GITHUB_REF_NAME ?? "main";
  const create = (): Promise<unknown> =>
    rest.pulls
      .create({ ...repo, head: branch, base, title: TITLE, body, ...ONCE })
      .catch((error: unknown) => {
        if (statusOf(error) !== 403) throw error;
        throw new DriftError(
          `the branch ${branch} was pushed, but GitHub refused the pull request (${messageOf(error)}). It needs \`pull-requests: write\`, and "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General`,
        );
      });
  await upsert(
    async () => (await rest.pulls.list({ ...repo, head: `${repo.owner}:${branch}`, state: "open" })).data[0],
    ({ number }) =>
      rest.pulls.update({ ...repo, pull_number: number, ...(files.length ? { body } : { state: "closed" }) }),
    files.length ? create : undefined,
  );
}

type Tip = { sha: string; message: string; tree: { sha: string } };

async function tipOf(branch: string, { rest, repo }: Client): Promise<Tip | undefined> {
  try {
    const { data } = await rest.git.getRef({ ...repo, ref: `heads/${branch}` });
    return (await rest.git.getCommit({ ...repo, commit_sha: data.object.sha })).data;
  } catch (error) {
    if (statusOf(error) === 404) return undefined;
    throw error;
  }
}

async function push(
  files: FixedFile[],
  branch: string,
  tip: Tip | undefined,
  own: Checkout,
  { rest, repo }: Client,
): Promise<void> {
  let { tree } = await own.repository.commit(own.commit);
  for (const chunk of chunksOf(files, FILES_PER_REQUEST)) {
    const entries = chunk.map((file) => ({ ...file, type: "blob" as const }));
    tree = (await rest.git.createTree({ ...repo, base_tree: tree, tree: entries })).data.sha;
  }
  if (tip?.tree.sha === tree) return;
  // With the old tip as a parent no force is needed, so a commit that someone pushes meanwhile makes this fail.
  const parents = tip ? [tip.sha, own.commit] : [own.commit];
  const { sha } = (
    await rest.git.createCommit({ ...repo, message: `${TITLE}\n\n${seal(tree)}`, tree, parents })
  ).data;
  if (tip) await rest.git.updateRef({ ...repo, ref: `heads/${branch}`, sha, force: false });
  else await rest.git.createRef({ ...repo, ref: `refs/heads/${branch}`, sha });
}
