import { lazy, type ReactNode, Suspense } from "react";
import type { ActionResult } from "@/components/api";
import { Dialog } from "@/components/ui/dialog";
import { Skeleton } from "@/components/ui/skeleton";
import type { JsonObject } from "@/lib/contract/json";
import type { Limits } from "@/lib/contract/limits";
import { ImportWorkflowForm } from "./import-workflow-form";
import { NewWorkflowForm } from "./new-workflow-form";

const TemplateGallery = lazy(async () => ({
  default: (await import("./template-gallery")).TemplateGallery,
}));

export type Origin = "blank" | "template" | "file";

interface AddWorkflowDialogsProps {
  origin: Origin | null;
  onOriginChange: (origin: Origin | null) => void;
  limits: Limits;
  create: (document: JsonObject | string) => Promise<ActionResult<string>>;
  onCreated: (id: string) => void;
}

export function AddWorkflowDialogs(props: AddWorkflowDialogsProps): ReactNode {
  const { origin, onOriginChange, limits, ...creation } = props;
  const close = (): void => onOriginChange(null);
  return (
    <>
      <Dialog open={origin === "blank"} onOpenChange={close} title="New workflow">
        <NewWorkflowForm {...creation} onWantTemplate={() => onOriginChange("template")} />
      </Dialog>
      <Dialog
        open={origin === "template"}
        onOpenChange={close}
        size="xl"
        title="Start from a template"
        description="You get a draft of your own, to change as you like."
      >
        <Suspense fallback={<Skeleton className="h-112" />}>
          <TemplateGallery {...creation} />
        </Suspense>
      </Dialog>
      <Dialog
        open={origin === "file"}
        onOpenChange={close}
        title="Import a workflow"
        description="It arrives as a draft, which nothing can call until you publish it."
      >
        <ImportWorkflowForm limits={limits} {...creation} />
      </Dialog>
    </>
  );
}
