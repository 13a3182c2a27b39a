import { useEffect } from "preact/hooks";
import { openSocket, reachable } from "../api";
import { refreshSession, session } from "../session";
import { store } from "../store";

/** All that an agent wants to do: screens.Call. */
export interface Call {
  agent: string;
  project: string;
  folder: string;
  tool: string;
  server?: string;
  command?: string;
  /** The tool's input as indented JSON, so that no number is rounded on the way. */
  input?: string;
  paths?: string[];
  urls?: string[];
  reason: string;
  origin?: string;
}

/** A Wall is not sent the call while its room may not see it. */
export interface Held {
  id: string;
  expires: string;
  call?: Call;
}

export interface Run {
  id: string;
  name: string;
  project: string;
  doing: string;
  state: "working" | "asking" | "held" | "idle" | "paused" | "gone";
  seen: string;
}

export interface Standing {
  id: string;
  scope: "run" | "project";
  call: string;
  folder: string;
  uses: number;
  last_used: string;
}

export interface Desk {
  held: Held[];
  runs: Run[];
  allowed: Standing[];
}

/** This member's agents, while the daemon vouches for them. */
export const desk = store<Desk | null>(null);

const retryMs = 1000;

/** Keeps `desk` current. It listens and does not poll, since a browser slows the timers of a tab in the background. */
export function useFeed() {
  const { agents_of, signed_in } = session.use() ?? {};
  const online = reachable.use();
  useEffect(() => {
    if (!agents_of || !online) return;
    let socket: WebSocket;
    let timer: number | undefined;
    let stopped = false;
    const connect = () => {
      socket = openSocket("/v1/agents");
      socket.onmessage = ({ data }: MessageEvent<string>) => desk.set(JSON.parse(data) as Desk);
      socket.onclose = async () => {
        desk.set(null);
        await refreshSession().catch(() => undefined); // the banner speaks for a daemon that is away
        if (!stopped) timer = setTimeout(connect, retryMs);
      };
    };
    connect();
    return () => {
      stopped = true;
      clearTimeout(timer);
      socket.onclose = null;
      socket.close();
      desk.set(null);
    };
  }, [agents_of, signed_in, online]);
}
