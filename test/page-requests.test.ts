// What a browser sends with its cookies.
import { expect, it, vi } from "vitest";
import { sendMessageAction } from "@/lib/server/actions/chat";
import { startTestRun } from "@/lib/server/actions/editor";
import { startRunAction } from "@/lib/server/actions/runs";
import { TIME_ZONE_COOKIE } from "@/lib/core/action";
import { prisma } from "@/lib/platform/db/client";
import { newMember } from "./accounts";
import { line } from "./documents";
import { useRuntime } from "./runtime";

let cookie = "";
vi.mock("next/headers", () => ({
  headers: async () => new Headers({ cookie }),
  cookies: async () => new Map([[TIME_ZONE_COOKIE, { value: "Asia/Tokyo" }]]),
}));
vi.mock("next/cache", () => ({ refresh: () => {} }));

const api = useRuntime();
const input = { message: "hi" };

it("the browser's time zone reaches a run from chat, the run page and the editor", async () => {
  const project = await api.project();
  ({ cookie } = await newMember(project, "builder"));
  const { id } = await project.publish(line("Today"));
  await sendMessageAction("chat", id, { ...input, attachments: [] });
  await startRunAction("run", id, input);
  await startTestRun("editor", id, input, {});
  const runs = await prisma().execution.findMany({ where: { workflowId: id } });
  expect(runs.map(({ context }) => context.timezone)).toEqual(Array(3).fill("Asia/Tokyo"));
});

it("a session saves a draft only from our own pages", async () => {
  const project = await api.project();
  const session = { host: "localhost", cookie: (await newMember(project, "builder")).cookie };
  const { id, revision } = await project.draft(line("Before"));
  const body = JSON.stringify({ revision, draft: line("After") });
  const save = async (more) => {
    const headers = { ...session, ...more };
    return (await api.send(`/api/v1/workflows/${id}`, { method: "PUT", headers, body })).status;
  };
  const own = { origin: "http://localhost" };
  expect(await save({})).toBe(401);
  expect(await save({ origin: "null" })).toBe(401);
  expect(await save({ origin: "http://localhost:81" })).toBe(401);
  expect(await save({ ...own, "sec-fetch-site": "same-site" })).toBe(401);
  expect(await save({ ...own, "sec-fetch-site": "same-origin" })).toBe(200);
});
