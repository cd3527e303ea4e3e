import { describe, expect, it } from "vitest";
import { followExecution } from "@/lib/features/executions/events";
import { listExecutions } from "@/lib/features/executions/list";
import { cancelExecution, getExecution } from "@/lib/features/executions/read";
import { getTrace } from "@/lib/features/executions/read-trace";
import { startExecution } from "@/lib/features/executions/start";
import { storeFile } from "@/lib/files/stored/store";
import { http, line, subWorkflow, superAgent } from "@/test/documents";
import { member } from "@/test/member";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";
import { getConversation } from "./conversations";
import { sendMessage } from "./send";

const api = useRuntime();

const door = () => line("Door", [superAgent({ memory_enabled: false })]);

describe("what a user is told", () => {
  it("words an outage plainly for a member wherever they read it, and in full for a builder", async () => {
    const project = await api.project();
    const { url } = await startService(() => ({ status: 503 }));
    const workflow = await project.publish(line("Door", [http("ask", url, { method: "POST" })]));
    const ann = await member(project);
    const body = { message: "hi", wait: true };
    const { execution_id: id, conversation_id } = await sendMessage(ann, workflow.id, body, "chat");
    let done;
    for await (const event of (await followExecution(ann, id))(new AbortController().signal))
      done = event?.data;

    const views = [
      done,
      await getExecution(ann, id),
      await cancelExecution(ann, id),
      (await getTrace(ann, id, {})).run,
      (await listExecutions(ann, project.id, {})).data[0],
      (await getConversation(ann, conversation_id)).turns[0],
      await startExecution(
        ann,
        workflow.id,
        { input: { message: "hi" }, wait: true },
        { trigger: "chat" },
      ),
    ];
    for (const { error } of views)
      expect(error.message).toBe("A service that it needs is unavailable, or refused the request.");
    expect((await api.execution({ id })).error.message).toContain("503");
  });

  it("marks the workflows that work for another, unless they name chat themselves", async () => {
    const project = await api.project();
    const part = await project.publish(line("Part"));
    await project.publish(line("Whole", [subWorkflow(part.id, { input: { message: "hi" } })]));
    await project.publish(line("Both", [], { access: { via: ["chat", "agent"] } }));
    const forPeople = async () => {
      const { data } = await api.ok("GET", `/projects/${project.id}/chat-workflows`);
      return data.filter(({ helper }) => !helper).map(({ name }) => name);
    };
    expect(await forPeople()).toEqual(["Both", "Whole"]);
    await project.publish(door());
    expect(await forPeople()).toEqual(["Door", "Both"]);
  });

  it("warns of a file once, and again only when it is sent anew", async () => {
    const project = await api.project();
    await project.model(() => ({ text: "Read." }));
    const workflow = await project.publish(door());
    const file = async (name) => {
      const facts = { projectId: project.id, owner: null, name, mediaType: "application/pdf" };
      return (await storeFile(facts, Buffer.from("%PDF-1.4 broken"))).id;
    };
    const { id } = await api.ok("POST", `/workflows/${workflow.id}/conversations`);
    for (const names of [["a.pdf"], [], ["b.pdf"], ["a.pdf"]]) {
      const attachments = await Promise.all(names.map(file));
      const body = { conversation_id: id, message: "And this?", attachments, wait: true };
      await api.ok("POST", `/workflows/${workflow.id}/messages`, body);
    }
    const conversation = await api.ok("GET", `/conversations/${id}`);
    const warned = conversation.turns.map(({ warnings }) =>
      warnings.map(({ message }) => message.split(":")[0]),
    );
    expect(warned).toEqual([["a.pdf"], [], ["b.pdf"], ["a.pdf"]]);
  });
});
