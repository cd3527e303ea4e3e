import { afterAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { database, prisma } from "@/lib/platform/db/client";
import { cookieOf, newMember, PASSWORD, postAuth, withHeaders } from "@/test/accounts";
import { cleanUp, runCommand } from "@/test/process";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();
afterAll(cleanUp);

/** Too long to be anybody's password, so it is refused without the cost of a hash. */
const WRONG = "x".repeat(200);

let ann;
beforeEach(async () => {
  await prisma().attemptWindow.deleteMany();
  ann = await newMember(await api.project(), "member");
});

const from = (number) => ({ "x-switchboard-peer": `203.0.113.${number}` });
const signIn = (email, password, headers = {}) =>
  postAuth(api, "/sign-in/email", { email, password }, headers);
const isSignedIn = async (cookie) =>
  (await withHeaders(api, { cookie }).call("GET", "/projects")).status === 200;

async function refusedOf(count, send) {
  const replies = await Promise.all(Array.from({ length: count }, (_, index) => send(index)));
  return replies.filter(({ status }) => status === 429).length;
}

describe("guessing", () => {
  it("at one account stops after ten, from however many addresses, until the window ends", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const shouted = ` ${ann.email.toUpperCase()}`;
    expect(await refusedOf(12, (index) => signIn(shouted, WRONG, from(index)))).toBe(2);
    vi.setSystemTime(Date.now() + 100_000);
    const refused = await signIn(ann.email, PASSWORD, from(99));
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "200"]);
    vi.setSystemTime(Date.now() + 200_000);
    expect((await signIn(ann.email, PASSWORD, from(99))).status).toBe(204);
    expect(await prisma().attemptWindow.findMany()).toMatchObject([
      { attempts: 0 },
      { attempts: 0 },
    ]);
  });

  it("from one address stops after thirty, at joining too, and spares other addresses", async () => {
    expect(await refusedOf(31, (index) => signIn(`${index}@example.com`, WRONG, from(1)))).toBe(1);
    const account = { token: "0", name: "A", email: "a@example.com", password: PASSWORD };
    expect((await postAuth(api, "/join", account, from(1))).status).toBe(429);
    expect((await signIn(ann.email, PASSWORD, from(2))).status).toBe(204);
  });

  it("by strangers does not lock out a browser that has signed in before, which has its own limit", async () => {
    const known = { ...from(1), cookie: ann.cookie.split("; ").at(-1) };
    expect(await refusedOf(31, () => signIn(ann.email, WRONG, from(1)))).toBe(21);
    expect((await signIn(ann.email, PASSWORD, known)).status).toBe(204);
    expect((await signIn("other@example.com", WRONG, known)).status).toBe(429);
    expect(await refusedOf(11, () => signIn(ann.email, WRONG, known))).toBe(1);
  });
});

describe("changing a password", () => {
  const change = (current_password, cookie = ann.cookie) =>
    postAuth(
      api,
      "/change-password",
      { current_password, new_password: "a newer one" },
      { cookie },
    );

  it("needs a session and the current one, and ends every other session", async () => {
    expect((await change(PASSWORD, "")).status).toBe(401);
    expect((await change("not that")).status).toBe(403);
    expect(await isSignedIn(cookieOf(await change(PASSWORD)))).toBe(true);
    expect(await isSignedIn(ann.cookie)).toBe(false);
    expect((await signIn(ann.email, PASSWORD)).status).toBe(401);
    expect((await signIn(ann.email, "a newer one")).status).toBe(204);
  });

  it("cannot be used to guess the current one", async () => {
    expect(await refusedOf(11, () => change("not that"))).toBe(1);
  });
});

describe("switchboard reset-password", () => {
  it("prints a password that works at once, and ends the account's sessions", async () => {
    const reset = (...words) =>
      runCommand(["reset-password", ...words], { DATABASE_URL: database().url });
    await refusedOf(10, () => signIn(ann.email, WRONG));
    await prisma().user.update({ where: { id: ann.id }, data: { instanceAdmin: true } });
    const [unknown, empty] = await Promise.all([reset("nobody@example.com"), reset("--stdin")]);
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("No account has") });
    expect(empty).toMatchObject({ code: 1, stderr: expect.stringContaining("from 8 to 128") });
    expect(await isSignedIn(ann.cookie)).toBe(true);

    const { stdout } = await reset(ann.email.toUpperCase());
    expect(await isSignedIn(ann.cookie)).toBe(false);
    expect((await signIn(ann.email, stdout.trim())).status).toBe(204);
  });
});
