import type { CallOptions, RemoteMap } from "./client.js";
import { closedError, Engine, type EngineOptions } from "./engine.js";
import { Follower, type FollowOptions } from "./following.js";
import { LocalMap } from "./local-map.js";
import { type Synced, Syncer } from "./syncing.js";
import { linked } from "./waiting.js";

export interface ReplicaOptions extends EngineOptions, CallOptions {
  /** Accepts a server of another `engine`, though `shortest` may then count steps differently. */
  anyEngine?: boolean;
}

/** A `LocalMap` that copies a server's map and keeps up with it. Its own edits stay local. */
export class Replica extends LocalMap {
  readonly remote: RemoteMap;
  readonly #syncer: Syncer;
  /** One for each `sync()` and `follow()` under way. */
  readonly #calls = new Set<AbortController>();

  private constructor(syncer: Syncer, remote: RemoteMap) {
    super(syncer.engine);
    this.remote = remote;
    this.#syncer = syncer;
  }

  /** Loads the newest version of the map. */
  static async open(remote: RemoteMap, options: ReplicaOptions = {}): Promise<Replica> {
    const syncer = new Syncer(await Engine.start(options), remote, options.anyEngine ?? false);
    await syncer.load((call) => call({ signal: options.signal }));
    return new Replica(syncer, remote);
  }

  /**
   * Catches up with every edit that the server had acknowledged when this was called, checking the
   * hash of each version. If the feed cannot lead there from here, it loads the map again.
   */
  sync(options: CallOptions = {}): Promise<Synced> {
    return this.#run(options, (signal) => this.#syncer.sync((call) => call({ signal }), signal));
  }

  /** Applies each change as the server makes it. It resolves on `signal`, or on `close()`. */
  follow(options: FollowOptions = {}): Promise<void> {
    return this.#run(options, (signal) => new Follower(this.#syncer, signal, options).run());
  }

  /** Also ends `follow()`, and makes a `sync()` that is under way reject. */
  override close(): void {
    this.#calls.forEach((call) => call.abort(closedError()));
    super.close();
  }

  async #run<Result>(
    { signal }: CallOptions,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (this.#syncer.engine.isClosed) {
      throw closedError();
    }
    const call = new AbortController();
    this.#calls.add(call);
    try {
      return await linked(call, signal, () => work(call.signal));
    } finally {
      this.#calls.delete(call);
      call.abort(); // a request may be left over when the one beside it has failed
    }
  }
}
