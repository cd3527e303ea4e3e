import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { Link } from "@/components/ui/link";
import { StatusIcon } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { itemName } from "@/lib/nodes/for-each/item-name";
import type { ItemView } from "@/lib/nodes/for-each/item-views";

export function ItemRow({ projectId, item }: { projectId: string; item: ItemView }): ReactNode {
  const { index, status, execution_id, error, started_at } = item;
  const name = itemName(index);
  return (
    <li className="relative grid grid-cols-[1rem_4.5rem_1fr_1fr_3.5rem] items-center gap-x-2.5 px-3 py-1.5 has-[a]:hover:bg-subtle">
      <StatusIcon status={status} />
      {execution_id ? (
        <Link
          href={runAddress(projectId, execution_id)}
          className="font-medium whitespace-nowrap tabular-nums after:absolute after:inset-0"
        >
          {name}
        </Link>
      ) : (
        <span className="font-medium whitespace-nowrap tabular-nums">{name}</span>
      )}
      <code className="truncate text-xs text-ink-muted">{item.input_preview}</code>
      <code className="truncate text-xs">{item.output_preview && `→ ${item.output_preview}`}</code>
      <span className="text-right text-xs text-ink-muted">
        {started_at && <Duration from={started_at} to={item.finished_at} />}
      </span>
      {error && status !== "cancelled" && (
        <p className="col-span-4 col-start-2 line-clamp-2 text-xs wrap-anywhere text-danger">
          {error.message}
        </p>
      )}
    </li>
  );
}
