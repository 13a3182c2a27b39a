/** Returns an audio context that starts at the next touch or key press if the browser holds it back until one. */
export function openAudio(sampleRate: number, onBlocked?: (blocked: boolean) => void): AudioContext {
  const context = new AudioContext({ sampleRate, latencyHint: "interactive" });
  const closed = new AbortController();
  for (const gesture of ["click", "keydown"]) {
    addEventListener(gesture, () => void context.resume(), { capture: true, signal: closed.signal });
  }
  const report = () => {
    if (context.state === "closed") closed.abort();
    onBlocked?.(context.state !== "running" && context.state !== "closed");
  };
  context.addEventListener("statechange", report);
  // A context that is allowed to run also starts out suspended, for a moment.
  setTimeout(report, 500);
  return context;
}
