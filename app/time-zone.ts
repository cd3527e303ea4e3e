export * from "@/lib/server/actions/time-zone";
