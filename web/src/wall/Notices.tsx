import { useEffect, useState } from "preact/hooks";
import { Button, Notice } from "../ui";
import type { Status } from "./link";
import type { State } from "./state";
import type { Devices } from "./useDevices";

const rebuiltMs = 10_000;

export function Notices({ state, status, devices }: { state: State; status: Status; devices: Devices }) {
  const [rebuilt, setRebuilt] = useState(false);
  useEffect(() => {
    setRebuilt(state.rebuilds > 0);
    const timer = setTimeout(() => setRebuilt(false), rebuiltMs);
    return () => clearTimeout(timer);
  }, [state.rebuilds]);
  return (
    <div class="wall-notices">
      {(status === "lost" || status === "stalled") && (
        <Notice tone="warning">The connection was lost, so the conversation is hidden. Reconnecting…</Notice>
      )}
      {state.notices.includes("incident") && (
        <Notice tone="danger">Two requests were refused. An incident was recorded.</Notice>
      )}
      {state.notices.includes("visitor") && <Notice>A visitor was seen, and a snapshot was kept.</Notice>}
      {rebuilt && <Notice>Sotto was updated, so authority and waiting approvals have ended.</Notice>}
      {devices.microphone && <Notice tone="warning">{devices.microphone}</Notice>}
      {devices.camera && <Notice tone="warning">{devices.camera}</Notice>}
      {devices.blocked && (
        <Notice tone="warning">
          <span class="row spread">
            The browser holds sound back until the page is touched.
            {/* Any click does it. */}
            <Button size="small" icon="speaker">
              Turn on sound
            </Button>
          </span>
        </Notice>
      )}
    </div>
  );
}
