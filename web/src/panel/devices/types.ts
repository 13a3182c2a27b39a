export interface Browser {
  id: string;
  kind: "wall" | "phone";
  name: string;
  room: string;
  member: string;
  key_id: string;
  paired: string;
}

export interface Key {
  id: string;
  member: string;
  passkey: boolean;
  name: string;
  host: string;
  synced: boolean;
  created?: string;
  current: boolean;
}

export interface DeviceList {
  browsers: Browser[];
  keys: Key[];
  members: string[];
  rooms: string[];
  hardware_only: boolean;
}

export interface Invitation {
  url: string;
  qr: { path: string; size: number };
  expires: string;
}

/** What every card of the page is given. */
export type CardProps = DeviceList & { reload: () => Promise<void> };
