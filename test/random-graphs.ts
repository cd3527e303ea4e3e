// Random workflows, and what they must come to by the plainest reading of the rules.
import fc from "fast-check";
import { condition, end, http, set, start } from "./documents";

const KINDS = ["call", "call", "call", "call", "set", "yes", "else", "broken"] as const;

const steps = fc.record({
  kind: fc.constantFrom(...KINDS),
  /** For a call: how often the service refuses it before it answers. */
  refusals: fc.constantFrom(0, 0, 0, 1, 1, 2, 3),
  attempts: fc.integer({ min: 1, max: 3 }),
  sources: fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 }),
});

export interface PlannedNode {
  id: string;
  kind: (typeof KINDS)[number] | "start" | "end";
  refusals: number;
  attempts: number;
}

export interface Plan {
  nodes: PlannedNode[];
  edges: { source: string; target: string; branch: string | null }[];
}

const plain = (id: "start" | "end"): PlannedNode => ({ id, kind: id, refusals: 0, attempts: 1 });

function branchesOf({ kind }: PlannedNode): (string | null)[] {
  if (kind === "yes" || kind === "else") return ["yes", "else"];
  return kind === "start" || kind === "set" ? [null] : [null, null, "error"];
}

export const plans: fc.Arbitrary<Plan> = fc
  .array(steps, { minLength: 3, maxLength: 8, size: "max" })
  .map((drawn) => {
    const nodes = [plain("start")];
    const edges = new Map<string, Plan["edges"][number]>();
    const connect = (source: PlannedNode, target: string, pick: number): void => {
      const branch = branchesOf(source)[pick % branchesOf(source).length] ?? null;
      edges.set(`${source.id} ${target} ${branch}`, { source: source.id, target, branch });
    };
    for (const [index, { sources, ...node }] of drawn.entries()) {
      for (const [source, pick] of sources)
        connect(nodes[source % nodes.length]!, `n${index}`, pick);
      nodes.push({ ...node, id: `n${index}` });
    }
    for (const [index, node] of nodes.entries()) {
      if (![...edges.values()].some(({ source }) => source === node.id)) connect(node, "end", 0);
      if (index % 2 === 1) connect(node, "end", 2);
    }
    return { nodes: [...nodes, plain("end")], edges: [...edges.values()] };
  });

/** Each call posts its `previous` to `url`, followed by its id. */
export function documentOf(name: string, { nodes, edges }: Plan, url: string): object {
  const written = nodes.map(({ id, kind, attempts }) => {
    if (kind === "start" || kind === "end") return kind === "start" ? start() : end();
    const node = {
      call: http(id, `${url}/${id}`, { method: "POST", body: { previous: "{{ previous }}" } }),
      set: set(id, { id, previous: "{{ previous }}" }),
      broken: set(id, { value: "{{ vars.nothing.at.all }}" }),
      yes: condition(id, "input.message", "exists"),
      else: condition(id, "input.message", "is_empty"),
    }[kind];
    return { ...node, retry: { attempts, backoff_seconds: 0.01 } };
  });
  return { name, nodes: written, edges };
}

export interface Expected {
  status: "succeeded" | "failed";
  previous: unknown;
  output: unknown;
  branch: string | null;
  requests: number;
}

/** Leaves out of a value what differs from run to run: a reply becomes its node's id, and an error its code. */
export function essence(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value), (_key, item) => {
    if (item?.headers && item.body) return `reply to ${item.body.node}`;
    return item?.code && item.message ? item.code : item;
  });
}

function act({ id, kind, refusals, attempts }: PlannedNode, previous: unknown): Expected {
  const requests = kind === "call" ? Math.min(refusals + 1, attempts) : 0;
  const done = { status: "succeeded", previous, output: previous, branch: null, requests } as const;
  if (kind === "broken" || (kind === "call" && refusals >= attempts)) {
    const error = kind === "call" ? "http_error" : "reference_not_found";
    return { ...done, status: "failed", output: { error }, branch: "error" };
  }
  if (kind === "call") return { ...done, output: `reply to ${id}` };
  if (kind === "set") return { ...done, output: { id, previous } };
  return kind === "yes" || kind === "else" ? { ...done, branch: kind } : done;
}

/** One node at a time, in the order they were made. A node that is not in `ran` is skipped. */
export function interpret({ nodes, edges }: Plan, input: object) {
  const ran = new Map<string, Expected>();
  for (const node of nodes) {
    const delivered = edges
      .filter(
        ({ source, target, branch }) => target === node.id && ran.get(source)?.branch === branch,
      )
      .map(({ source }) => [source, ran.get(source)!.output] as const);
    const joined = delivered.length === 1 ? delivered[0]![1] : Object.fromEntries(delivered);
    if (node.kind === "start") ran.set(node.id, act(node, input));
    else if (delivered.length > 0) ran.set(node.id, act(node, joined));
  }
  const isHandled = (id: string) => edges.some((it) => it.source === id && it.branch === "error");
  const fatal = [...ran].filter(([id, { status }]) => status === "failed" && !isHandled(id));
  return { ran, fatal: fatal.map(([id]) => id) };
}
