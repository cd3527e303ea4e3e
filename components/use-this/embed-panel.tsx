import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ShownOnce } from "@/components/members/shown-once";
import { reads } from "@/components/queries";
import { reportAction } from "@/components/report-action";
import { useOwnRole } from "@/components/shell/own-role";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { NotLoaded } from "@/components/ui/load-error";
import type { EmbedView } from "@/lib/features/embed/views";
import { removeEmbedAction, replaceEmbedSecretAction } from "@/lib/server/actions/embeds";
import { EmbedForm } from "./embed-form";
import { SnippetCode } from "./snippet-code";

export function EmbedPanel({ workflowId }: { workflowId: string }): ReactNode {
  if (useOwnRole() === "admin") return <EmbedSettings workflowId={workflowId} />;
  const description = "They can put this workflow's chat on another site, as a bubble.";
  return <EmptyState icon={Lock} title="Ask an admin of the project" description={description} />;
}

function signingCode(workflowId: string): string {
  return `import jwt from "jsonwebtoken";

app.get("/switchboard-token", (request, response) => {
  if (!request.user) return response.sendStatus(401);
  const options = { audience: "${workflowId}", expiresIn: "10m" };
  response.send(jwt.sign({ email: request.user.email }, process.env.SWITCHBOARD_EMBED_SECRET, options));
});`;
}

function EmbedSettings({ workflowId }: { workflowId: string }): ReactNode {
  const query = useQuery({
    queryKey: ["embed", workflowId],
    queryFn: reads<EmbedView>(`/workflows/${workflowId}/embed`),
  });
  const [dialog, setDialog] = useState<"edit" | "replace" | "remove" | null>(null);
  const [secret, setSecret] = useState<string | null>(null);
  const close = (): void => setDialog(null);
  const embed = query.data;
  if (!embed) return <NotLoaded noun="settings" query={query} />;
  const isOn = embed.origins.length > 0;

  async function noteChange(saved: EmbedView | void): Promise<void> {
    await query.refetch();
    close();
    setSecret(saved?.secret ?? null);
  }

  return (
    <div className="flex flex-col gap-3">
      {embed.problem && (
        <Callout tone="warning" title="It cannot answer in a chat">
          {embed.problem}
        </Callout>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <p className="min-w-48 flex-1 wrap-anywhere text-ink-muted">
          {isOn
            ? `On for ${embed.origins.join(", ")}. ${embed.anonymous ? "Anybody may use it." : "Users must be signed in there."}`
            : "Put this workflow's chat on your intranet or website, with one script tag."}
        </p>
        {isOn && <Button onClick={() => setDialog("replace")}>Replace the secret</Button>}
        {isOn && <Button onClick={() => setDialog("remove")}>Switch off</Button>}
        <Button variant={isOn ? undefined : "primary"} onClick={() => setDialog("edit")}>
          {isOn ? "Edit" : "Set it up"}
        </Button>
      </div>
      {isOn && (
        <>
          <div>
            <SnippetCode
              label="Script tag"
              code={embed.script}
              note="Add this to the site's pages."
            />
          </div>
          <div>
            <SnippetCode
              label="Token"
              code={signingCode(workflowId)}
              note="The address in data-token-url signs a JWT (HS256) for whoever is signed in there. A member's email makes them that member. Anybody else is an external user, named by sub."
            />
          </div>
        </>
      )}
      <Dialog open={dialog === "edit"} onOpenChange={close} size="md" title="Embed this chat">
        <EmbedForm workflowId={workflowId} embed={embed} onSaved={(it) => void noteChange(it)} />
      </Dialog>
      <Dialog open={secret !== null} onOpenChange={() => setSecret(null)} title="The chat's secret">
        <ShownOnce
          label="Secret"
          secret={secret ?? ""}
          hint="Keep it on the site's server. Whoever has it can ask this workflow as anybody."
        />
      </Dialog>
      <Confirm
        open={dialog === "replace"}
        onOpenChange={close}
        title="Replace the secret?"
        description="Nobody can sign in to the chat until the site's server has the new one."
        confirmLabel="Replace it"
        onConfirm={() => reportAction(replaceEmbedSecretAction(workflowId), noteChange)}
      />
      <Confirm
        open={dialog === "remove"}
        onOpenChange={close}
        title="Switch the embedded chat off?"
        description="It stops working on every site, and its secret is deleted. Conversations stay."
        confirmLabel="Switch it off"
        onConfirm={() => reportAction(removeEmbedAction(workflowId), noteChange)}
      />
    </div>
  );
}
