import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";
import { BIN, run, scratch } from "./project.js";

export const BOT = { login: "github-actions[bot]" };

const idOf = (value) => createHash("sha1").update(JSON.stringify(value)).digest("hex");

async function listen(server) {
  onTestFinished(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** As much of GitHub as the Action uses, on the loopback address. Lists come two to a page. */
export class GitHub {
  comments = [];
  issues = [];
  pulls = [];
  refs = new Map();
  objects = new Map();
  publicRepositories = [];
  /** Answers to give in place of the real ones: `{ request: /POST .*comments/, status, times, afterDoing, headers, message }`. */
  faults = [];
  currentHead;

  static async start() {
    const github = new GitHub();
    const server = createServer(async (request, response) => {
      const sent = Buffer.concat(await request.toArray()).toString();
      const [status, body, headers] = github.#answer(
        request.method,
        new URL(request.url, github.origin),
        sent ? JSON.parse(sent) : {},
      );
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    });
    github.origin = await listen(server);
    return github;
  }

  /** A proxy that leads to this server, and nowhere else. */
  async startProxy() {
    const proxy = { tunnels: 0 };
    const server = createServer().on("connect", (_request, client) => {
      proxy.tunnels++;
      const target = connect(new URL(this.origin).port, "127.0.0.1");
      client.write("HTTP/1.1 200 Connected\r\n\r\n");
      pipeline(client, target, client, () => undefined);
    });
    proxy.address = await listen(server);
    return proxy;
  }

  #answer(method, url, sent) {
    const request = `${method} ${decodeURIComponent(url.pathname).replace("/repos/acme/app", "")}`;
    const fault = this.faults.find(
      (candidate) => candidate.request.test(request) && (candidate.times ?? 1) > 0,
    );
    if (!fault) return this.#serve(request, url, sent) ?? [404, { message: "Not Found" }];
    fault.times = (fault.times ?? 1) - 1;
    if (fault.afterDoing) this.#serve(request, url, sent);
    return [fault.status, { message: fault.message ?? "Refused" }, fault.headers];
  }

  #serve(request, url, sent) {
    const [method, path] = request.split(" ");
    if (path === "/graphql") return [200, { data: { viewer: BOT } }];
    if (path === "/pulls/7") return [200, { head: { sha: this.currentHead } }];
    if (this.publicRepositories.some((slug) => path === `/repos/${slug}`)) return [200, { private: false }];
    if (path.startsWith("/git/")) return this.#serveGit(request, sent);
    const list = path.includes("/comments")
      ? this.comments
      : { issues: this.issues, pulls: this.pulls }[path.split("/")[1]];
    if (!list) return undefined;
    if (sent.body?.length > 65_536) return [422, { message: "Body is too long" }];
    const id = list.length + 1;
    if (method === "POST")
      return [201, list[list.push({ id, number: id, state: "open", user: BOT, ...sent }) - 1]];
    if (method === "PATCH") return [200, Object.assign(list[path.split("/").at(-1) - 1], sent)];
    const items = list.filter(({ state = "open" }) =>
      ["all", state].includes(url.searchParams.get("state") ?? "open"),
    );
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", page + 1);
    return [
      200,
      items.slice(2 * page - 2, 2 * page),
      items.length > 2 * page && { link: `<${url}>; rel="next"` },
    ];
  }

  #serveGit(request, sent) {
    const [, kind, name] = request.match(/^(\w+ \/git\/\w+)\/?(.*)/);
    if (kind === "GET /git/ref")
      return this.refs.has(name) ? [200, { object: { sha: this.refs.get(name) } }] : undefined;
    if (kind === "GET /git/commits")
      return [200, { ...this.objects.get(name), sha: name, tree: { sha: this.objects.get(name).tree } }];
    if (
      kind === "PATCH /git/refs" &&
      !sent.force &&
      !this.objects.get(sent.sha).parents.includes(this.refs.get(name))
    )
      return [422, { message: "Not a fast forward" }];
    if (kind.endsWith("/refs")) this.refs.set(name || sent.ref.replace("refs/", ""), sent.sha);
    else this.objects.set(idOf(sent), sent);
    return [201, { sha: idOf(sent) }];
  }

  /** What a runner sets for one step. */
  environment(workspace, commit, name, payload = {}) {
    const temp = scratch();
    const [event, summary, output] = ["event", "summary", "output"].map((file) => join(temp, file));
    writeFileSync(
      event,
      JSON.stringify({ repository: { default_branch: "main", private: true }, ...payload }),
    );
    for (const file of [summary, output]) writeFileSync(file, "");
    this.currentHead ??= payload.pull_request?.head.sha;
    return {
      GITHUB_TOKEN: "token",
      GITHUB_REPOSITORY: "acme/app",
      GITHUB_WORKSPACE: workspace,
      GITHUB_SHA: commit,
      GITHUB_REF_NAME: "main",
      GITHUB_RUN_ID: "1",
      GITHUB_API_URL: this.origin,
      GITHUB_SERVER_URL: this.origin,
      GITHUB_EVENT_NAME: name,
      GITHUB_EVENT_PATH: event,
      GITHUB_STEP_SUMMARY: summary,
      GITHUB_OUTPUT: output,
      RUNNER_TEMP: temp,
      no_proxy: "127.0.0.1",
    };
  }

  /** Runs `drift github` on a checkout. */
  async run(project, name, payload, inputs = {}) {
    const env = {
      ...this.environment(project.folder, project.git("rev-parse", "HEAD"), name, payload),
      ...inputs,
    };
    const result = await run(process.execPath, [BIN, "github"], { cwd: env.GITHUB_WORKSPACE, env });
    this.currentHead = undefined;
    return { ...result, ...stepResults(env, result.stdout) };
  }
}

export function stepResults(env, stdout) {
  const outputs = [...readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(\w+)<<(.+)\n(.*)\n\2$/gm)].map(
    ([, name, , value]) => [name, value],
  );
  const commands = stdout
    .replace(/^::stop-commands::(.+)\n[\s\S]*^::\1::\n/m, "")
    .split("\n")
    .filter(Boolean);
  return {
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
    outputs: Object.fromEntries(outputs),
    commands,
  };
}

export const pullRequest = (base, head) => ({
  pull_request: { number: 7, base: { sha: base }, head: { sha: head } },
});
