"use client";

import { createContext, type ReactNode, use } from "react";
import type { Role } from "@/lib/platform/access/actor";

const RoleContext = createContext<Role>("member");

export function RoleProvider({ value, children }: { value: Role; children: ReactNode }): ReactNode {
  return <RoleContext value={value}>{children}</RoleContext>;
}

/** The user's role in the open project. It decides what is offered, and authorises nothing. */
export function useOwnRole(): Role {
  return use(RoleContext);
}
