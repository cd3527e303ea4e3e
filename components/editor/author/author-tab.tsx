import { Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { runAddress } from "@/components/addresses";
import type { ActionResult } from "@/components/api";
import { RequestField } from "@/components/author/request-field";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/use-action";
import { own } from "@/lib/core/json";
import { isFinal } from "@/lib/core/run";
import type { Proposal } from "@/lib/features/author/views";
import { MODEL_NEEDED } from "@/lib/features/author/wording";
import { closeProposalAction, proposeChangeAction } from "@/lib/server/actions/author";
import { counted } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { saveRefusal } from "../state/draft-refusal";
import { ReviewDialog } from "./review-dialog";
import { useProposal } from "./use-proposal";

const proposeChange = once("propose-change", proposeChangeAction);

const DOINGS: Record<string, string> = {
  read_schemas: "Reading the node types",
  read_project: "Reading the project",
  read_workflow: "Reading a workflow",
  edit_draft: "Editing",
  validate_draft: "Checking for problems",
  test_draft: "Testing",
};

export function AuthorTab(): ReactNode {
  const { store, workflowId } = useEditor();
  const { data: proposal, error, refetch } = useProposal();
  const [request, setRequest] = useState("");
  const isOnShow = useEditorState(({ drawer }) => drawer === "author");
  const runId = proposal?.execution_id;
  useEffect(() => {
    if (runId) store.setState(({ drawer }) => ({ drawer: drawer ?? "author" }));
  }, [store, runId]);

  /** Its request comes back into the field, unless it was met. */
  async function close(kept: string): Promise<ActionResult<unknown>> {
    const result = await closeProposalAction(workflowId, runId ?? "");
    setRequest(kept);
    await refetch();
    return result;
  }

  return (
    <div className="flex max-w-2xl flex-col gap-3">
      {proposal ? (
        <Progress key={runId} proposal={proposal} close={close} />
      ) : (
        isOnShow && <RequestForm request={request} onChange={setRequest} refetch={refetch} />
      )}
      {proposal && error && <Callout tone="warning">{error.message}</Callout>}
    </div>
  );
}

interface RequestFormProps {
  request: string;
  onChange: (request: string) => void;
  refetch: () => Promise<unknown>;
}

function RequestForm({ request, onChange, refetch }: RequestFormProps): ReactNode {
  const { store, autosave, workflowId, connections } = useEditor();
  const starting = useAction(async (): Promise<ActionResult<unknown>> => {
    const error = await saveRefusal(store, autosave);
    if (error) return { ok: false, error };
    const result = await proposeChange(workflowId, { request });
    // Also after a refusal, which may be because another tab has started one.
    await refetch();
    return result;
  });
  const isOffline = connections.some((it) => it.default && it.api === "offline");
  return (
    <>
      <RequestField
        label="What should this workflow do, or what should change?"
        placeholder="Look up an order by its number in our shop’s API, and say so if there is none."
        value={request}
        onValueChange={onChange}
      />
      {starting.error ? (
        <Callout tone="danger">{starting.error.message}</Callout>
      ) : (
        isOffline && <Callout tone="warning">{MODEL_NEEDED}</Callout>
      )}
      <Button
        variant="primary"
        className="self-start"
        disabled={!request.trim()}
        loading={starting.pending}
        onClick={() => starting.run()}
      >
        <Sparkles aria-hidden />
        Draft it
      </Button>
    </>
  );
}

interface ProgressProps {
  proposal: Proposal;
  close: (keptRequest: string) => Promise<ActionResult<unknown>>;
}

function Progress({ proposal, close }: ProgressProps): ReactNode {
  const { store, projectId } = useEditor();
  const { execution_id, request, status, error, calls, result } = proposal;
  const closing = useAction(close);
  const isGoing = !isFinal(status);
  return (
    <>
      <p className="line-clamp-4 border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap text-ink-muted">
        {request}
      </p>
      <p role="status" className="flex items-center gap-2 font-medium">
        {isGoing && <Spinner />}
        {isGoing
          ? doing(calls)
          : result
            ? "The change is ready for review."
            : "Nothing was drafted."}
      </p>
      {error && <Callout tone="danger">{error}</Callout>}
      {closing.error && <Callout tone="danger">{closing.error.message}</Callout>}
      <div className="flex gap-2">
        {result && (
          <Button variant="primary" onClick={() => store.setState({ dialog: "proposal" })}>
            Review the change
          </Button>
        )}
        <Button loading={closing.pending} onClick={() => closing.run(request)}>
          {isGoing ? "Stop" : result ? "Reject" : "Start again"}
        </Button>
        <ButtonLink variant="ghost" href={runAddress(projectId, execution_id)}>
          Open in the Debugger
        </ButtonLink>
      </div>
      {result && (
        <ReviewDialog
          result={result}
          onAccepted={() => closing.run("")}
          onRejected={() => closing.run(request)}
        />
      )}
    </>
  );
}

function doing(calls: string[]): string {
  const last = own(DOINGS, calls.at(-1) ?? "");
  return last ? `${last} (${counted(calls.length, "call")} so far)` : "Drafting…";
}
