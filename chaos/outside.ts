import { setTimeout as sleep } from "node:timers/promises";
import { DONE } from "@/lib/nodes/supervisor/records";
import { call } from "@/test/documents";
import { startMariadb } from "@/test/mariadb";
import { chunk, startModelServer } from "@/test/model-server";
import type { Answer, RecordedRequest, ScriptedReply } from "@/test/model-server";
import { startSmtp } from "@/test/smtp-server";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";
import type { ServiceReply, ServiceRequest } from "@/test/web-service";
import type { Dice } from "./dice";
import type { Arrival } from "./evidence";
import { kindOf, LARGE_REPLY_BYTES, valueOf, WORKERS } from "./workload";

const LONGEST_REPLY_MS = 400;
const STALL_MS = 3000;
const MISHAPS = ["failure", "rate limit", "broken stream", "stall"];
/** One fewer than the attempts that the model client makes, so a mishap never decides a run. */
const MISHAPS_PER_CALL = 2;

export type Addresses = Record<`${"service" | "model" | "mail" | "database"}Url`, string>;

/** The web service and the servers of the model, the mail and a database, on loopback, and their log of what arrived. */
export class Outside {
  readonly arrivals: Arrival[] = [];
  private readonly requestsFor = new Map<string, number>();
  private hold: { calls: string[]; released: Promise<void> } | undefined;
  private readonly stops: (() => unknown)[] = [closeServices];

  constructor(
    private readonly dice: Dice,
    private readonly pace: number,
  ) {}

  async open(): Promise<Addresses> {
    const service = await startService((request) => this.serve(request));
    const model = await startModelServer((request) => this.complete(request));
    const mail = await startSmtp({}, ({ subject = "", messageId = null, to }) =>
      this.note(subject, { key: messageId, receipt: to?.[0]?.address?.split("@")[0] }),
    );
    const database = await startMariadb("chaos");
    this.stops.push(() => model.close(), mail.stop, database.stop);
    return {
      serviceUrl: service.url,
      modelUrl: model.url,
      mailUrl: mail.url,
      databaseUrl: database.url,
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }

  /** Keeps back the web service's replies until `work` is done. It is shown their calls as they come. */
  async holdingReplies(work: (calls: string[]) => Promise<void>): Promise<void> {
    const { opened, open } = gate();
    this.hold = { calls: [], released: opened };
    await work(this.hold.calls).finally(() => {
      this.hold = undefined;
      open();
    });
  }

  private note(call: string, more: Partial<Arrival>): string {
    const receipt = `receipt-${this.arrivals.length}`;
    this.arrivals.push({ call, at: Date.now(), receipt, ...more });
    return receipt;
  }

  private async serve({ url, headers }: ServiceRequest): Promise<ServiceReply> {
    if (url === "/large") return { body: { text: "x".repeat(LARGE_REPLY_BYTES) } };
    const call = url.slice(1);
    const receipt = this.note(call, { key: headers["idempotency-key"]?.toString() ?? null });
    if (call.includes(".endless/")) return NEVER;
    // A failed run may be over before its call could be repeated.
    if (kindOf(call) !== "bad-batch") this.hold?.calls.push(call);
    await this.hold?.released;
    await sleep(this.dice.roll(`delay ${call}`, LONGEST_REPLY_MS));
    if (call.endsWith(".refused/charge")) return { status: 500, body: { receipt } };
    return { body: { value: valueOf(call), receipt } };
  }

  private async complete(request: RecordedRequest): Promise<ScriptedReply> {
    const { purpose, body } = request;
    const tag = /run-\d+/.exec(JSON.stringify(body.messages))?.[0] ?? "untagged";
    const turn = body.messages.filter(({ role }) => role === "assistant").length;
    const node = purpose === "routing" ? "boss" : "agent";
    const call = `${tag}/${node}/${purpose === "memory" ? purpose : turn}`;
    const mishap = this.mishapFor(tag, call);
    const receipt = this.note(call, { mishap });
    const beginning = [chunk({ role: "assistant", content: receipt })];
    await sleep(
      mishap === "stall" ? this.pace * STALL_MS : this.dice.roll(`delay ${call}`, LONGEST_REPLY_MS),
    );
    switch (mishap) {
      case "failure":
        return { status: 500, error: receipt };
      case "rate limit":
        return { status: 429, error: receipt, headers: { "retry-after": "1" } };
      case "broken stream":
        return { chunks: beginning, end: "drop" };
      case "silence":
        return { chunks: beginning, end: "hang" };
      default:
        return answer(request, tag, turn, receipt);
    }
  }

  private mishapFor(tag: string, call: string): string | undefined {
    if (kindOf(tag) === "model-down") return "failure";
    if (kindOf(tag) === "model-silent") return "silence";
    const earlier = this.requestsFor.get(call) ?? 0;
    this.requestsFor.set(call, earlier + 1);
    // The memory pass is not retried.
    if (earlier >= MISHAPS_PER_CALL || call.endsWith("/memory")) return undefined;
    return MISHAPS[this.dice.roll(`mishap ${call} ${earlier}`, 5 * MISHAPS.length)];
  }
}

function answer(request: RecordedRequest, tag: string, turn: number, receipt: string): Answer {
  if (request.purpose === "memory") {
    // Only the tag is in the user's words, so only that entry is written.
    const entries = [tag, receipt].map((content) => ({ kind: "preference", content }));
    return { text: JSON.stringify({ entries }) };
  }
  if (request.purpose === "routing") {
    const decision = { next_node: WORKERS[turn] ?? DONE, reasoning: receipt, task: tag };
    return { text: JSON.stringify(decision) };
  }
  const ask = (tool: string, part: number): { name: string } =>
    call(tool, { message: `${tag}.${part}` });
  const calls = [[ask("uc_lookup", 0), ask("uc_order", 1)], [ask("uc_order", 2)]][turn];
  if (calls) return { text: receipt, calls };
  const values = request.toolResults.join().match(/value-\w+/g) ?? [];
  return { text: [...values, receipt].join(" ") };
}
