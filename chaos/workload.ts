// The workflows, and what each must give. A child's message is its parent's with `.<part>` added.
import { createHash } from "node:crypto";
import { end, forEach, graph, http, humanTask, line, start, superAgent } from "@/test/documents";
import { agent, fields, type TestNode } from "@/test/documents";
import { supervisor } from "@/test/teams";
import type { Dice } from "./dice";
import type { Expectation } from "./evidence";

/** Every kind is among the first nine runs. */
const MIX = [
  ...["delegate", "team", "batch", "review", "reviews", "bad-batch", "model-down", "model-silent"],
  ...["errand", "team", "batch", "review", "delegate", "team", "batch", "review"],
  ...["delegate", "errand", "reviews", "delegate"],
] as const;

export type Kind = (typeof MIX)[number];

export interface PlannedRun extends Expectation {
  /** Also the name of its workflow. */
  kind: Kind | "neighbour";
  request: object;
}

const NEIGHBOUR_ITEMS = 60;
export const LARGE_REPLY_BYTES = 9_000_000;

export const WORKERS = ["fetch", "store"];

/** What the web service answers. */
export function valueOf(call: string): string {
  return `value-${createHash("sha256").update(call).digest("hex").slice(0, 8)}`;
}

export function decisionOn(message: string, dice: Dice): string {
  return dice.pick(`decision ${message}`, ["approved", "approved", "rejected"]);
}

export function kindOf(tag: string): Kind {
  return MIX[Number(/\d+/.exec(tag)?.[0]) % MIX.length] ?? "delegate";
}

/** Waits, asks a database, adds a document, finds it again, and sends a mail. */
const ERRAND: TestNode[] = [
  start(fields({ message: "string", word: "string", to: "string" })),
  { id: "pause", type: "wait", config: { seconds: 2 } },
  {
    id: "ask",
    type: "sql",
    config: {
      credential: "Books",
      query: "SELECT UPPER({{ input.word }}) AS said",
      timeout_seconds: 300,
    },
  },
  {
    id: "add",
    type: "knowledge_add",
    config: { collection: "Notes", path: "{{ input.message }}.md", text: "{{ input.word }}" },
  },
  {
    id: "find",
    type: "knowledge_search",
    config: { query: "{{ input.word }}" },
    repeat: {
      until: { left: "find.passages[0]", op: "exists" },
      every_seconds: 2,
      max_attempts: 100,
    },
  } as TestNode,
  {
    id: "mail",
    type: "email",
    config: {
      credential: "Post",
      to: "{{ input.to }}",
      subject: "{{ input.message }}/mail",
      timeout_seconds: 300,
    },
  },
  end(["{{ ask.rows[0].said }}", "{{ find.passages[0].path }}"]),
];

/** Each comes after those that it names. */
export function documents(serviceUrl: string): { name: string }[] {
  const call = (id: string): TestNode =>
    http(id, `${serviceUrl}/{{ input.message }}/${id}`, { method: "POST", timeout_seconds: 300 });
  const values = (...ids: string[]): string[] => ids.map((id) => `{{ ${id}.body.value }}`);
  const each = (name: string, child: string): { name: string } =>
    line(name, [
      start(fields({ message: "string", list: "array" })),
      forEach(child, { item_field: "message", concurrency: 3 }),
      end("{{ each.results }}"),
    ]);
  return [
    line("lookup", [call("find"), end(values("find"))]),
    line("order", [call("reserve"), call("charge"), end(values("reserve", "charge"))]),
    graph(
      "review",
      [
        ...[start(), call("draft"), call("notify"), call("send")],
        humanTask("ask", { title: "{{ input.message }}" }),
        end(["{{ ask.decision }}", ...values("draft", "notify", "send")]),
      ],
      ["start > notify > end", "start > draft > ask:approved > send > end", "ask:rejected > send"],
    ),
    line("delegate", [superAgent()]),
    line("errand", ERRAND),
    graph(
      "team",
      [
        ...[start(), supervisor("boss", WORKERS), ...WORKERS.map(call)],
        end(values(...WORKERS.map((id) => `boss.memory.${id}`))),
      ],
      ["start > boss > end"],
    ),
    each("batch", "order"),
    each("bad-batch", "order"),
    each("reviews", "review"),
    line("model-down", [agent()]),
    line("model-silent", [agent({ llm_config_id: "Impatient" })]),
  ];
}

/** Those of another project, which fetches many large replies at once. */
export function neighbourDocuments(serviceUrl: string): { name: string }[] {
  const fetchLarge = http("fetch", `${serviceUrl}/large`, { timeout_seconds: 300 });
  return [
    line("large", [fetchLarge, end("{{ fetch.status }}")]),
    line("neighbour", [
      start(fields({ message: "string", list: "array" })),
      forEach("large", { item_field: "message", concurrency: NEIGHBOUR_ITEMS }),
      end("{{ each.results }}"),
    ]),
  ];
}

export function planNeighbour(index: number): PlannedRun {
  const tag = `neighbour-${index}`;
  const list = Array.from({ length: NEIGHBOUR_ITEMS }, (_, item) => `${tag}.${item}`);
  const expected = { status: "succeeded", outcome: list.map(() => 200), children: list.length };
  return { ...expected, tag, kind: "neighbour", request: { input: { message: tag, list } } };
}

export function planRun(index: number, dice: Dice): PlannedRun {
  const tag = `run-${index}`;
  const kind = kindOf(tag);
  const values = (message: string, ...nodes: string[]): string[] =>
    nodes.map((node) => valueOf(`${message}/${node}`));
  const order = (message: string): string[] => values(message, "reserve", "charge");
  const review = (message: string): string[] => [
    decisionOn(message, dice),
    ...values(message, "draft", "notify", "send"),
  ];
  const items = (...parts: (string | number)[]): string[] => parts.map((part) => `${tag}.${part}`);
  const plan = (status: string, outcome: unknown, list: string[] = []): PlannedRun => {
    const request = { input: { message: tag, list } };
    return { tag, kind, status, outcome, children: list.length, request };
  };
  switch (kind) {
    case "delegate": {
      const response = [...values(`${tag}.0`, "find"), ...order(`${tag}.1`), ...order(`${tag}.2`)];
      return {
        ...plan("succeeded", { response: response.join(" ") }),
        children: 3,
        // A run that has a user is followed by a memory pass.
        request: { input: { message: tag }, user_id: `user-${index}` },
        alsoCalls: [`${tag}/agent/memory`],
      };
    }
    case "errand": {
      // A mail's result names its recipient, so that is its receipt.
      const input = { message: tag, word: `word${index}x`, to: `receipt-0${index}@example.com` };
      return {
        ...plan("succeeded", [input.word.toUpperCase(), `${tag}.md`]),
        request: { input },
        alsoCalls: [`${tag}/mail`],
      };
    }
    case "team":
      return plan("succeeded", values(tag, ...WORKERS));
    case "batch": {
      const list = items(...Array(2 + dice.roll(`items ${tag}`, 4)).keys());
      return plan("succeeded", list.map(order), list);
    }
    case "review":
      return plan("succeeded", review(tag));
    case "reviews":
      return plan("succeeded", items(0, 1).map(review), items(0, 1));
    case "bad-batch":
      return plan("failed", "child_failed", items("endless", 1, "refused"));
    case "model-down":
      return plan("failed", "model_error");
    case "model-silent":
      return plan("failed", "model_stalled");
  }
}
