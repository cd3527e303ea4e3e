import { useEffect, useRef, useState } from "react";
import { type ActionError, type ActionResult, refusalOf, settle } from "@/components/api";

export interface Probe<Value> {
  run: () => void;
  cancel: () => void;
  pending: boolean;
  /** These two are null once the values differ from those that were sent. */
  error: ActionError | null;
  result: Value | null;
}

/**
 * Tries the form's values on the model server, through `/api/v1` + `path`. It is no server action,
 * since those cannot be cancelled, and Save would wait its turn behind one.
 */
export function useConnectionProbe<Value>(path: string, body: unknown): Probe<Value> {
  const values = JSON.stringify(body);
  const [pending, setPending] = useState(false);
  const [last, setLast] = useState<{ values: string; outcome: ActionResult<Value> } | null>(null);
  const request = useRef<AbortController>(null);
  useEffect(() => () => request.current?.abort(), []);

  async function run(): Promise<void> {
    const { signal } = (request.current = new AbortController());
    setLast(null);
    setPending(true);
    const outcome = await settle(post<Value>(path, values, signal));
    setPending(false);
    if (!signal.aborted) setLast({ values, outcome });
  }

  const outcome = last?.values === values ? last.outcome : null;
  return {
    run: () => void run(),
    cancel: () => request.current?.abort(),
    pending,
    error: outcome?.ok === false ? outcome.error : null,
    result: outcome?.ok ? outcome.value : null,
  };
}

async function post<Value>(
  path: string,
  body: string,
  signal: AbortSignal,
): Promise<ActionResult<Value>> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api/v1${path}`, { method: "POST", headers, body, signal });
  const answer: unknown = await response.json();
  if (response.ok) return { ok: true, value: answer as Value };
  const { message } = refusalOf(response.status, answer);
  return { ok: false, error: { ...(answer as { error: ActionError }).error, message } };
}
