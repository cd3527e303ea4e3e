"use client";

import {
  Archive,
  Braces,
  Hash,
  KeyRound,
  KeySquare,
  LogIn,
  Plug,
  ScrollText,
  ShieldCheck,
  Siren,
  Users,
  Wallet,
} from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { useOwnRole } from "@/components/shell/own-role";
import { Link } from "@/components/ui/link";

const SECTIONS = [
  { segment: "models", label: "Models", icon: Plug },
  { segment: "credentials", label: "Credentials", icon: KeyRound },
  { segment: "variables", label: "Variables", icon: Braces },
  { segment: "store", label: "Store", icon: Archive },
];

const ADMIN_SECTIONS = [
  ...SECTIONS,
  { segment: "failures", label: "Failures", icon: Siren },
  { segment: "slack", label: "Slack", icon: Hash },
  { segment: "members", label: "Members", icon: Users },
  { segment: "sign-on", label: "Single sign-on", icon: LogIn },
  { segment: "keys", label: "Keys", icon: KeySquare },
  { segment: "spending", label: "Spending", icon: Wallet },
  { segment: "privacy", label: "Privacy", icon: ShieldCheck },
  { segment: "audit-log", label: "Audit log", icon: ScrollText },
];

export function SettingsNavigation({ projectId }: { projectId: string }): ReactNode {
  const current = useSelectedLayoutSegment();
  const sections = useOwnRole() === "admin" ? ADMIN_SECTIONS : SECTIONS;
  return (
    <nav aria-label="Settings" className="mx-auto -mb-2 w-full max-w-5xl px-4 pt-4 sm:px-6">
      <div className="flex gap-x-4 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] md:flex-wrap">
        {sections.map(({ segment, label, icon: Icon }) => (
          <Link
            key={segment}
            href={`/projects/${projectId}/settings/${segment}`}
            aria-current={segment === current ? "page" : undefined}
            className="flex h-9 shrink-0 items-center gap-1.5 border-y-2 border-transparent font-medium text-ink-muted -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:text-ink"
          >
            <Icon aria-hidden className="size-3.5" />
            {label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
