import type { CallOptions, RemoteMap } from "./client.js";
import type { Engine } from "./engine.js";
import { TilepathError } from "./error.js";
import type { Change, ChangesPage, Stamp } from "./maps.js";
import { waitFor } from "./waiting.js";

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

/** Sends one request of a sync. `share` is how many timeouts it may take. */
export type Send = <T>(call: (options: CallOptions) => Promise<T>, share?: number) => Promise<T>;

/** A page of the feed, and the version that it leads on from. */
export interface Fetched {
  since: Stamp;
  page: ChangesPage;
}

const EXPORT_SHARE = 30;
const LOAD_TRIES = 8;
const CHANGES_PER_PAGE = 1000;

export function reloadReason(error: unknown): ReloadReason | undefined {
  const code = error instanceof TilepathError ? error.code : undefined;
  const isStale = code === "version_gone" || code === "version_ahead" || code === "hash_mismatch";
  return isStale ? code : undefined;
}

/** Brings an engine's map level with a server's, one sync at a time. */
export class Syncer {
  readonly engine: Engine;
  readonly #remote: RemoteMap;
  readonly #anyEngine: boolean;
  #lastSync: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, remote: RemoteMap, anyEngine: boolean) {
    this.engine = engine;
    this.#remote = remote;
    this.#anyEngine = anyEngine;
  }

  get stamp(): Stamp {
    const { version, hash } = this.engine.facts;
    return { version, hash };
  }

  /** With `fetched`, which came with a check of the server, it may need no request. */
  sync(send: Send, signal: AbortSignal, fetched?: Fetched): Promise<Synced> {
    const earlier = this.#lastSync;
    const synced = waitFor(earlier, signal).then(() => this.#syncNow(send, fetched));
    // One that gives up waiting must not let the next overtake the one under way.
    this.#lastSync = synced.catch(() => earlier);
    return synced;
  }

  /**
   * Asks for the next page and, beside it, for the server's engine and limits. No other reply shows
   * a restart, which may fall between any two requests.
   */
  async fetch(send: Send, sendPage = send, wait?: number): Promise<Fetched> {
    const since = this.stamp;
    const [page] = await Promise.all([this.#page(sendPage, since, wait), this.#checkServer(send)]);
    return { since, page };
  }

  async load(send: Send): Promise<void> {
    await this.#checkServer(send);
    // An export names no version, so ask for one by number. It may be gone by then.
    for (let tries = 1; ; tries++) {
      try {
        const facts = await send((options) => this.#remote.facts(options));
        const { version } = facts;
        const map = await send((options) => this.#remote.tiles({ version }, options), EXPORT_SHARE);
        this.engine.load(map, version);
        return this.#check(facts);
      } catch (error) {
        if (!reloadReason(error) || tries === LOAD_TRIES) {
          throw error;
        }
      }
    }
  }

  async #syncNow(send: Send, fetched?: Fetched): Promise<Synced> {
    try {
      const first = fetched && this.#isAt(fetched.since) ? fetched : await this.fetch(send);
      const changes = await this.#catchUp(send, first);
      return { ...this.stamp, changes };
    } catch (error) {
      const reloaded = reloadReason(error);
      if (!reloaded) {
        throw error;
      }
      await this.load(send);
      return { ...this.stamp, changes: [], reloaded };
    }
  }

  /** Every page is fetched before any is applied, so a sync that fails half way changes nothing. */
  async #catchUp(send: Send, first: Fetched): Promise<Change[]> {
    const changes = [...first.page.changes];
    let last = changes.at(-1) ?? first.since;
    let goal = first.page.version;
    while (last.version < goal) {
      const page = await this.#page(send, last);
      changes.push(...page.changes);
      last = page.changes.at(-1) ?? last;
      // Not each page's newest version, which a busy map could keep out of reach for ever.
      goal = Math.min(goal, page.version);
    }

    // Local edits made during the wait may have run ahead of the feed. The hash judges them.
    const applied = changes.filter((change) => change.version > this.stamp.version);
    for (const change of applied) {
      this.engine.edit("edits", { edits: change.edits });
      this.#check(change);
    }
    if (this.stamp.version === last.version) {
      this.#check(last);
    }
    return applied;
  }

  #page(send: Send, { version, hash }: Stamp, wait?: number): Promise<ChangesPage> {
    const which = { since: version, if_hash: hash, limit: CHANGES_PER_PAGE, wait };
    return send((options) => this.#remote.changes(which, options));
  }

  async #checkServer(send: Send): Promise<void> {
    const { engine, limits } = await send((options) => this.#remote.client.about(options));
    if (engine !== this.engine.number && !this.#anyEngine) {
      const message =
        `the server has engine ${engine} and this package has engine ${this.engine.number}, so ` +
        "their steps would differ; install the package of the server's release, or set anyEngine";
      throw new TilepathError(0, { code: "engine_mismatch", message });
    }
    this.engine.limitSteps(limits.max_steps, limits.max_request_steps);
  }

  #isAt({ version, hash }: Stamp): boolean {
    return this.stamp.version === version && this.stamp.hash === hash;
  }

  #check({ version, hash }: Stamp): void {
    if (!this.#isAt({ version, hash })) {
      const message =
        `the server's version ${version} has the hash ${hash}, ` +
        `but the replica reached version ${this.stamp.version} with ${this.stamp.hash}`;
      throw new TilepathError(409, { code: "hash_mismatch", message, version, hash });
    }
  }
}
