import { useEffect, useRef } from "preact/hooks";

/** Does for a new screen what a page load would: names the tab, and moves the keyboard and screen reader to it. */
export function useArrival(title: string) {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = title.includes("Sotto") ? title : `${title} · Sotto`;
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return main;
}
