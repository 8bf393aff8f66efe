// Holds the client's routes and types to proto/openapi.json, both ways.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client, RemoteMap } from "tilepath";
import ts from "typescript";
import { Comparison, parametersAsSchema } from "./drift.js";
import { PACKAGE } from "./harness.js";

const DOCUMENT = JSON.parse(readFileSync(`${PACKAGE}../openapi.json`, "utf8"));
const OWN_CODES = ["no_reply", "bad_reply", "engine_mismatch"];

/** What each method sends, found by calling it. Every argument holds every option. */
async function discoverCalls() {
  const calls = [];
  for (const owner of [Client, RemoteMap]) {
    const methods = Object.getOwnPropertyNames(owner.prototype);
    for (const method of methods.filter((name) => !["constructor", "map", "maps"].includes(name))) {
      const fetch = async (url, { method: verb = "GET", headers }) => {
        const path = url.pathname.replace("/cave", "/{name}");
        const route = `${verb} ${path}`;
        calls.push({ type: `${owner.name}["${method}"]`, method, route, url, headers });
        return new Response("{}");
      };
      const client = new Client("http://localhost", { fetch });
      const argument = { ifMatch: "*", createOnly: true };
      await (owner === Client ? client : client.map("cave"))[method](argument, argument, argument);
    }
  }
  return calls;
}

/** Gives the checker, and a function from any of `expressions` to the type that it names. */
function compileTypes(expressions) {
  const name = `${PACKAGE}test/probe.ts`;
  const text = 'import type { Client, RemoteMap, TilepathError } from "tilepath";\n' +
    expressions.map((expression, at) => `type T${at} = ${expression};`).join("\n");
  const options = {
    strict: true, types: [], module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file === name ? text : ts.sys.readFile(file));
  const program = ts.createProgram([name], options, host);
  const source = program.getSourceFile(name);
  assert.deepEqual(program.getSemanticDiagnostics(source).map((error) => error.messageText), []);
  const checker = program.getTypeChecker();
  const typeOf = (expression) =>
    checker.getTypeAtLocation(source.statements[1 + expressions.indexOf(expression)]);
  return { checker, typeOf };
}

const calls = await discoverCalls();
const requestOf = ({ type, method }) => `Parameters<${type}>[${method === "import" ? 1 : 0}]`;
const replyOf = ({ type }) => `Awaited<ReturnType<${type}>>`;
const ERROR = `Omit<TilepathError, Exclude<keyof Error, "message"> | "status" | "retryAfter" |
  "code"> & { code: Exclude<TilepathError["code"], "${OWN_CODES.join('" | "')}"> }`;
const { checker, typeOf } = compileTypes([ERROR, ...calls.map(requestOf), ...calls.map(replyOf)]);

/** The client has no call for the lab's page, or for the GET form of a query. */
function operationsOf(document) {
  return new Map(Object.entries(document.paths).flatMap(([path, item]) => Object.entries(item)
    .filter(([verb]) => path !== "/" && !(verb === "get" && item.post))
    .map(([verb, operation]) => [`${verb.toUpperCase()} ${path}`, operation])));
}

function compareCall(comparison, call, operation) {
  const { method, url, headers } = call;
  const parameters = (operation.parameters ?? []).map((each) => comparison.resolve(each));
  const inUrl = parametersAsSchema(parameters.filter((each) => each.in === "query"));
  const body = operation.requestBody?.content["application/json"].schema;
  if (method === "import") {
    inUrl.required.push("format"); // without it, the route is put()'s
  }
  if (url.search || body || Object.keys(inUrl.properties).length > 0) {
    comparison.compare(`${method}(request)`, [typeOf(requestOf(call))], url.search ? inUrl : body);
  }
  comparison.compareSets(`${method}(headers)`, Object.keys(headers),
    parameters.filter((each) => each.in === "header").map(({ name }) => name));

  for (const [status, { content = {} }] of Object.entries(operation.responses)) {
    // A file that is not read by rules has only the facts.
    const facts = method === "import" && { $ref: "#/components/schemas/MapFacts" };
    for (const { schema } of status.startsWith("2") ? Object.values(content) : []) {
      comparison.compare(`${method}()`, [typeOf(replyOf(call))], facts || schema);
    }
  }
}

function differencesFrom(document) {
  const comparison = new Comparison(checker, document);
  const operations = operationsOf(document);
  comparison.compareSets("routes", calls.map(({ route }) => route), [...operations.keys()]);
  for (const call of calls.filter(({ route }) => operations.has(route))) {
    compareCall(comparison, call, operations.get(call.route));
  }
  comparison.compare("error", [typeOf(ERROR)], document.components.schemas.ErrorFacts);
  return comparison.differences;
}

test("the client's routes and types are the description's", () => {
  assert.deepEqual(differencesFrom(DOCUMENT), []);
});

test("each kind of drift is found", () => {
  const text = { type: "string" };
  for (const [alter, expected] of [
    [(s) => (s.PathQuery.properties.via = text), "path(request): via is only in the description"],
    [(s) => delete s.Limits.properties.max_side, "about().limits: max_side is only in the package"],
    [(s) => s.LosQuery.required.pop(), "los(request).to: is required only in the package"],
    [(s) => s.MapList.required.push("next"), "list().next: is optional only in the package"],
    [(s) => (s.Edited.properties.changed = text), "fill().changed: is number, but described as"],
    [(s) => s.Facing.enum.push("in"), "fov(request).observers[].facing: in is only in the desc"],
    [(s) => s.PathReason.enum.pop(), "path().reason: too_far is only in the package"],
    [(s) => s.ErrorCode.enum.push("teapot"), "error.code: teapot is only in the description"],
    [(s) => s.ErrorCode.enum.shift(), "error.code: bad_request is only in the package"],
    [(s) => (s.Runs.items.maxItems = 2), "flood().runs[]: has 3 items"],
    [(s) => delete s.Profile.properties.size, "facts().profiles.*: size is only in the package"],
    [(s) => s.ConnectEdit.allOf.pop(), "edits(request).edits[]<connect>: cost is only in the pack"],
    [(s) => delete s.BatchItem.discriminator.mapping.los, "batch(request).queries[].query: los is"],
    [(s) => delete s.BatchResult.properties.hit, "batch().results[]: hit is only in the package"],
    [(s, paths) => delete paths["/v1"], "routes: GET /v1 is only in the package"],
    [(s, paths) => (paths["/v2"] = paths["/v1"]), "routes: GET /v2 is only in the description"],
    [(s, paths) => paths["/v1/maps"].get.parameters.pop(), "list(request): limit is only in the"],
    [(s, paths) => paths["/v1/maps/{name}"].delete.parameters.pop(), "delete(headers): If-None-"],
  ]) {
    const document = structuredClone(DOCUMENT);
    alter(document.components.schemas, document.paths);
    const found = differencesFrom(document);
    assert.ok(found.some((line) => line.startsWith(expected)), `${expected} is not in ${found}`);
  }
});
