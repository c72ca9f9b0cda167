// Tells what the user has changed in a form from what the server drew.
(() => {
  const isToggle = (control) => control.type === "checkbox" || control.type === "radio";
  const isText = (control) =>
    control.matches("textarea, input:not([type=hidden], [type=checkbox], [type=radio])");

  function defaultOptions(select) {
    const options = [...select.options];
    const chosen = options.filter((option) => option.defaultSelected);
    if (select.multiple) return chosen;
    return chosen.length ? chosen.slice(-1) : options.filter((o) => !o.disabled).slice(0, 1);
  }

  const values = (options) => JSON.stringify([...options].map((option) => option.value));

  function read(control) {
    if (control.options) return values(control.selectedOptions);
    return isToggle(control) ? control.checked : control.value;
  }

  function readDefault(control) {
    if (control.options) return values(defaultOptions(control));
    return isToggle(control) ? control.defaultChecked : control.defaultValue;
  }

  function mark(select, property, state) {
    const chosen = JSON.parse(state);
    const options = [...select.options];
    if (!select.multiple && !options.some((option) => chosen.includes(option.value))) return;
    for (const option of options) option[property] = chosen.includes(option.value);
  }

  function write(control, state) {
    if (control.options) mark(control, "selected", state);
    else if (read(control) !== state) control[isToggle(control) ? "checked" : "value"] = state;
  }

  function writeDefault(control, state) {
    if (control.type === "file") return;
    if (control.options) mark(control, "defaultSelected", state);
    else control[isToggle(control) ? "defaultChecked" : "defaultValue"] = state;
  }

  // A form's own elements include those tied to it by the `form` attribute.
  const within = (root) =>
    [...(root.elements ?? root.querySelectorAll("*"))].filter((element) =>
      element.matches("input:not([type=hidden]), select, textarea"),
    );
  const isEdited = (control) => read(control) !== readDefault(control) || control.validity.badInput;
  const edited = (root) => within(root).filter(isEdited);

  paravent.controls = { within, edited, isText, read, readDefault, write, writeDefault };
})();
