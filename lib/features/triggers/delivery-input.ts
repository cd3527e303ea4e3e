import { invalid } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { exceededLimit } from "@/lib/core/limits";
import { acceptInput, type InputRules } from "@/lib/core/workflow/bindings";
import { fileFieldsOf } from "@/lib/core/workflow/file-fields";
import { extensionOf, mediaTypeOf } from "@/lib/files/formats/media-type";
import type { Form } from "@/lib/files/stored/multipart";
import { fileProblem } from "@/lib/files/stored/resolve-input";
import { leaveToItsRun } from "@/lib/files/stored/store";
import { uploadFile } from "@/lib/files/stored/upload";
import { offeredName } from "@/lib/nodes/http/download";
import { settings } from "@/lib/platform/settings/settings";
import { tooLarge, type DeliveryBody } from "./delivery-body";
import { formInput, refuseStrayFiles } from "./form-input";
import { TRIGGER_ACTOR } from "./start-run";
import { jsonInput, otherInput } from "./whole-body";

/** Makes one delivery's body a run's input, and keeps track of the files that it stores for that. */
export class DeliveryInput {
  private readonly files: [field: string, id: string][] = [];

  constructor(
    private readonly projectId: string,
    private readonly headers: Headers,
  ) {}

  async from(body: DeliveryBody, rules: InputRules): Promise<JsonObject> {
    const given = await this.read(body, rules.inputSchema);
    const exceeded = exceededLimit(given, settings().limits);
    if (exceeded) throw tooLarge(exceeded);
    const input = acceptInput(rules, given, null);
    if (!input.ok) throw invalid("invalid_input", "The input is not valid", input.problems);
    // The run is started with the instance's rights, which the holder of an address does not have.
    const problems = fileFieldsOf(rules.inputSchema, input.value)
      .filter(({ id }) => !this.files.some(([, own]) => own === id))
      .map(({ path }) =>
        fileProblem("unknown_file", path, "must be sent as a file in a multipart form"),
      );
    if (problems.length > 0) throw invalid("invalid_input", "The input is not valid", problems);
    return input.value;
  }

  /** Those of a delivery that was refused, or lost the race against its own redelivery, are deleted. */
  async handOverFiles(): Promise<void> {
    for (const [, id] of this.files) await leaveToItsRun(id);
  }

  private async read(body: DeliveryBody, schema: JsonObject): Promise<Json> {
    if ("json" in body) return jsonInput(body.json, schema);
    if ("fields" in body) return this.fromForm(body, schema);
    const read = await otherInput(body, schema);
    if ("input" in read) return read.input;
    const { type: declaredType, bytes } = body;
    const name =
      offeredName(this.headers.get("content-disposition") ?? "") ||
      `body${extensionOf(mediaTypeOf("", declaredType, bytes))}`;
    const upload = { name, declaredType, bytes, fields: {} };
    return this.fromForm({ fields: [], files: [[read.fileField, upload]] }, schema);
  }

  private async fromForm({ fields, files }: Form, schema: JsonObject): Promise<JsonObject> {
    refuseStrayFiles(
      schema,
      files.map(([field]) => field),
    );
    for (const [field, upload] of files) {
      const { id } = await uploadFile(TRIGGER_ACTOR, this.projectId, async () => upload);
      this.files.push([field, id]);
    }
    return formInput(schema, fields, this.files);
  }
}
