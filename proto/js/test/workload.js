/** Seeded maps, edits and queries. */
export class Workload {
  constructor(seed, width, height) {
    Object.assign(this, { seed, width, height });
  }

  below(limit) {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }

  pick(...choices) {
    return choices[this.below(choices.length)];
  }

  list(length, make) {
    return Array.from({ length }, make);
  }

  /** Now and then just outside the map. */
  point() {
    return [this.below(this.width + 2) - 1, this.below(this.height + 2) - 1];
  }

  points(most) {
    return this.list(1 + this.below(most), () => this.point());
  }

  rows(oneRockIn) {
    const tile = () => (this.below(oneRockIn) ? "." : "#");
    return this.list(this.height, () => this.list(this.width, tile).join(""));
  }

  edit() {
    const [x, y] = this.point();
    return {
      ...this.pick(
        { op: "carve" },
        { op: "carve" },
        { op: "fill" },
        { op: "paint", cost: 1 + this.below(255) },
        { op: "paint", cost: 1 },
        { op: "paint", opaque: this.pick(true, false) },
      ),
      ...this.pick(
        { center: { x, y }, radius: this.below(7) },
        { rect: [x, y, this.below(70), this.below(3)] },
        { rect: [x, y, this.below(3), this.below(70)], space: "world" },
        { tiles: this.points(30) },
      ),
    };
  }

  /** A row of units, of which some share a goal. */
  crowd([x, y], to) {
    const units = this.list(1 + this.below(8), (_, index) => ({
      at: [x + 2 * index, y],
      size: this.pick(1, 1, 2),
      memory: this.pick(0, this.below(2 ** 53), Number.MAX_SAFE_INTEGER),
      ...this.pick({}, { hold: true }, { to }, { to, within: 3 }, { to: this.point() }),
    }));
    return { units, ticks: this.pick(1, 16, 40) };
  }

  /** An item for a batch, often with a budget too small for it. */
  query() {
    const [from, to] = [this.point(), this.point()];
    const unit = { size: this.pick(1, 1, 1, 2, 3), blocked: this.pick(null, this.points(20)) };
    const movement = { ...unit, diagonal: this.pick("strict", "loose", "always", "never") };
    const sight = {
      mode: this.pick("supercover", "fair", "bresenham"),
      stopped_by: this.pick("opaque", "solid"),
    };
    const trip = { query: "path", from, to, partial: this.pick(true, false) };
    const observer = () => ({ from: this.point(), radius: this.below(20) });
    return {
      ...this.pick(
        trip,
        { ...trip, ...movement, smooth: true },
        { ...trip, trace: true, max_path: 7 },
        { query: "path", from, goals: this.points(9), ...movement },
        { ...trip, ...movement, algorithm: this.pick("astar", "dijkstra", "greedy") },
        { ...trip, algorithm: "astar", heuristic: "euclidean", weight_percent: 150 },
        { ...trip, ...unit, algorithm: "bfs", tie: this.pick("discovered", "listed") },
        { query: "flood", from, ...unit },
        { query: "field", sources: [from, to], max_cost: 200, ...movement },
        { query: "verify", path: [from, [from[0] + 1, from[1] + this.below(3)]], ...movement },
        { query: "los", from, to, list: true, ...sight },
        { query: "fov", ...observer(), shape: "cone", facing: "left", ...sight },
        { query: "fov", observers: this.list(3, observer), walls: true, ...sight },
        { query: "crowd", ...this.crowd(from, to), diagonal: movement.diagonal },
        { query: "overlap", box: [...from, from[0] + 19, from[1] + 9] },
        { query: "tile", at: from, space: this.pick("tiles", "world") },
      ),
      max_steps: this.pick(1, 10, 40, 200, 4096, 4096, 4096),
    };
  }

  /** The request with one field wrong, misspelt or missing. */
  spoil(request) {
    const name = this.pick(...Object.keys(request));
    const { [name]: value, ...rest } = request;
    const wrong = this.pick(1.5, -1, 2e9, "3,4", "é𝄞", true, [], [1], [[1, 2, 3]], { x: 1 });
    return this.pick(rest, { ...rest, [`${name}s`]: value }, { ...rest, [name]: wrong });
  }
}
