"use client";

import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { signOut } from "@/components/accounts/auth-requests";
import { Button } from "@/components/ui/button";
import { DropdownMenu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/dropdown-menu";
import { toast } from "@/components/ui/toast";
import type { UserActor } from "@/lib/access/actor";
import { Initial } from "./initial";

async function leave(): Promise<void> {
  const result = await signOut();
  // A full load, so that nothing of this user stays in the page's caches.
  if (result.ok) window.location.assign("/sign-in");
  else toast.error(result.error.message);
}

export function AccountMenu({ user }: { user: UserActor }): ReactNode {
  const trigger = (
    <Button variant="ghost" aria-label="Account" className="w-8 px-0">
      <Initial
        name={user.name}
        className="size-6 rounded-full border border-line-strong bg-muted text-ink"
      />
    </Button>
  );
  return (
    <DropdownMenu trigger={trigger} className="min-w-56">
      <MenuLabel>
        <span className="block truncate text-sm font-medium text-ink">{user.name}</span>
        <span className="block truncate">{user.email}</span>
      </MenuLabel>
      <MenuSeparator />
      <MenuItem onSelect={() => void leave()}>
        <LogOut />
        Sign out
      </MenuItem>
    </DropdownMenu>
  );
}
