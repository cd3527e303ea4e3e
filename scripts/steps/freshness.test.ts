import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cleanUp, temporaryFolder } from "@/test/process";
import { isInstalled, unlessFresh } from "./freshness.js";

let root: string;
beforeEach(() => {
  root = temporaryFolder();
});
afterEach(cleanUp);

function write(name: string, text: string) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.writeFileSync(path.join(root, name), text);
}

async function rebuilds(): Promise<boolean> {
  const build = vi.fn(() => write("out/main.js", ""));
  await unlessFresh(root, "out", ["lib"], build);
  return build.mock.calls.length > 0;
}

test("a build is repeated when a source changes, and not for a test or a touched file", async () => {
  write("lib/a.ts", "1");
  expect(await rebuilds()).toBe(true);
  write("lib/a.ts", "1");
  write("lib/a.test.ts", "2");
  expect(await rebuilds()).toBe(false);
  write("lib/a.ts", "3");
  expect(await rebuilds()).toBe(true);
  fs.renameSync(path.join(root, "lib/a.ts"), path.join(root, "lib/b.ts"));
  expect(await rebuilds()).toBe(true);
});

test("a build that failed is not trusted, even once the sources are as before", async () => {
  write("lib/a.ts", "1");
  await rebuilds();
  write("lib/a.ts", "2");
  await expect(unlessFresh(root, "out", ["lib"], () => Promise.reject("no"))).rejects.toBe("no");
  write("lib/a.ts", "1");
  expect(await rebuilds()).toBe(true);
});

test("an install counts only with every required package at its locked version", () => {
  const lock = (name: string, packages) => write(name, JSON.stringify({ packages }));
  const [a, b] = [{ version: "1" }, { version: "2", dev: true }];
  lock("package-lock.json", { "": {}, a, b, c: { version: "3", optional: true } });
  expect(isInstalled(root)).toBe(false);
  lock("node_modules/.package-lock.json", { a });
  expect(isInstalled(root)).toBe(false);
  lock("node_modules/.package-lock.json", { a, b: { version: "1" } });
  expect(isInstalled(root)).toBe(false);
  lock("node_modules/.package-lock.json", { a, b });
  expect(isInstalled(root)).toBe(true);
});
