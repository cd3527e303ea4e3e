import { useQuery } from "@tanstack/react-query";
import { reads } from "@/components/queries";
import type { SelectOption } from "@/components/ui/select";
import type { WorkflowSummary } from "@/lib/projects/views";

/** One of the options always has the value `chosen`, which may be an id or a slug. */
export function useWorkflowOptions(projectId: string, chosen: string): SelectOption[] {
  const { data, isPending } = useQuery({
    queryKey: ["debugger", "workflows", projectId],
    queryFn: reads<{ data: WorkflowSummary[] }>(`/projects/${projectId}/workflows`),
  });
  const options = [
    { value: "", label: "All workflows" },
    ...(data?.data ?? []).map(({ id, slug, name }) => ({
      value: slug === chosen ? slug : id,
      label: name,
    })),
  ];
  if (options.some(({ value }) => value === chosen)) return options;
  // Runs outlive their workflow, so a filter may name one that is gone.
  return [...options, { value: chosen, label: isPending ? "Loading…" : "Unlisted workflow" }];
}
