"use client";

import { Braces, KeyRound, Plug } from "lucide-react";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";

const SECTIONS = [
  { segment: "models", label: "Models", icon: Plug },
  { segment: "credentials", label: "Credentials", icon: KeyRound },
  { segment: "variables", label: "Variables", icon: Braces },
];

export function SettingsNavigation({ projectId }: { projectId: string }): ReactNode {
  const current = useSelectedLayoutSegment();
  return (
    <nav aria-label="Settings" className="mx-auto -mb-2 w-full max-w-5xl px-4 pt-4 sm:px-6">
      <div className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
        {SECTIONS.map(({ segment, label, icon: Icon }) => (
          <Link
            key={segment}
            href={`/projects/${projectId}/settings/${segment}`}
            aria-current={segment === current ? "page" : undefined}
            className="flex h-9 items-center gap-1.5 border-y-2 border-transparent font-medium text-ink-muted -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:text-ink"
          >
            <Icon aria-hidden className="size-3.5" />
            {label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
