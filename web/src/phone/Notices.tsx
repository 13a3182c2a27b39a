import { useState } from "preact/hooks";
import { del, get, post, put } from "../api";
import { Button, Card, Dialog, Failure, Field, Form, Loaded, Notice, Shown, Switch, useAction, useLoad } from "../ui";
import { canPush, subscribe, subscription, unsubscribe } from "./push";

interface Settings {
  push_key: string;
  endpoints: string[];
  ntfy: { server: string; topic: string } | null;
}

const path = "/v1/me/notices";

async function load() {
  const [settings, held] = await Promise.all([get<Settings>(path), subscription()]);
  return { ...settings, pushed: held !== null && settings.endpoints.includes(held.endpoint) };
}

function NtfyDialog({ onClose, onSaved }: { onClose: () => void; onSaved: () => Promise<void> }) {
  const [server, setServer] = useState("https://ntfy.sh");
  const [topic, setTopic] = useState(() => `sotto-${crypto.randomUUID().replace(/-/g, "").slice(0, 20)}`);
  const [token, setToken] = useState("");
  const { busy, error, run } = useAction();
  const save = () => run(() => put(`${path}/ntfy`, { server, topic, token }).then(onSaved).then(onClose));
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
  return (
    <Dialog title="Notices by ntfy" onClose={onClose}>
      <Form onSubmit={save}>
        <p class="muted">Subscribe to the same server and topic in the ntfy app.</p>
        <Field label="Server" type="url" required value={server} onChange={setServer} {...plain} />
        <Field
          label="Topic"
          hint="On a public server, whoever knows the topic can see when you get a notice."
          required
          value={topic}
          onChange={setTopic}
          {...plain}
        />
        <Field
          label="Access token"
          hint="Only if the server wants one."
          type="password"
          value={token}
          onChange={setToken}
          {...plain}
        />
        <Failure error={error} />
        <div class="actions">
          <Button type="submit" kind="primary" icon="key" busy={busy}>
            Save
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function Notices() {
  const settings = useLoad(load);
  const { busy, error, run } = useAction();
  const [editing, setEditing] = useState(false);
  const [sent, setSent] = useState(false);
  const change = (step: () => Promise<unknown>) => {
    setSent(false);
    return run(() => step().finally(settings.reload));
  };
  return (
    <Card title="Notices" lead="A notice says only that something is waiting, never what.">
      <Loaded from={settings}>
        {({ push_key, endpoints, pushed, ntfy }) => (
          <>
            <Switch
              label="Notify this device"
              hint={canPush ? "By Web Push." : "On an iPhone, tap Share and Add to Home Screen, then open Sotto there."}
              checked={pushed}
              disabled={busy || !canPush}
              onChange={(on) => change(() => (on ? subscribe(push_key) : unsubscribe()))}
            />
            <Switch
              label="Notify by ntfy"
              hint={ntfy ? <Shown text={`${ntfy.server}/${ntfy.topic}`} /> : "Through the ntfy app, on any server."}
              checked={ntfy !== null}
              disabled={busy}
              onChange={(on) => (on ? setEditing(true) : change(() => del(`${path}/ntfy`)))}
            />
            {(ntfy || endpoints.length > 0) && (
              <Button
                icon="bell"
                busy={busy}
                onClick={() => change(() => post(`${path}/test`).then(() => setSent(true)))}
              >
                Send a test notice
              </Button>
            )}
          </>
        )}
      </Loaded>
      {sent && <Notice tone="good">The notice was sent.</Notice>}
      <Failure error={error} />
      {editing && <NtfyDialog onClose={() => setEditing(false)} onSaved={settings.reload} />}
    </Card>
  );
}
