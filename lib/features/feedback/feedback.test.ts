import { expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { newMember } from "@/test/accounts";
import { humanTask, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { deleteFeedback, setFeedback } from "./feedback";

const api = useRuntime();
const rate = ({ id }, body) => api.call("POST", `/executions/${id}/feedback`, body);

it("keeps a run's latest feedback, which filters the list and counts in the overview", async () => {
  const project = await api.project();
  const echo = await project.publish(line("Echo"));
  const [liked, disliked, unrated] = [
    await api.run(echo),
    await api.run(echo),
    await api.run(echo),
  ];
  await rate(liked, { rating: "down", comment: "At first." });
  expect((await rate(liked, { rating: "up" })).body).toEqual({ rating: "up", comment: null });
  await rate(disliked, { rating: "down", comment: " <b>Too vague.</b> " });
  await rate(unrated, { rating: "up" });
  await api.ok("DELETE", `/executions/${unrated.id}/feedback`);

  const read = (path) => api.ok("GET", `/projects/${project.id}/${path}`);
  expect((await read("executions?feedback=up")).data).toMatchObject([{ id: liked.id }]);
  expect((await read("executions?feedback=down")).data).toMatchObject([
    { id: disliked.id, feedback: { rating: "down", comment: "<b>Too vague.</b>" } },
  ]);
  expect((await api.execution(unrated)).feedback).toBeNull();
  expect((await read("overview")).answers).toMatchObject({ thumbs_up: 1, thumbs_down: 1 });
});

it("refuses a bad rating, a long comment and a run that has not ended", async () => {
  const project = await api.project();
  const run = await project.run(line("Echo"));
  await rate(run, { rating: "up" });
  for (const body of [{}, { rating: "meh" }, { rating: "down", comment: "x".repeat(2001) }])
    expect((await rate(run, body)).status).toBe(422);
  expect((await api.execution(run)).feedback.rating).toBe("up");
  const waiting = await project.run(line("Ask", [humanTask("ask", { assignee: "admin" })]));
  expect((await rate(waiting, { rating: "up" })).body.error.code).toBe("not_finished");
});

it("lets no admin change what a member said", async () => {
  const project = await api.project();
  const [member, admin] = [await newMember(project, "member"), await newMember(project, "admin")];
  const echo = await project.publish(line("Echo"));
  const request = { input: { message: "hi" }, wait: true };
  const run = await startExecution(member.actor, echo.id, request, { trigger: "chat" });
  await setFeedback(member.actor, run.id, { rating: "down" });
  const refused = { status: 403 };
  await expect(setFeedback(admin.actor, run.id, { rating: "up" })).rejects.toMatchObject(refused);
  await expect(deleteFeedback(admin.actor, run.id)).rejects.toMatchObject(refused);
  expect((await api.execution(run)).feedback.rating).toBe("down");
});
