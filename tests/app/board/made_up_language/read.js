// Run in a page: gives all that a visitor could read there, and those texts that are cut off.
// Our modules are in shadow roots. Of Streamlit's own elements, only visible text counts.

(() => {
  const ATTRIBUTES = ["aria-label", "title", "placeholder", "alt"];
  const SLACK = 1.5;
  const [texts, cutOff] = [[document.title], []];
  const parentOf = (node) => node.parentElement ?? node.getRootNode().host;

  /** Whether a line of text reaches past its button, what clips it, or the screen's side. */
  function isCutOff(line, element) {
    let [scrollsAcross, scrollsDown] = [false, false];
    let isCut = false;
    for (let around = element; around; around = parentOf(around)) {
      const [style, box] = [getComputedStyle(around), around.getBoundingClientRect()];
      if (style.clipPath === "inset(50%)") return false; // It is for screen readers only.
      const clips = (overflow) => around.matches("button") || ["hidden", "clip"].includes(overflow);
      const middle = (line.top + line.bottom) / 2;
      isCut ||=
        !scrollsAcross &&
        clips(style.overflowX) &&
        Math.max(box.left - line.left, line.right - box.right) > SLACK;
      isCut ||= !scrollsDown && clips(style.overflowY) && (middle < box.top || middle > box.bottom);
      // A table may scroll sideways, but not a whole page.
      scrollsAcross ||= style.overflowX === "auto" && box.width < innerWidth;
      scrollsDown ||= style.overflowY === "auto";
    }
    return isCut || (!scrollsAcross && (line.left < -SLACK || line.right > innerWidth + SLACK));
  }

  /** A field shows one line, of its placeholder or its chosen option. */
  function isTooNarrow(field, text) {
    const [style, pen] = [getComputedStyle(field), document.createElement("canvas").getContext("2d")];
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    return pen.measureText(text).width > field.clientWidth - padding + SLACK;
  }

  function read(element, isOurs) {
    if (
      element.matches("script, style, noscript, template, code, button[lang], [data-testid=stIconMaterial]")
    )
      return;
    const isVisible = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (element.matches("[data-testid=stSidebar]") && element.getBoundingClientRect().right < 2) return;
    if (isOurs) texts.push(...ATTRIBUTES.map((name) => element.getAttribute(name) ?? ""));
    if (isVisible) {
      for (const part of ["::before", "::after"]) {
        texts.push(getComputedStyle(element, part).content.match(/^"(.*?)"/)?.[1] ?? "");
      }
      const line = element.selectedOptions?.[0]?.text ?? (element.value ? "" : element.placeholder);
      if (line) texts.push(line);
      if (line && isTooNarrow(element, line)) cutOff.push(line);
    }
    for (const node of element.childNodes) {
      if (node instanceof Element) read(node, isOurs);
      if (!(node instanceof Text) || !(isOurs || isVisible)) continue;
      texts.push(node.data);
      const range = new Range();
      range.selectNode(node);
      const lines = isVisible && node.data.trim() ? [...range.getClientRects()] : [];
      const isShortened = element instanceof SVGElement && node.data.endsWith("…");
      if (isShortened || lines.some((line) => isCutOff(line, element)))
        cutOff.push(`${node.data} (${element.localName} in .${element.closest("[class]")?.classList[0]})`);
    }
    for (const child of element.shadowRoot?.children ?? []) read(child, true);
  }

  read(document.body, false);
  return { texts: texts.filter((text) => text.trim()), cutOff };
})();
