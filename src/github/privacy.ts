import { checkoutAround } from "../git/repository.js";
import type { Report } from "../report/schema.js";
import type { Checkout, Checkouts } from "./checkouts.js";
import type { Client } from "./client.js";
import type { Environment } from "./environment.js";
import { redacted } from "./redaction.js";

/** The report without text from a private repository, if this one is public. What is not known to be public counts as private. */
export async function withoutPrivateText(
  report: Report,
  configFolder: string,
  checkouts: Checkouts,
  client: Client,
  { event }: Environment,
): Promise<Report> {
  if (event.repository?.private) return report;
  const quotable = new Set<Checkout | undefined>();
  for (const checkout of checkouts.all)
    if (checkout === checkouts.own || (await isPublic(checkout, client))) quotable.add(checkout);
  const configRoot = checkoutAround(configFolder);
  return redacted(report, {
    isConfigPublic: !configRoot || quotable.has(checkouts.at(configRoot)),
    accessTo: (document) => ({
      document: quotable.has(checkouts.ofDocument(document).checkout),
      // A document that failed early names no code, but its message may.
      code: document.code ? quotable.has(checkouts.ofCode(document)) : quotable.size === checkouts.all.length,
    }),
  });
}

async function isPublic({ slug }: Checkout, { rest }: Client): Promise<boolean> {
  const [owner, repo] = slug?.split("/") ?? [];
  const answer = owner && repo ? await rest.repos.get({ owner, repo }).catch(() => undefined) : undefined;
  return answer?.data.private === false;
}
