import { useState } from "preact/hooks";
import { post } from "../../api";
import { Button, Card, Failure, Field, Form, Notice, Select, Shown, Switch, useAction } from "../../ui";

interface Answer {
  action: string;
  tier: string;
  rule: string;
  reason: string;
}

const outcomes: Record<string, string> = {
  none: "It would need no further proof.",
  voice: "It would need a spoken yes.",
  voice_challenge: "It would need one-time words.",
  phone_tap: "It would need a passkey.",
  deny: "It would be refused.",
};

const sources = [
  { value: "user_voice", label: "A person" },
  { value: "agent_initiated", label: "An agent" },
  { value: "from_content", label: "Outside text" },
];

const example = {
  type: "lock.unlock",
  targets: "lock.front_door",
  role: "member",
  user: "",
  room: "",
  source: "user_voice",
  amount: "",
  spent: "",
  counterparty: "",
  params: "",
  known: false,
};

/** Rates a made-up action by the text in the editor, saved or not. Nothing is run. */
export function WhatIf({ policy }: { policy: string }) {
  const [form, setForm] = useState(example);
  const [answer, setAnswer] = useState<Answer & { asked: string }>();
  const asking = useAction();
  const question = {
    ...form,
    text: policy,
    type: form.type.trim(),
    targets: form.targets.split(/[\s,]+/).filter(Boolean),
    spent: form.spent || "0",
  };
  const asked = JSON.stringify(question);
  const ask = async () => setAnswer({ ...(await post<Answer>("/v1/policy/explain", question)), asked });
  const bind = (key: Exclude<keyof typeof form, "known">) => ({
    value: form[key],
    onChange: (value: string) => setForm({ ...form, [key]: value }),
    autocapitalize: "off" as const,
  });
  return (
    <Card title="What would happen if…" lead="Try the rules above, saved or not. Nothing is run.">
      <Form onSubmit={() => asking.run(ask)}>
        <div class="row">
          <Field label="Action" {...bind("type")} required />
          <Field label="Devices" {...bind("targets")} />
          <Select label="Asked by" {...bind("role")} options={["owner", "member", "child", "guest"]} />
        </div>
        <details>
          <summary>Money and more</summary>
          <div class="stack">
            <div class="row">
              <Field label="Amount" {...bind("amount")} inputMode="decimal" />
              <Field label="Spent today" {...bind("spent")} inputMode="decimal" />
              <Field label="Payee" {...bind("counterparty")} />
            </div>
            <Switch label="The payee is known" checked={form.known} onChange={(known) => setForm({ ...form, known })} />
            <div class="row">
              <Field label="Their name" {...bind("user")} />
              <Field label="Room" {...bind("room")} />
              <Select label="The idea came from" {...bind("source")} options={sources} />
            </div>
            <Field label="Parameters, as JSON" {...bind("params")} />
          </div>
        </details>
        <Button type="submit" busy={asking.busy}>
          Try it
        </Button>
      </Form>
      <Failure error={asking.error} />
      {answer?.asked === asked && (
        <Notice>
          <strong>{outcomes[answer.tier]}</strong>
          <dl class="facts">
            <dt>Action</dt>
            <dd>
              <Shown text={answer.action} />
            </dd>
            <dt>Rule</dt>
            <dd>
              <Shown text={answer.rule} />
            </dd>
            {answer.reason && (
              <>
                <dt>Reason</dt>
                <dd>
                  <Shown text={answer.reason} />
                </dd>
              </>
            )}
          </dl>
        </Notice>
      )}
    </Card>
  );
}
