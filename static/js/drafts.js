// Keeps what is typed in a [data-draft] field until its form succeeds.
(() => {
  const { stored } = paravent;
  const keyOf = (field) => `paravent.draft.1.${document.body.dataset.user}.${field.dataset.draft}`;
  const forget = (field) => stored((storage) => storage.removeItem(keyOf(field)));
  // A draft keeps the version that it started from, so that a later save is still a conflict.
  const baseOf = (field) => field.form?.querySelector(`[data-base-of="${CSS.escape(field.name)}"]`);
  const forgetAll = (form) => form.querySelectorAll("[data-draft]").forEach(forget);
  const restored = new WeakSet();

  paravent.on("input", "[data-draft]", (field) => {
    if (field.value === field.defaultValue) return forget(field);
    const draft = JSON.stringify({ text: field.value, base: baseOf(field)?.value });
    stored((storage) => storage.setItem(keyOf(field), draft));
  });

  paravent.each("[data-draft]", (field) => {
    if (restored.has(field)) return;
    restored.add(field);
    const draft = stored((storage) => JSON.parse(storage.getItem(keyOf(field))));
    if (!draft) return;
    if (draft.text === field.defaultValue) return forget(field);
    field.value = draft.text;
    if (draft.base !== undefined && baseOf(field)) baseOf(field).value = draft.base;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    paravent.toast(paravent.words.draft, "info");
  });

  document.addEventListener("paravent:succeeded", ({ detail: { form } }) => {
    const settled = form.closest("#dialog") && paravent.dialog.origin;
    for (const done of [form, settled]) if (done) forgetAll(done);
  });

  paravent.on("click", "a[data-discard]", (link, event) => {
    const form = link.closest("form");
    const hasText = paravent.controls.edited(form).some(paravent.controls.isText);
    if (hasText && !confirm(link.dataset.discard)) event.preventDefault();
    else forgetAll(form);
  });
})();
