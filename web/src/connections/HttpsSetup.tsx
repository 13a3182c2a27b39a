import { useState } from "preact/hooks";
import { del, get, post, put } from "../api";
import { refreshSession } from "../session";
import { Button, Failure, LinkButton, Loaded, Notice, Shown, useAction, useLoad } from "../ui";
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
        <Notice tone="good">HTTPS is on.</Notice>
      )}
      <dl class="facts">
        <dt>Address</dt>
        <dd>{https.address}</dd>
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

/** The one step that gives Sotto a trusted name: for an owner or, at first run, for whoever holds the set-up `token`. */
export function HttpsSetup({ token }: { token?: string }) {
  const state = useLoad(
    () => (token ? post<Https>("/v1/setup/https/state", { token }) : get<Https>("/v1/https")),
    [token],
  );
  const [changing, setChanging] = useState(false);
  const { busy, error, run } = useAction();
  const reload = () => Promise.all([state.reload(), refreshSession()]);
  const choose = async (choice: object) => {
    await (token ? post("/v1/setup/https", { token, choice }) : put("/v1/https", choice));
    await reload();
    setChanging(false);
  };
  return (
    <Loaded from={state}>
      {(https) =>
        changing || !https.mode ? (
          <HttpsForm
            now={https}
            hasKeys={!token}
            onChoose={choose}
            onCancel={changing ? () => setChanging(false) : undefined}
          />
        ) : (
          <div class="stack">
            <Summary https={https} />
            <Failure error={error} />
            <div class="row">
              {token && location.origin !== https.address && (
                <LinkButton kind="primary" href={`${https.address}/#/setup/${token}`}>
                  Continue at {https.host}
                </LinkButton>
              )}
              <Button onClick={() => setChanging(true)}>Change</Button>
              {!token && (
                <Button kind="danger" busy={busy} onClick={() => run(() => del("/v1/https").then(reload))}>
                  Turn off HTTPS
                </Button>
              )}
            </div>
          </div>
        )
      }
    </Loaded>
  );
}
