import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { del } from "../../api";
import { refreshSession } from "../../session";
import { Button } from "../../ui";
import { Confirm } from "../Confirm";

interface Props {
  what: string;
  path: string;
  onDone: () => Promise<void>;
  children: ComponentChildren;
}

/** A button that revokes something, after saying what follows. */
export function Revoke({ what, path, onDone, children }: Props) {
  const [asking, setAsking] = useState(false);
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
        <Confirm title={`Revoke ${what}?`} label="Revoke" action={revoke} onClose={() => setAsking(false)}>
          {children}
        </Confirm>
      )}
    </>
  );
}
