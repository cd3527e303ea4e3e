/** The label of each type of trigger that a document may have. */
export const TRIGGER_TYPE_LABELS = { webhook: "Webhook", schedule: "Schedule", email: "Email" };

export type TriggerType = keyof typeof TRIGGER_TYPE_LABELS;

export const TRIGGER_TYPES = Object.keys(TRIGGER_TYPE_LABELS) as TriggerType[];
