import { useEffect, useRef } from "preact/hooks";
import { navigate } from "../navigation";
import { urgent } from "../shell/useArrival";
import { desk } from "./feed";

export const waitingLine = (count: number) => (count === 1 ? "An agent is waiting" : `${count} agents are waiting`);

/** Android lets only a service worker notify, and there the push notice does. */
function notify(): Notification | undefined {
  try {
    const notice = new Notification("Sotto", { body: "An agent is waiting for your answer.", icon: "/icon-192.png" });
    notice.onclick = () => {
      focus();
      navigate("/panel/agents");
    };
    return notice;
  } catch {
    return undefined;
  }
}

/** Says in the tab's title, and in a notification, that a call is held. Neither says what it is. */
export function useAttention() {
  const held = desk.use()?.held ?? [];
  const known = useRef(new Set<string>());
  const notice = useRef<Notification>();
  useEffect(() => {
    const fresh = held.some(({ id }) => !known.current.has(id));
    known.current = new Set(held.map(({ id }) => id));
    urgent.set(held.length ? `● ${waitingLine(held.length)}` : "");
    if (fresh || !held.length) notice.current?.close();
    if (fresh && !document.hasFocus() && window.Notification?.permission === "granted") notice.current = notify();
  }, [held.map(({ id }) => id).join()]);
}
