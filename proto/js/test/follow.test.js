// How follow() waits, and what a replica makes of a server that changes.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Replica } from "tilepath";
import { temporaryFile, withServer } from "./harness.js";

const LEVEL = { width: 8, height: 8 };
/** Longer than a test may take, so that only a pushed change can pass it. */
const NEVER = { interval: 60_000, wait: 60 };
const QUICK = { timeout: 20_000 };

/** A replica whose requests go through `link.fetch`. `events` tells of them, and of follow's. */
async function watch(url, token) {
  const events = new EventEmitter();
  const link = { fetch, waits: [] };
  const send = (target, init) => {
    if (target.pathname.endsWith("/changes")) {
      const wait = target.searchParams.get("wait");
      link.waits.push(wait);
      events.emit(wait ? "wait" : "poll");
    }
    return link.fetch(target, init);
  };
  const replica = await Replica.open(new Client(url, { token, fetch: send }).map("level"));
  const follow = (options) => replica.follow({
    onChange: (synced) => events.emit("change", synced),
    onError: (error) => events.emit("failure", error),
    ...options,
  });
  /** What the next event of that name tells, once `action` has begun. */
  const next = async (name, action) => {
    const event = once(events, name, { signal: AbortSignal.timeout(QUICK.timeout / 2) });
    const [[told]] = await Promise.all([event, action?.()]);
    return told;
  };
  return { replica, link, follow, next };
}

function withWatched(use) {
  return withServer([], async ({ url, client }) => {
    const remote = client.map("level");
    await remote.put(LEVEL);
    const watched = await watch(url);
    try {
      await use({ remote, ...watched });
    } finally {
      watched.replica.close();
    }
  });
}

test("each change is pushed, with one request for changes", QUICK, () =>
  withWatched(async ({ remote, link, follow, next }) => {
    await next("wait", () => void follow(NEVER));
    for (let x = 0; x < 3; x++) {
      await sleep(20);
      const { version, changes } = await next("change", () => remote.fill({ tiles: [[x, 0]] }));
      assert.deepEqual([version, changes.length], [x + 2, 1]);
    }
    assert.deepEqual(link.waits.slice(0, 3), ["60", "60", "60"]);
    assert.ok(link.waits.length <= 4);
    assert.equal((await next("change", () => remote.put(LEVEL))).reloaded, "version_gone");
    assert.equal((await next("failure", () => remote.delete())).code, "no_such_map");
  }));

test("a wait holds up neither sync(), a signal nor close()", QUICK, () =>
  withWatched(async ({ replica, follow, next }) => {
    const stop = new AbortController();
    const [signalled, closed] = [follow({ ...NEVER, signal: stop.signal }), follow(NEVER)];
    assert.deepEqual((await replica.sync()).changes, []);
    stop.abort();
    await signalled;
    let syncing;
    await next("poll", () => void (syncing = replica.sync()));
    replica.close();
    await assert.rejects(syncing, /has been closed/);
    await closed;
  }));

test("a change that sync() and a wait both fetch is applied once", QUICK, () =>
  withWatched(async ({ remote, replica, link, follow, next }) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    link.fetch = async (target, init) => {
      await (target.searchParams.has("wait") && released);
      return fetch(target, init);
    };
    void follow(NEVER);
    await remote.fill({ tiles: [[0, 0]] });
    assert.equal((await replica.sync()).changes.length, 1);
    await next("wait", release);
    const { changes, reloaded } = await next("change", () => remote.fill({ tiles: [[1, 0]] }));
    assert.deepEqual([changes.map(({ version }) => version), reloaded], [[3], undefined]);
  }));

test("a local edit is judged without waiting for the server's", QUICK, () =>
  withWatched(async ({ replica, follow, next }) => {
    await next("wait", () => void follow({ wait: 60, interval: 1 }));
    await sleep(20);
    const { version, reloaded } = await next("change", () => replica.fill({ tiles: [[0, 0]] }));
    assert.deepEqual([version, reloaded], [1, "version_ahead"]);
  }));

test("the timeout begins where the wait ends", QUICK, () =>
  withWatched(async ({ remote, link, follow, next }) => {
    const silence = ({ signal }) => once(signal, "abort").then(() => signal.throwIfAborted());
    // Answered here, so that only the wait can run out of time.
    const about = JSON.stringify(await remote.client.about());
    link.fetch = (target, init) => (target.search ? silence(init) : new Response(about));
    const { code, message } = await next("failure", () => void follow({ wait: 1, timeout: 500 }));
    assert.deepEqual([code, /\d+/.exec(message)[0]], ["no_reply", "1500"]);
  }));

test("a server that answers a wait at once is not asked in a tight loop", QUICK, () =>
  withWatched(async ({ link, follow }) => {
    link.fetch = (target, init) => {
      target.searchParams.delete("wait");
      return fetch(target, init);
    };
    const start = performance.now();
    await follow({ interval: 0, signal: AbortSignal.timeout(300) });
    assert.ok(link.waits.length <= 2 + (performance.now() - start) / 100, String(link.waits));
  }));

test("a server of release 1.0.0 is polled, as any is with a wait of 0", QUICK, async () => {
  const error = { code: "invalid_field", field: "wait", message: "unknown field wait" };
  for (const [wait, refused] of [[undefined, ["10"]], [0, []]]) {
    await withWatched(async ({ remote, link, follow, next }) => {
      link.fetch = (target, init) => target.searchParams.has("wait")
        ? new Response(JSON.stringify({ error }), { status: 422 })
        : fetch(target, init);
      await next("poll", () => void follow({ wait, interval: 1, onError: assert.ifError }));
      await next("poll");
      assert.equal((await next("change", () => remote.fill({ tiles: [[0, 0]] }))).version, 2);
      assert.deepEqual(link.waits.filter(Boolean), refused);
      await assert.rejects(follow({ wait: 61 }), /wait must be an integer from 0 to 60/);
    });
  }
});

test("a restart with another --max-steps is noticed, though no request failed", QUICK, async () => {
  let watched;
  const flood = (steps) => watched.replica.flood({ from: [0, 0], max_steps: steps });
  const restart = (steps, catchUp) =>
    withServer(["--max-steps", String(steps)], async ({ url, client }) => {
      await client.map("level").put(LEVEL);
      watched ??= await watch(url);
      const { port } = new URL(url);
      watched.link.fetch = (target, init) => fetch(Object.assign(target, { port }), init);
      await catchUp(client.map("level"));
      assert.equal(flood(steps).status, "complete");
      assert.throws(() => flood(steps + 1), { code: "over_limit", limit: steps });
    });
  await restart(5000, () => {});
  await restart(9000, () => watched.replica.sync());
  await restart(7000, async (remote) => {
    await remote.fill({ tiles: [[7, 7]] });
    const stop = new AbortController();
    await watched.follow({ signal: stop.signal, onChange: () => stop.abort() });
  });
});

test("a restart with another engine fails sync() and follow(), until it is undone", QUICK, () =>
  withWatched(async ({ remote, replica, link, follow, next }) => {
    const about = JSON.stringify({ ...(await remote.client.about()), engine: 0 });
    link.fetch = (target, init) =>
      target.pathname === "/v1" ? new Response(about) : fetch(target, init);
    await assert.rejects(replica.follow(NEVER), { code: "engine_mismatch" });
    await remote.fill({ tiles: [[0, 0]] });
    await assert.rejects(replica.sync(), { code: "engine_mismatch" });
    const { code } = await next("failure", () => void follow({ interval: 1 }));
    assert.deepEqual([code, replica.version], ["engine_mismatch", 1]);
    assert.equal((await next("change", () => (link.fetch = fetch))).version, 2);
  }));

test("a player's signed token is enough, and is renewed when it expires", QUICK, (context) => {
  const key = "a key for this test alone, and long enough for HS256";
  const sign = (may, seconds = 600) => {
    const claims = { maps: ["level"], may, exp: Math.floor(Date.now() / 1000) + seconds };
    const text = [{ alg: "HS256", typ: "JWT" }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    return `${text}.${createHmac("sha256", key).update(text).digest("base64url")}`;
  };
  return withServer(["--signing-key-file", temporaryFile(context, key)], async ({ url }) => {
    const remote = new Client(url, { token: sign(["manage", "edit"]) }).map("level");
    await remote.put(LEVEL);
    let seconds = 600;
    const { replica, follow, next } = await watch(url, () => sign(["query", "read"], seconds));
    try {
      await assert.rejects(replica.remote.fill({ tiles: [[0, 0]] }), { code: "forbidden" });
      seconds = -600;
      const { code } = await next("failure", () => void follow({ interval: 1 }));
      assert.equal(code, "unauthorized");
      seconds = 600;
      assert.equal((await next("change", () => remote.fill({ tiles: [[0, 0]] }))).version, 2);
      assert.equal((await next("change", () => remote.put(LEVEL))).reloaded, "version_gone");
    } finally {
      replica.close();
    }
  });
});
