// The browser sends no token with a link or an image, so an embedded chat fetches the content itself.
import { useQuery } from "@tanstack/react-query";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { asResult, fetchApi, isEmbedded } from "@/components/api";
import { reportAction } from "@/components/report-action";
import { saveFile } from "@/components/ui/download-button";
import type { FileValue } from "@/lib/core/file";

function contentPath(fileId: string): string {
  return `/files/${encodeURIComponent(fileId)}/content`;
}

async function fetchContent(fileId: string): Promise<Blob> {
  return (await fetchApi(contentPath(fileId))).blob();
}

export function FileLink({ file, ...link }: { file: FileValue } & ComponentProps<"a">): ReactNode {
  function download(event: MouseEvent): void {
    if (!isEmbedded()) return;
    event.preventDefault();
    void reportAction(asResult(fetchContent(file.id)), (content) => saveFile(file.name, content));
  }
  return <a {...link} href={`/api/v1${contentPath(file.id)}`} download onClick={download} />;
}

export function FileImage({
  fileId,
  ...image
}: { fileId: string } & ComponentProps<"img">): ReactNode {
  const { data: fetched } = useQuery({
    queryKey: ["file-image", fileId],
    queryFn: async () => URL.createObjectURL(await fetchContent(fileId)),
    enabled: isEmbedded(),
    staleTime: Infinity,
    gcTime: Infinity,
  });
  return <img {...image} src={isEmbedded() ? fetched : `/api/v1${contentPath(fileId)}`} />;
}
