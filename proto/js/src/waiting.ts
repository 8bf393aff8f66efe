import { TilepathError } from "./error.js";

/** Resolves early if `signal` is aborted. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/** Waits for `turn`, which never rejects, unless `signal` is aborted first. */
export async function waitFor(turn: Promise<unknown>, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    signal?.addEventListener("abort", wake);
    void turn.then(wake);
  });
  signal?.throwIfAborted();
}

/** Gives `work` a signal that follows `signal`, and aborts with `no_reply` when time is up. */
export async function withTimeout<Result>(
  milliseconds: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const both = new AbortController();
  const pass = (): void => both.abort(signal?.reason);
  const message = `no reply within ${milliseconds} ms; on a slow link, raise follow's timeout`;
  const expire = (): void => both.abort(new TilepathError(0, { code: "no_reply", message }));
  const timer = setTimeout(expire, Math.min(milliseconds, 2 ** 31 - 1));
  signal?.addEventListener("abort", pass);
  try {
    return await work(both.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", pass);
  }
}
