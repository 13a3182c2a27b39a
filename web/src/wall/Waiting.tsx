import { HeldCalls } from "../agents";
import { Approvals } from "../phone";
import { Button, Card, Shown } from "../ui";
import type { Link } from "./link";
import { capitalised, type State, type Waiting as Request } from "./state";

const wants: Record<Request["tier"], string> = {
  voice: "Waiting for a yes or a no",
  voice_challenge: "Waiting for the one-time words",
  phone_tap: "Waiting for a passkey",
};

export function Waiting({ state, link }: { state: State; link: Link }) {
  const own = state.show_approvals && !state.waiting.some(({ tier }) => tier !== "phone_tap");
  const others = state.waiting.filter(({ viewers }) => !(own && viewers));
  return (
    <div class="wall-waiting" aria-live="polite">
      {others.map(({ id, tier, description, words }) => (
        <Card key={id} class="wall-request">
          <div class="grow">
            <p class="wall-who">{wants[tier]}</p>
            <h2>{description ? <Shown text={capitalised(description)} /> : "A private request"}</h2>
            {words && (
              <p class="wall-words">
                <span class="muted">Say</span> <q>{words}</q>
              </p>
            )}
          </div>
          <Button size="large" kind="danger" onClick={() => link.deny(id)}>
            Deny
          </Button>
        </Card>
      ))}
      <HeldCalls held={state.held} />
      {own && <Approvals quiet />}
    </div>
  );
}
