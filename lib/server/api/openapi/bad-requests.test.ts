// @module-tag long
import { afterEach, expect, test } from "vitest";
import { describedBy } from "@/test/api-description";
import { prepareExamples } from "@/test/api-examples";
import { requestOf } from "@/test/example-request";
import { mutationsOf } from "@/test/bad-requests";
import { closeMcpServers } from "@/test/mcp-server";
import { useRuntime } from "@/test/runtime";

/** Bad values for each parameter and key. `BAD_VALUES=100` tries them all. */
const EACH = Number(process.env.BAD_VALUES ?? 2);

const api = useRuntime();
afterEach(closeMcpServers);

test(
  "no bad request gets a 5xx, or a reply that is not described",
  { timeout: EACH * 120_000 },
  async () => {
    const description = await describedBy(api.send);
    const exampleOf = await prepareExamples(api);
    const faults: string[] = [];
    const statuses = new Set<number>();
    for (const operation of description.operations) {
      let example = await exampleOf(operation);
      for (const { name, mutate } of mutationsOf(description, operation, example, EACH)) {
        try {
          const response = await api.request(...requestOf(operation, mutate(example)));
          const text = await response.text();
          statuses.add(response.status);
          if (response.status >= 500) throw new Error(`${response.status} ${text}`);
          // It was taken after all, and may have used up what it named.
          if (response.ok && operation.method !== "GET") example = await exampleOf(operation);
        } catch (error) {
          faults.push(`${operation.operationId}, ${name}: ${error}`);
        }
      }
    }
    expect(faults).toEqual([]);
    expect([...statuses]).toEqual(expect.arrayContaining([400, 404, 413, 422]));
  },
);
