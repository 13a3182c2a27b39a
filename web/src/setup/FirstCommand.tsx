import type { ComponentChildren } from "preact";
import { get, post } from "../api";
import { navigate } from "../navigation";
import { useSession } from "../session";
import { useAbout } from "../shell/about";
import { Button, Failure, useAction, useLoad } from "../ui";
import { WallForm } from "../wall/WallForm";
import { keepStep } from "./progress";
import { Step } from "./Step";

function finish(at: string) {
  keepStep(undefined);
  navigate(at);
}

/** Makes this browser a Wall, and then opens it, unlocked, with something to say. */
export function FirstCommand({ below }: { below: ComponentChildren }) {
  const { browser, member } = useSession();
  // Whoever skipped the voice step sounds like a guest.
  const members = useLoad(() => get<{ name: string; voice: boolean }[]>("/v1/members"));
  const heard = members.data?.find(({ name }) => name === member)?.voice;
  const skip = (
    <Button kind="quiet" onClick={() => finish("/panel")}>
      Skip to the control panel
    </Button>
  );
  if (browser?.kind === "wall") {
    return (
      <Step
        step="command"
        icon="chat"
        title="Try a first command"
        lead={`Your passkey unlocks the room for 15 minutes. Then ${heard ? "say or type" : "type"}:`}
        below={below}
      >
        <Unlock room={browser.room} />
        {skip}
      </Step>
    );
  }
  return (
    <Step
      step="command"
      icon="wall"
      title="Give the room a Wall"
      lead="A Wall is a room’s screen, microphone, speaker and camera. Any browser can be one."
      below={below}
    >
      <WallForm />
      {skip}
    </Step>
  );
}

function Unlock({ room }: { room: string }) {
  const about = useAbout();
  const { busy, error, run } = useAction();
  const unlock = async () => {
    await post("/v1/me/unlock", { room });
    finish("/wall");
  };
  return (
    <>
      <blockquote class="setup-example">{about && `“${about.name}, turn on the kitchen light.”`}</blockquote>
      {about?.practice && (
        <p class="hint setup-aside">The lights are those of a practice house, so nothing real changes.</p>
      )}
      <Failure error={error} />
      <Button kind="primary" size="large" icon="unlock" busy={busy} onClick={() => run(unlock)}>
        Unlock and open the Wall
      </Button>
    </>
  );
}
