import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { del } from "../../api";
import { refreshSession } from "../../session";
import { Button, Dialog, Failure, useAction } from "../../ui";

interface Props {
  what: string;
  path: string;
  onDone: () => Promise<void>;
  children: ComponentChildren;
}

/** A button that revokes something, after saying what follows. */
export function Revoke({ what, path, onDone, children }: Props) {
  const [asking, setAsking] = useState(false);
  const { busy, error, run } = useAction();
  const revoke = async () => {
    await del(path);
    if ((await refreshSession()).signed_in) await onDone();
  };
  return (
    <>
      <Button size="small" aria-label={`Revoke ${what}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <Dialog title={`Revoke ${what}?`} onClose={() => setAsking(false)}>
          {children}
          <Failure error={error} />
          <div class="actions">
            <Button onClick={() => setAsking(false)}>Keep it</Button>
            <Button kind="danger" busy={busy} onClick={() => run(revoke)}>
              Revoke
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
