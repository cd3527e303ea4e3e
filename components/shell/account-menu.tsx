"use client";

import { DoorOpen, LockKeyhole, LogOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { signOut } from "@/components/accounts/auth-requests";
import { ChangePasswordForm } from "@/components/accounts/change-password-form";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DropdownMenu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/dropdown-menu";
import { toast } from "@/components/ui/toast";
import type { UserActor } from "@/lib/platform/access/actor";
import { Initial } from "./initial";
import { LeaveProject, type Membership } from "./leave-project";

interface AccountMenuProps {
  user: UserActor;
  usesPassword: boolean;
  /** Of the open project, if the user can leave it. */
  membership?: Membership;
}

export function AccountMenu({ user, usesPassword, membership }: AccountMenuProps): ReactNode {
  const [open, setOpen] = useState<"password" | "leave" | null>(null);
  const close = (): void => setOpen(null);

  function finishChange(): void {
    close();
    toast.success("Your password is changed.");
  }

  const trigger = (
    <Button variant="ghost" aria-label="Account" className="w-8 px-0">
      <Initial
        name={user.name}
        className="size-6 rounded-full border border-line-strong bg-muted text-ink"
      />
    </Button>
  );
  return (
    <>
      <DropdownMenu trigger={trigger} className="min-w-56">
        <MenuLabel>
          <span className="block truncate text-sm font-medium text-ink">{user.name}</span>
          <span className="block truncate">{user.email}</span>
        </MenuLabel>
        {(usesPassword || membership) && <MenuSeparator />}
        {usesPassword && (
          <MenuItem onSelect={() => setOpen("password")}>
            <LockKeyhole />
            Change password
          </MenuItem>
        )}
        {membership && (
          <MenuItem onSelect={() => setOpen("leave")}>
            <DoorOpen />
            Leave this project
          </MenuItem>
        )}
        <MenuSeparator />
        {/* A full load, so that nothing of this user stays in the page's caches. */}
        <MenuItem onSelect={() => void reportAction(signOut(), () => location.assign("/sign-in"))}>
          <LogOut />
          Sign out
        </MenuItem>
      </DropdownMenu>
      <Dialog
        open={open === "password"}
        onOpenChange={close}
        title="Change password"
        description="You stay signed in here, and are signed out everywhere else."
      >
        <ChangePasswordForm email={user.email} onChanged={finishChange} />
      </Dialog>
      {membership && open === "leave" && <LeaveProject {...membership} onClose={close} />}
    </>
  );
}
