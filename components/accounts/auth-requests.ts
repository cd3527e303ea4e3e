import { type ActionError, type ActionResult, settle } from "@/components/api";

type Fields = Record<string, FormDataEntryValue | null>;

export function createFirstAccount(fields: Fields): Promise<ActionResult<null>> {
  return settle(post("/setup", fields));
}

export function signIn(fields: Fields): Promise<ActionResult<null>> {
  return settle(post("/sign-in/email", fields));
}

export function joinWithNewAccount(fields: Fields): Promise<ActionResult<null>> {
  return settle(post("/join", fields));
}

export function changePassword(fields: Fields): Promise<ActionResult<null>> {
  return settle(post("/change-password", fields));
}

export function signOut(): Promise<ActionResult<null>> {
  return settle(post("/sign-out", {}));
}

async function post(path: string, fields: Fields): Promise<ActionResult<null>> {
  const response = await fetch(`/api/auth${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(fields),
  });
  if (response.ok) return { ok: true, value: null };
  const { error } = (await response.json()) as { error: ActionError };
  return { ok: false, error };
}
