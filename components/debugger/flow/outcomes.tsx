// Steps whose input and output need only a line above them.
import { Archive, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { FileChip } from "@/components/files/file-chip";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { countOf } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { isFileValue } from "@/lib/core/file";
import { asText, objectOf, textOf } from "@/lib/core/json";
import { InputOutput } from "../detail/input-output";
import type { OpenStep } from "../trace/trace";

export function Waiting({ node }: { node: OpenStep }): ReactNode {
  const { url, until, seconds = null } = objectOf(node.step.input);
  const time = until ? `until ${asText(until)}` : `for ${countOf(Number(seconds), "second")}`;
  const copy = url ? <CopyButton label="Copy the address" text={textOf(url)} /> : undefined;
  return (
    <>
      {node.step.status === "waiting" && (
        <Callout tone="info" icon={Hourglass} action={copy}>
          It waits {url ? "for a POST to its address" : time}.
        </Callout>
      )}
      <InputOutput node={node} />
    </>
  );
}

export function StoreUse({ node }: { node: OpenStep }): ReactNode {
  const { key, items, remembers } = objectOf(node.step.input);
  const { count } = objectOf(node.step.output);
  const search = new URLSearchParams({ search: textOf(key) });
  return (
    <>
      {node.step.status === "succeeded" && (
        <Callout tone="info" icon={Archive}>
          {typeof count === "number" && `New: ${count} of ${countOf(Number(items), "item")}. `}
          {remembers === false && "Drafts, tests and replays remember none. "}
          <Link
            className="link"
            href={`${settingsAddress(node.run.project_id, "store")}?${search}`}
          >
            See what the key holds now
          </Link>
        </Callout>
      )}
      <InputOutput node={node} />
    </>
  );
}

export function MadeFile({ node }: { node: OpenStep }): ReactNode {
  const { file } = objectOf(node.step.output);
  return (
    <>
      {isFileValue(file) && <FileChip file={file} />}
      <InputOutput node={node} />
    </>
  );
}
