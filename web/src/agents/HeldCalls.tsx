import { useEffect, useState } from "preact/hooks";
import { post } from "../api";
import { assert, type PasskeyOptions } from "../passkey";
import { Text } from "../phone/ActionFacts";
import { Countdown, useJustMoved, useOutcome } from "../phone/answering";
import { Button, Card, Failure, Field, Form, Notice, Shown, useAction } from "../ui";
import type { Call, Held } from "./feed";
import "./agents.css";

const answers = [
  { scope: "once", label: "Allow once", outcome: "Allowed once." },
  { scope: "run", label: "Allow for this run", outcome: "Allowed for this run." },
  { scope: "project", label: "Always in this project", outcome: "Allowed always in this project." },
];

export const Code = ({ text }: { text: string }) => (
  <pre class="agent-code">
    <Shown text={text} />
  </pre>
);

function Whole({ call }: { call: Call }) {
  return (
    <>
      <h3>
        <Shown text={call.agent} /> wants to <Shown text={call.reason} />
      </h3>
      {call.origin && (
        <Notice tone="warning">
          This agent has read outside text: <Shown text={call.origin} />. Allow it only if you want it yourself.
        </Notice>
      )}
      {call.command && <Code text={call.command} />}
      {call.input && (
        <div class="stack tight">
          <span class="hint">{call.command ? "The rest of its input" : "Its input"}</span>
          <Code text={call.input} />
        </div>
      )}
      <dl class="facts">
        <Text name="Project" text={call.project} />
        <Text name="Folder" text={call.folder} />
        <Text name="Files" text={call.paths?.join("\n")} />
        <Text name="Addresses" text={call.urls?.join("\n")} />
        <Text name="Tool" text={call.tool} />
        <Text name="Server" text={call.server} />
      </dl>
    </>
  );
}

interface Props {
  held: Held;
  place: number;
  onSettled: (outcome: string) => void;
}

function HeldCall({ held: { id, expires, call }, place, onSettled }: Props) {
  const [allowing, denying] = [useAction(), useAction()];
  const [chosen, setChosen] = useState("");
  const [reason, setReason] = useState("");
  const moved = useJustMoved(place, true); // an agent's next call may land just where its last one was
  const path = `/v1/agents/held/${id}`;
  const allow = async (scope: string, outcome: string) => {
    setChosen(scope);
    const { request, options } = await post<{ request: string; options: PasskeyOptions }>(`${path}/begin`, { scope });
    await post(`/v1/agents/held/${request}/allow`, { credential: await assert(options) });
    onSettled(outcome);
  };
  const deny = async () => {
    await post(`${path}/deny`, { reason });
    onSettled("Denied.");
  };
  return (
    <Card class="approval agent-held">
      <div class="row spread">
        <span class="hint">{call ? "Held for your answer" : "Held for its owner"}</span>
        <Countdown to={expires} />
      </div>
      {call ? (
        <>
          <Whole call={call} />
          <div class="agent-allows">
            {answers.map(({ scope, label, outcome }, i) => (
              <Button
                key={scope}
                kind={i === 0 ? "primary" : "plain"}
                icon="key"
                busy={allowing.busy && chosen === scope}
                disabled={moved || (allowing.busy && chosen !== scope)}
                onClick={() => allowing.run(() => allow(scope, outcome))}
              >
                {label}
              </Button>
            ))}
          </div>
          <p class="hint">A lasting allow covers only this same call in this folder, and you can revoke it.</p>
        </>
      ) : (
        <div>
          <h3>An agent is waiting</h3>
          <p class="muted">
            What it wants is shown once its owner holds authority here, in private. Anyone can deny it.
          </p>
        </div>
      )}
      <Failure error={denying.error ?? allowing.error} />
      <Form class={call ? "row agent-deny" : "row"} onSubmit={() => denying.run(deny)}>
        {call && <Field label="Reason for the agent (optional)" maxLength={500} value={reason} onChange={setReason} />}
        <Button type="submit" kind="danger" busy={denying.busy}>
          Deny
        </Button>
      </Form>
    </Card>
  );
}

/** Held calls, each whole, with its answers. */
export function HeldCalls({ held }: { held: Held[] }) {
  const [outcome, tell] = useOutcome();
  // An earlier answer must not seem to be about a call that has just come.
  const newest = held.at(-1)?.id;
  useEffect(() => void (newest && tell("")), [newest]);
  return (
    <>
      {held.map((one, i) => (
        <HeldCall key={one.id} held={one} place={i} onSettled={tell} />
      ))}
      {outcome}
    </>
  );
}
