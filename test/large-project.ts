// Projects of any size, and a count of queries, for the tests and the benchmark of impact.
import { randomUUID } from "node:crypto";
import pg from "pg";
import { selectByDiscovery } from "@/lib/ai/capabilities/selection";
import type { RunFacts } from "@/lib/core/node-context";
import { getImpact } from "@/lib/features/impact/impact";
import { instanceActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { snapshotId } from "@/lib/projects/snapshots";
import { agent, end, fields, line, start, subWorkflow, superAgent } from "./documents";

export interface LargeProject {
  id: string;
  /** Its draft renames an input and an output. Every caller and agent uses it. */
  hubId: string;
  doorId: string;
}

const TOPICS = "invoice leave parking ticket order contract visa payroll desk badge laptop".split(
  " ",
);

function lookUp(index: number, input = "key", output = "answer") {
  const [one, other] = [TOPICS[index % TOPICS.length], TOPICS[index % 7]];
  const schema = fields({ [input]: { type: "string", description: `Which ${one}` } });
  const description = `The ${one} records of region ${index}, with their ${other} history.`;
  const nodes = [start(schema), end({ [output]: `{{ input.${input} }}` })];
  return line(`Look-up ${index}`, nodes, { description });
}

/** Of every 20: two Super Agents, one Agent with listed tools, four callers and 13 look-ups. */
function documentAt(index: number) {
  const kind = index % 20;
  if (kind === 1 || kind === 11) {
    const disabled_capability_ids = [`w${index + 6}`];
    return line(`Door ${index}`, [superAgent({ disabled_capability_ids })]);
  }
  if (kind === 2)
    return line(`Agent ${index}`, [agent({ tool_workflow_ids: ["w0", `w${index + 5}`] })]);
  if (kind < 3 || kind > 6) return lookUp(index);
  const call = subWorkflow("w0", { input: { key: "{{ input.message }}" } });
  return line(`Caller ${index}`, [call, end({ got: "{{ sub.answer }}" })]);
}

/** Stores `size` published workflows, a multiple of 20, past every cache. */
export async function storeLargeProject(size: number): Promise<LargeProject> {
  const projectId = randomUUID();
  const rows = Array.from({ length: size }, (_, index) => {
    const document = documentAt(index);
    return { id: randomUUID(), document, hash: snapshotId(projectId, document) };
  });
  await prisma().project.create({ data: { id: projectId, name: "Large", revision: size } });
  await prisma().snapshot.createMany({
    data: rows.map(({ hash, document }) => ({ id: hash, projectId, document })),
  });
  await prisma().workflow.createMany({
    data: rows.map(({ id, document, hash }, index) => {
      const draft = index === 0 ? lookUp(0, "code", "reply") : document;
      const published = { publishedVersion: 1, publicationOrder: index + 1 };
      const draftHash = index === 0 ? snapshotId(projectId, draft) : hash;
      return { id, projectId, slug: `w${index}`, name: draft.name, draft, draftHash, ...published };
    }),
  });
  await prisma().version.createMany({
    data: rows.map(({ id, hash }) => ({
      workflowId: id,
      number: 1,
      snapshotId: hash,
      author: "Test",
    })),
  });
  return { id: projectId, hubId: rows[0]?.id ?? "", doorId: rows[1]?.id ?? "" };
}

export function impactOfHub({ hubId }: LargeProject) {
  return getImpact(instanceActor("Test"), hubId, {});
}

/** What a Super Agent's step does to find its tools. */
export function discoveryOfDoor({ id, doorId }: LargeProject) {
  const run = { projectId: id, workflowId: doorId, ancestors: [] } as unknown as RunFacts;
  return selectByDiscovery(run, { disabled: [], maxCalls: 10 });
}

/** Counts every statement that this process sends meanwhile, Prisma's too. */
export async function countQueries(work: () => Promise<unknown>): Promise<number> {
  const { query } = pg.Client.prototype;
  let count = 0;
  pg.Client.prototype.query = new Proxy(query, {
    apply: (target, client, words) => {
      // The pool sends these whenever it opens a connection.
      if (!/^SET TIME ZONE|pg_backend_pid/.test(String(words[0]))) count += 1;
      return Reflect.apply(target, client, words);
    },
  });
  try {
    await work();
    return count;
  } finally {
    pg.Client.prototype.query = query;
  }
}
