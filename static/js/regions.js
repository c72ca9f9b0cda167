// Keeps each [data-live] element up to date: one request at a time, so never out of order.
(() => {
  const fetching = new WeakSet();
  const stale = new WeakSet();
  const GONE = [403, 404, 410];
  const PROMPTS = ".question:not(.is-waiting) .question-title, .turn-banner";
  const regions = () => [...document.querySelectorAll("[data-live][data-src]")];
  const prompts = (region) => paravent.all(region, PROMPTS).map(paravent.spoken);

  function draw(region, html) {
    const reply = paravent.parse(html);
    const fresh = reply.getElementById(region.getAttribute("id")) ?? reply.firstElementChild;
    const [text, asked] = [region.textContent, prompts(region)];
    const drawn = paravent.morph(region, fresh);
    if (drawn.textContent !== text) paravent.emit(drawn, "changed");
    prompts(drawn).filter((prompt) => !asked.includes(prompt)).forEach(paravent.announce);
  }

  async function fetchOnce(region) {
    const source = region.dataset.src;
    const headers = { "HX-Target": region.getAttribute("id") ?? "" };
    const reply = await paravent.request(source, { headers }).catch(() => null);
    if (!reply || reply.status >= 429 || region.querySelector(".is-dragged")) return false;
    if (!region.isConnected || region.dataset.src !== source) return true;
    if (reply.redirect) location.assign(reply.redirect);
    else if (reply.ok) draw(region, reply.html);
    else if (GONE.includes(reply.status)) region.replaceChildren();
    return true;
  }

  async function refresh(region) {
    stale.add(region);
    if (fetching.has(region)) return;
    fetching.add(region);
    let failures = 0;
    try {
      while (region.isConnected && stale.delete(region)) {
        const isDone = await fetchOnce(region);
        failures = isDone ? 0 : failures + 1;
        if (!isDone) stale.add(region);
        // The pause gathers a burst of changes into one more request.
        await new Promise((resolve) => setTimeout(resolve, Math.min(60 + 500 * failures, 5000)));
      }
    } finally {
      fetching.delete(region);
    }
  }

  paravent.refreshTopics = (topics) => {
    const isConcerned = (region) => region.dataset.live.split(/\s+/).some((t) => topics.includes(t));
    regions().filter(isConcerned).forEach(refresh);
  };
  paravent.refreshAll = () => regions().forEach(refresh);
  paravent.refreshAround = (element) => {
    const region = element.closest("[data-live][data-src]");
    if (region) refresh(region);
  };
})();
