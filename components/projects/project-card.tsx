"use client";

import { type ReactNode, useState } from "react";
import { ROLES } from "@/components/members/roles";
import { reportAction } from "@/components/report-action";
import { RowMenu } from "@/components/settings/row-menu";
import { Initial } from "@/components/shell/initial";
import { homeAddress, type OwnProject } from "@/components/shell/own-project";
import { Badge } from "@/components/ui/badge";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { countOf } from "@/components/ui/format-number";
import { InputField } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import { deleteProjectAction, renameProjectAction } from "@/lib/server/actions/projects";
import { NameForm } from "./name-form";

export function ProjectCard({ project }: { project: OwnProject }): ReactNode {
  const { name, role, workflow_count: count } = project;
  return (
    <li className="relative flex min-w-0 items-center gap-3 card p-4 hover:border-line-strong">
      <Initial name={name} className="size-9 rounded-lg text-base" />
      <div className="min-w-0 flex-1">
        <Link
          href={homeAddress(project)}
          className="block truncate rounded-xs text-base font-medium after:absolute after:inset-0"
        >
          {name}
        </Link>
        <p className="truncate text-xs text-ink-faint">
          {/* The count includes drafts, which a member never sees. */}
          {role === "member" ? "Created" : `${countOf(count, "workflow")} · created`}{" "}
          <RelativeTime time={project.created_at} />
        </p>
      </div>
      {role === "admin" ? <ProjectMenu project={project} /> : <Badge>{ROLES[role].label}</Badge>}
    </li>
  );
}

function ProjectMenu({ project }: { project: OwnProject }): ReactNode {
  const { id, name } = project;
  const [open, setOpen] = useState<"rename" | "delete" | null>(null);
  const [typedName, setTypedName] = useState("");

  function close(): void {
    setOpen(null);
    setTypedName("");
  }

  return (
    <>
      <div className="relative flex">
        <RowMenu
          name={name}
          editLabel="Rename"
          onEdit={() => setOpen("rename")}
          onDelete={() => setOpen("delete")}
        />
      </div>
      <Dialog open={open === "rename"} onOpenChange={close} title="Rename project">
        <NameForm
          initialName={name}
          submitLabel="Rename"
          save={(next) => renameProjectAction(id, next)}
          onSaved={close}
        />
      </Dialog>
      <Confirm
        open={open === "delete"}
        onOpenChange={close}
        title={`Delete “${name}”?`}
        description="Its workflows, their versions, its connections and all of its runs are deleted with it. This cannot be undone."
        confirmLabel="Delete project"
        confirmDisabled={oneLine(typedName) !== oneLine(name)}
        onConfirm={() => reportAction(deleteProjectAction(id), `Deleted “${name}”.`)}
      >
        <InputField
          label="Type the project's name to confirm"
          value={typedName}
          onValueChange={setTypedName}
        />
      </Confirm>
    </>
  );
}

/** A name as the page shows it, which is all that a reader can type. */
function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
