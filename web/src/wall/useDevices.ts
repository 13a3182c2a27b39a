import { useCallback, useEffect, useState } from "preact/hooks";
import { explain } from "../api";
import { openCamera, openMicrophone, openSpeaker } from "../media";
import type { Link } from "./link";
import type { State } from "./state";

const retryMs = 3000;

type Opener = (fail: (error: unknown) => void) => Promise<{ close(): void }>;

/** Keeps a device open for as long as it is wanted, and returns why it is not. */
function useDevice(wanted: boolean, open: Opener): string | undefined {
  const [trouble, setTrouble] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (!wanted) return;
    let current = true;
    let retry: number | undefined;
    const fail = (error: unknown) => {
      if (!current) return;
      setTrouble(explain(error));
      retry ??= setTimeout(() => setAttempt(attempt + 1), retryMs);
    };
    const opening = open(fail);
    opening.then(() => current && setTrouble(undefined), fail);
    return () => {
      current = false;
      clearTimeout(retry);
      opening.then((device) => device.close()).catch(() => undefined);
    };
  }, [wanted, open, attempt]);
  return wanted ? trouble : undefined;
}

/** Lends the room this browser's microphone, camera and speaker, each only while the daemon has a use for it. */
export function useDevices(link: Link, state: State | undefined, onLevel: (level: number) => void) {
  const [deaf, setDeaf] = useState(false);
  const [mute, setMute] = useState(false);

  const listen = useCallback<Opener>(
    (onLost) => openMicrophone((samples, gap) => link.sendSound(samples, gap), onLevel, { onLost, onBlocked: setDeaf }),
    [link, onLevel],
  );
  const microphone = useDevice(Boolean(state?.hears && state.microphone !== "off"), listen);

  const watch = useCallback<Opener>(
    async (fail) => {
      const camera = await openCamera(fail);
      const grab = () => camera.grab().catch((error) => void fail(error));
      link.grab = grab;
      return {
        close() {
          if (link.grab === grab) link.grab = undefined;
          camera.close();
        },
      };
    },
    [link],
  );
  const camera = useDevice(Boolean(state?.sees), watch);

  const rate = state?.speaker_rate;
  useEffect(() => {
    if (!rate) return;
    let current = true;
    const speaker = openSpeaker(rate, (blocked) => {
      if (!current) return;
      link.speaker = blocked ? undefined : speaker;
      setMute(blocked);
    });
    return () => {
      current = false;
      link.speaker = undefined;
      setMute(false);
      speaker.close();
    };
  }, [link, rate]);

  return { microphone, camera, blocked: deaf || mute };
}

export type Devices = ReturnType<typeof useDevices>;
