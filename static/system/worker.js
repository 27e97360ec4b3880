// The service worker. It shows what is pushed, and handles no request of any page.

const worker = /** @type {any} */ (self);

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, tag, url, stop } = event.data.json();
  const actions = [{ action: "stop", title: stop.title }];
  const data = { url, stop: stop.url };
  event.waitUntil(worker.registration.showNotification(title, { body, tag, actions, data }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { url, stop } = event.notification.data;
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.action === "stop" ? stop : url));
});
