// The workloads as a LangGraph application, with its clients. langgraph.ts bundles it and sends it
// orders. It is JavaScript because its packages, and so their types, are not the project's.
import { randomUUID } from "node:crypto";
import { tool } from "@langchain/core/tools";
import { Annotation, END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { closedLoop } from "../closed-loop";
import { checkAnswer } from "./check-answer";

const { modelUrl, input, answers } = JSON.parse(process.argv[2]);
const checkpointer = SqliteSaver.fromConnString("checkpoints.sqlite");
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

const tools = [0, 1, 2].map((index) => {
  // A subgraph takes its parent's checkpointer.
  const subgraph = line([({ message }) => ({ n: message + index })]).compile();
  return tool(
    async (given, config) => JSON.stringify({ n: (await subgraph.invoke(given, config)).n }),
    {
      name: `tool_${index}`,
      description: "Marks a message.",
      schema: z.object({ message: z.string() }),
    },
  );
});

const model = new ChatOpenAI({
  model: "scripted",
  apiKey: "scripted",
  configuration: { baseURL: modelUrl },
}).bindTools(tools);

const delegate = new StateGraph(MessagesAnnotation)
  .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "agent")
  .addConditionalEdges("agent", toolsCondition)
  .addEdge("tools", "agent")
  .compile({ checkpointer });

function invoke(graph, state) {
  return graph.invoke(state, { durability: "sync", configurable: { thread_id: randomUUID() } });
}

const WORKLOADS = {
  chain: async () => checkAnswer(await invoke(chain, input), answers.chain),
  delegate: async () => {
    const { messages } = await invoke(delegate, {
      messages: [{ role: "user", content: input.message }],
    });
    checkAnswer(messages.at(-1).content, answers.delegate);
  },
};

const ORDERS = {
  run: (workload) => WORKLOADS[workload](),
  loop: (workload, clients, seconds) => closedLoop(WORKLOADS[workload], clients, seconds),
  count: () =>
    checkpointer.db
      .prepare("SELECT count(DISTINCT thread_id) threads, count(*) checkpoints FROM checkpoints")
      .get(),
};

process.on("message", async ([order, ...given]) => {
  try {
    process.send({ value: await ORDERS[order](...given) });
  } catch (error) {
    process.send({ error: String(error) });
  }
});
