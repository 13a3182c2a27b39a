import { useEffect, useState } from "preact/hooks";

/** A value that lives outside the page's components, and redraws those that use it. */
export function store<T>(value: T) {
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next: T) {
      value = next;
      listeners.forEach((listener) => listener(next));
    },
    use: function useStore(): T {
      const [, redraw] = useState(value);
      useEffect(() => {
        listeners.add(redraw);
        redraw(value);
        return () => void listeners.delete(redraw);
      }, []);
      return value;
    },
  };
}
