import { z } from "zod";
import { closedObject } from "@/lib/core/parse";
import { emailSchema, newAccountSchema, passwordSchema } from "./accounts";

export const setupSchema = newAccountSchema.extend({ token: z.string().nullish() });

export const joinSchema = newAccountSchema.extend({
  token: z.string().describe("The last part of the invitation's `url`."),
});

export const signInSchema = z.object({
  email: z.string().trim().toLowerCase(),
  password: z.string(),
});

export const linkSchema = closedObject({ token: z.string() });

export const passwordChangeSchema = closedObject({
  current_password: z.string(),
  new_password: passwordSchema,
});

export const resetRequestSchema = closedObject({ email: emailSchema });

export const resetSchema = closedObject({ token: z.string(), password: passwordSchema });
