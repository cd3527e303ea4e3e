import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { NodeIcon } from "@/components/ui/node-icon";
import { Textarea } from "@/components/ui/textarea";
import { listOf, textOf } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import { removeEdges, setConfigKey } from "../document/edits";
import { nodeName } from "../document/node-name";
import { linkKey, type TeamLink } from "../document/teams";
import { useEditor, useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { FieldRows } from "../fields/path-field";
import { RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import { AddWorker } from "./add-worker";
import type { NodeFormProps } from "./node-form";

const PATH = "config.managed_nodes";
const MOVE_STYLE = "w-6 aria-disabled:opacity-40 [&_svg]:size-3.5";

export function TeamList({ nodeId, config, set }: NodeFormProps): ReactNode {
  const team = [...new Set(listOf(config.managed_nodes).map(textOf))];

  function move(worker: string, by: number): void {
    const from = team.indexOf(worker);
    if (team[from + by] === undefined) return;
    set("managed_nodes", team.toSpliced(from, 1).toSpliced(from + by, 0, worker));
  }

  return (
    <Section title="Team">
      <FieldRows path={PATH}>
        <p className="text-xs text-ink-faint">
          {team.length === 0
            ? "Add a worker here, or drag from the node’s team handle to one."
            : "The model picks among these by their descriptions."}
        </p>
        {team.map((worker, index) => (
          <Worker
            key={worker}
            link={{ manager: nodeId, worker }}
            index={index}
            isLast={index === team.length - 1}
            onMove={(by) => move(worker, by)}
          />
        ))}
        <AddWorker manager={nodeId} />
      </FieldRows>
    </Section>
  );
}

interface WorkerProps {
  link: TeamLink;
  index: number;
  isLast: boolean;
  onMove: (by: number) => void;
}

function Worker({ link, index, isLast, onMove }: WorkerProps): ReactNode {
  const { store } = useEditor();
  const { edit, editGraph, selectNode } = store.getState();
  const id = link.worker;
  const node = useEditorState((state) => state.nodes.get(id));
  const problem = useFieldError(`${PATH}.${index}`);
  const name = node ? nodeName(node) : id;
  const describe = (text: string): void =>
    edit(setConfigKey(id, "description", text || undefined), `${id} description`);
  return (
    <div
      data-row
      data-path={`${PATH}.${index}`}
      className="flex flex-col gap-1 rounded-lg border bg-subtle p-1.5 pt-0.5"
    >
      <div className="-mr-1 flex items-center pl-1">
        <NodeIcon type={node?.type ?? ""} size="sm" className="mr-2" />
        <button
          type="button"
          disabled={!node}
          className="mr-auto min-h-6 truncate font-medium enabled:hover:underline"
          onClick={() => selectNode(id)}
        >
          {name}
        </button>
        <IconButton
          label={`Move ${name} up`}
          aria-disabled={index === 0}
          className={MOVE_STYLE}
          onClick={() => onMove(-1)}
        >
          <ArrowUp />
        </IconButton>
        <IconButton
          label={`Move ${name} down`}
          aria-disabled={isLast}
          className={MOVE_STYLE}
          onClick={() => onMove(1)}
        >
          <ArrowDown />
        </IconButton>
        <RemoveRow
          label={`Remove ${name} from the team`}
          onRemove={() => editGraph(removeEdges([linkKey(link)]))}
        />
      </div>
      {node && (
        <Textarea
          rows={1}
          aria-label={`What ${name} does`}
          placeholder="What it does"
          className="min-h-8 resize-none py-1.25"
          value={textOf(configOf(node).description)}
          onChange={(event) => describe(event.target.value)}
        />
      )}
      {problem && <FieldError>{problem}</FieldError>}
    </div>
  );
}
