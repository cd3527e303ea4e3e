// Browser-safe.

/** With none of these can the bot read a channel, other than the messages that mention it. */
export const BOT_SCOPES = [
  "app_mentions:read",
  "chat:write",
  "files:read",
  "im:history",
  "im:write",
  "reactions:write",
  "users:read",
  "users:read.email",
];

export const MANIFEST = {
  display_information: {
    name: "Switchboard",
    description: "Ask a question, or get something done.",
  },
  features: {
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    bot_user: { display_name: "Switchboard", always_online: true },
  },
  oauth_config: { scopes: { bot: BOT_SCOPES } },
  settings: {
    event_subscriptions: { bot_events: ["app_mention", "message.im"] },
    interactivity: { is_enabled: true },
    socket_mode_enabled: true,
    token_rotation_enabled: false,
  },
};
