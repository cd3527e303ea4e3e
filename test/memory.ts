import type { Api, Body } from "./api-client";
import { byPurpose, line, superAgent, type TestNode } from "./documents";
import type { Script } from "./model-server";

/** A front door over one capability, `uc_leave`, whose model's scripts can be changed between runs. */
export async function memoryDoor(api: Api, config = {}, after: TestNode[] = []) {
  const project = await api.project();
  const scripts: Record<string, Script> = {};
  const model = await project.model(byPurpose(scripts));
  await project.publish(
    line("Leave", [{ id: "end", type: "end", config: { output: "SECRET-RESULT, days: 18" } }]),
  );
  const door = await project.publish(line("Door", [superAgent(config), ...after]));
  const path = `/workflows/${door.id}/nodes/agent/memory`;
  const lastPrompt = (purpose: string) =>
    model.requests
      .findLast((request) => request.purpose === purpose)!
      .body.messages.map(({ content }) => content)
      .join("\n");

  /** The execution once its memory pass, if it has one, is over too. */
  const settled = (run: { id: string }): Promise<Body> =>
    api.until(
      run,
      ({ finished_at, steps }) =>
        finished_at &&
        steps.every((step: Body) => step.spans.every((span: Body) => span.finished_at)),
    );

  return {
    project,
    door,
    scripts,
    model,
    path,
    lastPrompt,
    settled,
    ask: async (message = "hi", more: object = { user_id: "ann" }) =>
      settled(await api.start(door, { message }, more)),
    memory: (query = "user_id=ann"): Promise<Body> => api.ok("GET", `${path}?${query}`),
    span: async (run: Body, kind: string): Promise<Body> =>
      (await api.spans(run, "agent", kind))[0],
  };
}
