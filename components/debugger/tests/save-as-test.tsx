import { useQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import { testAddress } from "@/components/addresses";
import { ApiError, settle } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { ButtonLink } from "@/components/ui/link";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { SavedTest } from "@/lib/features/testing/views";
import { proposeTest } from "@/lib/server/actions/runs";
import { ProposalForm } from "./proposal-form";
import { ReviewForm } from "./review-form";

interface SaveAsTestProps {
  /** Of a run that has ended. */
  executionId: string;
  projectId: string;
}

export function SaveAsTest(props: SaveAsTestProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        <ListChecks aria-hidden />
        Save as test
      </Button>
      <Dialog
        size="md"
        open={open}
        onOpenChange={setOpen}
        title="Save this run as a test"
        description="The test sends the same input again and checks that the same things happen. The run’s input, user and results become part of the draft, which every builder can read."
      >
        <Steps {...props} />
      </Dialog>
    </>
  );
}

function Steps({ executionId, projectId }: SaveAsTestProps): ReactNode {
  const [saved, setSaved] = useState<SavedTest | null>(null);
  const { data, error } = useQuery({
    queryKey: ["proposed-test", executionId],
    queryFn: async () => {
      const result = await settle(proposeTest(executionId));
      if (result.ok) return result.value;
      throw new ApiError(422, result.error.code, result.error.message);
    },
    // The name that is free now may be taken the next time.
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  if (saved) return <Saved projectId={projectId} saved={saved} />;
  if (error) return <Callout tone="danger">{error.message}</Callout>;
  if (!data) return <SkeletonRows rows={4} />;
  const Form = data.needs_review ? ReviewForm : ProposalForm;
  return <Form executionId={executionId} proposal={data} onSaved={setSaved} />;
}

function Saved({ projectId, saved }: { projectId: string; saved: SavedTest }): ReactNode {
  const { workflow_id, workflow_name, test } = saved;
  return (
    <>
      <Callout tone="success" title={`“${test.name}” is in the draft of ${workflow_name}`}>
        From now on it runs before each publish of {workflow_name}, and of any workflow that it can
        reach.
      </Callout>
      <DialogFooter>
        <DialogCancel>Done</DialogCancel>
        <ButtonLink
          variant="primary"
          ref={focus}
          href={testAddress(projectId, workflow_id, test.name)}
        >
          Open the test
        </ButtonLink>
      </DialogFooter>
    </>
  );
}

/** The button that had the focus has gone with its form. */
function focus(link: HTMLElement | null): void {
  link?.focus();
}
