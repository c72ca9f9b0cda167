// What the page does with the server's answer to a submission.
(() => {
  const { controls } = paravent;

  // Whatever was typed while the request was on its way stays.
  function clear(control, sent) {
    const [now, initial] = [controls.read(control), controls.readDefault(control)];
    if (now === sent) controls.write(control, initial);
    else if (controls.isText(control) && !initial && now.startsWith(sent)) {
      controls.write(control, now.slice(sent.length));
    }
  }

  function keepAsSaved(control, sent) {
    if (controls.readDefault(control) === sent) return;
    const now = controls.read(control);
    controls.writeDefault(control, sent);
    controls.write(control, now);
    paravent.flash(control, "is-saved");
  }

  function succeed({ form, sent }) {
    const isAutosaved = form.matches("[data-autosave]");
    const hadEdits = controls.edited(form).length > 0;
    for (const [control, state] of sent) (isAutosaved ? keepAsSaved : clear)(control, state);
    paravent.emit(form.isConnected ? form : document, "succeeded", { form });
    if (hadEdits) paravent.refreshAround(form);
    if (isAutosaved || !form.closest("#dialog")) return;
    const { origin } = paravent.dialog;
    paravent.dialog.close();
    if (!origin) return;
    origin.reset();
    paravent.refreshAround(origin);
  }

  // A reply that is a known element, such as the form with its errors, takes that element's place.
  function redraw(html) {
    const fresh = paravent.parse(html).firstElementChild;
    const known = fresh && document.getElementById(fresh.getAttribute("id"));
    return known && paravent.morph(known, fresh);
  }

  function openInDialog({ form }, { html, status }) {
    const origin = form.closest("#dialog") ? paravent.dialog.origin : status === 409 ? form : null;
    paravent.dialog.open(paravent.parse(html), origin);
  }

  paravent.handleReply = (submission, reply) => {
    const { form } = submission;
    const { toast } = JSON.parse(reply.headers.get("HX-Trigger") ?? "{}");
    if (toast) paravent.toast(toast);
    if (reply.redirect) {
      const isSignIn = reply.redirect.includes("next=");
      if (reply.ok && !isSignIn) paravent.emit(document, "succeeded", { form });
      return location.assign(reply.redirect);
    }
    if (paravent.dialog.accepts(reply.html) || (reply.status === 409 && reply.html)) {
      return openInDialog(submission, reply);
    }
    if (!reply.ok) return redraw(reply.html) || paravent.showError(form, reply.reason);
    if (!reply.html || reply.status === 204) return succeed(submission);
    return redraw(reply.html) || succeed(submission);
  };
})();
