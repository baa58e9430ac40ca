import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { findProgram } from "./programs.js";
import { BIN, ROOT, scratch } from "./project.js";

export const NEOVIM = findProgram("nvim");

const COMMANDS = "open close replace save diagnostics hover places actions stop".split(" ");

/** Headless Neovim in a folder, with `drift lsp` as its server. The commands are those of editor.lua. */
export async function startEditor(folder, ...args) {
  const home = scratch();
  const neovim = spawn(NEOVIM, ["--clean", "-n", "-l", join(ROOT, "test/support/editor.lua")], {
    cwd: folder,
    env: { ...process.env, XDG_STATE_HOME: home, XDG_DATA_HOME: home },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const closed = once(neovim, "close");
  onTestFinished(() => neovim.stdin.end() && closed);
  const answers = createInterface(neovim.stdout)[Symbol.asyncIterator]();
  const call = async (...command) => {
    neovim.stdin.write(`${JSON.stringify(command)}\n`);
    const { result, error } = JSON.parse((await answers.next()).value);
    if (error) throw new Error(error);
    return result;
  };
  await call("start", [process.execPath, BIN, "lsp", "--stdio", ...args]);
  return Object.fromEntries(COMMANDS.map((name) => [name, (...values) => call(name, ...values)]));
}
