export * from "@/lib/server/actions/action";
