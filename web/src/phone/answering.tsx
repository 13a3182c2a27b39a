import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Badge, Notice, Shown } from "../ui";
import "./phone.css";

/** It only informs: the daemon's clock decides, and this device's may be wrong. */
export function Countdown({ to }: { to: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.floor((Date.parse(to) - now) / 1000));
  return (
    <span role="timer" class="countdown">
      <Badge icon="clock" tone={left <= 20 ? "danger" : "warning"}>
        {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")} left
      </Badge>
    </span>
  );
}

/** True for a moment after a card moves, so that a tap meant for the one before cannot allow it. */
export function useJustMoved(place: number, onArrivalToo = false) {
  const [moved, setMoved] = useState(false);
  const first = useRef(!onArrivalToo);
  useLayoutEffect(() => {
    setMoved(!first.current);
    first.current = false;
    const timer = setTimeout(() => setMoved(false), 800);
    return () => clearTimeout(timer);
  }, [place]);
  return moved;
}

/** A notice of the last answer, for a few seconds, and the means to set it. */
export function useOutcome() {
  const [outcome, setOutcome] = useState<{ line: string }>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 6000);
    return () => clearTimeout(timer);
  }, [outcome]);
  const notice = outcome && (
    <Notice tone={outcome.line.startsWith("Allowed") ? "good" : "info"}>
      <Shown text={outcome.line} />
    </Notice>
  );
  return [notice, (line: string) => setOutcome(line ? { line } : undefined)] as const;
}
