// Delivers every hx-post: in order, each with its own key, retried with that key until answered.
// htmx gathers the values. It does not send them: it drops a tap made while another is on its way,
// and forgets a request whose form has been redrawn.
(() => {
  const { controls } = paravent;
  const RETRY_FOR = 12000;
  const pending = new Set();
  const unanswered = new WeakMap();
  let queue = Promise.resolve();

  // crypto.randomUUID is missing on plain HTTP.
  const freshKey = () =>
    [...crypto.getRandomValues(new Uint8Array(16))]
      .map((byte) => byte.toString(16).padStart(2, "0"))
      .join("");

  function describe({ elt: source, path, formData, triggeringEvent }) {
    const form = source.closest("form") ?? source;
    const submitter = triggeringEvent?.submitter;
    const data = new FormData();
    formData.forEach((value, name) => name !== "_key" && data.append(name, value));
    if (submitter?.name && !data.has(submitter.name)) data.append(submitter.name, submitter.value);
    const url = submitter?.getAttribute("formaction") ?? (path || location.href);
    const entries = [...data].filter(([name]) => name !== "csrfmiddlewaretoken");
    return {
      form,
      url,
      data,
      content: JSON.stringify([url, entries.map(([name, value]) => [name, value.name ?? value])]),
      hasFile: entries.some(([, value]) => value instanceof File),
      sent: new Map(controls.within(form).map((control) => [control, controls.read(control)])),
      deadline: Date.now() + RETRY_FOR,
    };
  }

  // Two taps on a skill are two rolls; a filled-in form or an answer sent twice is a slip.
  function isSlip({ form, content }) {
    const isOnceOnly =
      form.closest("dialog, .question, [data-autosave], [data-once]") ||
      controls.edited(form).some(controls.isText);
    return isOnceOnly && [...pending].some((other) => other.form === form && other.content === content);
  }

  const isAnswer = (reply) => reply && ![502, 503, 504].includes(reply.status);

  async function post({ form, url, data, hasFile, deadline }) {
    const body = hasFile ? data : new URLSearchParams(data);
    // Leaving the page must not cancel a save; browsers allow that for small bodies only.
    const keepalive = !hasFile && String(body).length < 30000;
    const options = { method: "POST", body, keepalive, ...(hasFile && { timeout: 0 }) };
    for (let delay = 300; ; delay *= 2) {
      const reply = await paravent.request(url, options).catch(() => null);
      if (isAnswer(reply) || Date.now() + delay > deadline) return reply;
      form.classList.add("is-retrying");
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }

  async function deliver(submission) {
    const { form } = submission;
    const reply = await post(submission);
    pending.delete(submission);
    form.classList.remove("htmx-request", "is-retrying");
    if (isAnswer(reply)) return paravent.handleReply(submission, reply);
    unanswered.set(form, submission);
    paravent.showError(form, reply?.status === 503 ? reply.reason : paravent.words.unreachable);
  }

  document.addEventListener("htmx:configRequest", (event) => {
    if (event.detail.verb !== "post") return;
    event.preventDefault();
    const submission = describe(event.detail);
    if (isSlip(submission)) return;
    const { form, content } = submission;
    // The server may have acted on a request that it never answered: trying again is a retry.
    const earlier = unanswered.get(form);
    unanswered.delete(form);
    submission.data.set("_key", earlier?.content === content ? earlier.data.get("_key") : freshKey());
    pending.add(submission);
    paravent.clearError(form);
    form.classList.add("htmx-request");
    if (submission.hasFile) deliver(submission);
    else queue = queue.then(() => deliver(submission)).catch(reportError);
  });

  document.addEventListener("paravent:reconnected", () => {
    for (const form of document.querySelectorAll("form[data-autosave]")) {
      if (unanswered.has(form)) form.requestSubmit();
    }
  });
})();
