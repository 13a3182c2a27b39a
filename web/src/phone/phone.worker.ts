// The service worker shows notices. It caches nothing, so no private text and no old page stays on the phone.

// The project's types are the page's, so the little that is used of a worker's is declared here.
interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}
interface Worker {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(options: object): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  addEventListener(type: "push", listener: (event: Lasting & { data: { json(): unknown } }) => void): void;
  addEventListener(
    type: "notificationclick",
    listener: (event: Lasting & { notification: Notification }) => void,
  ): void;
}

const worker = self as unknown as Worker;
const page = "/#/phone";

worker.addEventListener("push", (event) => {
  const { title, body } = event.data.json() as { title: string; body: string };
  const options = { body, icon: "/icon-192.png", tag: "sotto", renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(
    worker.clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((windows) => windows.find(({ url }) => url.endsWith(page))?.focus() ?? worker.clients.openWindow(page)),
  );
});

export {};
