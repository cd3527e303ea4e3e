import { lazy, type ReactNode, Suspense } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Skeleton } from "@/components/ui/skeleton";
import type { Limits } from "@/lib/core/limits";
import type { Importing } from "./import-workflow-form";
import { NewWorkflowForm, type Creation } from "./new-workflow-form";

const TemplateGallery = lazy(async () => ({
  default: (await import("./template-gallery")).TemplateGallery,
}));

const ImportSources = lazy(async () => ({
  default: (await import("./import-sources")).ImportSources,
}));

export type Origin = "blank" | "template" | "file";

interface AddWorkflowDialogsProps extends Importing, Creation {
  origin: Origin | null;
  onOriginChange: (origin: Origin | null) => void;
  limits: Limits;
}

export function AddWorkflowDialogs(props: AddWorkflowDialogsProps): ReactNode {
  const { origin, onOriginChange, limits, importFiles, onImported, ...creation } = props;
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
        size="md"
        title="Import workflows"
        description="From files, or from a service that you already run."
      >
        <Suspense fallback={<Skeleton className="h-36" />}>
          <ImportSources limits={limits} importFiles={importFiles} onImported={onImported} />
        </Suspense>
      </Dialog>
    </>
  );
}
