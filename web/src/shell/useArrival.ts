import { useEffect, useRef } from "preact/hooks";
import { store } from "../store";

const named = store("Sotto");
/** While it is set, it names the tab in place of the screen. */
export const urgent = store("");

export function useTabTitle() {
  const [screen, alarm] = [named.use(), urgent.use()];
  const title = alarm || screen;
  document.title = title.includes("Sotto") ? title : `${title} · Sotto`;
}

/** Does for a new screen what a page load would: names the tab, and moves the keyboard and screen reader to it. */
export function useArrival(title: string) {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    named.set(title);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return main;
}
