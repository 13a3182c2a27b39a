import { get, post } from "./api";
import { store } from "./store";

/** Who this browser is to the daemon. */
export interface Session {
  setup_needed: boolean;
  member: string;
  role: string;
  signed_in: boolean;
  browser: { id: string; kind: "wall" | "phone"; room: string; member: string } | null;
  address: string;
  /** Whose agents this browser may watch. It outlasts a session. */
  agents_of: string;
  /** The daemon guards coding agents, and has no voice, face or rooms to set up. */
  agents_only: boolean;
  /** Of a recovery, until an owner dismisses it. */
  notice?: string;
}

export const session = store<Session | null>(null);

/** Asks the daemon again: call it after anything that signs in, signs out or pairs. */
export async function refreshSession(): Promise<Session> {
  const now = await get<Session>("/v1/session");
  if (JSON.stringify(now) !== JSON.stringify(session.get())) session.set(now);
  return now;
}

export async function signOut() {
  await post("/v1/signout");
  await refreshSession();
}

/** No page is drawn before the session is known. */
export const useSession = () => session.use() as Session;
