import type { ReactNode } from "react";
import { listOf, textOf } from "@/lib/core/json";
import { unlessEmpty } from "../document/values";
import { FieldRows, PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { AddRow, RemoveRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";

const PATH = "config.attachments";

const AGENT_HINT =
  "It gets the files attached to the run or the chat, and any in its input. Add others here, such as a download. It reads documents, sees images and queries spreadsheets.";

interface AttachmentsSectionProps extends NodeFormProps {
  hint?: string;
  /** Its summary while it lists nothing. */
  whenEmpty?: string;
}

export function AttachmentsSection(props: AttachmentsSectionProps): ReactNode {
  const { config, set, hint = AGENT_HINT, whenEmpty = "Those of the run" } = props;
  const references = listOf(config.attachments).map(textOf);
  const change = (next: string[]): void => set("attachments", unlessEmpty(next));
  return (
    <FoldedSection
      title="Attachments"
      summary={references.filter(Boolean).join(", ") || whenEmpty}
      startsOpen={references.length > 0}
    >
      <FieldRows path={PATH}>
        <p className="text-xs text-ink-faint">{hint} </p>
        {references.map((reference, index) => (
          <div key={index} data-row>
            <PathField
              path={`${PATH}.${index}`}
              label={`Attachment ${index + 1}`}
              action={
                <RemoveRow
                  label={`Remove attachment ${index + 1}`}
                  onRemove={() => change(references.toSpliced(index, 1))}
                />
              }
            >
              <ReferenceInput
                bare
                placeholder="Pick a file, or a list of files"
                value={reference}
                onChange={(next) => change(references.with(index, next))}
              />
            </PathField>
          </div>
        ))}
        <AddRow label="Add attachment" onAdd={() => change([...references, ""])} />
      </FieldRows>
    </FoldedSection>
  );
}
