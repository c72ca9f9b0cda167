// Escape puts away the handout that the GM has put on this screen.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) document.querySelector("[data-put-away]")?.click();
});

paravent.on("click", "[data-closes-notice]", (button) => button.parentElement.remove());
