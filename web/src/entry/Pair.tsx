import { useEffect, useState } from "preact/hooks";
import { post } from "../api";
import { redirect } from "../navigation";
import { create } from "../passkey";
import { refreshSession } from "../session";
import { Sheet } from "../shell/Sheet";
import { Button, Failure, Field, Form, Spinner, useAction, useLoad } from "../ui";
import "./entry.css";

interface Claim {
  code: string;
  kind: "wall" | "phone";
}

interface Finish {
  state: "waiting" | "paired";
  options?: unknown;
}

const finish = (token: string) => post<Finish>("/v1/pairings/finish", { token });

// A link is claimed once, so a reload has to remember the claim.
const claimKey = (token: string) => `sotto.pair.${token}`;

async function arrive(token: string, kind: Claim["kind"]) {
  await refreshSession();
  sessionStorage.removeItem(claimKey(token));
  redirect(`/${kind}`);
}

/** What a new phone or Wall sees after the QR code. */
export const Pair = ({ rest }: { rest: string }) => <Steps key={rest} token={rest} />;

function Steps({ token }: { token: string }) {
  const [claim, setClaim] = useState<Claim | null>(() => JSON.parse(sessionStorage.getItem(claimKey(token)) ?? "null"));
  const [needsKey, setNeedsKey] = useState(false);
  const claimed = (claim: Claim) => {
    sessionStorage.setItem(claimKey(token), JSON.stringify(claim));
    setClaim(claim);
  };
  if (!claim) return <Name token={token} onClaimed={claimed} />;
  return needsKey ? <Key token={token} /> : <Code token={token} claim={claim} onNeedsKey={() => setNeedsKey(true)} />;
}

function Name({ token, onClaimed }: { token: string; onClaimed: (claim: Claim) => void }) {
  const [name, setName] = useState("");
  const { busy, error, run } = useAction();
  const claim = async () => onClaimed(await post<Claim>("/v1/pairings/claim", { token, name: name.trim() }));
  return (
    <Sheet icon="link" title="Pair this device" lead="Give it a name that you will know in the list of devices.">
      <Form onSubmit={() => run(claim)}>
        <Field
          label="Device name"
          placeholder="Kitchen tablet"
          required
          maxLength={40}
          value={name}
          onChange={setName}
        />
        <Failure error={error} />
        <Button type="submit" kind="primary" size="large" busy={busy}>
          Pair
        </Button>
      </Form>
    </Sheet>
  );
}

function Code({ token, claim, onNeedsKey }: { token: string; claim: Claim; onNeedsKey: () => void }) {
  const [ended, setEnded] = useState<string>();
  const { error } = useLoad(
    async () => {
      if (ended) return;
      const { state, options } = await finish(token);
      if (options) onNeedsKey();
      else if (state === "paired") await arrive(token, claim.kind);
    },
    [ended],
    700,
  );
  useEffect(() => setEnded((earlier) => earlier ?? error), [error]);
  if (ended) {
    return (
      <Sheet icon="link" title="This pairing has ended" lead="Start again under Devices in the control panel.">
        <Failure error={ended} />
      </Sheet>
    );
  }
  return (
    <Sheet icon="shield" title="Confirm this code" lead="Type it on the screen that showed the QR code.">
      <output class="pair-code" aria-label="Confirming code">
        {claim.code}
      </output>
      <div class="row muted pair-waiting">
        <Spinner label="Waiting" />
        Waiting for the other screen
      </div>
    </Sheet>
  );
}

function Key({ token }: { token: string }) {
  const { busy, error, run } = useAction();
  const save = async () => {
    const { options } = await finish(token); // a fresh challenge for each try
    await post("/v1/pairings/key", { token, credential: await create(options) });
    await arrive(token, "phone");
  };
  return (
    <Sheet
      icon="key"
      title="Make this phone’s passkey"
      lead="You will approve actions with your fingerprint, face or screen lock."
    >
      <Failure error={error} />
      <Button kind="primary" size="large" busy={busy} onClick={() => run(save)}>
        Create a passkey
      </Button>
    </Sheet>
  );
}
