// Opens table mode from the copy that the page keeps, so a reload never waits for the network.
// The page itself then asks the server whether that copy is still right.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!["document", "style", "script"].includes(request.destination)) return;
  const kept = caches.match(request, { cacheName: "table", ignoreVary: true });
  event.respondWith(kept.then((copy) => copy ?? fetch(request)));
});
