import { get, put } from "../../api";
import { useLoad } from "../../ui";

/** Left, top, right and bottom, as fractions of the picture. */
export type Mask = [number, number, number, number];

export interface Room {
  name: string;
  camera: string;
  door_camera: string;
  masks: Mask[];
  door_masks: Mask[];
  comforts: string;
  headphones: boolean;
}

export interface Settings {
  guests: string;
  discreet: boolean;
  rooms: Room[];
}

export const useSettings = () => useLoad(() => get<Settings>("/v1/settings"));

export const roomPath = (room: string) => `/v1/rooms/${encodeURIComponent(room)}`;

export const changeRoom = (room: string, change: Partial<Room>) => put(roomPath(room), change);

export const comforts = [
  { value: "nobody", label: "Nobody", hint: "A member's face or passkey is always needed." },
  {
    value: "members",
    label: "Members",
    hint: "A member's voice is enough. Good for a dark room, or one with no camera.",
  },
  { value: "anyone", label: "Anyone", hint: "Guests too, and whatever else can be heard, such as a television." },
];
