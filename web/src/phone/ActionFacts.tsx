import type { ComponentChildren } from "preact";
import { Shown } from "../ui";

export interface Action {
  type: string;
  targets?: { id: string; name?: string; class?: string }[];
  params?: Record<string, unknown>;
  amount?: string;
  currency?: string;
  counterparty?: string;
  known_counterparty?: boolean;
  source: string;
  origin?: string;
}

export interface Asker {
  user?: string;
  role?: string;
  room?: string;
  agent?: string;
  client?: string;
}

const sources: Record<string, string> = {
  user_voice: "The asker's own words",
  agent_initiated: "An agent's own idea",
  from_content: "Outside text",
};

function Fact({ name, children }: { name: ComponentChildren; children: ComponentChildren }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export const Text = ({ name, text }: { name: string; text?: string }) =>
  text ? (
    <Fact name={name}>
      <Shown text={text} />
    </Fact>
  ) : null;

/** Each value is boxed, so that its own line breaks cannot pass for more of the page. */
function Values({ of }: { of: object }) {
  return (
    <dl class="action-values">
      {Object.entries(of).map(([name, value]: [string, unknown]) => (
        <Fact key={name} name={<Shown text={name} />}>
          <Shown text={typeof value === "string" && value ? value : JSON.stringify(value, null, 2)} />
        </Fact>
      ))}
    </dl>
  );
}

/** All that a signature would cover. A field that this page has no words for is shown as it came. */
export function ActionFacts({ action, asker, reason }: { action: Action; asker: Asker; reason: string }) {
  const { type, targets, params, amount, currency, counterparty, known_counterparty, source, origin, ...rest } = action;
  const { user, role, room, agent, client } = asker;
  return (
    <>
      <dl class="facts">
        {targets?.map((target, i) => (
          <Fact key={i} name={i === 0 && (targets.length > 1 ? "Devices" : "Device")}>
            {target.name && <Shown text={target.name} />}
            <div class="hint">
              <Shown text={target.class ? `${target.id} (${target.class})` : target.id} />
            </div>
          </Fact>
        ))}
        <Text name="Amount" text={[amount, currency].filter(Boolean).join(" ")} />
        {counterparty && (
          <Fact name="To">
            <Shown text={counterparty} />
            <div class="hint">{known_counterparty ? "Known to the household" : "New to the household"}</div>
          </Fact>
        )}
        <Text name="Asked by" text={user ? (role ? `${user} (${role})` : user) : "Someone Sotto could not identify"} />
        <Text name="Room" text={room} />
        <Text name="Agent" text={agent} />
        <Text name="Through" text={client === "assistant" ? "" : client} />
        <Text name="Origin" text={[sources[source] ?? source, origin].filter(Boolean).join(": ")} />
        <Text name="Reason" text={reason} />
        <Text name="Call" text={type} />
      </dl>
      {[params, rest].map((values, i) => values && Object.keys(values).length > 0 && <Values key={i} of={values} />)}
    </>
  );
}
