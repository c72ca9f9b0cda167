// Accounts and error pages: the device's time zone, showing a password, going back to a form.
(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone) document.cookie = `time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

  document.addEventListener("click", (event) => {
    const toggle = event.target.closest("[data-show-password]");
    if (toggle) {
      const input = document.getElementById(toggle.dataset.showPassword);
      const show = input.type === "password";
      input.type = show ? "text" : "password";
      toggle.setAttribute("aria-pressed", show);
    }
    // Unlike the link itself, the history still holds what was typed.
    if (event.target.closest("[data-go-back]") && history.length > 1) {
      event.preventDefault();
      history.back();
    }
  });
})();
