// The workloads as a LangGraph application, with its clients. langgraph.ts bundles it and sends it
// orders. It is JavaScript because its packages, and so their types, are not the project's.
import { randomUUID } from "node:crypto";
import { tool } from "@langchain/core/tools";
import { Annotation, END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { closedLoop } from "../closed-loop";
import { checkAnswer } from "./check-answer";
import { nextUser } from "./next-user";

const NOTES = 10;
const schema = "langgraph";

const { databaseUrl, modelUrl, input, answers } = JSON.parse(process.argv[2]);
const checkpointer = PostgresSaver.fromConnString(databaseUrl, { schema });
const store = PostgresStore.fromConnString(databaseUrl, { schema });
await checkpointer.setup();
await store.setup();
const Values = Annotation.Root({ asked: Annotation(), message: Annotation(), n: Annotation() });

function line(steps) {
  return new StateGraph(Values)
    .addSequence(steps.map((step, index) => [`s${index}`, step]))
    .addEdge(START, "s0")
    .addEdge(`s${steps.length - 1}`, END);
}

const chain = line(
  Array.from({ length: 10 }, (_, index) => ({ asked, message }) => ({
    asked: asked ?? message,
    message: message + index,
  })),
).compile({ checkpointer });

async function mark(message, index) {
  const reply = await fetch(`${modelUrl}/mark/${index}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ message }),
  });
  return reply.json();
}

const calls = line(
  Array.from(
    { length: 5 },
    (_, index) =>
      ({ n, message }) =>
        mark(n ?? message, index),
  ),
).compile({ checkpointer });

const model = new ChatOpenAI({
  model: "scripted",
  apiKey: "scripted",
  configuration: { baseURL: modelUrl },
});

/** An agent with three tools, each a subgraph of one `step`. `last` follows its answer. */
function agentOver(step, { brief = () => [], last = END }) {
  const tools = [0, 1, 2].map((index) => {
    // A subgraph takes its parent's checkpointer.
    const subgraph = line([({ message }) => step(message, index)]).compile();
    return tool(
      async (given, config) => JSON.stringify({ n: (await subgraph.invoke(given, config)).n }),
      {
        name: `tool_${index}`,
        description: "Marks a message.",
        schema: z.object({ message: z.string() }),
      },
    );
  });
  const equipped = model.bindTools(tools);
  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }, config) => ({
      messages: [await equipped.invoke([...(await brief(config)), ...messages])],
    }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition, { tools: "tools", [END]: last })
    .addEdge("tools", "agent");
}

const delegate = agentOver((message, index) => ({ n: message + index }), {}).compile({
  checkpointer,
});

async function notesOf({ configurable }) {
  return (await store.get(["notes"], configurable.user))?.value.notes ?? [];
}

const chat = agentOver(mark, {
  brief: async (config) => [{ role: "system", content: (await notesOf(config)).join("\n") }],
  last: "remember",
})
  .addNode("remember", async ({ messages }, config) => {
    const exchange = messages.map(({ content }) => content).join("\n");
    const { entries } = JSON.parse((await model.invoke(exchange)).content);
    const notes = [...(await notesOf(config)), ...entries, messages[0].content].slice(-NOTES);
    await store.put(["notes"], config.configurable.user, { notes });
  })
  .compile({ checkpointer, store });

function invoke(graph, state) {
  const configurable = { thread_id: randomUUID(), user: nextUser() };
  return graph.invoke(state, { durability: "sync", configurable });
}

async function ask(graph) {
  const { messages } = await invoke(graph, {
    messages: [{ role: "user", content: input.message }],
  });
  return messages.at(-1).content;
}

const WORKLOADS = {
  chain: async () => checkAnswer(await invoke(chain, input), answers.chain),
  calls: async () => checkAnswer({ n: (await invoke(calls, input)).n }, answers.calls),
  delegate: async () => checkAnswer(await ask(delegate), answers.delegate),
  chat: async () => checkAnswer(await ask(chat), answers.chat),
};

const COUNT = `SELECT count(DISTINCT thread_id)::int threads, count(*)::int checkpoints FROM ${schema}.checkpoints`;

const ORDERS = {
  run: (workload) => WORKLOADS[workload](),
  loop: (workload, clients, seconds) => closedLoop(WORKLOADS[workload], clients, seconds),
  count: async () => (await checkpointer.pool.query(COUNT)).rows[0],
};

process.on("message", async ([order, ...given]) => {
  try {
    process.send({ value: await ORDERS[order](...given) });
  } catch (error) {
    process.send({ error: String(error) });
  }
});
