// A program written against the types of release 1.0.0. It must compile with every later one.
import { Client, LocalMap, type RemoteMap, Replica, TilepathError } from "tilepath";
import type * as T from "tilepath";

export type {
  About, Algorithm, Answer, Batch, BatchAnswer, BatchItem, Box, Budget, CallOptions, Change,
  ChangesPage, ChangesRequest, ClientOptions, Conditions, Diagonal, Edit, Edited, EditsRequest,
  ErrorCode, FieldQuery, FieldResult, FileFormat, FloodQuery, FloodResult, FollowOptions,
  FovQuery, FovResult, Heuristic, Limits, LocalMapOptions, LosQuery, LosResult, MapFacts, MapFile,
  MapPage, MapSource, Observer, OneOf, Outcome, OverlapQuery, OverlapResult, PaintRequest,
  PathFields, PathQuery, PathResult, Placement, Point, PointLike, PricedOut, PutOptions, Queries,
  Query, QueryName, Rect, ReloadReason, ReplicaOptions, Route, Shape, ShapeRequest, Sight,
  Snapshot, Space, Stamp, Synced, Tie, TileKind, TileList, TileQuery, TileResult, Tiles,
  TraceStep, Unit, UnreachableReason, VerifyQuery, VerifyResult,
} from "tilepath";

const client = new Client("http://127.0.0.1:8080", { token: "secret" });
const remote: RemoteMap = client.map("cave");
const replica = await Replica.open(remote, { history: 4 });

// Requests that are kept in variables of the package's types, and the types of their answers.
export async function ask(
  path: T.Query<"path">, flood: T.FloodQuery, field: T.Query<"field">, bare: T.FieldQuery,
  verify: T.VerifyQuery, los: T.LosQuery, fov: T.FovQuery, overlap: T.OverlapQuery,
) {
  const route: T.Answer<"path"> = await remote.path(path);
  const costs: T.Answer<"field"> = await remote.field(field);
  const others: [T.FloodResult, T.VerifyResult, T.LosResult, T.FovResult, T.OverlapResult] = [
    replica.flood(flood), replica.verify(verify), replica.los(los), replica.fov(fov),
    replica.overlap(overlap),
  ];
  const { results } = replica.batch({ queries: [{ query: "field", ...bare }] });
  return [route, costs, others, replica.field(bare).tiles.length, results[0].tiles.length];
}

export async function askMany(queries: T.BatchItem[], fields: T.FieldQuery[]) {
  const answer: T.BatchAnswer = await remote.batch({ queries });
  const { results } = replica.batch({
    queries: fields.map((field) => ({ query: "field" as const, ...field })),
  });
  return [answer.results.map((result) => result.steps), results.map(({ tiles }) => tiles.length)];
}

export async function make(source: T.MapSource, file: T.MapFile, format: T.FileFormat) {
  const rows: readonly string[] | undefined = source.rows;
  const made: T.MapFacts[] = [await remote.put(source), await remote.import(file, format)];
  const tiles: T.Tiles = await remote.tiles({ version: 1 });
  const local = await LocalMap.create(source.rows ? source : tiles, { maxSteps: 100 });
  return [rows, made, local.tiles().rows.map((row) => row.toUpperCase())];
}

export async function edit(shape: T.Shape, kind: T.TileKind) {
  const edits: T.Edit[] = [{ op: "carve", ...shape }, { op: "paint", ...shape, ...kind }];
  const edited: T.Edited = await remote.edits({ edits, if_version: 1 });
  const { changes } = await remote.changes({ since: edited.version });
  return changes.flatMap((change) => change.edits)
    .map((each) => [each.op, each.center, each.radius, each.rect, each.tiles?.length, each.solid]);
}

export const stub: Pick<RemoteMap, "put"> = { put: () => remote.facts() };

export const following = replica.follow({
  interval: 50,
  onChange: ({ version, reloaded }: T.Synced) => [version, reloaded],
  onError: (error) => error instanceof TilepathError && error.code === "no_reply",
});
