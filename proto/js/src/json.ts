import { TilepathError } from "./error.js";

/** The way to the first NaN or infinity in `value`, such as `.to[1]`. */
function findNonFinite(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) {
    return typeof value === "number" && !Number.isFinite(value) ? "" : undefined;
  }
  for (const [key, member] of Object.entries(value)) {
    const way = findNonFinite(member);
    if (way !== undefined) {
      return (Array.isArray(value) ? `[${key}]` : `.${key}`) + way;
    }
  }
  return undefined;
}

/** A request's body. JSON would turn NaN into null, which the API reads as "left out". */
export function toBody(request: object): string {
  const body = JSON.stringify(request) ?? "";
  const field = body.includes("null") ? findNonFinite(request)?.replace(/^\./, "") : undefined;
  if (field !== undefined) {
    const message = `${field} must be an integer; got NaN or an infinity`;
    throw new TilepathError(422, { code: "invalid_field", field, message });
  }
  return body;
}
