import { Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Field } from "@/components/ui/field";
import { CodeInput } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { textOf } from "@/lib/core/json";
import { useEditor } from "../editor-context";
import { useCredentials } from "../project-queries";
import type { TriggerEditor, TriggerFieldsProps } from "./trigger-editor";

const SIGNING_TYPES = ["signing_secret", "bearer", "header"];

const SENDERS = [
  { value: "", label: "Any sender", description: "The HMAC-SHA256 of the body" },
  { value: "github", label: "GitHub" },
  { value: "stripe", label: "Stripe" },
  { value: "slack", label: "Slack" },
  { value: "standard", label: "Standard Webhooks", description: "Also Svix" },
];

const REPLIES = [
  { value: "", label: "The run's id", description: "At once" },
  { value: "output", label: "The workflow's output", description: "Waits up to 60 seconds" },
];

export const editor: TriggerEditor = {
  Icon: Webhook,
  summarize: ({ credential, dedupe_header, reply }, view) =>
    [
      credential ? "Takes signed deliveries only." : "Anyone with the address can start a run.",
      textOf(dedupe_header) && `${dedupe_header} tells a redelivery.`,
      reply === "output" && "It replies with the output.",
      !view?.url && "It gets its address when you publish.",
    ]
      .filter(Boolean)
      .join(" "),
  Fields: WebhookFields,
  keys: ["credential", "signature", "dedupe_header", "reply"],
};

function WebhookFields({ entry, errors, set }: TriggerFieldsProps): ReactNode {
  const { projectId } = useEditor();
  const { data, error, refetch } = useCredentials();
  const wanted = textOf(entry.credential);
  const usable = (data ?? []).filter(({ type }) => SIGNING_TYPES.includes(type));
  const chosen = usable.find(({ id, name }) => id === wanted || name === wanted);
  const options = usable.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <Field
        label="Signed with"
        error={errors.get("credential")}
        hint={
          <>
            A delivery must then carry a signature. An admin adds signing secrets in{" "}
            <Link href={settingsAddress(projectId, "credentials")} target="_blank" className="link">
              Settings
            </Link>
            .
          </>
        }
      >
        <Select
          options={[{ value: "", label: "No signature" }, ...options]}
          placeholder={data ? `${wanted} (not found)` : "…"}
          value={chosen?.id ?? wanted}
          onValueChange={(id) => set("credential", id || undefined)}
        />
      </Field>
      {error && <LoadError error={error} onRetry={refetch} />}
      {Boolean(wanted || entry.signature) && (
        <Field
          label="Sender"
          error={errors.get("signature")}
          hint="A named sender's signature is checked in its own way, and its redeliveries start nothing."
        >
          <Select
            options={SENDERS}
            value={textOf(entry.signature)}
            onValueChange={(value) => set("signature", value || undefined)}
          />
        </Field>
      )}
      <Field label="Reply with" error={errors.get("reply")}>
        <Select
          options={REPLIES}
          value={entry.reply === "output" ? "output" : ""}
          onValueChange={(value) => set("reply", value || undefined)}
        />
      </Field>
      <Field
        label="Delivery header"
        error={errors.get("dedupe_header")}
        hint="Optional. A second delivery with the same value in this header starts nothing."
      >
        <CodeInput
          placeholder="X-GitHub-Delivery"
          value={textOf(entry.dedupe_header)}
          onChange={(event) => set("dedupe_header", event.target.value.trim() || undefined)}
        />
      </Field>
    </>
  );
}
