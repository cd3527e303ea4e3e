import { failureOf } from "@/lib/core/errors";
import { prisma } from "@/lib/platform/db/client";
import { sendProductMail, sendsMail } from "@/lib/platform/mail/product-mail";
import type { NewInvitationView } from "./member-views";

/** The invitation stands whatever becomes of the mail, as its link can be passed on by hand. */
export async function mailInvitation(
  invitation: Omit<NewInvitationView, "mail">,
): Promise<NewInvitationView["mail"]> {
  const { id, email, project_id, created_by, role, url } = invitation;
  if (!email || !sendsMail()) return null;
  const project = await prisma().project.findUniqueOrThrow({ where: { id: project_id } });
  const subject = `Join ${project.name} on Switchboard`;
  const body = [
    ...["", created_by, " invites you to ", project.name],
    ` on Switchboard, with the role ${role}. Open this link to join:\n\n${url}\n\nIt works once, within seven days.`,
  ];
  return sendProductMail({ id, to: [email], subject, body }).then(
    () => ({ sent: true, error: null }),
    (error: unknown) => ({ sent: false, error: failureOf(error).message }),
  );
}
