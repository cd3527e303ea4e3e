import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { Api, stepOf } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { http, line } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { query } from "@/test/query";
import { documentOf, essence, interpret, plans } from "@/test/random-graphs";
import { closeServices, NEVER, startService } from "@/test/web-service";

const SEED = Number(process.env.GRAPH_SEED ?? 5);
const GRAPHS = 50;
const CRASHES = 2;
const INPUT = { message: "hi" };
const PATIENTLY = { timeout: 60_000, interval: 25 };

afterAll(async () => {
  await cleanUp();
  await closeServices();
});

/** `answers` holds what the service has answered, and `quotas` how many it gives before each crash. */
function drawCases() {
  const quotas = fc.array(fc.nat(2), { minLength: CRASHES, maxLength: CRASHES });
  return fc
    .sample(fc.record({ plan: plans, quotas }), { seed: SEED, numRuns: GRAPHS, unbiased: true })
    .map((drawn) => ({ ...drawn, answers: [], keys: new Map(), isHeld: false, id: "" }));
}

function answer(subject, node, { body, headers }) {
  subject.keys.set(`${node} ${headers["idempotency-key"]}`, node);
  if (subject.quotas.length > 0 && subject.quotas[0]-- <= 0) {
    subject.isHeld = true;
    return NEVER;
  }
  const { refusals } = subject.plan.nodes.find(({ id }) => id === node);
  const earlier = subject.answers.filter((it) => it.node === node).length;
  const nonce = randomUUID();
  subject.answers.push({ node, nonce, previous: JSON.parse(body).previous });
  return { status: earlier < refusals ? 503 : 200, body: { node, nonce } };
}

/** An answer that no checkpoint or record holds may be asked for again, so the service forgets having given it. */
async function forgetWhatWasLost(cases, url) {
  const others = `SELECT FROM pg_stat_activity WHERE datname = current_database()
                  AND backend_type = 'client backend' AND pid <> pg_backend_pid()`;
  await expect.poll(() => query(url, others), PATIENTLY).toEqual([]);
  const stored = `SELECT output FROM dbos.operation_outputs
                  UNION ALL SELECT concat(output, error) FROM steps UNION ALL SELECT data::text FROM spans`;
  const checkpoints = JSON.stringify(await query(url, stored));
  for (const subject of cases) {
    subject.answers = subject.answers.filter(({ nonce }) => checkpoints.includes(nonce));
    subject.quotas.shift();
    subject.isHeld = false;
  }
}

function compare({ plan, answers, keys }, run) {
  const { ran, fatal } = interpret(plan, INPUT);
  expect(new Set(keys.values()).size, "one Idempotency-Key for each node").toBe(keys.size);
  for (const { node, previous } of answers)
    expect(essence(previous)).toEqual(ran.get(node).previous);

  for (const { id } of plan.nodes) {
    const step = stepOf(run, id);
    const { status = "skipped", requests = 0, output = null, branch = null } = ran.get(id) ?? {};
    const answered = answers.filter(({ node }) => node === id).length;
    // A fatal failure cuts the rest short, wherever it has got to.
    if (fatal.length > 0 && (!step || step.status === "cancelled")) {
      expect(answered).toBeLessThanOrEqual(requests);
      continue;
    }
    const handedOn = fatal.includes(id) ? { output: null, branch: null } : { output, branch };
    expect({
      id,
      status: step.status,
      output: essence(step.output),
      branch: step.branch,
      answered,
      failedTries: step.spans.length,
    }).toEqual({
      id,
      status,
      ...handedOn,
      answered: requests,
      failedTries: Math.max(requests - 1, 0),
    });
  }

  if (fatal.length > 0) expect(fatal).toContain(run.error?.node_id);
  else if (!ran.has("end")) expect(run.error?.code).toBe("no_end_reached");
  else expect([run.status, essence(run.output)]).toEqual(["succeeded", ran.get("end").output]);
}

it("gives random graphs the outcome of a plain interpreter through kill -9 at random steps, and repeats no checkpointed effect", async () => {
  const cases = drawCases();
  const service = await startService((request) => {
    const [, index, node] = request.url.split("/");
    return index === "down" ? { status: 503 } : answer(cases[index], node, request);
  });
  const { url } = await createMigratedDatabase();
  let server = await startServer({ DATABASE_URL: url });
  const api = new Api((path, init) => fetch(server.url + path, init));
  const project = await api.project();

  const retry = { attempts: 2, backoff_seconds: 300 };
  const patient = await api.start(
    await project.publish(line("Patient", [{ ...http("call", `${service.url}/down`), retry }])),
  );
  await api.until(patient, (run) => stepOf(run, "call")?.spans.length === 1);
  await Promise.all(
    cases.map(async (subject, index) => {
      const document = documentOf(`Graph ${index}`, subject.plan, `${service.url}/${index}`);
      subject.id = (await api.start(await project.publish(document), INPUT)).id;
    }),
  );

  const stillMoving = async () => {
    const going = await query(url, "SELECT id FROM executions WHERE finished_at IS NULL");
    return cases.filter(({ id, isHeld }) => !isHeld && going.some((row) => row.id === id)).length;
  };
  for (let crash = 0; crash < CRASHES; crash++) {
    await expect.poll(stillMoving, PATIENTLY).toBe(0);
    expect(cases.filter(({ isHeld }) => isHeld).length).toBeGreaterThan(5);
    await server.kill("SIGKILL");
    await forgetWhatWasLost(cases, url);
    server = await startServer({ DATABASE_URL: url });
  }

  const runs = [];
  for (const subject of cases) {
    runs.push(await api.final(subject));
    compare(subject, runs.at(-1));
  }
  const steps = runs.flatMap((run) => run.steps);
  const seen = [
    ...runs.map((run) => run.error?.code ?? run.status),
    ...steps.map((step) => `${step.status} ${step.branch} after ${step.spans.length}`),
    ...steps.map((step) => `${step.attempts} attempts`),
  ];
  expect(seen).toEqual(
    expect.arrayContaining([
      ...["succeeded", "http_error", "reference_not_found", "skipped null after 0"],
      ...["succeeded null after 1", "failed error after 0", "failed error after 1", "2 attempts"],
    ]),
  );

  // Its wait has outlasted both crashes, and a cancel cuts it short.
  await api.ok("POST", `/executions/${patient.id}/cancel`);
  expect(stepOf(await api.final(patient), "call")).toMatchObject({
    status: "cancelled",
    attempts: 1,
  });
  expect(service.paths().filter((path) => path === "/down")).toHaveLength(1);
}, 180_000);
