import type { ComponentChildren } from "preact";
import { Button, Dialog, Failure, useAction } from "../ui";

interface Props {
  title: string;
  label: string;
  action: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, label, action, onClose, children }: Props) {
  const acting = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <Failure error={acting.error} />
      <div class="actions">
        <Button kind="quiet" onClick={onClose}>
          Cancel
        </Button>
        <Button kind="danger" busy={acting.busy} onClick={() => acting.run(() => action().then(onClose))}>
          {label}
        </Button>
      </div>
    </Dialog>
  );
}
