"use client";

import { Ellipsis, Tags, UserMinus } from "lucide-react";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { Initial } from "@/components/shell/initial";
import { Badge } from "@/components/ui/badge";
import { DropdownMenu, MenuItem } from "@/components/ui/dropdown-menu";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { cutText } from "@/lib/core/json";
import type { Role } from "@/lib/platform/access/actor";
import type { MemberView } from "@/lib/platform/access/member-views";
import { ROLE_OPTIONS } from "./roles";

const PREVIEW_LENGTH = 200;

interface MemberRowProps {
  member: MemberView;
  isSelf: boolean;
  onRole: (role: Role) => Promise<void>;
  onAttributes: () => void;
  onRemove: () => void;
}

export function MemberRow(props: MemberRowProps): ReactNode {
  const { member, isSelf, onRole, onAttributes, onRemove } = props;
  const [role, showRole] = useOptimistic(member.role);
  const [, startTransition] = useTransition();
  const { name, email, attributes, instance_admin: isInstanceAdmin } = member;

  function changeRole(next: Role): void {
    startTransition(async () => {
      showRole(next);
      await onRole(next);
    });
  }

  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <Initial name={name} className="size-8 rounded-full text-sm max-sm:hidden" />
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{name}</span>
          {isSelf && <Badge>You</Badge>}
          {member.by_rules && <Badge>Single sign-on</Badge>}
        </p>
        <p className="truncate text-xs text-ink-faint">{email}</p>
        {member.groups.length > 0 && (
          <p className="truncate text-xs text-ink-muted">In {member.groups.join(", ")}</p>
        )}
      </div>
      <p className="max-w-80 truncate font-mono text-xs text-ink-faint max-md:hidden">
        {preview(attributes)}
      </p>
      {isInstanceAdmin ? (
        <p className="w-28 shrink-0 pl-2.5 text-ink-muted" title="An admin of every project">
          Instance admin
        </p>
      ) : (
        <Select
          aria-label={`Role of ${name}`}
          className="w-28 shrink-0"
          value={role}
          onValueChange={changeRole}
          options={ROLE_OPTIONS}
        />
      )}
      <DropdownMenu
        trigger={
          <IconButton label={`Actions for ${name}`} size="sm">
            <Ellipsis />
          </IconButton>
        }
      >
        <MenuItem onSelect={onAttributes}>
          <Tags />
          Edit groups and attributes
        </MenuItem>
        {!isInstanceAdmin && !isSelf && (
          <MenuItem danger onSelect={onRemove}>
            <UserMinus />
            Remove from project
          </MenuItem>
        )}
      </DropdownMenu>
    </li>
  );
}

function preview(attributes: MemberView["attributes"]): string {
  const pairs = Object.entries(attributes ?? {}).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return cutText(pairs.join(" · "), PREVIEW_LENGTH);
}
