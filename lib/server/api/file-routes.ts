import { Hono } from "hono";
import { deleteFile, listFiles } from "@/lib/files/stored/access";
import { downloadFile } from "@/lib/files/stored/download";
import { receiveUpload } from "@/lib/files/stored/multipart";
import { describeFile, uploadFile } from "@/lib/files/stored/upload";
import { reply, type ApiEnvironment } from "./request";

export const fileRoutes = new Hono<ApiEnvironment>()
  .post("/projects/:id/files", async (c) =>
    reply(await uploadFile(c.var.actor, c.req.param("id"), () => receiveUpload(c.req.raw)), 201),
  )
  .get("/projects/:id/files", async (c) =>
    reply(await listFiles(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .get("/files/:id", async (c) => reply(await describeFile(c.var.actor, c.req.param("id"))))
  .get("/files/:id/content", (c) => downloadFile(c.var.actor, c.req.param("id")))
  .delete("/files/:id", async (c) => {
    await deleteFile(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  });
