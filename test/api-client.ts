import { expect } from "vitest";
import { isFinal } from "@/lib/core/run";
import { describedBy, type Send } from "./api-description";
import { TEST_ADMIN_KEY } from "./keys";
import { startModelServer, type ModelServer, type Script } from "./model-server";

export type Body = any;

export interface Reply {
  status: number;
  body: Body;
}

const models: ModelServer[] = [];

export async function closeModels(): Promise<void> {
  await Promise.all(models.splice(0).map((model) => model.close()));
}

/** The REST API as a test uses it. `send` gets the path and may be swapped, as after a restart. */
export class Api {
  constructor(public send: Send) {}

  /** Sends, and throws if the reply is not as the OpenAPI document says. */
  async request(path: string, init: RequestInit): Promise<Response> {
    const description = await describedBy(this.send);
    const response = await this.send(path, init);
    await description.check(init.method ?? "GET", path, response);
    return response;
  }

  async call(method: string, path: string, body?: unknown, headers = {}): Promise<Reply> {
    const isRaw = typeof body === "string" || body instanceof Uint8Array || body === undefined;
    const response = await this.request(`/api/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${TEST_ADMIN_KEY}`,
        "content-type": "application/json",
        ...headers,
      },
      body: isRaw ? (body as BodyInit) : JSON.stringify(body),
    });
    const isEvents = response.headers.get("content-type")?.startsWith("text/event-stream");
    return {
      status: response.status,
      body: response.status === 204 ? null : await (isEvents ? response.text() : response.json()),
    };
  }

  async ok(method: string, path: string, body?: unknown): Promise<Body> {
    const reply = await this.call(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(reply)}`);
    return reply.body;
  }

  download({ id }: { id: string }): Promise<Response> {
    const headers = { authorization: `Bearer ${TEST_ADMIN_KEY}` };
    return this.request(`/api/v1/files/${id}/content`, { headers });
  }

  async project(): Promise<Project> {
    return new Project(this, (await this.ok("POST", "/projects", { name: "Test" })).id);
  }

  start(workflow: { id: string }, input: unknown = { message: "hi" }, more = {}): Promise<Body> {
    return this.ok("POST", `/workflows/${workflow.id}/executions`, { input, ...more });
  }

  /** The whole execution, once it is final. */
  async run(workflow: { id: string }, input?: unknown, more = {}): Promise<Body> {
    return this.execution(await this.start(workflow, input, { wait: true, ...more }));
  }

  execution({ id }: { id: string }): Promise<Body> {
    return this.ok("GET", `/executions/${id}`);
  }

  async until(execution: { id: string }, test: (execution: Body) => boolean): Promise<Body> {
    let found: Body;
    const read = async () => test((found = await this.execution(execution)));
    await expect.poll(read, { timeout: 45_000, interval: 25 }).toBe(true);
    return found;
  }

  final(execution: { id: string }): Promise<Body> {
    return this.until(execution, ({ status }) => isFinal(status));
  }

  answer(task: { id: string }, decision = "approved", more = {}): Promise<Reply> {
    return this.call("POST", `/tasks/${task.id}/complete`, { decision, ...more });
  }

  async spans(execution: Body, nodeId: string, kind: string): Promise<Body[]> {
    const path = `/executions/${execution.id}/steps/${stepOf(execution, nodeId).id}/spans`;
    return (await this.ok("GET", path)).data.filter((span: Body) => span.kind === kind);
  }

  async save(workflow: { id: string }, draft: unknown): Promise<Body> {
    const { revision } = await this.ok("GET", `/workflows/${workflow.id}`);
    return this.ok("PUT", `/workflows/${workflow.id}`, { revision, draft });
  }

  async republish(workflow: { id: string }, draft: unknown): Promise<void> {
    await this.save(workflow, draft);
    await this.ok("POST", `/workflows/${workflow.id}/publish`);
  }
}

export class Project {
  constructor(
    readonly api: Api,
    readonly id: string,
  ) {}

  /** The reply as it is, for refusals. */
  async tryUpload(name: string, content: string | Uint8Array, fields = {}): Promise<Reply> {
    const body = new FormData();
    for (const [field, value] of Object.entries(fields)) body.set(field, String(value));
    body.set("file", new Blob([content as BlobPart]), name);
    const headers = { authorization: `Bearer ${TEST_ADMIN_KEY}` };
    const path = `/api/v1/projects/${this.id}/files`;
    const response = await this.api.request(path, { method: "POST", headers, body });
    return { status: response.status, body: await response.json() };
  }

  /** The file, with its reading. `fields` may hold a `user_id`. */
  async upload(name: string, content: string | Uint8Array, fields = {}): Promise<Body> {
    const reply = await this.tryUpload(name, content, fields);
    if (reply.status !== 201) throw new Error(`Upload of ${name}: ${JSON.stringify(reply)}`);
    return reply.body;
  }

  draft(document: unknown): Promise<Body> {
    return this.api.ok("POST", `/projects/${this.id}/workflows`, document);
  }

  async publish(document: unknown): Promise<Body> {
    const workflow = await this.draft(document);
    await this.api.ok("POST", `/workflows/${workflow.id}/publish`);
    return workflow;
  }

  async run(document: unknown, input?: unknown, more = {}): Promise<Body> {
    return this.api.run(await this.publish(document), input, more);
  }

  /** The open ones, by title. */
  async tasks(query = ""): Promise<Body[]> {
    const { data } = await this.api.ok("GET", `/projects/${this.id}/tasks?${query}`);
    return data.sort((a: Body, b: Body) => a.title.localeCompare(b.title));
  }

  /** A scripted model server, and a connection to it. The project's first is its default. */
  async model(script: Script, connection = {}): Promise<ModelServer> {
    const server = await startModelServer(script);
    models.push(server);
    const body = {
      name: `Model ${models.length}`,
      base_url: server.url,
      model: "scripted",
      ...connection,
    };
    await this.api.ok("POST", `/projects/${this.id}/llm-configs`, body);
    return server;
  }
}

export function stepOf(execution: Body, nodeId: string): Body {
  return execution.steps.find((step: Body) => step.node_id === nodeId);
}

export function statuses(execution: Body): Record<string, string> {
  return Object.fromEntries(execution.steps.map((step: Body) => [step.node_id, step.status]));
}

/** A project whose default connection is the offline planner. */
export async function offlineProject(api: Api): Promise<Project> {
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/llm-configs`, { name: "Planner", api: "offline" });
  return project;
}
