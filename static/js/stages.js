// When a live update moves a flow to another data-stage, the reader starts it from its top.
(() => {
  const observer = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (target.dataset.stage && target.dataset.stage !== oldValue) target.scrollIntoView({ block: "start" });
    }
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-stage"], attributeOldValue: true });
})();
