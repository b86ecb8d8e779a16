// Shows pushes, and says so when the site cannot be reached. It stores no page of any game.

const OFFLINE = "{% url 'offline' %}", STYLES = "{% static 'base.css' %}";

addEventListener("install", (event) => event.waitUntil((async () => {
  await caches.delete("offline");
  await (await caches.open("offline")).addAll([OFFLINE, STYLES]);
  await skipWaiting();
})()));

// With this, a page is fetched while the worker wakes, and not afterwards.
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));

addEventListener("fetch", (event) => {
  const { request } = event, isPage = request.mode === "navigate" && request.method === "GET";
  if (!isPage && (navigator.onLine || !request.url.endsWith(STYLES))) return;
  const fetched = async () => (await event.preloadResponse) ?? fetch(request);
  event.respondWith(fetched().catch(() => caches.match(isPage ? OFFLINE : STYLES)));
});

addEventListener("push", (event) => {
  const { title, body, link } = event.data.json();
  // The tag makes a push that arrives twice show once.
  event.waitUntil(registration.showNotification(title, { body, tag: link, data: link, icon: "{% static 'icon-192.png' %}" }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
