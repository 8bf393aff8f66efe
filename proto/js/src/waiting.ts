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

/** Runs `work`, during which `signal` also aborts `controller`. */
export async function linked<Result>(
  controller: AbortController,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const pass = (): void => controller.abort(signal?.reason);
  if (signal?.aborted) {
    pass();
  }
  signal?.addEventListener("abort", pass);
  try {
    return await work();
  } finally {
    signal?.removeEventListener("abort", pass);
  }
}

/** Settles as `pending` does, unless `signal` is aborted first. */
export async function waitFor<Result>(
  pending: Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const own = new AbortController();
  const aborted = new Promise((resolve) => own.signal.addEventListener("abort", resolve));
  await linked(own, signal, () => Promise.race([pending, aborted]));
  signal?.throwIfAborted();
  return pending;
}

/** Gives `work` a signal that follows `signal`, and aborts with `no_reply` when time is up. */
export async function withTimeout<Result>(
  milliseconds: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const both = new AbortController();
  const message = `no reply within ${milliseconds} ms; on a slow link, raise follow's timeout`;
  const expire = (): void => both.abort(new TilepathError(0, { code: "no_reply", message }));
  const timer = setTimeout(expire, Math.min(milliseconds, 2 ** 31 - 1));
  try {
    return await linked(both, signal, () => work(both.signal));
  } finally {
    clearTimeout(timer);
  }
}
