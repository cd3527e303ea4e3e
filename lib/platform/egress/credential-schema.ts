import { z } from "zod";
import { closedObject, plainText } from "@/lib/core/parse";
import { readServerAddress, SERVER_TYPES, type ServerType } from "@/lib/core/server-address";

/** Those that an HTTP request can carry. */
export const HTTP_TYPES = ["bearer", "header", "basic", "oauth_client_credentials"] as const;

export const CREDENTIAL_TYPES = [...HTTP_TYPES, "signing_secret", ...SERVER_TYPES] as const;
export type CredentialType = (typeof CREDENTIAL_TYPES)[number];

/** Never returned. A user name is among them because many services take their key in its place. */
export const SECRET_FIELDS = [
  "token",
  "value",
  "username",
  "password",
  "client_secret",
  "secret",
  "url",
] as const;
/** Anything shorter turns up in replies by chance, so it cannot be redacted from them. */
export const SHORTEST_SECRET = 4;

const LONGEST_SECRET = 8192;
const MOST_ORIGINS = 20;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
/** The transport owns these, or carries them along a redirect to another origin. */
const RESERVED_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|accept|content-.*|transfer-encoding|__proto__)$/i;

export function isSecretField(field: string): boolean {
  return SECRET_FIELDS.some((secret) => secret === field);
}

function isWebAddress(text: string): boolean {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return false;
  const { username, password, hostname } = new URL(text);
  // A wildcard, which some browsers write as %2A.
  return !username && !password && !/[*%]/.test(hostname);
}

/** An address that was typed without a scheme means https. What is no address stays as it is. */
export function originOf(text: string): string {
  const address = text.includes("://") || /^https?[:/]/i.test(text) ? text : `https://${text}`;
  return isWebAddress(address) ? new URL(address).origin : text;
}

const origin = plainText(2000)
  .trim()
  .overwrite(originOf)
  .refine(
    isWebAddress,
    "must be an address such as https://api.example.com, with no wildcard or user name",
  );

const tokenUrl = plainText(2000)
  .trim()
  .refine(isWebAddress, "must be an http or https address, with no user name or password")
  .overwrite((text) => (isWebAddress(text) ? new URL(text).href : text));

const headerSecret = z
  .string()
  .trim()
  .min(SHORTEST_SECRET)
  .max(LONGEST_SECRET)
  .regex(/^[\x20-\x7e]*$/, "must hold only printable ASCII characters");

const optionalText = plainText(2000)
  .trim()
  .nullish()
  .transform((text) => text || null);

const shared = {
  name: plainText(100).trim().min(1),
  origins: z
    .array(origin)
    .min(1)
    .max(MOST_ORIGINS)
    .overwrite((origins) => [...new Set(origins)]),
};

/** Checks a webhook's signatures. No call can carry it. */
const signingSecretSchema = closedObject({
  name: shared.name,
  type: z.literal("signing_secret"),
  origins: z
    .array(z.string())
    .max(0, "must be empty: a signing secret is sent nowhere")
    .default([]),
  secret: plainText(LONGEST_SECRET).trim().min(SHORTEST_SECRET),
});

function serverFields<Type extends ServerType>(
  type: Type,
): {
  name: typeof shared.name;
  type: z.ZodLiteral<Type>;
  origins: z.ZodType<string[]>;
  url: z.ZodType<string>;
} {
  const url = plainText(LONGEST_SECRET)
    .trim()
    .superRefine((text, context) => {
      const message = readServerAddress(type, text);
      if (typeof message === "string") context.addIssue({ code: "custom", message });
    });
  return {
    name: shared.name,
    type: z.literal(type),
    origins: z.array(z.string()).default([]),
    url,
  };
}

/** Its one origin is that of its address, which is how builders see where it leads. */
function withOrigin<Fields extends { type: ServerType; url: string }>(fields: Fields): Fields {
  const server = readServerAddress(fields.type, fields.url);
  return { ...fields, origins: typeof server === "string" ? [] : [server.origin] };
}

const read_only = z.boolean().default(true);

/** A whole credential of each type. */
export const CREDENTIAL_SCHEMAS = {
  bearer: closedObject({
    ...shared,
    type: z.literal("bearer"),
    token: z
      .string()
      .overwrite((text) => text.replace(/^\s*bearer\s+/i, ""))
      .pipe(headerSecret),
  }),
  header: closedObject({
    ...shared,
    type: z.literal("header"),
    header_name: z
      .string()
      .trim()
      .refine(
        (name) => HEADER_NAME.test(name) && !RESERVED_HEADER.test(name),
        "must name a header that can carry a secret, such as X-Api-Key",
      ),
    value: headerSecret,
  }),
  basic: closedObject({
    ...shared,
    type: z.literal("basic"),
    username: plainText(LONGEST_SECRET).refine(
      (text) => !text.includes(":"),
      "must not contain a colon",
    ),
    password: plainText(LONGEST_SECRET),
  }).refine(
    ({ username, password }) => Math.max(username.length, password.length) >= SHORTEST_SECRET,
    {
      path: ["password"],
      message: `must be at least ${SHORTEST_SECRET} characters long, unless the user name is the key`,
    },
  ),
  oauth_client_credentials: closedObject({
    ...shared,
    type: z.literal("oauth_client_credentials"),
    token_url: tokenUrl,
    client_id: plainText(2000).trim().min(1),
    client_secret: plainText(LONGEST_SECRET).trim().min(SHORTEST_SECRET),
    scope: optionalText,
    audience: optionalText,
  }),
  signing_secret: signingSecretSchema,
  postgres: closedObject({ ...serverFields("postgres"), read_only }).transform(withOrigin),
  mysql: closedObject({ ...serverFields("mysql"), read_only }).transform(withOrigin),
  smtp: closedObject({ ...serverFields("smtp"), from: optionalText }).transform(withOrigin),
  imap: closedObject(serverFields("imap")).transform(withOrigin),
};

export const credentialTypeSchema = z.looseObject({ type: z.enum(CREDENTIAL_TYPES) });

export type Credential = z.infer<(typeof CREDENTIAL_SCHEMAS)[CredentialType]>;
export type SendableCredential = Extract<Credential, { type: (typeof HTTP_TYPES)[number] }>;
export type OAuthCredential = Extract<Credential, { type: "oauth_client_credentials" }>;

interface Destinations {
  origins: string[];
  token_url?: string;
}

/** Whether a change would send the secret to an address that it has not been given to. */
export function reachesFurther(before: Destinations, after: Destinations): boolean {
  const added = after.origins.some((it) => !before.origins.includes(it));
  return added || after.token_url !== before.token_url;
}
