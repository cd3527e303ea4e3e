import { useInfiniteQuery } from "@tanstack/react-query";
import { MessageCircleQuestion, Plus, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { readsPages } from "@/components/queries";
import { ConfirmDelete } from "@/components/settings/confirm-delete";
import { RowMenu } from "@/components/settings/row-menu";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { countOf } from "@/components/ui/format-number";
import { PagedList } from "@/components/ui/paged-list";
import { abridged } from "@/lib/core/json";
import type { CaseView, SetView } from "@/lib/features/evaluations/views";
import { capabilityList } from "@/lib/features/evaluations/wording";
import { deleteCaseAction } from "@/lib/server/actions/evaluations";
import { CaseForm } from "./case-form";
import { ImportForm } from "./import-form";
import { keyOf, useReload } from "./queries";

type Chosen =
  { act: "import" } | { act: "edit"; item: CaseView | null } | { act: "delete"; item: CaseView };

const EMPTY = {
  icon: MessageCircleQuestion,
  title: "No cases yet",
  description: "Write one, import a CSV, or press “Add to evaluation” on a run or a gap.",
};

export function CaseList({ set }: { set: SetView }): ReactNode {
  const [chosen, setChosen] = useState<Chosen>();
  const list = useInfiniteQuery({
    queryKey: keyOf(set.id, "cases"),
    ...readsPages<CaseView>(`/evaluation-sets/${set.id}/cases`, {}),
  });
  const reload = useReload(set.id);
  const close = (): void => setChosen(undefined);
  const onSaved = (): void => void reload().then(close);
  return (
    <section className="flex flex-col gap-3">
      <div className="flex items-center gap-2">
        <h2 className="flex-1 font-semibold">Cases</h2>
        <Button size="sm" onClick={() => setChosen({ act: "import" })}>
          <Upload aria-hidden />
          Import CSV
        </Button>
        <Button size="sm" onClick={() => setChosen({ act: "edit", item: null })}>
          <Plus aria-hidden />
          Add case
        </Button>
      </div>
      <Withheld set={set} />
      <PagedList label="Cases" list={list} empty={EMPTY} moreLabel="Show more cases">
        {(item) => (
          <li key={item.id} className="flex items-center gap-2 px-4 py-2.5">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <p className="line-clamp-3 font-medium">{item.question}</p>
              <p className="line-clamp-2 text-xs text-ink-faint">{expectationsOf(item)}</p>
            </div>
            {item.source_execution_id && <Badge>From a run</Badge>}
            <RowMenu
              name={abridged(item.question, 60)}
              onEdit={() => setChosen({ act: "edit", item })}
              onDelete={() => setChosen({ act: "delete", item })}
            />
          </li>
        )}
      </PagedList>
      {chosen?.act === "import" && (
        <Dialog open onOpenChange={close} size="md" title="Import cases">
          <ImportForm setId={set.id} onSaved={onSaved} />
        </Dialog>
      )}
      {chosen?.act === "edit" && (
        <Dialog open onOpenChange={close} size="md" title={chosen.item ? "Edit case" : "Add case"}>
          <CaseForm set={set} item={chosen.item} onSaved={onSaved} />
        </Dialog>
      )}
      {chosen?.act === "delete" && (
        <ConfirmDelete
          kind="case"
          name={abridged(chosen.item.question, 60)}
          description="Earlier evaluations keep their results for it."
          remove={() => deleteCaseAction(chosen.item.id).finally(reload)}
          onClose={close}
        />
      )}
    </section>
  );
}

export function Withheld({ set: { withheld_cases } }: { set: SetView }): ReactNode {
  if (withheld_cases === 0) return null;
  return (
    <Callout>
      Not shown: {countOf(withheld_cases, "case")} from other people’s runs, which only an admin can
      read and run.
    </Callout>
  );
}

function expectationsOf({
  capabilities,
  citations,
  answer,
  rubric,
  user_groups,
}: CaseView): string {
  const parts = [
    capabilities && `Takes ${capabilityList(capabilities)}`,
    citations.length > 0 && `Cites ${citations.join(", ")}`,
    answer && `Contains “${answer}”`,
    rubric && `Rubric: ${rubric}`,
  ].filter(Boolean);
  const asker = user_groups?.length ? [`Asked as ${user_groups.join(", ")}`] : [];
  return [...(parts.length > 0 ? parts : ["Must be answered"]), ...asker].join(" · ");
}
