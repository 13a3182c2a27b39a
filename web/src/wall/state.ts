import type { Held } from "../agents";

export type Button = "listen" | "pause" | "mic_off" | "secure_on" | "secure_off" | "stop";

/** A turn or a reply. The daemon leaves out the text of one that the room may not see. */
export interface Line {
  id: number;
  reply: boolean;
  speaker?: string;
  text?: string;
}

export interface Waiting {
  id: string;
  tier: "voice" | "voice_challenge" | "phone_tap";
  description?: string;
  words?: string;
  /** The member who is signed in here may allow it. */
  viewers: boolean;
}

export interface Timer {
  label: string;
  ends: string;
}

/** What the daemon says that this room may see now: wall.State. */
export interface State {
  room: string;
  name: string;
  practice: boolean;
  rebuilds: number;
  hears: boolean;
  sees: boolean;
  speaker_rate: number;
  microphone: "off" | "paused" | "listening";
  secure: boolean;
  busy: boolean;
  holders: string[];
  company: "alone" | "unknown" | "others";
  discreet: boolean;
  lines: Line[];
  waiting: Waiting[];
  held: Held[];
  timers: Timer[];
  notices: ("visitor" | "incident")[];
  show_approvals: boolean;
  show_inbox: boolean;
}

/** What is left of a state that the daemon can no longer take back. */
export const blanked = (state: State): State => ({
  ...state,
  busy: false,
  holders: [],
  company: "unknown",
  lines: [],
  waiting: [],
  held: [],
  timers: [],
  show_approvals: false,
  show_inbox: false,
});

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
