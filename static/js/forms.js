// Forms that save themselves, preview their outcome, or keep a draft.
(() => {
  const onFormControl = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const { form } = event.target;
      if (form?.matches(selector) && event.target.name) handle(form, event);
    });

  onFormControl("change", "[data-autosave]", (form) => form.requestSubmit());

  // A phone may never come back to this page, and leaving it fires no change event.
  document.addEventListener("visibilitychange", () => {
    const form = document.activeElement?.form;
    const isUnsaved = form?.matches("[data-autosave]") && paravent.controls.edited(form).length;
    if (document.hidden && isUnsaved) form.requestSubmit();
  });

  paravent.on("keydown", "textarea", (area, event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) area.form?.requestSubmit();
  });

  const previews = new WeakMap();

  function previewSoon(form) {
    clearTimeout(previews.get(form));
    const timer = setTimeout(async () => {
      const fields = [...new FormData(form)].filter(([, value]) => !(value instanceof File));
      const options = { method: "POST", body: new URLSearchParams(fields) };
      const reply = await paravent.request(form.dataset.preview, options).catch(() => null);
      if (!reply || previews.get(form) !== timer || !form.isConnected) return;
      if (reply.ok) drawPreview(form, reply.html);
      else if (form.querySelector(".form-error")) form.querySelector(".form-error").textContent = reply.reason;
    }, 150);
    previews.set(form, timer);
  }

  // The reply holds the form, or else elements that each replace the one with their id.
  function drawPreview(form, html) {
    const reply = paravent.parse(html);
    const fresh = reply.querySelector("form[data-preview]");
    paravent.clearError(form);
    if (fresh) return paravent.morph(form, fresh);
    for (const part of [...reply.children]) {
      const known = document.getElementById(part.getAttribute("id"));
      if (known) paravent.morph(known, part);
    }
  }

  onFormControl("input", "[data-preview]", previewSoon);
  paravent.on("paravent:stale", "form[data-preview]", previewSoon);

  // Storage can be full or forbidden; a draft is a convenience, never a reason to fail.
  function withDraft(area, use) {
    try {
      return use(`paravent.draft.1.${document.body.dataset.user}.${area.dataset.draft}`);
    } catch {
      return null;
    }
  }

  const forget = (area) => withDraft(area, (key) => localStorage.removeItem(key));
  const restored = new WeakSet();

  paravent.on("input", "textarea[data-draft]", (area) => {
    if (area.value === area.defaultValue) forget(area);
    else withDraft(area, (key) => localStorage.setItem(key, area.value));
  });

  paravent.each("textarea[data-draft]", (area) => {
    if (restored.has(area)) return;
    restored.add(area);
    const draft = withDraft(area, (key) => localStorage.getItem(key));
    if (draft === null) return;
    if (draft === area.defaultValue) return forget(area);
    area.value = draft;
    area.dispatchEvent(new Event("input", { bubbles: true }));
    paravent.toast(paravent.words.draft, "info");
  });

  document.addEventListener("paravent:succeeded", ({ detail: { form } }) => {
    form.querySelectorAll("textarea[data-draft]").forEach(forget);
  });
})();
