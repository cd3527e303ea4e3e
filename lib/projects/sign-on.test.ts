import { randomUUID } from "node:crypto";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { createFirstAdmin } from "@/lib/platform/access/accounts";
import { createInvitation } from "@/lib/platform/access/invitations";
import { acceptInvitation } from "@/lib/platform/access/join";
import { createKey } from "@/lib/platform/access/keys";
import { actorFromSession } from "@/lib/platform/access/session";
import { invite, newKey, newMember, withHeaders } from "@/test/accounts";
import { signOn, useSignOn } from "@/test/sign-on";

const { api, provider } = await useSignOn();
const ADMIN = "admin@example.com";
beforeAll(() => createFirstAdmin({ name: "Admin", email: ADMIN, passwordHash: "none" }));

const STAFF = { provider_group: "staff", role: "member", groups: ["Staff"] };
const LEADS = { provider_group: "leads", role: "admin", groups: ["Leads"] };
const EMPLOYEE_ID = { name: "employee_id", claim: "employee_number" };

let project, path, email;
beforeEach(async () => {
  project = await api.project();
  path = `/projects/${project.id}`;
  email = `${randomUUID()}@example.com`;
  await setRules({ rules: [STAFF, LEADS], attributes: [EMPLOYEE_ID] });
});

const setRules = (body) => api.call("PUT", `${path}/sign-on`, body);
const reaches = async (caller) => (await caller.call("GET", path)).status === 200;
const audit = async () => (await api.ok("GET", `${path}/audit-log`)).data;
const edit = async (change) =>
  api.call("PATCH", `${path}/members/${(await member()).user_id}`, change);

async function member() {
  return (await api.ok("GET", `${path}/members`)).data.find((it) => it.email === email);
}

async function signIn(groups, claims = {}) {
  provider.people.set(email, { name: "Ann", email, groups, ...claims });
  const session = await signOn(api, email);
  expect(session.error).toBeNull();
  return { ...session, actor: await actorFromSession(new Headers({ cookie: session.cookie })) };
}

async function keyOf({ actor }) {
  const { key } = await createKey(actor, project.id, { name: "Theirs", role: "admin" });
  return withHeaders(api, { authorization: `Bearer ${key}` });
}

describe("at each sign-in", () => {
  it("somebody gets the highest role and all groups of the matching rules, and the mapped claims", async () => {
    await setRules({
      rules: [STAFF, LEADS],
      attributes: [EMPLOYEE_ID, { name: "city", claim: "office.city" }],
    });
    await signIn(["leads", "staff", "other"], { employee_number: "E-1", office: { city: "Oslo" } });
    expect(await member()).toMatchObject({
      role: "admin",
      by_rules: true,
      groups: ["Staff", "Leads"],
      attributes: { employee_id: "E-1", city: "Oslo" },
    });
    await signIn("staff", { employee_number: "E-2", office: { city: "x".repeat(20_000) } });
    expect(await member()).toMatchObject({ role: "member", groups: ["Staff"] });
    expect((await member()).attributes).toEqual({ employee_id: "E-2" });
    const entries = await audit();
    expect(JSON.stringify(entries)).not.toMatch(/"E-\d"|Oslo/);
    await signIn(["staff"], { employee_number: "E-2" });
    expect(await audit()).toEqual(entries);
  });

  it("a domain matches only itself, and with a group both must match", async () => {
    const domain = { email_domain: "Corp.example", role: "member" };
    await setRules({ rules: [domain, { ...domain, provider_group: "it", role: "builder" }] });
    for (const [address, groups, role] of [
      ["a@corp.example", [], "member"],
      ["b@corp.example", ["it"], "builder"],
      ["c@notcorp.example", ["it"], undefined],
    ]) {
      email = address;
      await signIn(groups);
      expect((await member())?.role, address).toBe(role);
    }
  });

  it("somebody who no longer matches loses the project, in every session, with their keys and invitations", async () => {
    const earlier = await signIn(["leads"]);
    const [theirs, others] = [await keyOf(earlier), await newKey(project, "member")];
    await createInvitation(earlier.actor, project.id, { role: "admin" });
    expect([await reaches(earlier.api), await reaches(theirs)]).toEqual([true, true]);
    const later = await signIn(undefined);
    for (const caller of [earlier.api, later.api, theirs])
      expect(await reaches(caller)).toBe(false);
    expect(await reaches(others.api)).toBe(true);
    expect((await api.ok("GET", `${path}/invitations`)).data).toEqual([]);
    expect((await audit()).map(({ action }) => action)).toEqual(
      expect.arrayContaining(["project.lost_last_admin", "member.removed", "key.revoked"]),
    );
  });

  it("an admin who falls to a lesser role loses their keys", async () => {
    await newMember(project, "admin");
    const theirs = await keyOf(await signIn(["leads", "staff"]));
    await signIn(["staff"]);
    expect(await reaches(theirs)).toBe(false);
    expect((await audit()).map(({ action }) => action)).not.toContain("project.lost_last_admin");
  });

  it("somebody who was invited gains by the rules, and falls back to what they were given by hand", async () => {
    const byHand = { groups: ["Staff", "Union"], attributes: { employee_id: "old", desk: 4 } };
    ({ email } = await newMember(project, "builder", byHand));
    for (let times = 0; times < 2; times += 1)
      await signIn(["staff", "leads"], { employee_number: "E-1" });
    expect(await member()).toMatchObject({
      role: "admin",
      groups: ["Staff", "Union", "Leads"],
      attributes: { employee_id: "E-1", desk: 4 },
    });
    await signIn([]);
    expect(await member()).toMatchObject({ role: "builder", by_rules: false, ...byHand });
  });

  it("somebody who has since taken an invitation stays", async () => {
    await acceptInvitation((await signIn(["staff"])).actor, await invite(project, "builder"));
    await signIn([]);
    expect(await member()).toMatchObject({ role: "builder", groups: [] });
  });

  it("the instance admin gains and loses groups, and stays an admin", async () => {
    email = ADMIN;
    await signIn(["staff"]);
    expect(await member()).toMatchObject({ role: "admin", groups: ["Staff"] });
    await signIn([]);
    expect(await member()).toMatchObject({ role: "admin", groups: [] });
  });
});

it("an admin may add to what the rules give, but take none of it away", async () => {
  await signIn(["leads"], { employee_number: "E-1" });
  for (const change of [{ role: "builder" }, { groups: [] }, { attributes: { employee_id: "2" } }])
    expect((await edit(change)).body.error.code).toBe("set_by_rules");
  await signIn(["staff"]);
  const more = { role: "builder", groups: ["Union", "Staff"], attributes: { desk: 4 } };
  expect((await edit(more)).status).toBe(200);
  await signIn(["staff"]);
  expect(await member()).toMatchObject(more);
  await signIn([]);
  expect(await member()).toBeUndefined();
});

describe("a change to the rules", () => {
  it("applies at once, by the groups of each member's last sign-in", async () => {
    await signIn(["staff", "it"], { employee_number: "E-1" });
    const rules = [{ provider_group: "it", role: "builder", groups: ["IT"] }];
    await setRules({ rules, attributes: [{ ...EMPLOYEE_ID, name: "number" }] });
    expect(await member()).toMatchObject({ role: "builder", groups: ["IT"] });
    expect((await member()).attributes).toEqual({ number: "E-1" });
  });

  it("that takes access away says from whom, and needs force", async () => {
    const ann = await signIn(["leads"]);
    const theirs = await keyOf(ann);
    const refused = await setRules({ rules: [STAFF] });
    expect(refused.status).toBe(409);
    expect(refused.body.error.message).toMatch(/^Ann would lose access.* revokes 1 key\./);
    expect((await api.ok("GET", `${path}/sign-on`)).rules).toEqual([STAFF, LEADS]);
    expect([await reaches(ann.api), await reaches(theirs)]).toEqual([true, true]);
    await setRules({ rules: [STAFF], force: true });
    expect([await reaches(ann.api), await reaches(theirs)]).toEqual([false, false]);
  });

  it("from a page that is out of date is refused, unless it changes nothing", async () => {
    const change = { rules: [STAFF], revision: 1 };
    expect((await setRules(change)).body.revision).toBe(2);
    expect((await setRules(change)).body.revision).toBe(2);
    expect((await setRules({ rules: [LEADS], revision: 1 })).status).toBe(409);
  });

  it("cannot let everybody in, or fill one attribute twice", async () => {
    const open = await setRules({ rules: [{ role: "admin" }] });
    expect(open.body.error.problems).toMatchObject([{ path: "rules.0.provider_group" }]);
    const twice = await setRules({ rules: [], attributes: [EMPLOYEE_ID, EMPLOYEE_ID] });
    expect(twice.body.error.problems).toMatchObject([{ path: "attributes" }]);
  });
});
