import type { ReactNode } from "react";
import { FileChip } from "@/components/files/file-chip";
import { useFile } from "@/components/files/queries";
import { ReadingView } from "@/components/files/reading-view";
import type { FileValue } from "@/lib/core/file";
import { Count, Section } from "../detail/pane";
import type { OpenStep } from "../trace/trace";
import { attachmentsOf, queriesOf, spansOf } from "./agent-step";
import { QueryView } from "./query-view";
import { WithSpans } from "./with-spans";

export function Attachments({ node }: { node: OpenStep }): ReactNode {
  const files = attachmentsOf(node.step);
  const queries = queriesOf(node.step);
  return (
    <>
      <Section title="Files" aside={<Count of={files} field="attachments" />}>
        <ul className="divide-y rounded-lg border">
          {files.map((file) => (
            <Attachment key={file.id} file={file} />
          ))}
        </ul>
      </Section>
      {queries.length > 0 && (
        <Section title="Queries" aside={<Count of={queries} />}>
          <WithSpans node={node}>
            {(spans) => (
              <ol className="divide-y rounded-lg border">
                {spansOf(spans, "query").map(({ id, name, data }) => (
                  <li key={id} className="space-y-2 p-3">
                    <p className="text-xs text-ink-faint">
                      Turn {data.turn} · <code className="wrap-anywhere text-ink">{name}</code>
                    </p>
                    <QueryView query={data} />
                  </li>
                ))}
              </ol>
            )}
          </WithSpans>
        </Section>
      )}
    </>
  );
}

function Attachment({ file }: { file: FileValue }): ReactNode {
  const { data: view } = useFile(file.id);
  return (
    <li className="space-y-3 p-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <FileChip file={file} />
        <p className="text-xs text-ink-faint">
          file_id <code className="text-ink-muted select-all">{file.id}</code>
        </p>
      </div>
      {view && <ReadingView reading={view.reading} />}
    </li>
  );
}
