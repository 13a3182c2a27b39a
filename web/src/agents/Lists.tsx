import type { ComponentProps } from "preact";
import { del, post } from "../api";
import { Badge, Button, Card, Failure, Shown, useAction, when } from "../ui";
import type { Run, Standing } from "./feed";
import { Code } from "./HeldCalls";

const states: Record<Run["state"], { label: string; tone?: ComponentProps<typeof Badge>["tone"] }> = {
  working: { label: "Working", tone: "good" },
  asking: { label: "Asking in its terminal", tone: "warning" },
  held: { label: "Held", tone: "warning" },
  idle: { label: "Idle" },
  paused: { label: "Paused", tone: "danger" },
  gone: { label: "Ended" },
};

function RunRow({ run }: { run: Run }) {
  const { busy, error, run: act } = useAction();
  const paused = run.state === "paused";
  const change = () => post(`/v1/agents/runs/${run.id}/${paused ? "resume" : "pause"}`);
  return (
    <li>
      <div class="grow stack tight">
        <div class="row">
          <strong>
            <Shown text={run.name} />
          </strong>
          <Badge tone={states[run.state].tone}>{states[run.state].label}</Badge>
        </div>
        {run.doing && run.state === "working" && <Shown text={`It is ${run.doing}`} />}
        <span class="hint">
          <Shown text={run.project} /> · {when(run.seen)}
        </span>
        <Failure error={error} />
      </div>
      {run.state !== "gone" && (
        <Button size="small" icon={paused ? "key" : undefined} busy={busy} onClick={() => act(change)}>
          {paused ? "Resume" : "Pause"}
        </Button>
      )}
    </li>
  );
}

export function Runs({ runs }: { runs: Run[] }) {
  if (!runs.length) return null;
  return (
    <Card title="Runs" lead="A paused agent can use no tool until your passkey resumes it.">
      <ul class="list">
        {runs.map((run) => (
          <RunRow key={run.id} run={run} />
        ))}
      </ul>
    </Card>
  );
}

function StandingRow({ allow: { id, scope, call, folder, uses, last_used } }: { allow: Standing }) {
  const { busy, error, run } = useAction();
  return (
    <li>
      <div class="grow stack tight">
        <Code text={call} />
        <span class="hint">
          {scope === "run" ? "For one run" : "Always"}, in <Shown text={folder} />
        </span>
        <span class="hint">
          {uses === 1 ? "1 use" : `${uses} uses`}
          {uses > 0 && ` · last ${when(last_used)}`}
        </span>
        <Failure error={error} />
      </div>
      <Button size="small" kind="danger" busy={busy} onClick={() => run(() => del(`/v1/agents/allowed/${id}`))}>
        Revoke
      </Button>
    </li>
  );
}

export function Allowed({ allowed }: { allowed: Standing[] }) {
  if (!allowed.length) return null;
  return (
    <Card title="Standing allows" lead="These pass without a question. Each use is in the ledger.">
      <ul class="list">
        {allowed.map((allow) => (
          <StandingRow key={allow.id} allow={allow} />
        ))}
      </ul>
    </Card>
  );
}
