"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { readsList } from "@/components/queries";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { usePaused } from "@/components/ui/use-paused";
import type { ExecutionUser } from "@/lib/core/execution-views";
import { PersonData, type Person } from "./person-data";

const MOST_MEMBERS = 8;

interface PeopleSectionProps {
  projectId: string;
  members: { id: string; name: string; email: string }[];
}

export function PeopleSection({ projectId, members }: PeopleSectionProps): ReactNode {
  const [search, setSearch] = useState("");
  const [person, setPerson] = useState<Person | null>(null);
  const q = usePaused(search.trim());
  const { data: withRuns = [] } = useQuery({
    queryKey: ["privacy", "users", projectId, q],
    queryFn: readsList<ExecutionUser>(
      `/projects/${projectId}/execution-users?${new URLSearchParams({ q })}`,
    ),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  const matches = q && !person ? peopleMatching(q, members, withRuns) : [];
  return (
    <section aria-label="One person’s data" className="space-y-3 card p-4">
      <Field label="Find a person" hint="A member’s name or email, or an external user’s id.">
        <Input
          type="search"
          className="max-w-sm"
          maxLength={200}
          value={search}
          onChange={(event) => {
            setSearch(event.target.value);
            setPerson(null);
          }}
        />
      </Field>
      {matches.length > 0 && (
        <ul aria-label="People">
          {matches.map((match) => (
            <li key={`${match.kind} ${match.id}`}>
              <Button variant="ghost" className="max-w-full" onClick={() => setPerson(match)}>
                <span className="truncate">{match.name}</span>
                <span className="font-normal text-ink-faint">{match.note}</span>
              </Button>
            </li>
          ))}
        </ul>
      )}
      {person && <PersonData projectId={projectId} person={person} />}
    </section>
  );
}

/** What was typed is offered too: an external user may have files or memory, and no run left. */
function peopleMatching(
  typed: string,
  members: PeopleSectionProps["members"],
  withRuns: ExecutionUser[],
): Person[] {
  const present = members
    .filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(typed.toLowerCase()))
    .slice(0, MOST_MEMBERS)
    .map(({ id, name, email }): Person => ({ kind: "member", id, name, note: email }));
  const former = withRuns.flatMap(({ id, name }): Person[] =>
    name === null || members.some((member) => member.id === id)
      ? []
      : [{ kind: "member", id, name, note: "Not a member" }],
  );
  const ids = new Set([...withRuns.flatMap(({ id, name }) => (name === null ? id : [])), typed]);
  const external = [...ids].map((id): Person => ({
    kind: "external",
    id,
    name: id,
    note: "External user",
  }));
  return [...present, ...former, ...external];
}
