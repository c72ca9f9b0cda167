// Buttons that act in the browser alone: copy and print.
(() => {
  // navigator.clipboard is missing on plain HTTP.
  function copyBySelection(text, near) {
    const area = paravent.create("textarea", { value: text, readOnly: true, className: "visually-hidden" });
    near.after(area);
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    near.focus();
    return isCopied;
  }

  paravent.on("click", "[data-copy]", async (button) => {
    const { copy } = button.dataset;
    const source = /^#[\w-]+$/.test(copy) && document.getElementById(copy.slice(1));
    const text = source ? (source.value ?? source.textContent.trim()) : copy;
    const written = navigator.clipboard?.writeText(text).then(() => true, () => false);
    if ((written && (await written)) || copyBySelection(text, button)) paravent.toast(paravent.words.copied);
    else paravent.toast(paravent.words.failed, "error");
  });

  paravent.on("click", "[data-print]", () => print());
})();
