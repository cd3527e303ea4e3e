import { type ActionError, type ActionResult, settle } from "@/components/api";

type Fields = Record<string, FormDataEntryValue | null>;

export const createFirstAccount = request("/setup");
export const signIn = request("/sign-in/email");
export const signInByLink = request("/sign-in/link");
export const joinWithNewAccount = request("/join");
export const changePassword = request("/change-password");
export const requestPasswordReset = request("/request-password-reset");
export const resetPassword = request("/reset-password");
export const signOut = request("/sign-out");

function request(path: string): (fields?: Fields) => Promise<ActionResult<null>> {
  return (fields = {}) => settle(post(path, fields));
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
