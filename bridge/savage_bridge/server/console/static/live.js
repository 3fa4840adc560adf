// Keeps the parts of a page that are marked `data-live` up to date. Every page works without it.

const EVERY_MS = 1000;

/** @param {ParentNode} page */
const liveParts = (page) => [...page.querySelectorAll("[data-live]")];

// What the server last sent, since the reader may have opened a `details` in the page itself.
const sent = new Map(liveParts(document).map((part) => [part.id, part.innerHTML]));

/** @param {Element} part @param {Element} fresh */
function replace(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  /** @param {Element | null} element */
  const identity = (element) => element?.getAttribute("href") ?? element?.outerHTML;
  sent.set(part.id, fresh.innerHTML);
  part.replaceChildren(...fresh.childNodes);
  part.toggleAttribute("data-live", fresh.hasAttribute("data-live"));
  const again = [...part.querySelectorAll("a, button")].find((one) => identity(one) === identity(focused));
  if (focused && again instanceof HTMLElement) again.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of liveParts(document)) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== sent.get(part.id)) replace(part, fresh);
  }
}

while (liveParts(document).length) {
  await new Promise((done) => setTimeout(done, EVERY_MS));
  if (document.hidden) continue;
  const answered = await refresh().then(
    () => true,
    () => false,
  );
  document.getElementById("offline")?.toggleAttribute("hidden", answered);
}

export {};
