import { useId, useState } from "preact/hooks";
import { Button, Choice, Failure, Field, Form, Notice, useAction } from "../ui";
import type { Https, Mode } from "./https";

const modes = [
  {
    value: "authority",
    label: "Sotto's own certificate",
    hint: "Needs no internet. You install one certificate on each phone and tablet.",
  },
  { value: "tailscale", label: "Tailscale", hint: "Nothing to install but Tailscale, and it works away from home." },
  { value: "own", label: "My own certificate", hint: "For a domain that you own. You renew it." },
] as const;

const nameHints: Record<Mode, string> = {
  authority: "A name that leads to Sotto's machine on your network, such as one that you set in your router.",
  tailscale: "The name that the command prints, which ends in .ts.net.",
  own: "A name on the certificate that leads to Sotto's machine.",
};

function FileField({ label, onChange }: { label: string; onChange: (file?: File) => void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} class="https-file" type="file" required onChange={(e) => onChange(e.currentTarget.files?.[0])} />
    </div>
  );
}

interface Props {
  now: Https;
  /** Whether passkeys exist, which a new name would leave behind. */
  hasKeys: boolean;
  onChoose: (choice: object) => Promise<void>;
  onCancel?: () => void;
}

export function HttpsForm({ now, hasKeys, onChoose, onCancel }: Props) {
  const [mode, setMode] = useState<Mode>(now.mode || "authority");
  const [hosts, setHosts] = useState({ authority: now.suggested_host, tailscale: "", own: "", [now.mode]: now.host });
  const [port, setPort] = useState(String(now.mode && now.mode !== "tailscale" ? now.port : 8443));
  const [certificate, setCertificate] = useState<File>();
  const [key, setKey] = useState<File>();
  const { busy, error, run } = useAction();
  const host = hosts[mode];
  const choose = async () => {
    const files = mode === "own" && { certificate: await certificate?.text(), key: await key?.text() };
    await onChoose({ mode, host, port: Number(port), ...files });
  };
  return (
    <Form onSubmit={() => run(choose)}>
      <Choice label="Where the certificate comes from" value={mode} onChange={setMode} options={modes} />
      {mode === "tailscale" && (
        <div class="stack tight">
          <p>On Sotto's machine, run:</p>
          <pre>{now.tailscale_command || "First give Sotto a loopback address: “listen” in the configuration."}</pre>
        </div>
      )}
      <div class="https-name">
        <Field
          label="Host name"
          hint={nameHints[mode]}
          required
          autocapitalize="off"
          spellcheck={false}
          value={host}
          onChange={(name) => setHosts({ ...hosts, [mode]: name })}
        />
        {mode !== "tailscale" && (
          <Field label="Port" type="number" min={1} max={65535} required value={port} onChange={setPort} />
        )}
      </div>
      {mode === "own" && (
        <div class="grid">
          <FileField label="Certificate chain (PEM)" onChange={setCertificate} />
          <FileField label="Private key (PEM)" onChange={setKey} />
        </div>
      )}
      {hasKeys && host !== now.host && (
        <Notice>A passkey belongs to one name. At a new name, everyone makes a new passkey and pairs again.</Notice>
      )}
      <Failure error={error} />
      <div class="row">
        <Button type="submit" kind="primary" icon="lock" busy={busy}>
          Turn on HTTPS
        </Button>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
      </div>
    </Form>
  );
}
