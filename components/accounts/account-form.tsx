"use client";

import type { ReactNode, SubmitEvent } from "react";
import { Button } from "@/components/ui/button";
import { useInBrowser } from "@/components/ui/use-in-browser";

interface AccountFormProps {
  submitLabel: string;
  pending: boolean;
  onSubmit: (fields: Record<string, FormDataEntryValue>) => void;
  children: ReactNode;
}

export function AccountForm({
  submitLabel,
  pending,
  onSubmit,
  children,
}: AccountFormProps): ReactNode {
  // Until the script has loaded, the browser would submit the form itself and lose what was typed.
  const ready = useInBrowser();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.currentTarget)));
  }

  return (
    <form method="post" noValidate onSubmit={submit} className="flex flex-col gap-4">
      {children}
      <Button
        type="submit"
        variant="primary"
        size="lg"
        className="mt-1"
        loading={pending}
        disabled={!ready}
      >
        {submitLabel}
      </Button>
    </form>
  );
}
