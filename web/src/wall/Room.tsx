import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { post } from "../api";
import { signIn } from "../entry/SignIn";
import { Inbox } from "../phone";
import { signOut, useSession } from "../session";
import { Button, Card, Failure, Icon, type IconName, LinkButton, Notice, Switch, useAction } from "../ui";
import type { Link } from "./link";
import { capitalised, type State } from "./state";

interface FactProps {
  icon: IconName;
  on: boolean;
  title: string;
  children: ComponentChildren;
}

const Fact = ({ icon, on, title, children }: FactProps) => (
  <div class={on ? "wall-fact on" : "wall-fact"} role="status">
    <Icon name={icon} />
    <strong>{title}</strong>
    <span class="hint">{children}</span>
  </div>
);

const companies = {
  alone: ["Private", "Nobody else is here."],
  unknown: ["Not known to be private", "Sensitive things are kept back."],
  others: ["Not private", "Someone else may be here."],
  discreet: ["Discreet mode", "Private things are always kept back."],
} as const;

export function Presence({ state }: { state: State }) {
  const { signed_in, member } = useSession();
  const { busy, error, run } = useAction();
  const unlock = async () => {
    if (!signed_in) await signIn();
    await post("/v1/me/unlock", { room: state.room });
  };
  const { holders } = state;
  const held = holders.length > 0;
  const names = held ? new Intl.ListFormat("en").format(holders.map(capitalised)) : "Nobody";
  const company = state.discreet ? "discreet" : state.company;
  return (
    <Card class="wall-facts">
      <Fact
        icon={held ? "unlock" : "lock"}
        on={held}
        title={`${names} ${holders.length > 1 ? "hold" : "holds"} authority`}
      >
        {held ? "Commands are open to their voice." : "It takes a known face or a passkey."}
      </Fact>
      <Fact icon={company === "others" ? "people" : "person"} on={company === "alone"} title={companies[company][0]}>
        {companies[company][1]}
      </Fact>
      <Failure error={error} />
      {!holders.includes(member) && (
        <Button kind={held ? "plain" : "primary"} size="large" icon="key" busy={busy} onClick={() => run(unlock)}>
          Unlock with passkey
        </Button>
      )}
    </Card>
  );
}

// presence.SecureSearch
const searchMs = 10_000;

export function Switches({ state, link, connected }: { state: State; link: Link; connected: boolean }) {
  const { microphone, secure } = state;
  const [searching, setSearching] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSearching(false), secure ? 0 : searchMs);
    return () => clearTimeout(timer);
  }, [searching, secure]);
  const switchSecure = (on: boolean) => {
    link.press(on && !searching ? "secure_on" : "secure_off");
    setSearching(on && !searching);
  };
  return (
    <Card>
      <Switch
        label="Microphone"
        hint={microphone === "off" ? "Off. Nothing is heard." : "On"}
        checked={microphone !== "off"}
        disabled={!connected}
        onChange={(on) => link.press(on ? "pause" : "mic_off")}
      />
      <Switch
        label="Keep listening"
        hint={`No need to say “${state.name}”`}
        checked={microphone === "listening"}
        disabled={!connected || microphone === "off"}
        onChange={(on) => link.press(on ? "listen" : "pause")}
      />
      <Switch
        label="Secure"
        hint={
          searching && !secure
            ? "Looking for an owner’s face…"
            : "Holds an owner’s authority until another face is seen"
        }
        checked={secure}
        disabled={!connected}
        onChange={switchSecure}
      />
    </Card>
  );
}

export function Account({ state }: { state: State }) {
  const { signed_in } = useSession();
  const [inbox, setInbox] = useState(false);
  const { error, run } = useAction();
  return (
    <>
      <nav class="wall-links" aria-label="Account">
        {signed_in && (
          <Button kind="quiet" size="small" aria-expanded={inbox} onClick={() => setInbox(!inbox)}>
            Inbox
          </Button>
        )}
        <LinkButton kind="quiet" size="small" href="#/panel">
          Control panel
        </LinkButton>
        {signed_in && (
          <Button kind="quiet" size="small" onClick={() => run(signOut)}>
            Sign out
          </Button>
        )}
      </nav>
      <Failure error={error} />
      {signed_in && inbox && state.show_inbox && <Inbox />}
      {signed_in && inbox && !state.show_inbox && (
        <Notice>
          Your inbox opens here only while the room is private.{state.discreet || " If it is, type “I’m alone”."}
        </Notice>
      )}
    </>
  );
}
