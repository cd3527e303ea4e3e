import { beforeAll, beforeEach, expect, it } from "vitest";
import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeExecutor } from "@/lib/core/node-context";
import { UNKNOWN_KIND, type NodeDefinition } from "@/lib/core/node-definition";
import { definitions } from "@/lib/nodes/definitions";
import { executors } from "@/lib/nodes/executors";
import { line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

// A node type with a transport of its own, which knows nothing of tests or replays.
const sent: string[] = [];
const definition: NodeDefinition = {
  ...UNKNOWN_KIND,
  config: nodeConfig({ text: z.string(), twice: z.boolean().optional() }),
  call: { writes: () => true },
};
const executor: NodeExecutor<{ text: string; twice?: boolean }> = {
  run: async ({ text, twice }, context) => {
    const mail = { name: "mail", fingerprint: ["mail", text], writes: true, action: "send a mail" };
    const send = async () => ({ number: sent.push(text) });
    if (twice) await context.call(mail, send);
    return context.call(mail, send);
  },
};

// Test files share their modules, so the registries are put back.
beforeAll(() => {
  Object.assign(definitions, { mail: definition });
  executors.mail = executor;
  return () => {
    Reflect.deleteProperty(definitions, "mail");
    delete executors.mail;
  };
});

const api = useRuntime();
beforeEach(() => void sent.splice(0));

const input = { message: "hi" };
const mailing = (config = {}) =>
  line("Mail", [start(), { id: "tell", type: "mail", config: { text: "Hello", ...config } }]);
const replay = (run: { id: string }, options = {}) =>
  api.ok("POST", `/executions/${run.id}/replay`, { wait: true, ...options });

it("repeats a write of any transport only in a live replay", async () => {
  const run = await (await api.project()).run(mailing(), input);
  expect([run.output, (await replay(run)).output]).toEqual([{ number: 1 }, { number: 1 }]);
  expect((await replay(run, { live: true })).output).toEqual({ number: 2 });
});

it("refuses such a write in a test, unless it is stubbed", async () => {
  const tests = [
    { name: "Bare", input, expect: {} },
    { name: "Stubbed", input, stubs: { tell: { number: 7 } }, expect: {} },
  ];
  const workflow = await (await api.project()).draft({ ...mailing(), tests });
  const { results } = await api.ok("POST", `/workflows/${workflow.id}/test`, {});
  expect(results.map(({ passed }: { passed: boolean }) => passed)).toEqual([false, true]);
  expect(JSON.stringify(results[0].failures)).toContain("would send a mail");
  expect(sent).toEqual([]);
});

it("refuses a second call whose result a replay could not find", async () => {
  const run = await (await api.project()).run(mailing({ twice: true }), input);
  expect(run.error?.message).toContain("second outside call");
  expect(sent).toHaveLength(1);
});
