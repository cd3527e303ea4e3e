// What rules give a member, kept apart from what was given by hand so that it can be taken back.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@/lib/core/errors";
import { own, type JsonObject } from "@/lib/core/json";
import type { Role } from "@/lib/platform/access/actor";
import { attributesSchema } from "@/lib/platform/access/attributes";
import { isAtLeast } from "@/lib/platform/access/authorize";
import { claimAt, type Identity } from "@/lib/platform/access/oidc-identity";
import { log } from "@/lib/platform/settings/log";
import type { SignOnPolicy } from "./sign-on-schema";

export type Standing = { role: Role; groups: string[]; attributes: JsonObject };

export type Person = Pick<Identity, "email" | "groups" | "claims">;

/** The `granted` column of a member. */
export type Grant = {
  /** As of their last sign-in, with only the claims that are mapped, so that new rules apply at once. */
  person: Omit<Person, "email">;
  given: Standing;
  /** What they had by hand that `given` hides. */
  covered: Standing;
};

const NOTHING: Standing = { role: "member", groups: [], attributes: {} };

const higher = (one: Role, other: Role): Role => (isAtLeast(one, other) ? one : other);
const lower = (one: Role, other: Role): Role => (isAtLeast(one, other) ? other : one);

function only(attributes: JsonObject, keeps: (name: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => keeps(name)));
}

export function matchingRules(
  { rules }: SignOnPolicy,
  { email, groups }: Person,
): SignOnPolicy["rules"] {
  const held = new Set(groups);
  return rules.filter(
    ({ provider_group: group, email_domain: domain }) =>
      (!group || held.has(group)) && (!domain || email.endsWith(`@${domain}`)),
  );
}

/** A member's standing without what the rules gave last time. */
export function byHand(standing: Standing, grant: Grant | null): Standing {
  if (!grant) return standing;
  const { given, covered } = grant;
  const added = given.groups.filter((group) => !covered.groups.includes(group));
  return {
    role: standing.role === given.role ? covered.role : standing.role,
    groups: standing.groups.filter((group) => !added.includes(group)),
    attributes: {
      ...only(standing.attributes, (name) => !Object.hasOwn(given.attributes, name)),
      ...covered.attributes,
    },
  };
}

export function withRules(
  policy: SignOnPolicy,
  person: Person,
  manual: Standing = NOTHING,
): { standing: Standing; grant: Grant } {
  const rules = matchingRules(policy, person);
  const { claims, attributes } = mappedClaims(policy, person);
  const role = rules.map((rule) => rule.role).reduce(higher, "member");
  const groups = [...new Set(rules.flatMap((rule) => rule.groups))];
  const covered = {
    role: lower(manual.role, role),
    groups: manual.groups.filter((group) => groups.includes(group)),
    attributes: only(manual.attributes, (name) => Object.hasOwn(attributes, name)),
  };
  return {
    standing: {
      role: higher(manual.role, role),
      groups: [...new Set([...manual.groups, ...groups])],
      attributes: { ...manual.attributes, ...attributes },
    },
    grant: {
      person: { groups: person.groups, claims },
      given: { role, groups, attributes },
      covered,
    },
  };
}

/** A claim that is too large is left out: one project's rules must not keep anybody from signing in. */
function mappedClaims(
  policy: SignOnPolicy,
  person: Person,
): { claims: JsonObject; attributes: JsonObject } {
  let mapped = { claims: {}, attributes: {} };
  for (const { name, claim } of policy.attributes) {
    const value = claimAt(person.claims, claim) ?? null;
    if (value === null) continue;
    const attributes = { ...mapped.attributes, [name]: value };
    if (attributesSchema.safeParse(attributes).success)
      mapped = { claims: { ...mapped.claims, [claim]: value }, attributes };
    else log().warn(`The claim "${claim}" is too large to be an attribute, and was left out.`);
  }
  return mapped;
}

/** Refuses a change by hand that the next sign-in would undo unseen. */
export function refuseOverruling(name: string, grant: Grant | null, wanted: Standing): void {
  if (!grant) return;
  const { role, groups, attributes } = grant.given;
  const group = groups.find((it) => !wanted.groups.includes(it));
  const attribute = Object.keys(attributes).find(
    (key) => !isDeepStrictEqual(attributes[key], own(wanted.attributes, key)),
  );
  const what =
    (!isAtLeast(wanted.role, role) && `the role ${role}`) ||
    (group && `the group "${group}"`) ||
    (attribute && `the attribute "${attribute}"`);
  if (!what) return;
  const message = `${name} has ${what} from single sign-on. Change it at the provider, or change the project's rules.`;
  throw new RequestError(409, "set_by_rules", message);
}
