import { keepPreviousData, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { Command } from "cmdk";
import { type ReactNode, useState } from "react";
import { getJson } from "@/components/api";
import { Popover } from "@/components/ui/popover";
import type { ExecutionUser } from "@/lib/core/execution-views";
import { FilterButton } from "./filter-button";
import { toQuery } from "./filters";

const ITEM = "flex h-8 cursor-default items-center gap-2 rounded-md px-2 aria-selected:bg-muted";

interface UserFilterProps {
  projectId: string;
  value: string;
  onChange: (userId: string) => void;
}

function usersQuery(projectId: string, q: string): UseQueryOptions<{ data: ExecutionUser[] }> {
  return {
    queryKey: ["debugger", "users", projectId, q],
    queryFn: ({ signal }) =>
      getJson(`/projects/${projectId}/execution-users${toQuery({ q })}`, signal),
  };
}

export function UserFilter({ projectId, value, onChange }: UserFilterProps): ReactNode {
  const [open, setOpen] = useState(false);
  const named = useQuery({ ...usersQuery(projectId, value), enabled: value !== "" });
  const name = named.data?.data.find(({ id }) => id === value)?.name ?? value;
  const chosen = named.isLoading ? "Loading…" : name || "Any user";
  return (
    <Popover
      label="Filter by user"
      align="end"
      className="w-64 p-0"
      open={open}
      onOpenChange={setOpen}
      trigger={<FilterButton filter="User" chosen={chosen} />}
    >
      <UserChoices
        projectId={projectId}
        onChange={(userId) => {
          setOpen(false);
          onChange(userId);
        }}
      />
    </Popover>
  );
}

function UserChoices({ projectId, onChange }: Omit<UserFilterProps, "value">): ReactNode {
  const [search, setSearch] = useState("");
  const [active, setActive] = useState("");
  const found = useQuery({ ...usersQuery(projectId, search), placeholderData: keepPreviousData });
  const choices = [...(search ? [] : [{ id: "", name: "Any user" }]), ...(found.data?.data ?? [])];
  // Choices arrive after the typing, and Enter must then take the first of them.
  const keys = choices.map(({ id }) => JSON.stringify(id));
  return (
    <Command
      label="Find a user"
      shouldFilter={false}
      value={keys.includes(active) ? active : (keys[0] ?? "")}
      onValueChange={setActive}
    >
      <Command.Input
        placeholder="A name, or an API user's id"
        maxLength={200}
        value={search}
        onValueChange={setSearch}
        className="h-9 w-full border-b px-3 outline-none placeholder:text-ink-faint"
      />
      <Command.List label="Users" className="max-h-72 overflow-y-auto p-1">
        {choices.map(({ id, name }, index) => (
          <Command.Item key={id} value={keys[index]} onSelect={() => onChange(id)} className={ITEM}>
            <span className="truncate">{name ?? id}</span>
            {name === null && <span className="ml-auto text-xs text-ink-faint">API</span>}
          </Command.Item>
        ))}
      </Command.List>
      {(found.error || choices.length === 0) && (
        <p role="status" className="px-3 pb-3 text-ink-muted">
          {found.error?.message ?? "No such user has a run here."}
        </p>
      )}
    </Command>
  );
}
