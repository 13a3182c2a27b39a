import { del, get, post } from "../../api";
import { Button, Card, Failure, Shown, useAction, useLoad, when } from "../../ui";

interface Change {
  id: string;
  summary: string;
  time?: string;
  text?: string;
  in_force?: string;
  trouble?: string;
}

/** Enrolments from the command line and edits of policy.yaml and config.yaml, which do nothing until they are signed. */
export function Held({ onSettled }: { onSettled: () => Promise<void> }) {
  const held = useLoad(() => get<Change[]>("/v1/held"), [], 5000);
  const { busy, error, run } = useAction();
  const settle = (request: () => Promise<unknown>) => run(() => request().finally(held.reload).then(onSettled));
  if (!held.data?.length) return <Failure error={held.error ?? error} />;
  return (
    <Card
      class="held"
      title="Waiting for your signature"
      lead="These changes were made on Sotto’s computer, where any program could have made them. Sign only your own."
    >
      <ul class="list">
        {held.data.map((change) => (
          <li key={change.id}>
            <div class="grow stack tight">
              <strong>{change.summary}</strong>
              {change.time && <p class="hint">From the command line, {when(change.time)}</p>}
              <Failure error={change.trouble} />
            </div>
            {change.text !== undefined && (
              <div class="grid">
                <PolicyText label="In force" text={change.in_force} />
                <PolicyText label="Edited" text={change.text} />
              </div>
            )}
            <div class="actions">
              <Button
                size="small"
                aria-label={`Discard ${change.summary}`}
                disabled={busy}
                onClick={() => settle(() => del(`/v1/held/${change.id}`))}
              >
                Discard
              </Button>
              {!change.trouble && (
                <Button
                  size="small"
                  kind="primary"
                  aria-label={`Sign ${change.summary}`}
                  disabled={busy}
                  onClick={() => settle(() => post(`/v1/held/${change.id}/sign`))}
                >
                  Sign
                </Button>
              )}
            </div>
          </li>
        ))}
      </ul>
      <Failure error={error} />
    </Card>
  );
}

const PolicyText = ({ label, text }: { label: string; text?: string }) => (
  <figure>
    <figcaption class="hint">{label}</figcaption>
    <pre>
      <Shown text={text || "The built-in policy alone."} />
    </pre>
  </figure>
);
