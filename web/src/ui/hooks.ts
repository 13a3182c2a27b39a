import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { explain, reachable } from "../api";

export interface Loading<T> {
  data: T | undefined;
  error: string | undefined;
  reload: () => Promise<void>;
}

/** Loads now, whenever `inputs` change, when the daemon comes back and, if asked, every so many milliseconds. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[] = [], everyMs?: number): Loading<T> {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  const latest = useRef(0);
  const reload = useCallback(async () => {
    const mine = ++latest.current;
    try {
      const data = await load();
      if (mine === latest.current) setState({ data });
    } catch (error) {
      // The banner speaks for a daemon that is away. After a refusal, nothing loaded earlier stays on show.
      if (mine === latest.current && reachable.get()) setState({ error: explain(error) });
    }
  }, inputs);

  const online = reachable.use();
  useEffect(() => {
    if (!online) return;
    let timer: number | undefined;
    let stopped = false;
    const turn = async () => {
      await reload();
      if (everyMs && !stopped) timer = setTimeout(turn, everyMs);
    };
    void turn();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [reload, online, everyMs]);
  return { data: state.data, error: state.error, reload };
}

/** Runs what a button does, and keeps whether it is running and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = async (action: () => Promise<unknown>) => {
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: explain(error) });
    }
  };
  return { busy: state.busy, error: state.error, run };
}
