import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import { Icon, Shown } from "../ui";
import { capitalised, type Line, type State } from "./state";

interface Props {
  state: State;
  live: boolean;
  deaf: boolean;
}

export function Conversation({ state, live, deaf }: Props) {
  const log = useRef<HTMLDivElement>(null);
  const toEnd = useCallback(() => log.current?.scrollTo(0, log.current.scrollHeight), []);
  useLayoutEffect(toEnd, [toEnd, state.lines]);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(toEnd);
    if (log.current) resizes.observe(log.current);
    return () => resizes.disconnect();
  }, [toEnd]);
  const hearing = live && state.hears && !deaf && state.microphone !== "off";
  // A run of hidden lines needs only one note.
  const lines = state.lines.filter((line, i) => line.text || i === 0 || state.lines[i - 1]?.text);
  return (
    <section class="wall-talk" aria-label="Conversation">
      <div class="wall-lines" role="log" ref={log} tabIndex={lines.length ? 0 : undefined}>
        {lines.map((line) => (
          <Said key={line.id} line={line} name={state.name} />
        ))}
      </div>
      {live && !lines.length && !state.waiting.length && (
        <div class="wall-idle">
          <span class={hearing ? "wall-ear on" : "wall-ear"}>
            <Icon name={hearing ? "microphone" : "microphone-off"} />
          </span>
          <p>{invitation(state, hearing)}</p>
        </div>
      )}
    </section>
  );
}

function invitation({ microphone, name, hears }: State, hearing: boolean): string {
  if (microphone === "off") return "The microphone is off.";
  if (!hears) return "Hearing is not installed yet. You can still type.";
  if (!hearing) return "I can’t hear this room. You can still type.";
  return microphone === "listening" ? "I’m listening." : `Say “${name}” when you need me.`;
}

function Said({ line, name }: { line: Line; name: string }) {
  if (!line.text) {
    return (
      <p class="wall-line hidden">
        <Icon name="eye-off" /> Hidden, since the room is not private
      </p>
    );
  }
  return (
    <p class={line.reply ? "wall-line reply" : "wall-line"}>
      <span class="wall-who">{line.reply ? name : capitalised(line.speaker ?? "you")}</span>
      <Shown text={line.text} />
    </p>
  );
}
