import type { LevelContents } from "./levels.js";

/** The contract's codes, then the three that only this package raises. */
export type ErrorCode =
  | "bad_request"
  | "bad_json"
  | "unauthorized"
  | "forbidden"
  | "no_such_map"
  | "no_such_route"
  | "method_not_allowed"
  | "timeout"
  | "version_mismatch"
  | "hash_mismatch"
  | "version_ahead"
  | "version_gone"
  | "map_exists"
  | "precondition_failed"
  | "too_large"
  | "unsupported_encoding"
  | "invalid_field"
  | "over_limit"
  | "bad_map_file"
  | "busy"
  | "out_of_space"
  | "no_reply"
  | "bad_reply"
  | "engine_mismatch";

export interface ErrorFacts {
  code: ErrorCode;
  message: string;
  field?: string;
  limit?: number;
  version?: number;
  hash?: string;
  contents?: LevelContents;
  retryAfter?: number;
}

export class TilepathError extends Error {
  override readonly name = "TilepathError";
  readonly code: ErrorCode;
  /** The HTTP status, which a local map gives as the server would. 0 when there is none. */
  readonly status: number;
  /** The whole way to the fault, such as `queries[3].from`. */
  declare readonly field?: string;
  /** For `over_limit`. */
  declare readonly limit?: number;
  /** For a 409: the version compared with. */
  declare readonly version?: number;
  /** For a 409: the hash compared with. */
  declare readonly hash?: string;
  /** For `bad_map_file`: what a level's rules have to choose from. */
  declare readonly contents?: LevelContents;
  /** For `busy`: the seconds to wait. */
  declare readonly retryAfter?: number;

  constructor(status: number, { code, message, ...details }: ErrorFacts, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.status = status;
    Object.assign(this, details);
  }
}
