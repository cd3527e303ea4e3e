import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, beforeEach, expect, it } from "vitest";
import { MEGABYTE as MB } from "@/lib/core/limits";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { bytesInFlight, Claim, withClaim } from "./budget";
import { receive } from "./receive";

const claims: Claim[] = [];

beforeEach(() => setSettings(testSettings({ inFlightBytes: 10 * MB })));
afterEach(() => {
  for (const claim of claims.splice(0)) claim.release();
  expect(bytesInFlight()).toBe(0);
});

/** A claim that has asked for bytes, and whether it has them by now. */
function ask(bytes, owner = "heavy", id?, above?) {
  const claim = new Claim(owner, id, above);
  const asked = { claim, state: "waiting" };
  claims.push(claim);
  claim.take(bytes).then(
    () => (asked.state = "in"),
    () => (asked.state = "gone"),
  );
  return asked;
}

const statesOf = (asked) => nextTurn().then(() => asked.map(({ state }) => state).join(" "));

it("lets in what fits and one more, and the rest in order as room comes free", async () => {
  const asked = [4, 4, 4, 4, 4, 1].map((size) => ask(size * MB));
  expect(await statesOf(asked)).toBe("in in in waiting waiting waiting");
  asked[2].claim.release();
  asked[4].claim.release();
  expect(await statesOf(asked)).toBe("in in in in gone waiting");
  asked[0].claim.release();
  expect(await statesOf(asked)).toBe("in in in in gone in");
});

it("gives another owner its share however much is taken, and never holds up a small body", async () => {
  const heavy = [10, 50, 1].map((size) => ask(size * MB));
  const others = [2, 2, 2, 2].map((size) => ask(size * MB, "light"));
  const small = ask(1000);
  expect(await statesOf([...heavy, small])).toBe("in in waiting in");
  expect(await statesOf(others)).toBe("in in in waiting");
});

it("lets the children of a run that is past the budget go one at a time", async () => {
  const parent = ask(50 * MB, "heavy", "parent");
  const stranger = ask(MB);
  const children = ["a", "b"].map((id) => ask(MB, "heavy", id, ["parent"]));
  expect(await statesOf([parent, stranger, ...children])).toBe("in waiting in waiting");
  children[0].claim.release();
  expect(await statesOf([stranger, children[1]])).toBe("waiting in");
});

it.each([
  ["on disk", {}],
  ["at their senders, if the disk takes nothing", { dataDir: "/dev/null/none" }],
])("receives bodies whole that together pass the budget, which wait %s", async (_, more) => {
  setSettings(testSettings({ inFlightBytes: MB, ...more }));
  const partsOf = (body) => [0, 1, 2, 3].map((part) => Buffer.alloc(MB / 4, 4 * body + part));
  let most = 0;
  const read = async (_, body) => {
    const chunks = (async function* () {
      for (const part of partsOf(body)) yield await nextTurn(part);
    })();
    return withClaim("heavy", async () => {
      const bytes = Buffer.concat(await receive(chunks));
      most = Math.max(most, await nextTurn(bytesInFlight()));
      return bytes.equals(Buffer.concat(partsOf(body)));
    });
  };
  expect(await Promise.all(Array.from({ length: 10 }, read))).toEqual(Array(10).fill(true));
  expect(most).toBeGreaterThan(MB / 2);
  expect(most).toBeLessThanOrEqual(2 * MB);
});
