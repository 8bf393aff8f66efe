import { type ErrorFacts, TilepathError } from "./error.js";
import { waitFor } from "./waiting.js";

export interface ClientOptions {
  /**
   * The content of the server's `--token-file`, or a signed token. A function is called before each
   * request, so that it can replace a token that is about to expire.
   */
  token?: string | (() => string | Promise<string>);
  /** Stands in for the global `fetch`. */
  fetch?: typeof fetch;
}

export interface CallOptions {
  /** Abandons the call, as `AbortSignal.timeout(1000)` does after a second. */
  signal?: AbortSignal;
}

export interface Call extends CallOptions {
  method?: string;
  path: string;
  parameters?: object;
  headers?: Record<string, string>;
  body?: BodyInit;
}

/** A list or a point is written with commas. */
function toQueryString(parameters: object): string {
  const pairs = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters) as [string, unknown][]) {
    if (value !== undefined && value !== null) {
      const isPoint = typeof value === "object" && "x" in value && "y" in value;
      pairs.append(name, (isPoint ? [value.x, value.y] : [value]).join());
    }
  }
  return pairs.toString();
}

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

function badReply(response: Response, text: string): TilepathError {
  const start = JSON.stringify(text.slice(0, 200));
  const message = `the reply is not Tilepath's: status ${response.status}, beginning ${start}`;
  return new TilepathError(response.status, { code: "bad_reply", message });
}

function refusal(response: Response, text: string): TilepathError {
  const { error } = (parseObject(text) ?? {}) as { error?: ErrorFacts };
  if (typeof error?.code !== "string") {
    return badReply(response, text);
  }
  const wait = response.headers.get("Retry-After");
  return new TilepathError(response.status, wait ? { ...error, retryAfter: Number(wait) } : error);
}

/** HTTP for a `Client`. It repeats no request. */
export class Transport {
  readonly #base: URL;
  readonly #token: ClientOptions["token"];
  readonly #fetch: typeof fetch;

  constructor(url: string | URL, options: ClientOptions) {
    this.#base = new URL(url, globalThis.location?.href);
    if (!/^https?:$/.test(this.#base.protocol)) {
      throw new TypeError(`the server's URL must begin with http:// or https://; got ${url}`);
    }
    this.#base.pathname = this.#base.pathname.replace(/\/?$/, "/");
    this.#token = options.token;
    this.#fetch = options.fetch ?? ((input, init) => fetch(input, init));
  }

  async text(call: Call): Promise<string> {
    return (await this.#send(call)).text;
  }

  async json<Reply>(call: Call): Promise<Reply> {
    const { response, text } = await this.#send(call);
    const reply = parseObject(text);
    if (!reply) {
      throw badReply(response, text);
    }
    return reply as Reply;
  }

  async #authorization(signal?: AbortSignal): Promise<Record<string, string>> {
    const given = this.#token;
    const token = typeof given === "function" ? await waitFor(given(), signal) : given;
    return token ? { Authorization: `Bearer ${token.trim()}` } : {};
  }

  // No Content-Type is set: the server needs none, and a browser would send a preflight for it.
  async #send(call: Call): Promise<{ response: Response; text: string }> {
    const { method, body, signal } = call;
    const url = new URL(call.path, this.#base);
    url.search = call.parameters ? toQueryString(call.parameters) : "";
    const headers = { ...(await this.#authorization(signal)), ...call.headers };
    const send = this.#fetch; // a browser's fetch refuses to be called as a method
    let response: Response;
    let text: string;
    try {
      response = await send(url, { method, headers, body, signal });
      text = await response.text();
    } catch (cause) {
      signal?.throwIfAborted();
      const why = String((cause as Error | undefined)?.cause ?? cause);
      const message = `no reply from ${url.origin}: ${why}`;
      throw new TilepathError(0, { code: "no_reply", message }, { cause });
    }
    if (!response.ok) {
      throw refusal(response, text);
    }
    return { response, text };
  }
}
