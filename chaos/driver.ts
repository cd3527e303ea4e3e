import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { TEST_ADMIN_KEY } from "@/test/keys";
import type { Dice } from "./dice";
import type { Fleet } from "./fleet";
import type { Addresses } from "./outside";
import { until } from "./until";
import { decisionOn, documents, neighbourDocuments, type PlannedRun } from "./workload";

const REQUEST_TIMEOUT_MS = 10_000;
const INBOX_PAUSE_MS = 300;

interface Reply {
  status: number;
  body: { id: string; data: { id: string; title: string }[] };
}

/** Uses the API as a careful client does: through any live server, and again until it is answered. */
export class Driver {
  readonly accepted: Record<string, string> = {};
  readonly surprises: string[] = [];
  private readonly workflowIds = new Map<string, string>();
  private projectPath = "";
  private requests = 0;
  private isClosed = false;

  constructor(
    private readonly fleet: Fleet,
    private readonly dice: Dice,
  ) {}

  async setUp({ serviceUrl, modelUrl, mailUrl, databaseUrl }: Addresses): Promise<void> {
    this.projectPath = `/projects/${await this.create("/projects", { name: "Chaos" })}`;
    for (const connection of [
      { name: "Patient" },
      { name: "Impatient", idle_timeout_seconds: 2 },
    ]) {
      const body = { ...connection, base_url: modelUrl, model: "scripted" };
      await this.create(`${this.projectPath}/llm-configs`, body);
    }
    const credentials = `${this.projectPath}/credentials`;
    await this.create(credentials, { name: "Post", type: "smtp", url: mailUrl });
    await this.create(credentials, { name: "Books", type: "mysql", url: databaseUrl });
    await this.create(`${this.projectPath}/collections`, { name: "Notes", description: "Notes" });
    await this.publish(this.projectPath, documents(serviceUrl));
    const neighbour = await this.create("/projects", { name: "Neighbour" });
    await this.publish(`/projects/${neighbour}`, neighbourDocuments(serviceUrl));
  }

  private async publish(projectPath: string, workflows: { name: string }[]): Promise<void> {
    for (const document of workflows) {
      const id = await this.create(`${projectPath}/workflows`, document);
      await this.create(`/workflows/${id}/publish`, {});
      this.workflowIds.set(document.name, id);
    }
  }

  async start({ tag, kind, request }: PlannedRun): Promise<void> {
    const path = `/workflows/${this.workflowIds.get(kind)}/executions`;
    try {
      this.accepted[tag] = await this.create(path, request, tag);
    } catch (error) {
      this.surprises.push(`${tag} was not accepted. ${error}`);
    }
  }

  /** Until `close`. */
  async answerTasks(): Promise<void> {
    for (; !this.isClosed; await sleep(INBOX_PAUSE_MS)) {
      const inbox = await this.send(`${this.projectPath}/tasks?limit=100`);
      await Promise.all(
        (inbox?.body.data ?? []).map(async ({ id, title }) => {
          const decision = decisionOn(title, this.dice);
          const reply = await this.send(`/tasks/${id}/complete`, { decision });
          // An answer whose reply was lost may take effect after the inbox has been read again.
          if (reply && ![200, 409].includes(reply.status))
            this.surprises.push(`The answer to ${title} got ${JSON.stringify(reply)}.`);
        }),
      );
    }
  }

  close(): void {
    this.isClosed = true;
  }

  private async create(path: string, body: object, key: string = randomUUID()): Promise<string> {
    const reply = await until(`a reply to ${path}`, () => {
      if (this.isClosed) throw new Error("The driver has stopped.");
      return this.send(path, body, key);
    });
    if (reply.status >= 300) throw new Error(`${path} gave ${JSON.stringify(reply)}.`);
    return reply.body.id;
  }

  /** Undefined if it is worth another try. */
  private async send(path: string, body?: object, key?: string): Promise<Reply | undefined> {
    const servers = this.fleet.live.filter(({ url }) => url);
    const server = servers[this.requests++ % servers.length];
    if (!server) return undefined;
    try {
      const response = await fetch(`${server.url}/api/v1${path}`, {
        method: body ? "POST" : "GET",
        headers: {
          authorization: `Bearer ${TEST_ADMIN_KEY}`,
          "content-type": "application/json",
          ...(key && { "idempotency-key": key }),
        },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      const reply = { status: response.status, body: (await response.json()) as Reply["body"] };
      return reply.status >= 500 || reply.status === 429 ? undefined : reply;
    } catch {
      return undefined;
    }
  }
}
