import { type RefObject, useEffect, useRef } from "react";

/** A ref for a form. When `messages` changes, its first invalid field gets the focus. */
export function useFocusOnProblem(messages: string): RefObject<HTMLFormElement | null> {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (messages) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [messages]);
  return form;
}
