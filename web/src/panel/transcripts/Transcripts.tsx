import { useState } from "preact/hooks";
import { del, get, put } from "../../api";
import { useSession } from "../../session";
import { Badge, Button, Card, Empty, Failure, Loaded, Page, Select, Shown, useAction, useLoad, when } from "../../ui";
import { Confirm } from "../Confirm";
import { Paged } from "../Paged";

interface Line {
  time: string;
  room: string;
  member: string;
  text: string;
  idle: boolean;
  reply: boolean;
}

const whose = [
  { value: "/v1/transcripts", label: "Mine" },
  { value: "/v1/transcripts?guests=true", label: "Guests’" },
];

const inDays = (days: number) => (days === 1 ? "1 day" : `${days} days`);

export function Transcripts() {
  const isOwner = useSession().role === "owner";
  const [path, setPath] = useState("/v1/transcripts");
  const [erasing, setErasing] = useState(false);
  const [erasures, setErasures] = useState(0);
  const erased = () => setErasures(erasures + 1);
  return (
    <Page
      title="Transcripts"
      lead="Each member reads only their own words. Sound is never kept."
      actions={
        <Button icon="trash" onClick={() => setErasing(true)}>
          Erase these
        </Button>
      }
    >
      <Card>
        <div class="grid">
          {isOwner && <Select label="Whose" options={whose} value={path} onChange={setPath} />}
          <Retention isOwner={isOwner} onErased={erased} />
        </div>
      </Card>
      <Card>
        <Paged<Line> key={path + erasures} path={path} empty={<Empty icon="chat" title="Nothing is kept" />}>
          {(lines) => (
            <ul class="list">
              {lines.map((line, i) => (
                <Said key={i} line={line} />
              ))}
            </ul>
          )}
        </Paged>
      </Card>
      {erasing && (
        <Confirm
          title="Erase these transcripts?"
          label="Erase"
          action={() => del(path).then(erased)}
          onClose={() => setErasing(false)}
        >
          This cannot be undone. The ledger, which holds nobody's words, stays.
        </Confirm>
      )}
    </Page>
  );
}

function Said({ line }: { line: Line }) {
  return (
    <li>
      <div class="grow">
        <p class="hint">
          <strong>{line.reply ? "Reply" : line.member || "A guest"}</strong> · {line.room} · {when(line.time)}
        </p>
        {line.text ? <Shown text={line.text} /> : <span class="muted">The words were not kept.</span>}
      </div>
      {line.idle && <Badge>Overheard</Badge>}
    </li>
  );
}

function Retention({ isOwner, onErased }: { isOwner: boolean; onErased: () => void }) {
  const retention = useLoad(() => get<{ days: number }>("/v1/retention"));
  const [shorter, setShorter] = useState<number>();
  const changing = useAction();
  const save = (days: number) => put("/v1/retention", { days }).then(retention.reload);
  return (
    <Loaded from={retention}>
      {({ days }) => (
        <div class="stack">
          <Select
            label="Keep for"
            hint="Visitors' snapshots too. What was only overheard lasts a day."
            options={[1, 3, 7, 14, 30, 90].map((days) => ({ value: String(days), label: inDays(days) }))}
            value={String(shorter ?? days)}
            disabled={!isOwner}
            onChange={(to) => (Number(to) < days ? setShorter(Number(to)) : changing.run(() => save(Number(to))))}
          />
          <Failure error={changing.error} />
          {shorter && (
            <Confirm
              title={`Keep things for ${inDays(shorter)}?`}
              label="Shorten"
              action={() => save(shorter).then(onErased)}
              onClose={() => setShorter(undefined)}
            >
              Everyone's older transcripts, and older snapshots of visitors, are erased now.
            </Confirm>
          )}
        </div>
      )}
    </Loaded>
  );
}
