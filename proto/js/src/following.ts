import type { CallOptions } from "./client.js";
import { TilepathError } from "./error.js";
import { checkRange } from "./range.js";
import { type Fetched, reloadReason, type Send, type Synced, type Syncer } from "./syncing.js";
import { linked, pause, withTimeout } from "./waiting.js";

export interface FollowOptions extends CallOptions {
  /** The seconds that the server may hold a request for changes: 10 by default. 0 polls. */
  wait?: number;
  /** Milliseconds until the next sync after a failure, a local edit or a poll: 100 by default. */
  interval?: number;
  /**
   * Milliseconds that a request may take, beyond its `wait`, before its sync fails with `no_reply`:
   * 10,000 by default. The export of a whole map gets 30 times as long.
   */
  timeout?: number;
  /** Called after each sync that changed the replica. */
  onChange?: (synced: Synced) => void;
  /** Called for each sync that failed, and following goes on. Without it, following ends. */
  onError?: (error: unknown) => void;
}

const MOST_WAIT = 60;
/** Milliseconds between waits that bring no changes, at the least. */
const LEAST_GAP = 100;

/** Release 1.0.0 does not know the parameter. */
function refusesWait(error: unknown): boolean {
  return error instanceof TilepathError && error.code === "invalid_field" && error.field === "wait";
}

/** One call of `follow()`. It waits outside the syncs' turns, so that it holds none of them up. */
export class Follower {
  readonly #syncer: Syncer;
  readonly #signal: AbortSignal;
  readonly #options: FollowOptions;
  readonly #wait: number;
  readonly #interval: number;
  readonly #timeout: number;
  #isWaitRefused = false;
  /** Whether the last wait brought changes, even ones that another sync applied first. */
  #wasWoken = false;

  constructor(syncer: Syncer, signal: AbortSignal, options: FollowOptions) {
    this.#syncer = syncer;
    this.#signal = signal;
    this.#options = options;
    this.#wait = checkRange("wait", options.wait ?? 10, 0, MOST_WAIT);
    this.#interval = options.interval ?? 100;
    this.#timeout = options.timeout ?? 10_000;
  }

  async run(): Promise<void> {
    const { onChange } = this.#options;
    while (!this.#signal.aborted) {
      const start = performance.now();
      const synced = await this.#sync().catch((error: unknown) => this.#report(error));
      if (synced && (synced.reloaded || synced.changes.length > 0)) {
        onChange?.(synced);
      }
      const rest = this.#restAfter(synced, performance.now() - start);
      if (rest > 0) {
        await pause(rest, this.#signal);
      }
    }
  }

  get #isPolling(): boolean {
    return this.#wait === 0 || this.#isWaitRefused;
  }

  async #sync(): Promise<Synced> {
    const fetched = this.#isPolling ? undefined : await this.#waitForChanges();
    this.#wasWoken = (fetched?.page.changes.length ?? 0) > 0;
    return this.#syncer.sync(this.#sender(this.#signal), this.#signal, fetched);
  }

  /** Gives nothing when a plain sync must find out what happened. */
  async #waitForChanges(): Promise<Fetched | undefined> {
    const stop = new AbortController();
    // The server cannot tell of a local edit, which a sync must judge too.
    const { editListeners } = this.#syncer.engine;
    const onEdit = (): void => {
      editListeners.delete(onEdit);
      void pause(this.#interval, stop.signal).then(() => stop.abort());
    };
    editListeners.add(onEdit);
    const send = this.#sender(stop.signal);
    const sendWait = this.#sender(stop.signal, this.#wait * 1000);
    try {
      return await linked(stop, this.#signal, () => this.#syncer.fetch(send, sendWait, this.#wait));
    } catch (error) {
      this.#isWaitRefused = refusesWait(error);
      if (this.#isWaitRefused || reloadReason(error) || stop.signal.aborted) {
        return undefined;
      }
      throw error;
    } finally {
      editListeners.delete(onEdit);
      stop.abort();
    }
  }

  #sender(signal: AbortSignal, grace = 0): Send {
    return (call, share = 1) =>
      withTimeout(this.#timeout * share + grace, signal, (limited) => call({ signal: limited }));
  }

  #report(error: unknown): undefined {
    const { onError } = this.#options;
    if (this.#signal.aborted) {
      return;
    }
    if (!onError) {
      throw error;
    }
    this.#isWaitRefused = false; // the server may come back as a newer release
    onError(error);
  }

  /** The milliseconds until the next sync, after one that took `elapsed`. */
  #restAfter(synced: Synced | undefined, elapsed: number): number {
    if (!synced || this.#isPolling) {
      return Math.max(this.#interval, 1);
    }
    if (this.#wasWoken || synced.changes.length > 0) {
      return 0;
    }
    // A server that is stopping answers at once.
    const gap = synced.reloaded ? 0 : Math.min(this.#interval, this.#wait * 1000);
    return Math.max(gap, LEAST_GAP) - elapsed;
  }
}
