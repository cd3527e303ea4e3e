import { request } from "undici";
import type { Json } from "@/lib/core/json";
import { end, http, importOf, line, set, superAgent, type TestNode } from "@/test/documents";

export type Post = <Reply = { id: string }>(path: string, body: object) => Promise<Reply>;

export interface Workload {
  workflowId: string;
  input: Json;
  expected: Json;
}

const FILES_AT_ONCE = 250;

/** What every side is asked, and must answer. */
export const INPUT = { message: "x" };
export const CHAIN_OUTPUT = { asked: "x", message: "x0123456789" };
export const CALLS_OUTPUT = { n: "x01234" };
export const DELEGATE_ANSWER = '{"n":"hi0"}{"n":"hi1"}{"n":"hi2"}';

export function apiOf(url: string, key: string): Post {
  return async <Reply>(path: string, body: object) => {
    const reply = await request(`${url}/api/v1${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (reply.statusCode >= 300) throw new Error(`${path}: ${await reply.body.text()}`);
    return (await reply.body.json()) as Reply;
  };
}

export async function publish(post: Post, projectId: string, document: object): Promise<string> {
  const { id } = await post(`/projects/${projectId}/workflows`, document);
  await post(`/workflows/${id}/publish`, {});
  return id;
}

export async function publishAll(
  post: Post,
  projectId: string,
  documents: object[],
): Promise<void> {
  for (let start = 0; start < documents.length; start += FILES_AT_ONCE) {
    await post(
      `/projects/${projectId}/import`,
      importOf(documents.slice(start, start + FILES_AT_ONCE)),
    );
  }
}

/** Ten Set nodes in a line, each with two references. */
export async function chain(post: Post): Promise<Workload> {
  const project = await post("/projects", { name: "Chain" });
  const nodes = Array.from({ length: 10 }, (_, index) =>
    set(`s${index}`, { asked: "{{ input.message }}", message: `{{ previous.message }}${index}` }),
  );
  const workflowId = await publish(post, project.id, line("Chain", nodes));
  return { workflowId, input: INPUT, expected: CHAIN_OUTPUT };
}

/** A POST to the scripted service, which adds `index` to the message. */
function mark(modelUrl: string, index: number, message: string): TestNode {
  return http(`c${index}`, `${modelUrl}/mark/${index}`, { method: "POST", body: { message } });
}

const MARKED = end({ n: "{{ previous.body.n }}" });

/** Five HTTP POSTs in a line. */
export async function calls(post: Post, modelUrl: string): Promise<Workload> {
  const project = await post("/projects", { name: "Calls" });
  const nodes = Array.from({ length: 5 }, (_, index) =>
    mark(modelUrl, index, index === 0 ? "{{ input.message }}" : "{{ previous.body.n }}"),
  );
  const workflowId = await publish(post, project.id, line("Calls", [...nodes, MARKED]));
  return { workflowId, input: INPUT, expected: CALLS_OUTPUT };
}

/** A Super Agent over three workflows that each make an HTTP POST. */
export function frontDoor(post: Post, modelUrl: string): Promise<Workload> {
  return delegate(post, modelUrl, 3, (index) => [
    mark(modelUrl, index, "{{ input.message }}"),
    MARKED,
  ]);
}

/** A Super Agent over workflows of Start, one Set and End, unless `nodesOf` gives others. */
export async function delegate(
  post: Post,
  modelUrl: string,
  onOffer: number,
  nodesOf = (index: number): TestNode[] => [set("answer", { n: `{{ input.message }}${index}` })],
): Promise<Workload> {
  const project = await post("/projects", { name: "Delegate" });
  await post(`/projects/${project.id}/llm-configs`, {
    name: "Scripted",
    base_url: modelUrl,
    model: "scripted",
  });
  for (let index = 0; index < onOffer; index++)
    await publish(post, project.id, line(`Tool ${index}`, nodesOf(index)));
  const workflowId = await publish(post, project.id, line("Door", [superAgent()]));
  return { workflowId, input: INPUT, expected: { response: DELEGATE_ANSWER } };
}
