import { useState } from "preact/hooks";
import { get } from "../../api";
import { Button, Card, Dialog, Empty, Failure, Loaded, Notice, Page, Shown, useAction, useLoad, when } from "../../ui";
import { Paged } from "../Paged";
import "./ledger.css";

interface Entry {
  id: number;
  time?: string;
  kind: string;
  explanation: string;
  altered: boolean;
}

interface Chain {
  entries: number;
  breaks: string[];
}

const tones: Record<string, string> = {
  allowed: "good",
  acted: "good",
  asked: "warning",
  visitor: "warning",
  refused: "danger",
  failed: "danger",
  incident: "danger",
};
const decisions = ["asked", "allowed", "refused", "acted", "failed"];

export function Ledger() {
  const [chain, setChain] = useState<Chain>();
  const [why, setWhy] = useState<number>();
  const checking = useAction();
  const check = async () => {
    setChain(undefined);
    setChain(await get<Chain>("/v1/ledger/chain"));
  };
  return (
    <Page
      title="Ledger"
      lead="What was decided, and why. It holds nobody's words, and each entry is chained to the one before."
      actions={
        <Button icon="shield" busy={checking.busy} onClick={() => checking.run(check)}>
          Check the chain
        </Button>
      }
    >
      <Failure error={checking.error} />
      {chain &&
        (chain.breaks.length ? (
          <Notice tone="danger">
            <strong>The ledger is not as it was written.</strong> {chain.breaks.join(" ")}
          </Notice>
        ) : (
          <Notice tone="good">The ledger is intact. Entries checked: {chain.entries}.</Notice>
        ))}
      <Card>
        <Paged<Entry> path="/v1/ledger" empty={<Empty icon="ledger" title="Nothing yet" />}>
          {(entries) => <Timeline entries={entries} onWhy={setWhy} />}
        </Paged>
      </Card>
      {why && (
        <Dialog title="Why" onClose={() => setWhy(undefined)}>
          <Why id={why} />
        </Dialog>
      )}
    </Page>
  );
}

function Why({ id }: { id: number }) {
  const steps = useLoad(() => get<Entry[]>(`/v1/ledger/${id}/why`), [id]);
  return <Loaded from={steps}>{(entries) => <Timeline entries={entries} />}</Loaded>;
}

function Timeline({ entries, onWhy }: { entries: Entry[]; onWhy?: (id: number) => void }) {
  return (
    <ol class="timeline">
      {entries.map(({ id, time, kind, explanation, altered }) => (
        <li key={id} data-tone={altered ? "danger" : tones[kind]}>
          <div>
            <p class="hint">
              {time && `${when(time)} · `}entry {id}
            </p>
            <Shown text={explanation} />
          </div>
          {onWhy && decisions.includes(kind) && (
            <Button kind="quiet" size="small" aria-label={`Why, for entry ${id}`} onClick={() => onWhy(id)}>
              Why
            </Button>
          )}
        </li>
      ))}
    </ol>
  );
}
