import { Mail } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { asText, textOf } from "@/lib/core/json";
import { MAIL_FIELDS } from "@/lib/core/workflow/email-trigger";
import { useEditor } from "../editor-context";
import { useCredentials } from "../project-queries";
import type { TriggerEditor, TriggerFieldsProps } from "./trigger-editor";

export const editor: TriggerEditor = {
  Icon: Mail,
  summarize: ({ mailbox }) => `Starts a run for each new mail in ${textOf(mailbox) || "INBOX"}.`,
  Fields: EmailFields,
  keys: ["credential", "mailbox", "every_seconds"],
};

function EmailFields({ entry, errors, set }: TriggerFieldsProps): ReactNode {
  const { projectId } = useEditor();
  const { data, error, refetch } = useCredentials();
  const wanted = textOf(entry.credential);
  const usable = (data ?? []).filter(({ type }) => type === "imap");
  const chosen = usable.find(({ id, name }) => id === wanted || name === wanted);
  return (
    <>
      <Field
        label="Mailbox"
        error={errors.get("credential")}
        hint={
          <>
            An admin adds mailboxes as credentials in{" "}
            <Link href={settingsAddress(projectId, "credentials")} target="_blank" className="link">
              Settings
            </Link>
            .
          </>
        }
      >
        <Select
          options={[
            { value: "", label: "Choose one" },
            ...usable.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          placeholder={data ? `${wanted} (not found)` : "…"}
          value={chosen?.id ?? wanted}
          onValueChange={(id) => set("credential", id || undefined)}
        />
      </Field>
      {error && <LoadError error={error} onRetry={refetch} />}
      <div className="grid gap-4 sm:grid-cols-2">
        <InputField
          label="Folder"
          error={errors.get("mailbox")}
          placeholder="INBOX"
          value={textOf(entry.mailbox)}
          onValueChange={(text) => set("mailbox", text || undefined)}
        />
        <InputField
          label="Seconds between looks"
          error={errors.get("every_seconds")}
          inputMode="numeric"
          placeholder="15"
          value={asText(entry.every_seconds ?? null)}
          onValueChange={(text) =>
            set("every_seconds", Number(text.replace(/\D/g, "")) || undefined)
          }
        />
      </div>
      <p className="text-xs text-ink-faint">
        Mail that arrives after you publish starts a run, and stays unread. Start gets those of
        these fields that it declares: {MAIL_FIELDS.join(", ")}.
      </p>
    </>
  );
}
