import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import type { OidcSettings } from "@/lib/platform/settings/settings";
import { emailSchema } from "./accounts";
import type { Claims } from "./oidc-client";
import { SignOnRefusal } from "./sign-on-refusals";

/** Somebody, as the provider vouches for them. */
export interface Identity {
  /** A subject is unique only at its issuer, so this holds both. */
  accountId: string;
  name: string;
  email: string;
  groups: string[];
  claims: JsonObject;
}

/** A claim by its whole name, which may be an address with dots, or else by a dotted path. */
export function claimAt(claims: JsonObject, name: string): Json | undefined {
  const step = (value: Json | undefined, key: string): Json | undefined =>
    isJsonObject(value) ? own(value, key) : undefined;
  return own(claims, name) ?? name.split(".").reduce(step, claims);
}

export function identityFrom(oidc: OidcSettings, sources: [Claims, ...Claims[]]): Identity {
  const claims: JsonObject = Object.fromEntries(sources.toReversed().flatMap(Object.entries));
  const email = verifiedEmail(sources);
  const name = typeof claims.name === "string" ? claims.name.replace(/\p{Cc}/gu, "").trim() : "";
  return {
    accountId: `${oidc.issuer} ${sources[0].sub}`,
    name: (name || email).slice(0, 100).toWellFormed(),
    email,
    groups: groupsIn(claims, oidc.groupsClaim),
    claims,
  };
}

/** Tasks, invitations and bindings all go by email, so even a new account needs one that is verified. */
function verifiedEmail(sources: [Claims, ...Claims[]]): string {
  for (const { email, email_verified, xms_edov } of sources) {
    const address = emailSchema.safeParse(email).data;
    // Microsoft Entra ID has a claim of its own, and some providers send the word as text.
    const verdict = email_verified ?? xms_edov;
    // Some letters of other alphabets have a lower case in ASCII, which is somebody else's address.
    const isAscii = typeof email === "string" && /^[ -~]+$/.test(email);
    if (address && isAscii && (verdict === true || verdict === "true")) return address;
  }
  const message = `The provider sent no email with email_verified (or xms_edov) true for the subject ${sources[0].sub}.`;
  throw new SignOnRefusal("email_unverified", message);
}

function groupsIn(claims: JsonObject, name: string): string[] {
  const groups = claimAt(claims, name);
  // To read this as "in no group" would take away their access and revoke their keys.
  if (groups === undefined && claimAt(claims, `_claim_names.${name}`) !== undefined) {
    const message = `The provider sent a reference in place of "${name}". Have it send only the groups that are assigned to this application.`;
    throw new SignOnRefusal("groups_withheld", message);
  }
  return [groups].flat().filter((group) => typeof group === "string");
}
