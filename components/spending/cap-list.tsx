"use client";

import { Wallet } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { SettingsList } from "@/components/settings/settings-list";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { formatCost } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import type { Cap, CapScope, Spending } from "@/lib/projects/spending/views";
import { setCapAction } from "@/lib/server/actions/spending";
import { CapForm, type Subjects } from "./cap-form";

const NOTES: Record<CapScope, string> = {
  project: "Everything together",
  each_user: "Users with no cap of their own. The one who spent most is shown",
  member: "A member",
  external: "An external user",
  key: "An API key",
  anonymous: "Set in the workflow, under Use this → Embed",
};

interface CapListProps {
  projectId: string;
  spending: Spending;
  subjects: Subjects;
}

export function CapList({ projectId, spending, subjects }: CapListProps): ReactNode {
  return (
    <SettingsList
      title="Spending"
      label="Caps"
      description={`Models have cost this project ${formatCost(spending.spent)} this month. At a cap, no model is asked until the next month begins in UTC.`}
      noun="cap"
      items={spending.caps}
      canManage
      empty={{
        icon: Wallet,
        description: "Limit what the project, each user or one key may spend in a month.",
      }}
      row={(cap, menu) => (
        <CapRow key={cap.scope + cap.subject} cap={cap} menu={cap.scope !== "anonymous" && menu} />
      )}
      editTitle={({ name }) => `Edit the cap of “${name}”`}
      formDescription="It counts what has been spent since the month began."
      form={(cap, onSaved) => <CapForm {...{ projectId, cap, subjects, onSaved }} />}
      deletionEffect={() => "The other caps still hold."}
      remove={({ scope, subject }) => setCapAction(projectId, { scope, subject, amount: null })}
    >
      {spending.unpriced.length > 0 && (
        <Callout tone="warning" title="Some spending is not counted" className="mb-4">
          There are no prices for {spending.unpriced.join(", ")}. Enter them under{" "}
          <Link href={settingsAddress(projectId, "models")} className="link">
            Models
          </Link>
          .
        </Callout>
      )}
    </SettingsList>
  );
}

function CapRow({ cap, menu }: { cap: Cap; menu: ReactNode }): ReactNode {
  const { name, scope, spent, amount } = cap;
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="text-xs text-ink-faint">{NOTES[scope]}</p>
      </div>
      {spent >= amount - 1e-9 && <Badge tone="danger">Reached</Badge>}
      <p className="text-ink-muted tabular-nums">
        {formatCost(spent)} of {formatCost(amount)}
      </p>
      <div className="flex w-8 justify-end">{menu}</div>
    </li>
  );
}
