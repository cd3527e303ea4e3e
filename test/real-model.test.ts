// Runs only when REAL_MODEL_URL and REAL_MODEL name a model server. docs/figures.md has the command.
import { describe, expect, it } from "vitest";
import { getProposal, startProposal } from "@/lib/features/author/proposals";
import { blankWorkflow } from "@/lib/core/workflow/blank-workflow";
import { newMember } from "./accounts";
import { Project, type Body } from "./api-client";
import { agent, call, end, fields, line, set, start, superAgent, turns } from "./documents";
import { useRuntime } from "./runtime";
import { supervisor, team } from "./teams";

const { REAL_MODEL_URL, REAL_MODEL, REAL_MODEL_APIS = "chat", MODEL_API_KEY } = process.env;
const TIMEOUT_MS = 600_000;

describe.runIf(REAL_MODEL_URL)("a real model", { timeout: TIMEOUT_MS }, () => {
  const api = useRuntime();
  const eachProtocol = it.each(REAL_MODEL_APIS.split(","));

  async function connect(project: Project, protocol: string): Promise<Project> {
    await api.ok("POST", `/projects/${project.id}/llm-configs`, {
      ...{ name: crypto.randomUUID(), api: protocol, base_url: REAL_MODEL_URL, model: REAL_MODEL },
      ...{ api_key: MODEL_API_KEY, default: true, idle_timeout_seconds: TIMEOUT_MS / 1000 },
      // So that a result can be repeated, whatever the server's default is.
      temperature: 0,
    });
    return project;
  }

  async function ask(workflow: { id: string }, message: string, more = {}): Promise<Body> {
    return outcomeOf(await api.start(workflow, { message }, more));
  }

  /** Waits for the run and its memory pass, and prints each reply, as a failure is read from those. */
  async function outcomeOf(started: { id: string }): Promise<Body> {
    const isOver = async (): Promise<boolean> => {
      const { finished_at, steps } = await api.execution(started);
      const spans = steps.flatMap((step: Body) => step.spans);
      return finished_at !== null && spans.every((span: Body) => span.finished_at);
    };
    await expect.poll(isOver, { timeout: TIMEOUT_MS, interval: 1000 }).toBe(true);
    const run = await api.execution(started);
    for (const { node_id } of run.steps)
      for (const { data } of await api.spans(run, node_id, "model"))
        console.log(data.purpose, JSON.stringify([data.reply ?? data.error, data.usage]));
    expect(run.error).toBeNull();
    return run;
  }

  eachProtocol("answers the first question with the asker's own figures (%s)", async (protocol) => {
    const door = await api.ok("GET", "/workflows/front-door");
    await connect(new Project(api, door.project_id), protocol);
    const { input_schema } = await api.ok("GET", "/workflows/front-door/published");
    const robin = { user_id: protocol, user_attributes: { employee_id: "E-1002" } };
    const run = await ask(door, input_schema.properties.message.examples[0], robin);
    const children = await Promise.all(run.children.map((child: Body) => api.execution(child)));
    const results = children.map(({ output }: Body) => output.days_left ?? output.per_diem);
    expect(results.sort()).toEqual([4, 62]);
  });

  eachProtocol("answers from the handbook's passage (%s)", async (protocol) => {
    const door = await api.ok("GET", "/workflows/front-door");
    await connect(new Project(api, door.project_id), protocol);
    const run = await ask(door, "Can I carry unused leave into next year?");
    expect(run.output.response).toMatch(/\b(5|five) days|31 March|March 31/);
  });

  eachProtocol("directs a team (%s)", async (protocol) => {
    const project = await connect(await api.project(), protocol);
    const rates = set("rates", { response: "The per-diem for Berlin is 62 EUR." });
    rates.config = { ...rates.config, description: "Looks up the per-diem" };
    const boss = supervisor("boss", ["rates"], { result_from: "rates", max_iterations: 3 });
    const run = await ask(await project.publish(team([boss, rates])), "The per-diem for Berlin?");
    expect(run.output.response).toContain("62 EUR");
  });

  eachProtocol("fills declared outputs (%s)", async (protocol) => {
    const project = await connect(await api.project(), protocol);
    const output_fields = { city: { type: "string" }, nights: { type: "integer" } };
    const reader = await project.publish(line("Read", [agent({ output_fields })]));
    const run = await ask(reader, "I stay in Oslo for three nights.");
    expect(run.output).toEqual({ city: "Oslo", nights: 3 });
  });

  eachProtocol("adds up a sheet with SQL (%s)", async (protocol) => {
    const project = await connect(await api.project(), protocol);
    const sales = await project.upload("sales.csv", "region,amount\nNorth,410\nSouth,327\n");
    const analyst = await project.publish(line("Analyst", [agent()]));
    const run = await ask(analyst, "What is the total amount?", { attachments: [sales.id] });
    expect(run.output.response).toContain("737");
  });

  eachProtocol("drafts a workflow that gives the facts that it was told (%s)", async (protocol) => {
    const project = await connect(await api.project(), protocol);
    const { actor } = await newMember(project, "builder");
    const workflow = await project.draft(blankWorkflow("Parking", ""));
    const request =
      "It takes the name of an office, and answers that visitors to that office park on level 2.";
    const { execution_id } = await startProposal(actor, "once", workflow.id, { request });
    await outcomeOf({ id: execution_id });
    const { result, calls } = await getProposal(actor, workflow.id);
    console.log(calls, JSON.stringify(result));
    expect(result.problems).toEqual([]);

    await api.republish(workflow, result.draft);
    const { input_schema } = await api.ok("GET", `/workflows/${workflow.id}/published`);
    const [field] = Object.keys(input_schema.properties);
    const { output } = await api.run(workflow, { [field]: "Oslo" });
    expect(JSON.stringify(output)).toMatch(/Oslo.*level 2|level 2.*Oslo/i);
  });

  eachProtocol("cancels a ticket whose id no answer printed (%s)", async (protocol) => {
    const project = await api.project();
    await project.model(turns([call("uc_file-ticket", {})], { text: "I filed a ticket." }));
    const file = [start(fields({})), end({ ticket_id: "T-7351" })];
    await project.publish(line("File ticket", file, { description: "Files a ticket." }));
    const cancel = [start(fields({ ticket_id: "string" })), end({ cancelled: "{{ input }}" })];
    await project.publish(line("Cancel ticket", cancel, { description: "Cancels a ticket." }));
    const door = await project.publish(line("Door", [superAgent()]));
    await api.run(door, { message: "File a ticket." }, { conversation_id: "c" });

    await connect(project, protocol);
    const run = await ask(door, "Cancel that ticket.", { conversation_id: "c" });
    expect(run.children).toMatchObject([{ workflow_name: "Cancel ticket" }]);
    expect((await api.execution(run.children[0])).input).toEqual({ ticket_id: "T-7351" });
  });
});
