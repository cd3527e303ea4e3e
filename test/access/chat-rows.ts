// Conversations, files and memory.
import { action, belowAdmin, EXTERNAL, members, OTHERS, route, type Row } from "./row";

const hi = { message: "hi" };
const title = { title: "Leave" };
/** A person's conversation is closed even to the people who are admins. */
const PRIVATE = { except: { ...belowAdmin(404), admin: 404 } };
const forBuilders = { except: members(403) };

const upload = new FormData();
upload.set("file", new Blob(["Some words."]), "note.txt");

const MEMORY = "/workflows/{door}/nodes/{node}/memory";
const OF_OTHER = "user_kind=member&user_id={remembered}";
const ofOther = { user_kind: "member", user_id: "{remembered}" };
/** Naming a user is what is refused, whether or not anything is remembered of them. */
const forAdmins = { except: belowAdmin(403) };
const forActing = { except: { ...belowAdmin(403), "acting key": "success" as const } };
/** A key has no memory, and must say whose it means. */
const forPeople = {
  except: { "member key": 422, "builder key": 422, "admin key": 422, "acting key": 422 },
};

export const chatRows: Row[] = [
  route("GET /projects/{project}/chat-workflows", "member", {
    shows: "echo",
    hides: "{unpublished}",
  }),
  route("GET /projects/{project}/conversations", "member", {
    shows: "{ownConversation}",
    hides: "{othersConversation}",
  }),
  route("POST /workflows/{workflow}/conversations", "member", { body: title }),
  route("POST /workflows/{workflow}/conversations", "member", {
    body: { draft: true },
    ...forBuilders,
  }),
  route("POST /workflows/{workflow}/messages", "member", { body: hi }),
  route("POST /workflows/{workflow}/messages", "member", {
    body: { ...hi, draft: true },
    ...forBuilders,
  }),
  route("GET /conversations/{ownConversation}", "member"),
  route("GET /conversations/{othersConversation}", "member", PRIVATE),
  route("GET /conversations/{externalConversation}", "member", {
    except: { ...EXTERNAL.except, admin: 404 },
  }),
  route("PATCH /conversations/{ownConversation}", "member", { body: title }),
  route("PATCH /conversations/{othersConversation}", "member", { body: title, ...PRIVATE }),
  route("PUT /conversations/{ownConversation}", "member", { body: title }),
  route("PUT /conversations/{othersConversation}", "member", { body: title, ...PRIVATE }),
  route("DELETE /conversations/{ownConversation}", "member"),
  route("DELETE /conversations/{othersConversation}", "member", PRIVATE),
  action("sendMessageAction", "member", [
    "{workflow}",
    { ...hi, conversation_id: "{ownConversation}" },
  ]),
  action(
    "sendMessageAction",
    "member",
    ["{workflow}", { ...hi, conversation_id: "{othersConversation}" }],
    PRIVATE,
  ),
  action("sendMessageAction", "builder", ["{workflow}", { ...hi, draft: true }]),
  action("renameConversationAction", "member", ["{ownConversation}", "Leave"]),
  action("renameConversationAction", "member", ["{othersConversation}", "Leave"], PRIVATE),
  action("deleteConversationAction", "member", ["{ownConversation}"]),
  action("deleteConversationAction", "member", ["{othersConversation}"], PRIVATE),

  route("POST /projects/{project}/files", "member", { body: upload }),
  route("GET /projects/{project}/files", "member", {
    shows: "{ownFile}",
    showsAdmins: "{othersFile}",
  }),
  route("GET /files/{ownFile}", "member"),
  route("GET /files/{othersFile}", "member", OTHERS),
  route("GET /files/{externalFile}", "member", EXTERNAL),
  route("GET /files/{ownFile}/content", "member"),
  route("GET /files/{othersFile}/content", "member", OTHERS),
  route("DELETE /files/{ownFile}", "member"),
  route("DELETE /files/{othersFile}", "member", OTHERS),
  action("deleteFileAction", "member", ["{ownFile}"]),
  action("deleteFileAction", "member", ["{othersFile}"], OTHERS),

  route("GET /projects/{project}/memory", "member", { showsAdmins: "{remembered}" }),
  route(`GET ${MEMORY}`, "member", { shows: "{ownMemory}", hides: "{othersMemory}", ...forPeople }),
  route(`GET ${MEMORY}?${OF_OTHER}`, "member", { shows: "{othersMemory}", ...forAdmins }),
  route(`GET ${MEMORY}?user_id=ann`, "member", { shows: "{externalMemory}", ...forActing }),
  route(`DELETE ${MEMORY}/{externalMemory}?user_id=ann`, "member", forActing),
  route(`DELETE ${MEMORY}/{othersMemory}?${OF_OTHER}`, "member", forAdmins),
  route(`DELETE ${MEMORY}?user_id=ann`, "member", forActing),
  route(`DELETE ${MEMORY}?${OF_OTHER}`, "member", forAdmins),
  action("forgetMemoryAction", "member", ["{door}", "{node}", {}, "{ownMemory}"]),
  action("forgetMemoryAction", "member", ["{door}", "{node}", {}, "{othersMemory}"], PRIVATE),
  action("forgetMemoryAction", "member", ["{door}", "{node}", ofOther], forAdmins),
];
