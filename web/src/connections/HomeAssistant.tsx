import { useState } from "preact/hooks";
import { del, put } from "../api";
import { Badge, Button, Card, Failure, Field, Form, Notice, Shown, useAction } from "../ui";

const path = "/v1/connections/home-assistant";

/** How the link to Home Assistant stands. The address is empty in the practice house. */
export interface Link {
  address: string;
  entities: number;
  answers: boolean;
  trouble?: string;
  unsigned?: string;
}

function badge({ address, answers }: Link) {
  if (!address) return <Badge>Practice house</Badge>;
  return answers ? <Badge tone="good">Connected</Badge> : <Badge tone="warning">Off</Badge>;
}

export function HomeAssistant({ link }: { link: Link }) {
  const [editing, setEditing] = useState(false);
  const [address, setAddress] = useState(link.address || "http://homeassistant.local:8123");
  const [token, setToken] = useState("");
  const { busy, error, run } = useAction();
  // The whole panel says which house it is.
  const change = (request: () => Promise<unknown>) => run(() => request().then(() => location.reload()));
  return (
    <Card title="House" actions={badge(link)}>
      {link.address ? (
        <p class="muted">
          Home Assistant at <Shown text={link.address} />. Entities exposed to Assist: {link.entities}. Home Assistant's
          own Assist, app and automations do not pass Sotto's gate.
        </p>
      ) : (
        <p class="muted">Its lights, locks and other devices are make-believe. Nothing real is switched.</p>
      )}
      {link.trouble && (
        <Notice tone="warning">
          <Shown text={`${link.trouble}.`} />
        </Notice>
      )}
      {link.unsigned && (
        <>
          <Notice>
            A connection to <Shown text={link.unsigned} /> was made on Sotto's machine, and waits for your passkey.
          </Notice>
          <div class="row">
            <Button icon="lock" busy={busy} onClick={() => change(() => put(path, { address: link.unsigned }))}>
              Sign it
            </Button>
            <Button onClick={() => change(() => del(`${path}/unsigned`))}>Discard</Button>
          </div>
        </>
      )}
      {editing ? (
        <Form onSubmit={() => change(() => put(path, { address, token }))}>
          <Field
            label="Address"
            hint="On your own network."
            required
            autocapitalize="off"
            spellcheck={false}
            value={address}
            onChange={setAddress}
          />
          <Field
            label="Long-lived token"
            hint="Make one in Home Assistant as an administrator, under your profile's Security tab."
            type="password"
            autocomplete="off"
            required
            value={token}
            onChange={setToken}
          />
          <div class="row">
            <Button type="submit" kind="primary" icon="lock" busy={busy}>
              Connect
            </Button>
            <Button onClick={() => setEditing(false)}>Cancel</Button>
          </div>
        </Form>
      ) : (
        <div class="row">
          <Button onClick={() => setEditing(true)}>{link.address ? "Connect again" : "Connect Home Assistant"}</Button>
          {link.address && <Button onClick={() => change(() => del(path))}>Disconnect</Button>}
        </div>
      )}
      <Failure error={error} />
    </Card>
  );
}
