import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";

interface PageNotFoundProps {
  reason?: string;
  href: string;
  label: string;
}

export function PageNotFound({
  reason = "This page does not exist, was deleted, or is not open to your account.",
  href,
  label,
}: PageNotFoundProps): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      titleAs="h1"
      title="Nothing here"
      description={reason}
      className="h-full"
      action={<ButtonLink href={href}>{label}</ButtonLink>}
    />
  );
}
