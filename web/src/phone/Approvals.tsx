import { get, post } from "../api";
import { assert, type PasskeyOptions } from "../passkey";
import { Button, Card, Empty, Failure, Loaded, Notice, Shown, useAction, useLoad } from "../ui";
import { ActionFacts, type Action, type Asker } from "./ActionFacts";
import { Countdown, useJustMoved, useOutcome } from "./answering";

interface Waiting {
  id: string;
  description: string;
  action: Action;
  asker: Asker;
  reason: string;
  expires: string;
  options: PasskeyOptions;
}

/** Keeps as text the numbers that JavaScript would round, so that what is shown is what is signed. */
const parseExactly = (json: string): unknown =>
  JSON.parse(
    json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g, (token, number?: string) =>
      number && String(Number(number)) !== number ? `"${number}"` : token,
    ),
  );

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

interface RequestProps {
  request: Waiting;
  place: number;
  onSettled: (outcome: string) => Promise<void>;
}

function Request({ request, place, onSettled }: RequestProps) {
  const [allowing, denying] = [useAction(), useAction()];
  const moved = useJustMoved(place);
  const path = `/v1/me/waiting/${request.id}`;
  const allow = async () => {
    await post(`${path}/allow`, { credential: await assert(request.options) });
    await onSettled(`Allowed: ${request.description}`);
  };
  const deny = async () => {
    await post(`${path}/deny`);
    await onSettled(`Denied: ${request.description}`);
  };
  return (
    <Card class="approval">
      <div class="row spread">
        <span class="hint">Waiting for your answer</span>
        <Countdown to={request.expires} />
      </div>
      <h3>
        <Shown text={capitalised(request.description)} />
      </h3>
      {request.action.source === "from_content" && (
        <Notice tone="warning">This came from outside text. Allow it only if you want it yourself.</Notice>
      )}
      <ActionFacts action={request.action} asker={request.asker} reason={request.reason} />
      <Failure error={denying.error ?? allowing.error} />
      <div class="approval-answers">
        <Button size="large" busy={denying.busy} onClick={() => denying.run(deny)}>
          Deny
        </Button>
        <Button
          size="large"
          kind="primary"
          icon="key"
          busy={allowing.busy}
          disabled={moved}
          onClick={() => allowing.run(allow)}
        >
          Allow
        </Button>
      </div>
    </Card>
  );
}

/** What waits for this member's passkey. If `quiet`, it draws nothing while nothing waits. */
export function Approvals({ quiet }: { quiet?: boolean }) {
  const waiting = useLoad(() => get<Waiting[]>("/v1/me/waiting", parseExactly), [], 1000);
  const [outcome, setOutcome] = useOutcome();
  const settled = async (line: string) => {
    await waiting.reload();
    setOutcome(line);
  };
  const count = waiting.data?.length ?? 0;
  if (quiet && !count && !outcome) return null;
  return (
    <div class="stack">
      <span class="visually-hidden" role="status">
        {count > 0 && `${count} waiting for your answer`}
      </span>
      <Loaded from={waiting}>
        {(requests) =>
          requests.map((request, i) => <Request key={request.id} request={request} place={i} onSettled={settled} />)
        }
      </Loaded>
      {outcome}
      {waiting.data && !count && !quiet && (
        <Card>
          <Empty icon="check" title="Nothing is waiting">
            What needs your passkey appears here.
          </Empty>
        </Card>
      )}
    </div>
  );
}
