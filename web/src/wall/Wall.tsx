import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { Redirect } from "../navigation";
import { useSession } from "../session";
import { Sheet } from "../shell/Sheet";
import { Button, LinkButton, Spinner } from "../ui";
import { BecomeWall } from "./BecomeWall";
import { Clock, Timers } from "./Clock";
import { Composer } from "./Composer";
import { Conversation } from "./Conversation";
import { Link } from "./link";
import { Notices } from "./Notices";
import { Account, Presence, Switches } from "./Room";
import { useDevices } from "./useDevices";
import { Waiting } from "./Waiting";
import "./wall.css";

/** A room's screen, in a browser that is paired as one. */
export function Wall() {
  const { browser, signed_in, member } = useSession();
  if (browser?.kind === "wall") return <PairedWall caller={`${browser.id} ${signed_in ? member : ""}`} />;
  return signed_in ? <BecomeWall /> : <Redirect to="/signin" />;
}

function PairedWall({ caller }: { caller: string }) {
  const [link] = useState(() => new Link());
  // The daemon reads who is signed in when the socket opens.
  useEffect(() => {
    link.connect();
    return () => link.close();
  }, [link, caller]);
  useScreenAwake();

  const { status, state } = link.view.use();
  const screen = useRef<HTMLDivElement>(null);
  const showLevel = useCallback((level: number) => screen.current?.style.setProperty("--level", level.toFixed(1)), []);
  const devices = useDevices(link, ["open", "stalled", "connecting"].includes(status) ? state : undefined, showLevel);

  if (status === "replaced") {
    return (
      <Sheet icon="wall" title="Another screen is this room’s Wall" lead="This one has stopped listening and watching.">
        <Button kind="primary" size="large" onClick={() => link.connect()}>
          Use this screen
        </Button>
      </Sheet>
    );
  }
  if (status === "no_room") {
    return (
      <Sheet icon="wall" title="This Wall’s room is gone" lead="An owner can pair this screen with another room.">
        <LinkButton kind="primary" size="large" href="#/panel/devices">
          Open the control panel
        </LinkButton>
      </Sheet>
    );
  }
  if (!state) {
    return (
      <Sheet icon="wall" title="Connecting to Sotto">
        <Spinner />
      </Sheet>
    );
  }
  return (
    <div class="wall" ref={screen}>
      <header class="wall-head">
        <Clock room={state.room} />
        {state.practice && <span class="wall-practice">PRACTICE HOUSE</span>}
      </header>
      <main class="wall-main">
        <Notices state={state} status={status} devices={devices} />
        <Conversation state={state} live={status === "open"} deaf={Boolean(devices.microphone)} />
        <Waiting state={state} link={link} />
        <Composer state={state} onStop={() => link.press("stop")} />
      </main>
      <aside class="wall-side" aria-label="The room">
        <Presence state={state} />
        <Timers timers={state.timers} />
        <Switches state={state} link={link} connected={status === "open" || status === "stalled"} />
        <Account state={state} />
      </aside>
    </div>
  );
}

/** A tablet that dims its screen stops its camera too. */
function useScreenAwake() {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = () => (lock = navigator.wakeLock?.request().catch(() => undefined));
    void hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
