import type { JsonObject } from "@/lib/core/json";
import { javaScriptValue, jsonText, pythonValue, shellWord } from "./literals";
import type { Snippet } from "./views";

export interface Target {
  /** The server's public address. */
  url: string;
  projectId: string;
  workflowId: string;
  slug: string;
  input: JsonObject;
  /** For a workflow that reads its caller's identity. */
  user: { user_id: string; user_attributes: JsonObject } | null;
}

const WAITS =
  "It waits up to a minute. If the status is still running or waiting, read the run later by its id.";

function runAddress({ url, workflowId }: Target): string {
  return `${url}/api/v1/workflows/${workflowId}/executions`;
}

function runBody({ input, user }: Target): JsonObject {
  return { input, ...user, wait: true };
}

export function curlSnippet(target: Target): Snippet {
  const code = `curl ${shellWord(runAddress(target))} \\
  -H "Authorization: Bearer $SWITCHBOARD_KEY" \\
  -H "Content-Type: application/json" \\
  -d ${shellWord(jsonText(runBody(target), 2).replaceAll("\n", "\n  "))}`;
  return { id: "curl", label: "curl", note: WAITS, code };
}

export function javaScriptSnippet(target: Target): Snippet {
  const code = `const url = ${jsonText(runAddress(target))};
const body = ${javaScriptValue(runBody(target))};

const response = await fetch(url, {
  method: "POST",
  headers: {
    Authorization: \`Bearer \${process.env.SWITCHBOARD_KEY}\`,
    "Content-Type": "application/json",
  },
  body: JSON.stringify(body),
});
const run = await response.json();
if (run.error) throw new Error(run.error.message);
console.log(run.status, JSON.stringify(run.output));`;
  return {
    id: "javascript",
    label: "JavaScript",
    note: `Save it as run.mjs for Node. ${WAITS}`,
    code,
  };
}

export function pythonSnippet(target: Target): Snippet {
  const code = `import json, os, urllib.error, urllib.request

url = ${jsonText(runAddress(target))}
body = ${pythonValue(runBody(target))}
headers = {
    "Authorization": "Bearer " + os.environ["SWITCHBOARD_KEY"],
    "Content-Type": "application/json",
}

request = urllib.request.Request(url, json.dumps(body).encode(), headers)
try:
    run = json.load(urllib.request.urlopen(request))
except urllib.error.HTTPError as refusal:
    run = json.load(refusal)

if run["error"]:
    raise SystemExit(run["error"]["message"])

print(run["status"], json.dumps(run["output"]))`;
  return { id: "python", label: "Python", note: `It needs no package. ${WAITS}`, code };
}

export function openAiSnippet({ url, projectId, slug, user }: Target, message: string): Snippet {
  const code = `import OpenAI from "openai";

const client = new OpenAI({
  baseURL: ${jsonText(`${url}/api/v1/projects/${projectId}/openai`)},
  apiKey: process.env.SWITCHBOARD_KEY,
});
const completion = await client.chat.completions.create({
  model: ${jsonText(slug)},${user ? `\n  user: ${jsonText(user.user_id)},` : ""}
  messages: [{ role: "user", content: ${jsonText(message)} }],
});
console.log(completion.choices[0].message.content);`;
  const note =
    "Run npm install openai first. Any other OpenAI client takes the same base URL, key and model.";
  return { id: "openai", label: "OpenAI", note, code };
}

export function mcpSnippet({ url, projectId }: Target, toolName: string): Snippet {
  const switchboard = {
    type: "http",
    url: `${url}/api/v1/projects/${projectId}/mcp`,
    headers: { Authorization: "Bearer ${SWITCHBOARD_KEY}" },
  };
  const note = `Add this to your MCP client’s settings, with the key itself if the client reads no variables. This workflow is the tool ${toolName}.`;
  return { id: "mcp", label: "MCP", note, code: jsonText({ mcpServers: { switchboard } }, 2) };
}

export function commandSnippet({ url, projectId, slug, input, user }: Target): Snippet {
  const code = [
    `switchboard run ${shellWord(slug)}`,
    `--url ${shellWord(url)} --key "$SWITCHBOARD_KEY"`,
    `--project ${shellWord(projectId)}`,
    ...(user ? [`--user ${shellWord(user.user_id)}`] : []),
    `--input ${shellWord(jsonText(input))}`,
  ].join(" \\\n  ");
  const note =
    "It shows the calls as they happen, then prints the answer. In a clone, write node bin/switchboard.js for switchboard.";
  return { id: "command", label: "Command", note, code };
}
