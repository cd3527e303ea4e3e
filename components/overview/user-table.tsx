import { type ReactNode, useState } from "react";
import { costLabel, tokensOf } from "@/components/debugger/wording";
import { Button } from "@/components/ui/button";
import { formatCompact } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import { Cell, HeaderCell, Row, ROW_LINK_STYLE, Table } from "@/components/ui/table";
import type { UserFigures } from "@/lib/features/overview/views";
import type { ListLinks } from "./list-links";

const SHOWN_AT_FIRST = 10;
const FIGURE = "text-right text-ink-muted tabular-nums";

export function UserTable({ users, links }: { users: UserFigures[]; links: ListLinks }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (users.length === 0) return null;
  const shown = showsAll ? users : users.slice(0, SHOWN_AT_FIRST);
  return (
    <section className="card">
      <h2 className="px-4 pt-4 font-medium">Cost by user</h2>
      <Table aria-label="Cost by user" className="table-fixed">
        <thead>
          <tr>
            <HeaderCell>User</HeaderCell>
            <HeaderCell className="w-24 text-right">Tokens</HeaderCell>
            <HeaderCell className="w-32 text-right">Cost</HeaderCell>
          </tr>
        </thead>
        <tbody>
          {shown.map((user) => (
            <Row key={`${user.user_kind}:${user.user_id}`}>
              <Cell className="truncate">
                <UserName user={user} links={links} />
              </Cell>
              <Cell className={FIGURE}>{formatCompact(tokensOf(user))}</Cell>
              <Cell className={FIGURE}>{costLabel(user)}</Cell>
            </Row>
          ))}
        </tbody>
      </Table>
      {shown.length < users.length && (
        <div className="flex justify-center border-t p-2">
          <Button variant="ghost" onClick={() => setShowsAll(true)}>
            Show the top {users.length}
          </Button>
        </div>
      )}
    </section>
  );
}

function UserName({ user, links }: { user: UserFigures; links: ListLinks }): ReactNode {
  const { user_kind, user_id, user_name } = user;
  if (user_id === null)
    return <span className="text-ink-muted">{user_kind ? "Anonymous visitors" : "No user"}</span>;
  return (
    <Link href={links.runs({ user_id })} className={ROW_LINK_STYLE}>
      {user_name ?? user_id}
    </Link>
  );
}
