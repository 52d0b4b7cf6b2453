// Opens what the device has stored when the server cannot be reached. It stores nothing itself:
// each pack keeps its own page with the scripts of that day, so an upgrade cannot break one.
const DEVICE_PAGE = "/outbox/";
const PATIENCE = 4000;
const stored = (request) => caches.match(request, { ignoreVary: true });

// No skipWaiting: a newer worker can wait for the tabs to close, and a handover stalls navigation.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (/^\/(static|audio)\//.test(new URL(request.url).pathname)) {
    event.respondWith(file(request));
  }
});

async function page(request) {
  const fetched = fetch(request);
  const itself = await stored(request.url);
  const instead = itself ?? ((await stored(DEVICE_PAGE)) && Response.redirect(DEVICE_PAGE));
  if (!instead) return fetched;
  // A proxy whose server is down answers 502 to 504.
  const online = fetched.then((reply) => (reply.status > 501 ? instead : reply), () => instead);
  if (!itself && new URL(request.url).pathname !== "/") return online;
  // In a blackout a request often gets no answer at all.
  return Promise.race([online, new Promise((resolve) => setTimeout(resolve, PATIENCE, instead))]);
}

async function file(request) {
  const response = await stored(request.url);
  if (!response) return fetch(request);
  const range = request.headers.get("Range")?.match(/^bytes=(\d*)-(\d*)$/);
  return range ? part(await response.blob(), range) : response;
}

// Safari plays no sound unless it gets the very bytes that it asked for.
function part(whole, [, from, to]) {
  const start = from ? Number(from) : Math.max(0, whole.size - Number(to));
  const end = from && to ? Math.min(Number(to), whole.size - 1) : whole.size - 1;
  if (start > end) {
    return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${whole.size}` } });
  }
  const headers = {
    "Content-Type": whole.type,
    "Content-Length": end - start + 1,
    "Content-Range": `bytes ${start}-${end}/${whole.size}`,
    "Accept-Ranges": "bytes",
  };
  return new Response(whole.slice(start, end + 1), { status: 206, headers });
}
