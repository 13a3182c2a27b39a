import { Allowed, desk, HeldCalls, Runs } from "../agents";
import { useSession } from "../session";
import { Private } from "../shell/Private";
import { Card, Empty, LinkButton, Logo, Shown } from "../ui";
import { Approvals } from "./Approvals";
import { Inbox } from "./Inbox";
import { Notices } from "./Notices";
import { Unlock } from "./Unlock";

function Stranger() {
  return (
    <Card>
      <Empty icon="phone" title="This phone is not paired">
        Pair it under Devices and keys in the control panel, or sign in with your passkey.
      </Empty>
      <LinkButton kind="primary" size="large" icon="key" class="phone-wide" href="#/signin">
        Sign in
      </LinkButton>
    </Card>
  );
}

export function Phone() {
  const session = useSession();
  const member = session.member || session.browser?.member;
  const { held = [], runs = [], allowed = [] } = desk.use() ?? {};
  return (
    <main class="phone stack">
      <header class="row spread">
        <h1>
          <Logo />
        </h1>
        {member && (
          <span class="muted">
            <Shown text={member} />
          </span>
        )}
      </header>
      {member ? (
        <div class="stack" key={member}>
          <h2 class="visually-hidden">Approvals</h2>
          <Private level="secret">
            <HeldCalls held={held} />
            <Approvals quiet={held.length > 0} />
            <Runs runs={runs} />
            <Allowed allowed={allowed} />
            <Inbox />
          </Private>
          <Unlock />
          <Notices />
          {session.signed_in && (
            <LinkButton kind="quiet" class="phone-wide" href="#/panel">
              Control panel
            </LinkButton>
          )}
        </div>
      ) : (
        <Stranger />
      )}
    </main>
  );
}
