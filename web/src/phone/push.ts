import { post } from "../api";
import { fromBase64URL } from "../passkey";

/** An iPhone has Web Push only in an app on the Home Screen. */
export const canPush = "serviceWorker" in navigator && "PushManager" in window;

export async function subscription(): Promise<PushSubscription | null> {
  const worker = canPush ? await navigator.serviceWorker.getRegistration() : undefined;
  return (await worker?.pushManager.getSubscription()) ?? null;
}

/** Call it from a tap, or the browser will not ask. */
export async function subscribe(key: string) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("Notifications are blocked for Sotto. Allow them in this device's settings.");
  }
  await navigator.serviceWorker.register("/phone.worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be gone, or for another key
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: fromBase64URL(key) });
  await post("/v1/me/notices/push", { endpoint: made.endpoint, keys: made.toJSON().keys });
}

export async function unsubscribe() {
  const held = await subscription();
  if (!held) return;
  await post("/v1/me/notices/push/end", { endpoint: held.endpoint });
  await held.unsubscribe();
}
