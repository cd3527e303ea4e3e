// The benchmarks' workflows, in n8n's format.
import { randomUUID } from "node:crypto";
import { placeOf } from "./pages/grid";

type Nodes = [name: string, node: object][];
/** By the name of the node that they leave. */
type Connections = Record<string, object>;

function node(type: string, typeVersion: number, parameters: object = {}): object {
  return { type, typeVersion, parameters };
}

function set(values: Record<string, string>): object {
  const assignments = Object.entries(values).map(([name, value]) => ({
    id: name,
    name,
    type: "string",
    value: `=${value}`,
  }));
  return node("n8n-nodes-base.set", 3.4, { options: {}, assignments: { assignments } });
}

/** Answers with the output of the workflow's last node. */
function webhook(path: string): object {
  const parameters = { httpMethod: "POST", path, responseMode: "lastNode", options: {} };
  return { ...node("n8n-nodes-base.webhook", 2, parameters), webhookId: randomUUID() };
}

function to(target: string, type = "main"): object {
  return { [type]: [[{ node: target, type, index: 0 }]] };
}

function workflow(name: string, nodes: Nodes, connections: Connections): object {
  const placed = nodes.map(([name, kind], index) => {
    const { x, y } = placeOf(index);
    return { ...kind, id: randomUUID(), name, position: [x, y] };
  });
  return { name, nodes: placed, connections, settings: { executionOrder: "v1" } };
}

function line(name: string, kinds: object[]): object {
  const nodes: Nodes = kinds.map((kind, index) => [`s${index}`, kind]);
  const connections = nodes.slice(1).map(([next], index) => [`s${index}`, to(next)]);
  return workflow(name, nodes, Object.fromEntries(connections));
}

/** The shape of `grid`. */
export function n8nGrid(size: number): object {
  const step = set({ asked: "{{ $json.message }}", message: "{{ $json.message }}" });
  return line(`Grid of ${size}`, [
    node("n8n-nodes-base.manualTrigger", 1),
    ...Array<object>(size - 2).fill(step),
    node("n8n-nodes-base.noOp", 1),
  ]);
}

/** Each node reads only the one before it, which spares n8n a search for an earlier node's item. */
export function n8nChain(path: string): object {
  const first = set({ asked: "{{ $json.body.message }}", message: "{{ $json.body.message }}0" });
  const rest = Array.from({ length: 9 }, (_, index) =>
    set({ asked: "{{ $json.asked }}", message: `{{ $json.message }}${index + 1}` }),
  );
  return line("Chain", [webhook(path), first, ...rest]);
}

export function n8nTool(index: number): object {
  const workflowInputs = { values: [{ name: "message" }] };
  return line(`Tool ${index}`, [
    node("n8n-nodes-base.executeWorkflowTrigger", 1.1, { workflowInputs }),
    set({ n: `{{ $json.message }}${index}` }),
  ]);
}

function toolCalling(workflowId: string): object {
  return node("@n8n/n8n-nodes-langchain.toolWorkflow", 2.2, {
    description: "Marks a message.",
    workflowId: { __rl: true, mode: "id", value: workflowId },
    workflowInputs: {
      mappingMode: "defineBelow",
      matchingColumns: [],
      value: { message: "={{ $fromAI('message', '', 'string') }}" },
      schema: [{ id: "message", displayName: "message", type: "string", display: true }],
    },
  });
}

export function n8nDelegate(path: string, credentialId: string, toolIds: string[]): object {
  const agent = node("@n8n/n8n-nodes-langchain.agent", 3.1, {
    promptType: "define",
    text: "={{ $json.body.message }}",
    options: {},
  });
  const model = {
    ...node("@n8n/n8n-nodes-langchain.lmChatOpenAi", 1.3, {
      model: { __rl: true, mode: "id", value: "scripted" },
      responsesApiEnabled: false,
      options: {},
    }),
    credentials: { openAiApi: { id: credentialId, name: "Scripted" } },
  };
  const tools: Nodes = toolIds.map((id, index) => [`tool_${index}`, toolCalling(id)]);
  return workflow(
    "Delegate",
    [["Request", webhook(path)], ["Agent", agent], ["Model", model], ...tools],
    {
      Request: to("Agent"),
      Model: to("Agent", "ai_languageModel"),
      ...Object.fromEntries(tools.map(([name]) => [name, to("Agent", "ai_tool")])),
    },
  );
}
