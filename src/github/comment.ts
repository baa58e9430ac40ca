import type { Links } from "../report/links.js";
import { renderMarkdown } from "../report/markdown.js";
import type { Report } from "../report/schema.js";
import { totalsOf } from "../report/totals.js";
import { type Client, MAX_BODY_BYTES, ONCE, upsert } from "./client.js";
import { type Environment, pointerToRun } from "./environment.js";

/** Keeps one comment on a pull request. A change that was always clean gets none. */
export async function updateComment(
  report: Report,
  client: Client,
  environment: Environment,
  links: Links,
): Promise<void> {
  const pull = environment.event.pull_request;
  if (!pull) return;
  const { rest, repo } = client;
  // A slow run must not write over what a newer one has said.
  const current = await rest.pulls.get({ ...repo, pull_number: pull.number }).catch(() => undefined);
  if (current && current.data.head.sha !== pull.head.sha) return;

  const marker = `<!-- drift-comment: ${environment.DRIFT_KEY} -->\n`;
  const footer = pointerToRun(environment);
  const body = marker + renderMarkdown(report, { links, footer, maxBytes: MAX_BODY_BYTES - marker.length });
  const { error, warning } = totalsOf(report);
  const thread = { ...repo, issue_number: pull.number };
  await upsert(
    async () =>
      client.ownAmong(
        await client.paginate(rest.issues.listComments, { ...thread, per_page: 100 }),
        marker.trim(),
      ),
    async (comment) =>
      comment.body === body || rest.issues.updateComment({ ...repo, comment_id: comment.id, body }),
    error || warning ? () => rest.issues.createComment({ ...thread, body, ...ONCE }) : undefined,
  );
}
