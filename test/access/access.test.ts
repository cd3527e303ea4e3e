import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { ROUTES } from "@/lib/server/api/routes/areas";
import { useRuntime } from "../runtime";
import type { Caller } from "./callers";
import { fill, type Made } from "./fill";
import { expectedOf, type Outcome, type Row } from "./row";
import { TABLE } from "./table";
import {
  findActions,
  findRoutes,
  KEYED_ACTIONS,
  shapeOf,
  sourceFiles,
  type Action,
} from "./targets";
import { createWorld, fingerprint, untilQuiet, type World } from "./world";

const requestHeaders = new AsyncLocalStorage<Headers>();
vi.mock("next/headers", () => ({
  headers: async () => requestHeaders.getStore(),
  cookies: async () => new Map(),
}));
vi.mock("next/cache", () => ({ refresh: () => {} }));

/** These are no operations. The tests of accounts and of the two protocols try them. */
const CATCH_ALLS = [
  "ALL /api/auth/*",
  "ALL /api/v1/*",
  "ALL /api/v1/projects/{}/openai/*",
  "ALL /api/v1/projects/{}/mcp",
  "ALL /api/v1/projects/{}/author/mcp",
];

/** An action's refusal has a code and no status. */
const STATUSES: Record<string, number> = {
  values_withheld: 403,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
};

interface Attempt {
  caller: Caller;
  request: Row;
  headers: Record<string, string>;
}

interface Answer {
  outcome: Outcome | string;
  text: string;
}

const api = useRuntime();
const rowsOf = (kind: Row["kind"]): Row[] => TABLE.filter((row) => row.kind === kind);
let world: World;
let actions: Map<string, Action>;

beforeAll(async () => {
  [world, actions] = await Promise.all([createWorld(api), findActions()]);
});
afterAll(() => Promise.all([world?.model.close(), world?.mcp.close()]));

async function callRoute({ request: { target, body }, headers }: Attempt): Promise<Answer> {
  const [method, path] = target.split(" ");
  const isForm = body instanceof FormData;
  const response = await api.request(path!, {
    method,
    headers: {
      accept: "application/json, text/event-stream",
      ...(!isForm && { "content-type": "application/json" }),
      ...headers,
    },
    body: isForm ? body : JSON.stringify(body),
  });
  return { outcome: response.ok ? "success" : response.status, text: await response.text() };
}

async function callAction({ request: { target, args }, headers }: Attempt): Promise<Answer> {
  const all = KEYED_ACTIONS.includes(target) ? [randomUUID(), ...args!] : args!;
  const result = await requestHeaders.run(new Headers(headers), actions.get(target)!, ...all);
  const outcome = result.ok ? "success" : (STATUSES[result.error.code] ?? result.error.code);
  return { outcome, text: JSON.stringify(result) };
}

async function prepare(row: Row, caller: Caller, made: Made): Promise<Attempt> {
  const headers = { ...caller.headers };
  const expected = expectedOf(row, caller);
  const owner = caller.role && expected !== 401 ? caller : world.callers[0]!;
  const scene = { ...world, owner, headers, isAllowed: expected === "success" };
  return { caller, headers, request: await fill(row, scene, made) };
}

async function check(attempt: Attempt): Promise<void> {
  const { caller, request } = attempt;
  const { outcome, text } = await (request.kind === "route" ? callRoute : callAction)(attempt);
  const { shows, showsAdmins, showsBuilders, hides } = request;
  const said = `${caller.name} got ${text.slice(0, 300)}`;
  expect.soft(outcome, said).toBe(expectedOf(request, caller));
  if (outcome !== "success") return;
  if (shows) expect.soft(text, caller.name).toContain(shows);
  if (hides) expect.soft(text, caller.name).not.toContain(hides);
  if (showsBuilders) expect.soft(text.includes(showsBuilders), said).toBe(caller.role !== "member");
  if (showsAdmins) expect.soft(text.includes(showsAdmins), said).toBe(caller.role === "admin");
}

async function tryAsEverybody(row: Row): Promise<void> {
  const all = [...world.callers, ...(row.access === "instance_admin" ? world.owners : [])];
  const callers = all.filter(({ headers }) => row.kind === "route" || !headers.authorization);
  const allowed = callers.filter((caller) => expectedOf(row, caller) === "success");
  const made: Made = new Map();
  const refusals: Attempt[] = [];
  for (const caller of callers.filter((it) => !allowed.includes(it)))
    refusals.push(await prepare(row, caller, made));

  await untilQuiet();
  const before = await fingerprint();
  await Promise.all(refusals.map(check));
  expect(await fingerprint(), "A refused request changed the database").toEqual(before);

  // The first asks for the very things that the others were refused, and a read uses nothing up.
  // Only the project that the others were refused has to outlive the row.
  made.delete("spareProject");
  for (const caller of allowed) {
    await check(await prepare(row, caller, made));
    if (!row.target.startsWith("GET ")) made.clear();
  }
}

describe("the table", () => {
  test("has every route, and no other", () => {
    const listed = new Set([
      ...rowsOf("route").map(({ target }) => shapeOf(target)),
      ...CATCH_ALLS,
    ]);
    expect([...listed].sort()).toEqual(findRoutes().sort());
    // One of Next's own route handlers would be served without being found here.
    expect(sourceFiles().filter((file) => /\/app\/(.*\/)?route\.\w+$/.test(file))).toEqual([]);
  });

  test("has every server action, and no other", () => {
    const listed = new Set(rowsOf("action").map(({ target }) => target));
    expect([...listed].sort()).toEqual([...actions.keys()].sort());
  });

  test("gives each route the access that the OpenAPI document does", () => {
    const listed = new Set(rowsOf("route").map((row) => `${shapeOf(row.target)}: ${row.access}`));
    const described = ROUTES.map(
      ({ method, path, access }) => `${shapeOf(`${method} ${path}`)}: ${access}`,
    );
    expect([...listed].sort()).toEqual(described.sort());
  });
});

describe("those who may succeed, and the others are refused and change nothing", () => {
  for (const row of TABLE)
    test(`${row.target} ${JSON.stringify(row.args ?? row.body) ?? ""}`.slice(0, 120), () =>
      tryAsEverybody(row),
    );
});
