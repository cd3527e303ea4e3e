import { type ComponentProps, type ReactNode, useState } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { ImportServiceForm } from "./import-service-form";
import { ImportWorkflowForm } from "./import-workflow-form";

const SOURCES = [
  { value: "files", label: "Files" },
  { value: "openapi", label: "An OpenAPI document" },
  { value: "mcp", label: "An MCP server" },
] as const;

export function ImportSources(props: ComponentProps<typeof ImportWorkflowForm>): ReactNode {
  const [source, setSource] = useState<(typeof SOURCES)[number]["value"]>("files");
  return (
    <>
      <SegmentedControl
        label="Import from"
        className="mb-4 w-full"
        options={SOURCES}
        value={source}
        onValueChange={setSource}
      />
      {source === "files" ? (
        <ImportWorkflowForm {...props} />
      ) : (
        <ImportServiceForm
          key={source}
          kind={source}
          limits={props.limits}
          onImported={props.onImported}
        />
      )}
    </>
  );
}
