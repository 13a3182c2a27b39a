const name = "sotto.page-key";
let held: string | undefined;

const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Opens Sotto's cookies, which a browser also sends to the other ports of this host; its storage is for this port alone.
 * If Safari clears the storage of a Wall that nobody touches, the open page puts the key back.
 */
export function pageKey(): string {
  const stored = localStorage.getItem(name);
  held = stored ?? held ?? random();
  if (!stored) localStorage.setItem(name, held);
  return held;
}
