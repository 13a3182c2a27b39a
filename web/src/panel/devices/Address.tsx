import { useState } from "preact/hooks";
import { put } from "../../api";
import { refreshSession, useSession } from "../../session";
import { Button, Card, Dialog, Failure, Field, Form, Notice, useAction } from "../../ui";
import { PasskeyLink } from "./Keys";
import type { CardProps, Invitation } from "./types";

export function Address({ keys }: CardProps) {
  const { address, member } = useSession();
  const [changing, setChanging] = useState(false);
  const host = new URL(address || location.origin).hostname;
  const change = <Button onClick={() => setChanging(true)}>Change the address</Button>;
  return (
    <Card title="Address" lead={address || location.origin} actions={change}>
      {!keys.some((key) => key.member === member && key.host === host) && (
        <Notice tone="warning">You have no passkey for this name yet. Choose “Add a passkey” to make one.</Notice>
      )}
      {changing && <ChangeAddress onClose={() => setChanging(false)} />}
    </Card>
  );
}

function ChangeAddress({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const [address, setAddress] = useState(session.address);
  const [link, setLink] = useState<Invitation>();
  const { busy, error, run } = useAction();
  const change = async () => {
    const moved = await put<{ link?: Invitation }>("/v1/address", { address });
    await refreshSession();
    if (moved.link) setLink(moved.link);
    else onClose();
  };
  return (
    <Dialog title={link ? "Make a passkey for the new name" : "Change the address"} onClose={onClose}>
      {link ? (
        <PasskeyLink link={link} member={session.member} />
      ) : (
        <Form onSubmit={() => run(change)}>
          <p class="muted">
            This is for a proxy of your own; Connections sets the address for you. A passkey belongs to one name, so you
            get a link to make another. The old name works for as long as a key or device needs it.
          </p>
          <Field
            label="New address"
            placeholder="https://sotto.example.net"
            required
            value={address}
            onChange={setAddress}
          />
          <Failure error={error} />
          <div class="actions">
            <Button type="submit" kind="primary" busy={busy}>
              Save
            </Button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
