import { useState } from "preact/hooks";
import { useSession } from "../../session";
import { Badge, Button, Card, Empty, Icon, Shown, when } from "../../ui";
import { Pairing } from "./Pairing";
import { Revoke } from "./Revoke";
import type { Browser, CardProps } from "./types";

const title = (b: Browser) => (b.kind === "wall" ? `Wall in the ${b.room}` : `${b.member}’s phone`);

export function Browsers(props: CardProps) {
  const { role, browser } = useSession();
  const [pairing, setPairing] = useState<Browser["kind"]>();
  const actions = (
    <>
      <Button onClick={() => setPairing("phone")}>Pair a phone</Button>
      {role === "owner" && <Button onClick={() => setPairing("wall")}>Pair a Wall</Button>}
    </>
  );
  return (
    <Card title="Phones and Walls" actions={actions}>
      {props.browsers.length === 0 ? (
        <Empty icon="phone" title="Nothing is paired yet">
          Until a phone is, approvals and private replies wait here, in your passkey session.
        </Empty>
      ) : (
        <ul class="list devices">
          {props.browsers.map((b) => (
            <li key={b.id}>
              <Icon name={b.kind} />
              <div class="grow">
                <div class="row">
                  <strong>{title(b)}</strong>
                  {b.id === browser?.id && <Badge tone="good">This browser</Badge>}
                </div>
                <p class="hint">
                  <Shown text={b.name} />
                  {b.name && " · "}Paired {when(b.paired)}
                </p>
              </div>
              <Revoke what={title(b)} path={`/v1/browsers/${b.id}`} onDone={props.reload}>
                It is cut off at once{b.key_id && ", and its passkey is revoked too"}. You can pair it again.
              </Revoke>
            </li>
          ))}
        </ul>
      )}
      {pairing && <Pairing {...props} kind={pairing} onClose={() => setPairing(undefined)} />}
    </Card>
  );
}
