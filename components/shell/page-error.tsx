"use client";

import { RotateCw, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export interface PageErrorProps {
  error: Error & { digest?: string };
  retry: () => void;
}

export function PageError({ error, retry }: PageErrorProps): ReactNode {
  const lead = error.digest
    ? `If it happens again, look for ${error.digest} in the server's log.`
    : `The browser reported: ${error.message}`;
  return (
    <EmptyState
      icon={TriangleAlert}
      titleAs="h1"
      title="This page could not be shown"
      description={`Check that Switchboard and its database are running. ${lead}`}
      className="h-full"
      action={
        <Button variant="primary" onClick={retry}>
          <RotateCw />
          Try again
        </Button>
      }
    />
  );
}
