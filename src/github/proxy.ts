import { once } from "../support/collections.js";

const REQUEST_SECONDS = 60;

/** A `fetch` for the API at `address` that obeys the runner's `https_proxy`, `http_proxy` and `no_proxy`. Node's own ignores them. */
export function fetchThroughProxy(address: string): (url: string, init: object) => Promise<unknown> {
  const connect = once(async () => {
    const { EnvHttpProxyAgent, fetch } = await import("undici");
    // Node would print into the job's log that this agent is experimental.
    process.removeAllListeners("warning");
    // Unlike the runner, the agent would let `http_proxy` stand in for `https_proxy`.
    const httpProxy = address.startsWith("https:") ? "" : undefined;
    return { fetch, dispatcher: new EnvHttpProxyAgent({ httpProxy }) };
  });
  return async (url, init) => {
    const { fetch, dispatcher } = await connect();
    return fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(REQUEST_SECONDS * 1000) });
  };
}
