import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function PageNotFound({ href, label }: { href: string; label: string }): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      titleAs="h1"
      title="Nothing here"
      description="This page does not exist, was deleted, or is not open to your account."
      className="h-full"
      action={
        <Button asChild>
          <Link href={href}>{label}</Link>
        </Button>
      }
    />
  );
}
