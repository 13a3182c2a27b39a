import { useState } from "preact/hooks";
import { post, put } from "../../api";
import { useSession } from "../../session";
import {
  Badge,
  Button,
  Card,
  Dialog,
  Failure,
  Form,
  Icon,
  LinkButton,
  Select,
  Shown,
  Switch,
  useAction,
  when,
} from "../../ui";
import { Revoke } from "./Revoke";
import { Scan } from "./Scan";
import type { CardProps, Invitation, Key } from "./types";

const title = (key: Key) => `${key.member}’s ${key.passkey ? "passkey" : "device key"}`;

function details(key: Key) {
  if (!key.created) return `Enrolled from the command line · ${key.id.slice(0, 8)}`;
  return [key.name, key.host, key.synced ? "Synced" : "Hardware-bound", `Added ${when(key.created)}`]
    .filter(Boolean)
    .join(" · ");
}

export function Keys({ keys, members, hardware_only, reload }: CardProps) {
  const owner = useSession().role === "owner";
  const [adding, setAdding] = useState(false);
  const { busy, error, run } = useAction();
  const isLast = (key: Key) =>
    key.current && !keys.some((k) => k.id !== key.id && k.passkey && k.member === key.member);
  const add = (
    <Button icon="plus" onClick={() => setAdding(true)}>
      Add a passkey
    </Button>
  );
  return (
    <Card title="Keys" lead="Keep a second one, in case the first is lost." actions={add}>
      <ul class="list devices">
        {keys.map((key) => (
          <li key={key.id}>
            <Icon name={key.passkey ? "key" : "token"} />
            <div class="grow">
              <div class="row">
                <strong>{title(key)}</strong>
                {key.current && <Badge tone="good">In use here</Badge>}
              </div>
              <p class="hint">
                <Shown text={details(key)} />
              </p>
            </div>
            <Revoke what={title(key)} path={`/v1/devices/keys/${key.id}`} onDone={reload}>
              It signs nothing from now on. Its sessions end, and so does the phone that made it.
              {isLast(key) && (
                <strong>
                  {" "}
                  This is your only passkey: to get back in you will need another owner’s help, or{" "}
                  <code>sotto recover</code>.
                </strong>
              )}
            </Revoke>
          </li>
        ))}
      </ul>
      {owner && (
        <div class="devices-option">
          <Switch
            label="Admit only hardware-bound keys"
            hint="Refuses passkeys that sync between devices, as those of Apple, Google and password managers do."
            checked={hardware_only}
            disabled={busy}
            onChange={(on) => run(() => put("/v1/devices/hardware-only", { on }).then(reload))}
          />
        </div>
      )}
      <Failure error={error} />
      {adding && <AddPasskey members={members} onClose={() => setAdding(false)} />}
    </Card>
  );
}

function AddPasskey({ members, onClose }: { members: string[]; onClose: () => void }) {
  const me = useSession().member;
  const [member, setMember] = useState(me);
  const [link, setLink] = useState<Invitation>();
  const { busy, error, run } = useAction();
  return (
    <Dialog title="Add a passkey" onClose={onClose}>
      {link ? (
        <PasskeyLink link={link} member={member} />
      ) : (
        <Form onSubmit={() => run(() => post<Invitation>("/v1/devices/links", { member }).then(setLink))}>
          <p class="muted">Your own passkey signs for a link, which makes the new one.</p>
          <Select label="For whom" options={members} value={member} onChange={setMember} />
          <Failure error={error} />
          <div class="actions">
            <Button type="submit" kind="primary" busy={busy}>
              Get a link
            </Button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}

export function PasskeyLink({ link, member }: { link: Invitation; member: string }) {
  return (
    <>
      <p class="muted">Whoever opens this link can make a passkey for {member}, so show it to nobody else.</p>
      <Scan {...link} />
      <div class="actions">
        <LinkButton kind="primary" href={link.url}>
          Open it here
        </LinkButton>
      </div>
    </>
  );
}
