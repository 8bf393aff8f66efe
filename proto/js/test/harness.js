import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client, TilepathError } from "tilepath";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const PROGRAM = process.env.TILEPATH ?? `${PACKAGE}../../build/tilepath`;

/** Runs `use` with the real program serving on a free port. */
export async function withServer(flags, use) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(server, "exit");
  try {
    const greeting = once(createInterface(server.stdout), "line");
    const [line] = await Promise.race([greeting, exit]);
    assert.match(String(line), /^listening on /);
    const url = line.split(" ").at(-1);
    return await use({ url, client: new Client(url), pid: server.pid });
  } finally {
    server.kill();
    await exit;
  }
}

/** The path of a file that holds `text` until the test ends. */
export function temporaryFile(context, text) {
  const folder = mkdtempSync(`${tmpdir()}/tilepath-`);
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/file`, text);
  return `${folder}/file`;
}

/** The reply of a call, or all that its error says. */
export async function outcome(call) {
  try {
    return await call();
  } catch (error) {
    assert.ok(error instanceof TilepathError, error);
    return { ...error, message: error.message };
  }
}

/** Makes a call on the server and on a local map, and requires the same outcome to the byte. */
export async function agree(remote, local, route, request) {
  const expected = await outcome(() => remote[route](request));
  const actual = await outcome(() => local[route](request));
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    assert.deepEqual({ route, request, ...actual }, { route, request, ...expected });
    assert.fail(`the fields of ${route} are in another order`);
  }
  return actual;
}
