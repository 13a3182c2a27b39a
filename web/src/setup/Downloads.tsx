import { useEffect, useState } from "preact/hooks";
import { get } from "../api";
import { Card, Notice, Shown, useLoad } from "../ui";

interface Download {
  job: string;
  done: number;
  total: number;
  finished: boolean;
  error?: string;
}

const purposes: Record<string, string> = {
  runtime: "Running the models",
  "speech-detection": "Noticing speech",
  "end-of-turn": "Knowing when you have finished",
  recognition: "Hearing words",
  "voice-stamp": "Knowing voices",
  faces: "Knowing faces",
  meaning: "Understanding commands",
  speech: "Speaking",
  conversation: "Conversation",
};

/** The downloads that are still going, or have failed. */
export function useDownloads(): Download[] {
  const [over, setOver] = useState(false);
  const { data } = useLoad(() => get<Download[]>("/v1/downloads"), [], over ? undefined : 1000);
  useEffect(() => setOver(data?.every((download) => download.finished) ?? false), [data]);
  return data?.filter((download) => !download.finished || download.error) ?? [];
}

function amount({ done, total }: Download) {
  const megabytes = (bytes: number) => Math.ceil(bytes / 1e6).toLocaleString();
  if (total === 0) return "Waiting";
  return done < total ? `${megabytes(done)} of ${megabytes(total)} MB` : "Downloaded";
}

export function Downloads({ downloads }: { downloads: Download[] }) {
  if (downloads.length === 0) return null;
  return (
    <Card title="Downloading models" lead="Each is fetched once, and then works without the internet.">
      {downloads.map((download) => {
        const purpose = purposes[download.job] ?? download.job;
        return download.error ? (
          <Notice key={download.job} tone="warning">
            <strong>{purpose}</strong> did not download. Restart Sotto to try again.
            <p class="hint">
              <Shown text={download.error} />
            </p>
          </Notice>
        ) : (
          <div key={download.job} class="stack tight">
            <div class="row spread">
              <span>{purpose}</span>
              <span class="hint">{amount(download)}</span>
            </div>
            <progress aria-label={purpose} value={download.done} max={download.total || 1} />
          </div>
        );
      })}
    </Card>
  );
}
