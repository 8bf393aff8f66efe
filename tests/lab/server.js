// A real server for a test.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

async function launch(port, flags) {
  const child = spawn(process.env.TILEPATH, ["serve", "--port", port, "--threads", "1", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = /http:\S+/.exec(line)?.[0];
  assert.ok(url, "the server did not start");
  return { url, stop: () => (child.kill(), exited) };
}

export async function startServer(flags = [], token = "") {
  let running = await launch("0", flags);
  const { url } = running;

  async function call(method, route, body) {
    // A connection that was kept would be a dead one after a restart.
    const headers = { Connection: "close", ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(`${url}/v1${route}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return response.status === 204 ? undefined : response.json();
  }
  return {
    url,
    call,
    names: async () => (await call("GET", "/maps")).maps.map(({ name }) => name),
    rows: async (name) => (await call("GET", `/maps/${name}/tiles`)).rows,
    stop: () => running.stop(),
    /** After `stop`, on the same port. */
    start: async () => (running = await launch(new URL(url).port, flags)),
  };
}
