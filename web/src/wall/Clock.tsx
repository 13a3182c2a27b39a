import { useEffect, useState } from "preact/hooks";
import { Icon, Shown } from "../ui";
import { capitalised, type Timer } from "./state";

function useNow(): Date {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

const timeFormat = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const dateFormat = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });

export function Clock({ room }: { room: string }) {
  const now = useNow();
  return (
    <div class="wall-clock">
      <time>
        {timeFormat
          .formatToParts(now)
          .map(({ type, value }) => (type === "dayPeriod" ? <small>{value}</small> : value.trim()))}
      </time>
      <div>
        <h1>
          <Shown text={capitalised(room.replace(/_/g, " "))} />
        </h1>
        <p class="muted">{dateFormat.format(now)}</p>
      </div>
    </div>
  );
}

/** As a kitchen timer shows it: 9:05, or 1:09:05. */
function countdown(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

export function Timers({ timers }: { timers: Timer[] }) {
  const now = useNow();
  if (!timers.length) return null;
  return (
    <ul class="card wall-facts" aria-label="Timers">
      {timers.map(({ label, ends }) => {
        const left = Math.max(0, Math.ceil((Date.parse(ends) - now.getTime()) / 1000));
        return (
          <li key={label + ends} class="wall-fact">
            <Icon name="timer" />
            <strong role="timer">{countdown(left)}</strong>
            <Shown text={label} />
          </li>
        );
      })}
    </ul>
  );
}
