import type { ComponentType } from "preact";
import { Agents } from "./agents";
import { Connections } from "./connections";
import { Pair } from "./entry/Pair";
import { SignIn } from "./entry/SignIn";
import { Setup } from "./setup/Setup";
import { Devices } from "./panel/devices";
import { Ledger } from "./panel/ledger/Ledger";
import { Members } from "./panel/members";
import { Policy } from "./panel/policy/Policy";
import { Rooms } from "./panel/rooms";
import { Tokens } from "./panel/tokens/Tokens";
import { Transcripts } from "./panel/transcripts/Transcripts";
import { Visitors } from "./panel/visitors/Visitors";
import { Phone } from "./phone";
import type { Level } from "./shell/Private";
import type { IconName } from "./ui";
import { Wall } from "./wall";

/** A page gets the rest of its path: the token of "#/pair/TOKEN". */
export type PageComponent = ComponentType<{ rest: string }>;

/** Whole-screen pages, by the first word of the path. */
export const pages: Record<string, PageComponent> = {
  setup: Setup,
  signin: SignIn,
  pair: Pair,
  wall: Wall,
  phone: Phone,
};

export interface PanelPage {
  path: string;
  label: string;
  icon: IconName;
  page: PageComponent;
  /** Members who are not owners see only the pages that say so. */
  everyone?: boolean;
  /** It is left out where Sotto only guards agents. */
  assistant?: boolean;
  /** What the room must be fit to see, for a Wall to show it. */
  level?: Level;
}

/** The control panel's pages, at "#/panel/PATH", in the order of its navigation. Each draws a <Page>. */
export const panelPages: PanelPage[] = [
  { path: "members", label: "Members", icon: "people", page: Members, everyone: true, assistant: true },
  { path: "rooms", label: "Rooms", icon: "home", page: Rooms, assistant: true },
  { path: "agents", label: "Agents", icon: "terminal", page: Agents, everyone: true, level: "secret" },
  { path: "devices", label: "Devices and keys", icon: "key", page: Devices, everyone: true },
  { path: "tokens", label: "Client tokens", icon: "token", page: Tokens, level: "personal" },
  { path: "connections", label: "Connections", icon: "link", page: Connections },
  { path: "policy", label: "Policy", icon: "rules", page: Policy, level: "personal" },
  {
    path: "transcripts",
    label: "Transcripts",
    icon: "chat",
    page: Transcripts,
    everyone: true,
    assistant: true,
    level: "secret",
  },
  { path: "visitors", label: "Visitors", icon: "door", page: Visitors, assistant: true, level: "personal" },
  { path: "ledger", label: "Ledger", icon: "ledger", page: Ledger, level: "personal" },
];
