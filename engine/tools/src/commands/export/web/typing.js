// Text input. A canvas gets no dead keys, input method, clipboard or phone's keyboard, so while the player types, an
// unseen field has the focus. What it takes in goes on to the canvas as keys, which keeps all in order.
const typing = (() => {
  // A phone's keyboard sends no Backspace to an empty field.
  const FILLER = " ";
  const MAX_CHARACTERS = 4000;
  const canvas = page.canvas(), field = document.createElement("input");
  Object.assign(field, { autocomplete: "off", autocapitalize: "off", spellcheck: false, tabIndex: -1, hidden: true });
  document.body.append(field);
  let selection = "", composition = "";

  function send(type, init) {
    // winit reports a key before that key's modifiers, so a release of no key sets them first. Without it, the first
    // letter of a paste would be a shortcut.
    canvas.dispatchEvent(new KeyboardEvent("keyup", { ...init, key: "Unidentified", code: "" }));
    canvas.dispatchEvent(new KeyboardEvent(type, init));
  }
  const tap = init => ["keydown", "keyup"].forEach(type => send(type, init));
  const takeFocus = () => field.hidden || field.focus({ preventScroll: true });

  function compose(text) {
    composition = text;
    tap({ key: "Process" });
  }

  function commit() {
    const text = field.value.replace(FILLER, "");
    field.value = FILLER;
    [...text].slice(0, MAX_CHARACTERS).forEach(key => tap({ key }));
  }

  for (const type of ["keydown", "keyup"]) {
    field.addEventListener(type, event => {
      if (type === "keydown" && (event.isComposing || event.keyCode === 229)) return;
      const { code, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
      const isNamed = /^[A-Z]\w/.test(event.key), isShortcut = metaKey || (ctrlKey && !altKey);
      // The field's own caret must stay after the filler.
      const movesCaret = /^(Arrow.*|Home|End|Backspace|Delete|Tab|Enter)$/.test(event.key);
      if (movesCaret || (isShortcut && /^[ayz]$/i.test(event.key))) event.preventDefault();
      const key = isNamed || isShortcut ? event.key : "Unidentified";
      send(type, { key, code: code || (isNamed ? key : ""), repeat, shiftKey, ctrlKey, altKey, metaKey });
    });
  }
  // The page keeps Cmd from the player, which would miss these.
  addEventListener("keydown", event => {
    if (event.target !== field || !event.metaKey || !/^([acx]|Arrow.*|Backspace|Meta)$/.test(event.key)) return;
    if (!/^[cx]$/.test(event.key)) event.preventDefault();
    event.stopPropagation();
    // No key's release is reported while Cmd is down.
    const init = { key: event.key, code: event.code, ctrlKey: true };
    if (event.key === "Meta") send("keydown", init);
    else tap(init);
  }, true);
  field.addEventListener("input", event => {
    if (event.isComposing) return;
    if (event.inputType === "deleteContentBackward") tap({ key: "Backspace", code: "Backspace" });
    commit();
  });
  field.addEventListener("compositionupdate", event => compose(event.data));
  field.addEventListener("compositionend", () => {
    compose("");
    commit();
  });
  for (const type of ["copy", "cut"]) {
    field.addEventListener(type, event => {
      if (selection) event.clipboardData.setData("text/plain", selection);
      event.preventDefault();
    });
  }
  // To the player the two are one window, which loses the focus only if both do.
  for (const type of ["blur", "focus"]) {
    addEventListener(type, event => {
      if (![canvas, field].includes(event.target)) return;
      if ([canvas, field].includes(event.relatedTarget)) event.stopPropagation();
      else if (event.target === field) canvas.dispatchEvent(new FocusEvent(type));
    }, true);
  }
  // A press focuses the canvas. Some phones bring up their keyboard only from within such an event.
  canvas.addEventListener("pointerup", takeFocus);

  return {
    composition: () => composition,
    start(x, y, height, selected) {
      selection = selected;
      const [left, top, tall] = [x, y, height].map(pixels => `${pixels / devicePixelRatio}px`);
      Object.assign(field.style, { left, top, height: tall });
      if (field.hidden) Object.assign(field, { hidden: false, value: FILLER });
      if (document.activeElement === canvas) takeFocus();
    },
    stop() {
      if (document.activeElement === field) canvas.focus({ preventScroll: true });
      field.hidden = true;
    },
  };
})();
