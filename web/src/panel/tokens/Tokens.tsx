import { useState } from "preact/hooks";
import { del, get, post } from "../../api";
import {
  Badge,
  Button,
  Card,
  Dialog,
  Empty,
  Failure,
  Field,
  Form,
  Loaded,
  Notice,
  Page,
  Switch,
  useAction,
  useLoad,
} from "../../ui";

interface Token {
  name: string;
  scopes: string[];
}

const scopes = {
  check: "Ask whether a reply may be spoken.",
  approvals: "Ask for approval of its own actions.",
  keys: "Register the keys that approve those.",
  voice: "Ask which member is speaking.",
  speech: "Turn text into speech, and speech into text.",
};

export function Tokens() {
  const tokens = useLoad(() => get<Token[]>("/v1/clients"));
  const [creating, setCreating] = useState(false);
  const revoking = useAction();
  const revoke = (name: string) => revoking.run(() => del(`/v1/clients/${name}`).then(tokens.reload));
  return (
    <Page
      title="Client tokens"
      lead="For other programs that use Sotto's guard and speech. None opens the house."
      actions={
        <Button kind="primary" icon="plus" onClick={() => setCreating(true)}>
          New token
        </Button>
      }
    >
      <Failure error={revoking.error} />
      <Card>
        <Loaded from={tokens}>
          {(list) =>
            list.length ? (
              <ul class="list">
                {list.map(({ name, scopes }) => (
                  <li key={name}>
                    <div class="grow stack tight">
                      <strong>{name}</strong>
                      <div class="row">
                        {scopes.map((scope) => (
                          <Badge key={scope}>{scope}</Badge>
                        ))}
                      </div>
                    </div>
                    <Button kind="danger" size="small" aria-label={`Revoke ${name}`} onClick={() => revoke(name)}>
                      Revoke
                    </Button>
                  </li>
                ))}
              </ul>
            ) : (
              <Empty icon="token" title="No tokens">
                No other program may call Sotto.
              </Empty>
            )
          }
        </Loaded>
      </Card>
      {creating && (
        <Dialog title="New token" onClose={() => setCreating(false)}>
          <NewToken existing={tokens.data ?? []} reload={tokens.reload} />
        </Dialog>
      )}
    </Page>
  );
}

function NewToken({ existing, reload }: { existing: Token[]; reload: () => Promise<void> }) {
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState(["check"]);
  const [secret, setSecret] = useState<string>();
  const creating = useAction();
  const create = async () => {
    setSecret((await post<{ token: string }>("/v1/clients", { name: name.trim(), scopes: chosen })).token);
    await reload();
  };
  if (secret) return <Secret secret={secret} />;
  return (
    <Form onSubmit={() => creating.run(create)}>
      <Field
        label="Name"
        hint={
          existing.some((token) => token.name === name.trim().toLowerCase())
            ? "This program's present token will stop working."
            : "Of the program, such as kitchen-radio."
        }
        value={name}
        onChange={setName}
        required
        maxLength={32}
        autocapitalize="off"
      />
      {Object.entries(scopes).map(([scope, hint]) => (
        <Switch
          key={scope}
          label={scope}
          hint={hint}
          checked={chosen.includes(scope)}
          onChange={(on) => setChosen(on ? [...chosen, scope] : chosen.filter((other) => other !== scope))}
        />
      ))}
      <Failure error={creating.error} />
      <Button kind="primary" type="submit" busy={creating.busy} disabled={!chosen.length}>
        Create token
      </Button>
    </Form>
  );
}

function Secret({ secret }: { secret: string }) {
  const [copied, setCopied] = useState(false);
  const copying = useAction();
  return (
    <>
      <Notice tone="warning">Copy it now. It is shown only this once.</Notice>
      <Field
        label="Token"
        value={secret}
        onChange={() => undefined}
        readOnly
        onFocus={(e) => e.currentTarget.select()}
      />
      <Failure error={copying.error} />
      <Button
        kind="primary"
        icon={copied ? "check" : "copy"}
        onClick={() => copying.run(() => navigator.clipboard.writeText(secret).then(() => setCopied(true)))}
      >
        {copied ? "Copied" : "Copy"}
      </Button>
    </>
  );
}
