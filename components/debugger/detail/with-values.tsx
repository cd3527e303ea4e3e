import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { reads } from "@/components/queries";
import { NotLoaded } from "@/components/ui/load-error";
import type { Values } from "@/lib/features/executions/trace-views";
import type { TracedStep } from "../loaded-run";
import { VALUES_KEPT_MS } from "../queries";

interface WithValuesProps {
  run: { id: string; status: string };
  /** Without it, the values are the run's own. */
  step?: TracedStep;
  children: (values: Values) => ReactNode;
}

/** Draws its children once the input and output have arrived. They are read again only if they change. */
export function WithValues({ run, step, children }: WithValuesProps): ReactNode {
  const path = `/executions/${run.id}${step ? `/steps/${step.id}` : ""}/values`;
  const query = useQuery({
    queryKey: ["debugger", "values", path, (step ?? run).status, step?.stored_bytes],
    queryFn: reads<Values>(path),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: VALUES_KEPT_MS,
  });
  if (!query.data) return <NotLoaded noun="values" query={query} className="m-4" />;
  return children(query.data);
}
