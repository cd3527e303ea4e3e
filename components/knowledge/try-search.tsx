import { useMutation } from "@tanstack/react-query";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { InputField } from "@/components/ui/input";
import { LONGEST_QUERY } from "@/lib/ai/knowledge/limits";
import type { Findings } from "@/lib/ai/knowledge/views";
import { GroupsField } from "./groups";
import { HitList } from "./hit-list";
import { postToCollection } from "./queries";

export function TrySearch({
  collectionId,
  isAdmin,
}: {
  collectionId: string;
  isAdmin: boolean;
}): ReactNode {
  const [query, setQuery] = useState("");
  const [groups, setGroups] = useState<string[]>([]);
  const search = useMutation({
    mutationFn: (body: object) => postToCollection<Findings>(collectionId, "search", body),
    networkMode: "always",
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (query.trim())
      search.mutate({ query, limit: 5, user_groups: groups[0] ? groups : undefined });
    else search.reset();
  }

  return (
    <section aria-label="Try a search" className="flex flex-col gap-3">
      <form onSubmit={submit} className="flex flex-wrap items-end gap-2">
        <InputField
          label="Try a search"
          className="min-w-56 flex-1"
          placeholder="It finds what is open to your groups"
          maxLength={LONGEST_QUERY}
          value={query}
          onValueChange={setQuery}
        />
        {isAdmin && (
          <GroupsField
            label="As somebody in"
            className="w-44"
            groups={groups}
            onChange={setGroups}
          />
        )}
        <Button type="submit" loading={search.isPending}>
          Search
        </Button>
      </form>
      {search.error && <Callout tone="danger">{search.error.message}</Callout>}
      {search.data?.warnings.map(({ code, message }) => (
        <Callout key={code} tone="warning">
          {message}
        </Callout>
      ))}
      {search.data && <HitList hits={search.data.data} />}
    </section>
  );
}
