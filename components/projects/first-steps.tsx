import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { ButtonLink } from "@/components/ui/link";
import { useAction } from "@/components/use-action";
import type { JsonObject } from "@/lib/core/json";
import type { WorkflowSummary } from "@/lib/projects/views";
import type { Creation } from "./new-workflow-form";

/** What a project that is not set up yet still needs to know. */
export interface Beginning {
  hasModel: boolean;
  /** The template's document. */
  frontDoor: JsonObject;
}

interface FirstStepsProps extends Beginning, Creation {
  projectId: string;
  workflows: WorkflowSummary[];
  onAddCapability: () => void;
}

export function FirstSteps(props: FirstStepsProps): ReactNode {
  const { projectId, workflows, hasModel, frontDoor } = props;
  const creating = useAction(props.create, props.onCreated);
  const published = workflows.filter((it) => it.published_version !== null);
  const begun = workflows.find(({ name }) => name === frontDoor.name);
  const steps = [
    {
      title: "Give it a model",
      text: "Agents think with it. The offline planner needs no key, and is enough to try things.",
      isDone: hasModel,
      action: (
        <ButtonLink size="sm" href={settingsAddress(projectId, "models")}>
          {hasModel ? "Change the model" : "Choose a model"}
        </ButtonLink>
      ),
    },
    {
      title: "Publish capabilities",
      text: "Each is a small workflow that does one job. Its description tells an agent when to call it.",
      isDone: published.some((it) => !it.has_super_agent),
      action: (
        <Button size="sm" onClick={props.onAddCapability}>
          Add a capability
        </Button>
      ),
    },
    {
      title: "Publish a front door",
      text: "Its Super Agent finds every published capability by itself. People then chat with it.",
      isDone: published.some((it) => it.has_super_agent),
      action: (
        <Button
          size="sm"
          loading={creating.pending}
          onClick={() => (begun ? props.onCreated(begun.id) : creating.run(frontDoor))}
        >
          {begun ? "Open the front door" : "Add a front door"}
        </Button>
      ),
    },
  ];
  return (
    <div className="mb-5 space-y-3">
      <ol aria-label="First steps" className="grid card max-md:divide-y md:grid-cols-3 md:divide-x">
        {steps.map(({ title, text, isDone, action }, index) => (
          <li key={title} className="flex gap-3 p-4">
            <span
              className={cn(
                "flex size-5 shrink-0 items-center justify-center rounded-full text-xs font-semibold",
                isDone ? "bg-success-soft text-success" : "bg-accent-soft text-accent-ink",
              )}
            >
              {isDone ? <Check role="img" aria-label="Done" className="size-3" /> : index + 1}
            </span>
            <div className="flex flex-col items-start">
              <p className="font-medium">{title}</p>
              <p className="mt-0.5 mb-3 flex-1 text-ink-muted">{text}</p>
              {action}
            </div>
          </li>
        ))}
      </ol>
      {creating.error && <Callout tone="danger">{creating.error.message}</Callout>}
    </div>
  );
}
