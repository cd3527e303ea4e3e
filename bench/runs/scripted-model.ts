// The tests' model server checks, keeps and splits up every exchange. This one shares the cores with
// what is measured, so it only answers. It is also the service that the workloads call.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

interface Question {
  stream?: boolean;
  tools?: { function: { name: string } }[];
  messages: { role: string; content: string }[];
}

export interface ScriptedModel {
  url: string;
  close(): void;
}

const USAGE = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
const TOOL_OUTPUT = /\{"n":"[^"]*"\}/;

/** Calls three tools in its first turn, and answers with their outputs in its second. */
function turnOf({ tools, messages }: Question): [message: object, finish: string] {
  // Only the memory pass comes without tools.
  if (!tools) return [{ role: "assistant", content: '{"entries":[]}' }, "stop"];
  const results = messages.filter(({ role }) => role === "tool");
  if (results.length > 0) {
    // Each side wraps an output in its own way, and n8n runs the calls in reverse.
    const outputs = results.map(({ content }) => TOOL_OUTPUT.exec(content)?.[0] ?? content);
    return [{ role: "assistant", content: outputs.sort().join("") }, "stop"];
  }
  const calls = tools.slice(0, 3).map((tool, index) => ({
    index,
    id: `call_${index}`,
    type: "function",
    function: { name: tool.function.name, arguments: '{"message":"hi"}' },
  }));
  return [{ role: "assistant", content: "", tool_calls: calls }, "tool_calls"];
}

function replyTo(question: Question, id: string): [type: string, body: string] {
  const [message, finish] = turnOf(question);
  const [object, field] = question.stream
    ? ["chat.completion.chunk", "delta"]
    : ["chat.completion", "message"];
  const choices = [{ index: 0, [field]: message, finish_reason: finish }];
  const body = JSON.stringify({ id, object, model: "scripted", choices, usage: USAGE });
  return question.stream
    ? ["text/event-stream", `data: ${body}\n\ndata: [DONE]\n\n`]
    : ["application/json", body];
}

export async function startScriptedModel(): Promise<ScriptedModel> {
  let replies = 0;
  const server = createServer((request, response) => {
    let text = "";
    request.setEncoding("utf8").on("data", (chunk) => (text += chunk));
    request.on("end", () => {
      try {
        const asked = JSON.parse(text);
        const [, mark] = request.url?.split("/mark/") ?? [];
        const [type, body] = mark
          ? ["application/json", JSON.stringify({ n: asked.message + mark })]
          : replyTo(asked, `reply_${replies++}`);
        response.setHeader("content-type", type).end(body);
      } catch (error) {
        response.writeHead(400).end(`The scripted model cannot answer ${request.url}: ${error}`);
      }
    });
  });
  // A connection closed as a side reuses it would fail a run, or cost it a retry.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}
