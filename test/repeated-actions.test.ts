import { afterEach, expect, it, vi } from "vitest";
import { once } from "@/components/idempotency";
import { createKeyAction } from "@/lib/server/actions/keys";
import { startRunAction } from "@/lib/server/actions/runs";
import { newMember } from "./accounts";
import { line } from "./documents";
import { useRuntime } from "./runtime";

let cookie = "";
vi.mock("next/headers", () => ({
  headers: async () => new Headers({ cookie }),
  cookies: async () => new Map(),
}));
vi.mock("next/cache", () => ({ refresh: () => {} }));
afterEach(() => vi.restoreAllMocks());

const api = useRuntime();

it("an action has one effect through a lost reply and a double tap, and another when it is meant", async () => {
  const project = await api.project();
  ({ cookie } = await newMember(project, "admin"));
  const workflow = await project.publish(line("Pay"));
  const cases = [
    ["keys", createKeyAction, [project.id, { name: "CI", role: "member" }]],
    ["executions", startRunAction, [workflow.id, { message: "pay 777" }]],
  ] as const;
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now());

  for (const [list, action, args] of cases) {
    const count = async () => (await api.ok("GET", `/projects/${project.id}/${list}`)).data.length;
    const losing = (...all) => action(...all).then(() => Promise.reject(new TypeError("Lost")));
    await expect(once(list, losing)(...args)).rejects.toThrow("Lost");
    now.mockReturnValue(Date.now() + 1000);
    const [again, tapped] = [await once(list, action)(...args), await once(list, action)(...args)];
    expect([await count(), tapped.value.id]).toEqual([1, again.value.id]);

    now.mockReturnValue(Date.now() + 1000);
    await once(list, action)(...args);
    expect(await count()).toBe(2);
  }
});
