const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-key]"));
const button = /** @type {HTMLButtonElement} */ (document.getElementById("allow"));

/** @param {"on" | "blocked" | "failed"} outcome */
function show(outcome) {
  for (const line of form.querySelectorAll("p")) line.hidden = line.id !== outcome;
  button.hidden = outcome === "on";
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(String(form.dataset.worker));
  const worker = registration.installing ?? registration.waiting;
  // `serviceWorker.ready` would wait for ever, since this page is outside the worker's scope.
  while (worker && !registration.active) {
    if (worker.state === "redundant") throw new Error("The service worker did not start.");
    await new Promise((next) => worker.addEventListener("statechange", next, { once: true }));
  }
  return registration;
}

async function subscribe() {
  const { pushManager } = await activeWorker();
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // One made with an earlier key of the server's stands in the way.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  const body = new FormData(form);
  for (const [name, value] of Object.entries({ endpoint, ...keys })) body.set(name, String(value));
  const response = await fetch(location.href, { method: "POST", body });
  show(response.ok ? "on" : "failed");
}

button.addEventListener("click", async () => {
  if ((await Notification.requestPermission()) !== "granted") return show("blocked");
  button.disabled = true;
  await subscribe().catch(() => show("failed"));
  button.disabled = false;
});

if ("serviceWorker" in navigator && "PushManager" in window) button.hidden = false;
else show("failed");
