import type { ComponentChildren } from "preact";
import { Button, Failure, Notice, useAction } from "../ui";

/** What to say or do next, and how far along that is. */
export function Prompt({ kind, step, of }: { kind: string; step: number; of: string[] }) {
  return (
    <div class="enrol-prompt" aria-live="polite">
      <p class="hint">
        {kind} {step + 1} of {of.length}
      </p>
      <p>{of[step]}</p>
    </div>
  );
}

interface SavingProps {
  label: string;
  save: () => Promise<unknown>;
  onRestart: () => void;
  children: ComponentChildren;
}

/** The last step. It waits for a click, which a browser wants before it asks for a passkey. */
export function Saving({ label, save, onRestart, children }: SavingProps) {
  const saving = useAction();
  return (
    <div class="stack">
      {saving.error ? <Failure error={saving.error} /> : <Notice tone="good">{children}</Notice>}
      <div class="row">
        <Button kind="primary" autofocus busy={saving.busy} onClick={() => saving.run(save)}>
          {label}
        </Button>
        <Button kind="quiet" disabled={saving.busy} onClick={onRestart}>
          Start again
        </Button>
      </div>
    </div>
  );
}

export const NoModel = ({ of }: { of: string }) => (
  <Notice tone="warning">
    The {of} model is not loaded yet. This goes on by itself once it has downloaded. If nothing is downloading, run{" "}
    <code>sotto doctor</code>.
  </Notice>
);
