// Says so if the browser is too old. It is not a module and uses no recent syntax, so that it runs there.

// These three features came with Chrome 120, Firefox 128 and Safari 17.4, in that order.
if (!(URL.canParse && CSS.registerProperty && Promise.withResolvers)) {
  const language = document.getElementById("language");
  const messages = language ? JSON.parse(language.textContent).messages : {};
  const _ = (text) => (messages[text] || [text])[0];
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position: fixed; z-index: 9999999; top: 0; left: 0; right: 0; margin: 0; padding: 16px;" +
    "background: #f7f0e3; color: #2d2115; font: 18px / 1.4 sans-serif";
  notice.textContent = _(
    "This browser is too old for Shut the Box, which needs Chrome or Edge 120, Firefox 128, or Safari 17.4 (on an iPhone or iPad, iOS 17.4).",
  );
  // Part of the app may work, and it may hold a save that its owner wants to export.
  const close = notice.appendChild(document.createElement("button"));
  close.textContent = _("Close");
  close.style.cssText = "min-height: 44px; margin-left: 8px; padding: 0 16px; font: inherit";
  close.onclick = () => notice.remove();
  document.body.appendChild(notice);
}
