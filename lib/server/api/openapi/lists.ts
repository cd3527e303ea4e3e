export { pageSchemaOf as listOf } from "@/lib/core/view-schemas";
