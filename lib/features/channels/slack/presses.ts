// Buttons, and the dialog that a button may open.
import { z } from "zod";
import type { Inbox, Reaction } from "../channel";
import { findSender, whisper, type App } from "./app";
import { plain } from "./pages";
import { callSlack } from "./web";

const FAILED = "That did not work. Please try again.";

const user = z.object({ id: z.string() });

/** Where a button is, and what it means. */
const buttonSchema = z.object({
  channel: z.string(),
  thread_ts: z.string().optional(),
  value: z.string(),
});

type Button = z.infer<typeof buttonSchema>;

const interactionSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("block_actions"),
    user,
    trigger_id: z.string(),
    channel: z.object({ id: z.string() }),
    message: z.object({ thread_ts: z.string().optional() }),
    actions: z.tuple([z.object({ value: z.string() })]),
  }),
  z.object({
    type: z.literal("view_submission"),
    user,
    trigger_id: z.string(),
    view: z.object({
      private_metadata: z.string(),
      state: z.object({
        values: z.object({ text: z.object({ text: z.object({ value: z.string() }) }) }),
      }),
    }),
  }),
]);

function pressIn(interaction: z.infer<typeof interactionSchema>): Button & { text?: string } {
  if (interaction.type === "view_submission") {
    const { private_metadata, state } = interaction.view;
    const button = buttonSchema.parse(JSON.parse(private_metadata));
    return { ...button, text: state.values.text.text.value };
  }
  const { channel, message, actions } = interaction;
  return { channel: channel.id, thread_ts: message.thread_ts, value: actions[0].value };
}

export async function takePress(app: App, inbox: Inbox, body: unknown): Promise<void> {
  const interaction = interactionSchema.safeParse(body).data;
  if (!interaction) return;
  const { text, ...button } = pressIn(interaction);
  const { value, ...place } = button;
  const user = interaction.user.id;
  const { say, ask } = await findSender(app, user)
    .then((sender) => inbox.onPress({ sender, value, text }))
    .catch((error: unknown): Reaction => {
      inbox.onFault(error);
      return { say: FAILED };
    });
  if (ask) await openDialog(app, interaction.trigger_id, button, ask);
  if (say) await whisper(app, { ...place, user }, say);
}

async function openDialog(
  app: App,
  triggerId: string,
  button: Button,
  { title, label, hint, maxLength }: NonNullable<Reaction["ask"]>,
): Promise<void> {
  const element = { action_id: "text", multiline: true, max_length: maxLength };
  await callSlack(app.bot, (web) =>
    web.views.open({
      trigger_id: triggerId,
      view: {
        type: "modal",
        title: plain(title),
        submit: plain("Send"),
        private_metadata: JSON.stringify(button),
        blocks: [
          {
            type: "input",
            block_id: "text",
            label: plain(label),
            hint: plain(hint),
            element: { type: "plain_text_input", ...element },
          },
        ],
      },
    }),
  );
}
