/** For an option that no server judges. */
export function checkRange(name: string, value: number, low: number, high: number): number {
  if (!Number.isInteger(value) || value < low || value > high) {
    throw new RangeError(`${name} must be an integer from ${low} to ${high}; got ${value}`);
  }
  return value;
}
