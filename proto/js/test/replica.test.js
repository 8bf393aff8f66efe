// How a replica keeps up.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Client, Replica } from "tilepath";
import { withServer } from "./harness.js";

/** Gives `use` a replica of an open map. `hooks.reply` may meddle with what the replica is sent. */
function withReplica(flags, use) {
  return withServer(flags, async ({ url, client }) => {
    const hooks = { reply: (route, reply) => reply };
    const meddler = new Client(url, {
      fetch: async (target, init) => {
        const response = await fetch(target, init);
        const reply = await hooks.reply(target.pathname.split("/").at(-1), await response.json());
        return new Response(JSON.stringify(reply), { status: response.status });
      },
    });
    const remote = client.map("level");
    await remote.put({ width: 50, height: 50 });
    const replica = await Replica.open(meddler.map("level"));
    let filled = 0;
    const edit = async (count = 1) => {
      for (const end = filled + count; filled < end; filled++) {
        await remote.fill({ tiles: [[filled % 50, Math.floor(filled / 50)]] });
      }
    };
    const expectSync = async (reloaded, changeCount = 0) => {
      const synced = await replica.sync();
      const { version, hash } = await remote.facts();
      assert.deepEqual([synced.reloaded, synced.changes.length], [reloaded, changeCount]);
      assert.deepEqual([synced.version, synced.hash], [version, hash]);
      assert.deepEqual(replica.tiles(), await remote.tiles());
    };
    await use({ remote, replica, hooks, edit, expectSync });
  });
}

test("it follows the feed over several pages", () =>
  withReplica(["--history", "2000"], async ({ edit, expectSync }) => {
    await expectSync(undefined);
    await edit(1003);
    await expectSync(undefined, 1003);
  }));

test("it reloads when it is too far behind, and not before", () =>
  withReplica(["--history", "3"], async ({ replica, edit, expectSync }) => {
    await edit(3);
    await expectSync(undefined, 3);
    await edit(4);
    await expectSync("version_gone");
    assert.throws(() => replica.tile({ at: [0, 0], version: 4 }), { code: "version_gone" });
  }));

test("it reloads a map that was replaced", () =>
  withReplica([], async ({ remote, replica, expectSync }) => {
    await remote.put({ rows: [".#", "3."], tile_size: 16, origin: [-8, 8] });
    await expectSync("version_gone");
    assert.deepEqual([replica.width, replica.tile_size, replica.origin], [2, 16, [-8, 8]]);
  }));

test("it outlives a deletion, and reloads the map that is made again", () =>
  withReplica([], async ({ remote, replica, edit, expectSync }) => {
    await edit(2);
    await expectSync(undefined, 2);
    await remote.delete();
    await assert.rejects(replica.sync(), { code: "no_such_map" });
    assert.equal(replica.tile({ at: [1, 0] }).solid, true);
    await remote.put({ width: 9, height: 9 });
    await expectSync("version_ahead");
    await remote.delete();
    await remote.put({ width: 9, height: 8 });
    await expectSync("hash_mismatch");
  }));

test("a local edit stands if the server made it too, and is undone if not", () =>
  withReplica([], async ({ replica, edit, expectSync }) => {
    replica.fill({ tiles: [[0, 0]] });
    await edit(2);
    await expectSync(undefined, 1);
    replica.fill({ tiles: [[9, 9]] });
    await edit();
    await expectSync("hash_mismatch");
  }));

test("a local edit in the middle of a sync is judged too", () =>
  withReplica([], async ({ replica, hooks, edit, expectSync }) => {
    await edit();
    hooks.reply = (route, reply) => {
      replica.fill({ tiles: route === "changes" ? [[9, 9]] : [] });
      return reply;
    };
    await expectSync("hash_mismatch");
  }));

test("it notices a change that arrives damaged", () =>
  withReplica([], async ({ hooks, edit, expectSync }) => {
    await edit(3);
    hooks.reply = (route, reply) => {
      reply.changes?.[1].edits[0].tiles.push([7, 7]);
      return reply;
    };
    await expectSync("hash_mismatch");
  }));

test("it loads again when the map moves on, or is made again, during a load", () =>
  withReplica(["--history", "0"], async ({ remote, replica, hooks, edit }) => {
    const remake = () => remote.delete().then(() => remote.put({ width: 5, height: 5 }));
    const upsets = [remake, edit, remake];
    hooks.reply = async (route, reply) => {
      await (route === "level" && upsets.shift()?.());
      return reply;
    };
    const { hash } = await Replica.open(replica.remote);
    assert.deepEqual([hash, upsets], [(await remote.facts()).hash, []]);
    hooks.reply = (route, reply) => (route === "tiles" ? { rows: ["#"] } : reply);
    await assert.rejects(Replica.open(replica.remote), { code: "hash_mismatch" });
  }));

test("syncs at once apply each change once", () =>
  withReplica([], async ({ replica, edit }) => {
    await edit(5);
    const all = await Promise.all([replica.sync(), replica.sync(), replica.sync()]);
    assert.deepEqual(all.map(({ changes }) => changes.length), [5, 0, 0]);
  }));

test("it refuses a server of another engine unless told", () =>
  withReplica([], async ({ replica, hooks }) => {
    hooks.reply = (route, reply) => (route === "v1" ? { ...reply, engine: 0 } : reply);
    await assert.rejects(Replica.open(replica.remote), { code: "engine_mismatch" });
    assert.equal((await Replica.open(replica.remote, { anyEngine: true })).hash, replica.hash);
  }));

test("follow reports changes and errors until it is aborted", () =>
  withReplica([], async ({ remote, replica, edit }) => {
    const stop = new AbortController();
    let heard;
    const hear = (action) => Promise.all([new Promise((resolve) => (heard = resolve)), action()]);
    const following = replica.follow({
      interval: 1,
      signal: stop.signal,
      onChange: (synced) => heard(synced),
      onError: (error) => heard(error),
    });
    try {
      assert.equal((await hear(edit))[0].version, 2);
      assert.equal((await hear(() => remote.delete()))[0].code, "no_such_map");
    } finally {
      stop.abort();
      await following;
    }
    await assert.rejects(replica.follow(), { code: "no_such_map" });
  }));

test("a connection that goes silent holds up neither a signal nor follow", () =>
  withServer([], async ({ url, client }) => {
    const silent = createServer(() => {}).listen(0, "127.0.0.1");
    await once(silent, "listening");
    let port = new URL(url).port;
    const reroute = (target, init) => fetch(Object.assign(target, { port }), init);
    await client.map("level").put({ width: 4, height: 4 });
    const replica = await Replica.open(new Client(url, { fetch: reroute }).map("level"));
    const stop = new AbortController();
    try {
      port = silent.address().port;
      const stuck = replica.sync({ signal: stop.signal });
      await once(silent, "request");
      await assert.rejects(replica.sync({ signal: AbortSignal.timeout(1) }), {
        name: "TimeoutError",
      });
      stop.abort();
      await assert.rejects(stuck, { name: "AbortError" });

      await client.map("level").fill({ tiles: [[1, 1]] });
      const codes = new Set();
      const caughtUp = new AbortController();
      await replica.follow({
        interval: 1,
        timeout: 200,
        signal: caughtUp.signal,
        onChange: () => caughtUp.abort(),
        onError: (error) => {
          codes.add(error.code);
          port = new URL(url).port;
        },
      });
      assert.deepEqual([[...codes], replica.version], [["no_reply"], 2]);
    } finally {
      stop.abort();
      silent.closeAllConnections();
      silent.close();
    }
  }));
