import { beforeAll, expect, it } from "vitest";
import { useRuntime } from "@/test/runtime";
import { database } from "./client";
import { sharedRead, sharedWrite } from "./together";

useRuntime();

beforeAll(() => database().pool.query("CREATE TABLE shared (n int PRIMARY KEY)"));

const insert = (n) =>
  sharedWrite({
    name: "test-insert",
    text: "INSERT INTO shared VALUES ($1) RETURNING n, txid_current() AS commit",
    values: [n],
  });
const stored = async (...numbers) =>
  (
    await database().pool.query("SELECT n FROM shared WHERE n = ANY($1) ORDER BY n", [numbers])
  ).rows.map(({ n }) => n);

it("commits the writes of one turn together, and gives each its own rows", async () => {
  const [[one], [other]] = await Promise.all([insert(1), insert(2)]);
  expect([one.n, other.n, one.commit]).toEqual([1, 2, other.commit]);
  expect(await stored(1, 2)).toEqual([1, 2]);
});

it("fails only the statement that is at fault", async () => {
  await insert(10);
  const broken = sharedRead({ name: "test-broken", text: "SELECT 1 / $1", values: [0] });
  const outcomes = await Promise.allSettled([insert(11), insert(10), broken, insert(12)]);
  expect(outcomes.map((it) => it.reason?.code ?? it.value[0].n)).toEqual([
    11,
    "23505",
    "22012",
    12,
  ]);
  expect(await stored(11, 12)).toEqual([11, 12]);
});

it("lets the other writes pass one that waits for a lock", async () => {
  const holder = await database().pool.connect();
  await holder.query("BEGIN; INSERT INTO shared VALUES (20)");
  const [waiting, free] = [insert(20), insert(21)];
  await free;
  expect(await stored(20, 21)).toEqual([21]);
  await holder.query("ROLLBACK");
  holder.release();
  expect(await waiting).toMatchObject([{ n: 20 }]);
});

it("shares a read only among those who asked before it was sent", async () => {
  const read = () => sharedRead({ name: "test-read", text: "SELECT random()", values: [] });
  const [one, other] = await Promise.all([read(), read()]);
  expect(one).toBe(other);
  expect(await read()).not.toEqual(one);
});
