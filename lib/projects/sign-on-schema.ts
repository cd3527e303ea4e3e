// A project's rules for single sign-on. The browser imports only the types.
import { z } from "zod";
import { groupsSchema } from "@/lib/core/groups";
import { closedObject, plainText } from "@/lib/core/parse";
import { roleSchema } from "@/lib/platform/access/member-views";

const MOST_RULES = 200;
const MOST_ATTRIBUTES = 50;

const domainSchema = plainText(253)
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d-]+(\.[a-z\d-]+)+$/, "must be a domain such as example.com");

/** No rule matches everybody: at a public provider, that would be the whole world. */
const ruleSchema = closedObject({
  provider_group: plainText(500).trim().min(1).optional().describe("Compared exactly."),
  email_domain: domainSchema.optional().describe("With `provider_group`, both must match."),
  role: roleSchema,
  groups: groupsSchema.default([]).describe("The project's groups that it puts people in."),
}).refine((rule) => rule.provider_group ?? rule.email_domain, {
  path: ["provider_group"],
  error: "is required unless the rule has an email domain",
});

const mappingSchema = closedObject({
  name: plainText(100).trim().min(1),
  claim: plainText(500).trim().min(1).describe("Its whole name, or a dotted path."),
});

export const signOnChangeSchema = closedObject({
  rules: z
    .array(ruleSchema)
    .max(MOST_RULES)
    .refine(
      (rules) => groupsSchema.safeParse([...new Set(rules.flatMap((it) => it.groups))]).success,
      "name more groups than one member may be in",
    ),
  attributes: z
    .array(mappingSchema)
    .max(MOST_ATTRIBUTES)
    .refine(
      (mappings) => new Set(mappings.map(({ name }) => name)).size === mappings.length,
      "must each have another name",
    )
    .default([]),
  revision: z.int().optional().describe("If given and no longer current, the reply is a 409."),
  force: z.boolean().optional().describe("Go ahead although people lose access or the admin role."),
});

export const signOnViewSchema = z
  .object({
    rules: z.array(
      z.object({
        provider_group: z.string().optional(),
        email_domain: z.string().optional(),
        role: roleSchema,
        groups: z.array(z.string()),
      }),
    ),
    attributes: z.array(z.object({ name: z.string(), claim: z.string() })),
    revision: z.int(),
  })
  .meta({ id: "SignOnRules" });

export type SignOnView = z.infer<typeof signOnViewSchema>;
export type SignOnPolicy = Pick<SignOnView, "rules" | "attributes">;
