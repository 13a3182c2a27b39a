import { useState } from "preact/hooks";
import { del, get, post, put } from "../api";
import { Button, Dialog, Failure, LinkButton, Loaded, Notice, Shown, useAction, useLoad } from "../ui";
import "./connections.css";
import type { Https } from "./https";
import { HttpsForm } from "./HttpsForm";
import { Trust } from "./Trust";

const sources = { authority: "Sotto's own, renewed by itself", own: "Your own", tailscale: "Tailscale's", "": "" };

function Summary({ https }: { https: Https }) {
  const until = https.mode === "own" && https.expires && new Date(https.expires);
  return (
    <>
      {https.trouble ? (
        <Notice tone="danger">
          HTTPS is not working: <Shown text={https.trouble} />
        </Notice>
      ) : (
        <Notice tone="good">
          HTTPS is on, at <strong class="https-address">{https.address.replace("https://", "")}</strong>
        </Notice>
      )}
      <dl class="facts">
        <dt>Certificate</dt>
        <dd>
          {sources[https.mode]}
          {until && `, until ${until.toLocaleDateString(undefined, { dateStyle: "long" })}`}
        </dd>
        {https.mode === "tailscale" && (
          <>
            <dt>Needs</dt>
            <dd>
              <code>{https.tailscale_command}</code>
            </dd>
          </>
        )}
      </dl>
      {https.mode === "authority" && <Trust https={https} />}
    </>
  );
}

function TurnOff({ https, onOff }: { https: Https; onOff: () => void }) {
  const [asking, setAsking] = useState(false);
  const { busy, error, run } = useAction();
  return (
    <>
      <Button kind="danger" onClick={() => setAsking(true)}>
        Turn off HTTPS
      </Button>
      {asking && (
        <Dialog title="Turn off HTTPS?" onClose={() => setAsking(false)}>
          <p>
            Every phone, tablet and browser at {https.host} loses Sotto at once. If you have no passkey at localhost,
            you will need <code>sotto recover</code> to get back in.
          </p>
          {https.mode === "tailscale" && (
            <p>
              Also run <code>tailscale serve --https=443 off</code>.
            </p>
          )}
          <Failure error={error} />
          <div class="actions">
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button kind="danger" busy={busy} onClick={() => run(() => del("/v1/https").then(onOff))}>
              Turn off
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** It goes by the answer to each change, since the address that this page is at may be gone by then. */
function Step({ loaded, token }: { loaded: Https; token?: string }) {
  const [https, setHttps] = useState(loaded);
  const [changing, setChanging] = useState(false);
  const choose = async (choice: object) => {
    setHttps(await (token ? post<Https>("/v1/setup/https", { token, choice }) : put<Https>("/v1/https", choice)));
    setChanging(false);
  };
  if (changing || !https.mode) {
    const cancel = changing ? () => setChanging(false) : undefined;
    return <HttpsForm now={https} hasKeys={!token} onChoose={choose} onCancel={cancel} />;
  }
  const next = token ? `${https.address}/#/setup/${token}/passkey` : https.passkey_link;
  return (
    <div class="stack">
      <Summary https={https} />
      {https.passkey_link && <p>Last, make your passkey for the new name. The link works once, within an hour.</p>}
      <div class="row">
        {next && (
          <LinkButton kind="primary" href={next} target={token ? undefined : "_blank"}>
            Continue at the new address
          </LinkButton>
        )}
        <Button onClick={() => setChanging(true)}>Change</Button>
        {!token && <TurnOff https={https} onOff={() => setHttps({ ...https, mode: "" })} />}
      </div>
    </div>
  );
}

/** The one step that gives Sotto a trusted name: for an owner or, at first run, for whoever holds the set-up `token`. */
export function HttpsSetup({ token }: { token?: string }) {
  const load = () => (token ? post<Https>("/v1/setup/https/state", { token }) : get<Https>("/v1/https"));
  return <Loaded from={useLoad(load, [token])}>{(loaded) => <Step loaded={loaded} token={token} />}</Loaded>;
}
