import { expect, it } from "vitest";
import { useTestDatabase } from "@/test/database";
import {
  countQueries,
  discoveryOfDoor,
  impactOfHub,
  storeLargeProject,
} from "@/test/large-project";

useTestDatabase();

it.each([
  ["impact", impactOfHub],
  ["discovery", discoveryOfDoor],
])("takes as many queries for %s in a large project as in a small one", async (_name, work) => {
  const counts = [];
  // Both are past the cap, where a step also ranks.
  for (const size of [80, 200]) {
    const project = await storeLargeProject(size);
    const cold = await countQueries(() => work(project));
    counts.push({ cold, warm: await countQueries(() => work(project)) });
  }
  expect(counts[1]).toEqual(counts[0]);
  expect(counts[0].warm).toBeGreaterThan(0);
  expect(counts[0].warm).toBeLessThan(counts[0].cold);
});

it("finds every agent and caller of a large project", async () => {
  const { agents, breaks } = await impactOfHub(await storeLargeProject(100));
  expect(agents.map(({ effect }) => effect)).toEqual(Array(15).fill("changed"));
  expect(breaks).toHaveLength(40);
});
