import type { CallOptions, RemoteMap } from "./client.js";
import { Engine } from "./engine.js";
import { TilepathError } from "./error.js";
import { type EngineOptions, LocalMap } from "./local-map.js";
import type { Change, Stamp } from "./maps.js";
import { pause, waitFor, withTimeout } from "./waiting.js";

export interface ReplicaOptions extends EngineOptions, CallOptions {
  /** Accepts a server of another `engine`, though `shortest` may then count steps differently. */
  anyEngine?: boolean;
}

/**
 * - `version_gone`: the replica fell too far behind, or the map was replaced.
 * - `version_ahead`, `hash_mismatch`: the map was deleted and made again, or the replica was edited
 *   in a way that the server's map was not.
 */
export type ReloadReason = "version_gone" | "version_ahead" | "hash_mismatch";

export interface Synced extends Stamp {
  /** The changes that were applied, oldest first. None after a reload. */
  changes: Change[];
  /** Why the whole map was loaded again, if it was. */
  reloaded?: ReloadReason;
}

export interface FollowOptions extends CallOptions {
  /** Milliseconds between one sync and the next: 100 by default. */
  interval?: number;
  /**
   * Milliseconds that a request may take before its sync fails with `no_reply`: 10,000 by default.
   * The export of a whole map gets 30 times as long.
   */
  timeout?: number;
  /** Called after each sync that changed the replica. */
  onChange?: (synced: Synced) => void;
  /** Called for each sync that failed, and following goes on. Without it, following ends. */
  onError?: (error: unknown) => void;
}

/** Sends one request of a sync. `share` is how many timeouts it may take. */
type Send = <T>(call: (options: CallOptions) => Promise<T>, share?: number) => Promise<T>;

const EXPORT_SHARE = 30;
const LOAD_TRIES = 8;
const CHANGES_PER_PAGE = 1000;

function reloadReason(error: unknown): ReloadReason | undefined {
  const code = error instanceof TilepathError ? error.code : undefined;
  const isStale = code === "version_gone" || code === "version_ahead" || code === "hash_mismatch";
  return isStale ? code : undefined;
}

/** A `LocalMap` that copies a server's map and keeps up with it. Its own edits stay local. */
export class Replica extends LocalMap {
  readonly remote: RemoteMap;
  readonly #engine: Engine;
  readonly #anyEngine: boolean;
  #lastSync: Promise<unknown> = Promise.resolve();

  private constructor(engine: Engine, remote: RemoteMap, anyEngine: boolean) {
    super(engine);
    this.remote = remote;
    this.#engine = engine;
    this.#anyEngine = anyEngine;
  }

  /** Loads the newest version of the map. */
  static async open(remote: RemoteMap, options: ReplicaOptions = {}): Promise<Replica> {
    const engine = await Engine.start(options.history, options.wasm);
    const replica = new Replica(engine, remote, options.anyEngine ?? false);
    await replica.#load((call) => call({ signal: options.signal }));
    return replica;
  }

  /**
   * Catches up with every edit that the server had acknowledged when this was called, checking the
   * hash of each version. If the feed cannot lead there from here, it loads the map again.
   */
  sync(options: CallOptions = {}): Promise<Synced> {
    return this.#syncInTurn((call) => call(options), options.signal);
  }

  /** Syncs again and again. It resolves once `signal` is aborted. */
  async follow(options: FollowOptions = {}): Promise<void> {
    const { interval = 100, timeout = 10_000, signal, onChange, onError } = options;
    const send: Send = (call, share = 1) =>
      withTimeout(timeout * share, signal, (limited) => call({ signal: limited }));
    while (!signal?.aborted) {
      const synced = await this.#syncInTurn(send, signal).catch((error: unknown) => {
        if (signal?.aborted) {
          return;
        }
        if (!onError) {
          throw error;
        }
        onError(error);
      });
      if (synced && (synced.reloaded || synced.changes.length > 0)) {
        onChange?.(synced);
      }
      await pause(interval, signal);
    }
  }

  #syncInTurn(send: Send, signal?: AbortSignal): Promise<Synced> {
    const earlier = this.#lastSync;
    const synced = waitFor(earlier, signal).then(() => this.#sync(send));
    // One that gives up waiting must not let the next overtake the one under way.
    this.#lastSync = synced.catch(() => earlier);
    return synced;
  }

  async #sync(send: Send): Promise<Synced> {
    try {
      const changes = await this.#catchUp(send);
      return { version: this.version, hash: this.hash, changes };
    } catch (error) {
      const reloaded = reloadReason(error);
      if (!reloaded) {
        throw error;
      }
      await this.#load(send);
      return { version: this.version, hash: this.hash, changes: [], reloaded };
    }
  }

  /** Every page is fetched before any is applied, so a sync that fails half way changes nothing. */
  async #catchUp(send: Send): Promise<Change[]> {
    const changes: Change[] = [];
    let last: Stamp = { version: this.version, hash: this.hash };
    let goal: number | undefined;
    do {
      const which = { since: last.version, if_hash: last.hash, limit: CHANGES_PER_PAGE };
      const page = await send((options) => this.remote.changes(which, options));
      changes.push(...page.changes);
      last = page.changes.at(-1) ?? last;
      // Not each page's newest version, which a busy map could keep out of reach for ever.
      goal = Math.min(goal ?? page.version, page.version);
    } while (last.version < goal);

    // Local edits made during the wait may have run ahead of the feed. The hash judges them.
    const applied = changes.filter((change) => change.version > this.version);
    for (const change of applied) {
      this.edits({ edits: change.edits });
      this.#check(change);
    }
    if (this.version === last.version) {
      this.#check(last);
    }
    return applied;
  }

  async #load(send: Send): Promise<void> {
    const { engine, limits } = await send((options) => this.remote.client.about(options));
    if (engine !== this.#engine.number && !this.#anyEngine) {
      const message =
        `the server has engine ${engine} and this package has engine ${this.#engine.number}, so ` +
        "their steps would differ; install the package of the server's release, or set anyEngine";
      throw new TilepathError(0, { code: "engine_mismatch", message });
    }
    this.#engine.limitSteps(limits.max_steps, limits.max_request_steps);
    // An export names no version, so ask for one by number. It may be gone by then.
    for (let tries = 1; ; tries++) {
      try {
        const facts = await send((options) => this.remote.facts(options));
        const { version } = facts;
        const map = await send((options) => this.remote.tiles({ version }, options), EXPORT_SHARE);
        this.#engine.load(map, version);
        return this.#check(facts);
      } catch (error) {
        if (!reloadReason(error) || tries === LOAD_TRIES) {
          throw error;
        }
      }
    }
  }

  #check({ version, hash }: Stamp): void {
    if (this.version !== version || this.hash !== hash) {
      const message =
        `the server's version ${version} has the hash ${hash}, ` +
        `but the replica reached version ${this.version} with ${this.hash}`;
      throw new TilepathError(409, { code: "hash_mismatch", message, version, hash });
    }
  }
}
