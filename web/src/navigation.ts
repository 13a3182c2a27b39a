import { useLayoutEffect } from "preact/hooks";
import { store } from "./store";

const current = () => location.hash.slice(1) || "/";
const path = store(current());
addEventListener("hashchange", () => path.set(current()));

/** The part of the address after "#", such as "/panel/rooms". */
export const usePath = path.use;

export function navigate(to: string) {
  location.hash = to;
}

/** Goes to another page and leaves this one out of the history. */
export function redirect(to: string) {
  location.replace(`#${to}`);
}

export function Redirect({ to }: { to: string }) {
  useLayoutEffect(() => redirect(to), [to]);
  return null;
}
