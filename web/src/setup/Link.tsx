import { useState } from "preact/hooks";
import { post } from "../api";
import { HttpsSetup } from "../connections";
import { Redirect, redirect } from "../navigation";
import { create } from "../passkey";
import { refreshSession, useSession } from "../session";
import { Button, Choice, Failure, Field, Form, LinkButton, Notice, Select, Spinner, useAction, useLoad } from "../ui";
import { keepStep, unfinishedStep } from "./progress";
import { Step } from "./Step";

interface Check {
  address: string;
  recovery: boolean;
  /** Set when the link only adds a passkey for this member. */
  member?: string;
  owners?: string[] | null;
}

type Props = Check & { token: string };

/** What a one-time link opens: the address, and then a passkey for it. */
export function Link({ token, settled }: { token: string; settled: boolean }) {
  const { signed_in, agents_only } = useSession();
  const { data, error } = useLoad(() => post<Check>("/v1/setup/check", { token }));
  if (error && signed_in && unfinishedStep()) return <Redirect to="/" />;
  if (error) {
    const help = (
      <p class="hint">
        For a new link, ask an owner, or stop Sotto and run <code>sotto recover</code> on its computer.
      </p>
    );
    return (
      <Step icon="lock" title="This link cannot be used" lead={error} below={help}>
        <LinkButton kind="primary" size="large" href="#/">
          {signed_in ? "Open Sotto" : "Go to sign-in"}
        </LinkButton>
      </Step>
    );
  }
  if (!data) return <Spinner />;
  return settled || data.member || agents_only ? (
    <Passkey token={token} {...data} />
  ) : (
    <Address token={token} {...data} />
  );
}

function Address({ token, recovery }: Props) {
  const secure = location.protocol === "https:";
  const [where, setWhere] = useState<"here" | "house">("here");
  const { busy, error, run } = useAction();
  // A passkey needs a name, which 127.0.0.1 is not.
  const here = secure ? location.origin : `http://localhost:${location.port || 80}`;
  const settle = async () => {
    await post("/v1/setup/address", { token, address: here });
    location.assign(`${here}/#/setup/${token}/passkey`);
  };
  const options = [
    {
      value: "here",
      label: secure ? "At this address" : "On this computer",
      hint: secure ? here : `${here}. You can add phones and tablets later.`,
    },
    {
      value: "house",
      label: secure ? "At another address" : "On phones and tablets too",
      hint: "Sotto gets a trusted HTTPS name on your network.",
    },
  ] as const;
  return (
    <Step
      step={recovery ? undefined : "address"}
      icon="home"
      title={recovery ? "Get back into Sotto" : "Welcome to Sotto"}
      lead="A passkey belongs to one address, so that comes first."
    >
      <Choice label="Where will you open Sotto?" value={where} onChange={setWhere} options={options} />
      {where === "house" ? (
        <HttpsSetup token={token} />
      ) : (
        <>
          <Failure error={error} />
          <Button kind="primary" size="large" busy={busy} onClick={() => run(settle)}>
            Continue
          </Button>
        </>
      )}
    </Step>
  );
}

function Passkey({ token, recovery, member, owners }: Props) {
  const { agents_only } = useSession();
  const brief = recovery || agents_only;
  const [name, setName] = useState(owners?.[0] ?? "");
  const { busy, error, run } = useAction();
  const enrol = async () => {
    const { options } = await post<{ options: unknown }>("/v1/setup/begin", { token, name: name.trim() });
    await post("/v1/setup/finish", { token, credential: await create(options) });
    keepStep(brief ? undefined : "voice");
    await refreshSession();
    redirect(recovery ? "/panel/devices" : agents_only ? "/panel/agents" : "/setup/voice");
  };
  return (
    <Step
      step={brief ? undefined : "passkey"}
      icon="key"
      title={recovery ? "Make a new passkey" : "Make your passkey"}
      lead="Your fingerprint, face or screen lock signs you in and approves what matters. There is no password."
    >
      {recovery && !member && (
        <Notice tone="warning">This is a recovery link. It is in the ledger, and the owners are told.</Notice>
      )}
      <Form onSubmit={() => run(enrol)}>
        {recovery && owners?.length ? (
          <Select label="Your name" options={owners} value={name} onChange={setName} />
        ) : (
          <Field
            label="Your name"
            hint="What Sotto will call you."
            autocomplete="given-name"
            required
            value={name}
            onChange={setName}
          />
        )}
        <Failure error={error} />
        <Button type="submit" kind="primary" size="large" busy={busy}>
          Create a passkey
        </Button>
        {!member && !agents_only && (
          <LinkButton kind="quiet" href={`#/setup/${token}`}>
            {recovery ? "Change the address first" : "Back"}
          </LinkButton>
        )}
      </Form>
    </Step>
  );
}
