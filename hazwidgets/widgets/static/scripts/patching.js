// Brings the page up to date with new HTML. An element marked data-kept was added by a script, and stays.

const IDENTITY = ["name", "data-form", "data-id"];
const NAMED = IDENTITY.map((each) => `[${each}]`).join();

function setValue(control) {
  if (control.type === "checkbox") control.checked = control.dataset.value === "on";
  else control.value = control.dataset.value;
}

// Updates in place, so that focus, scrolling and half-typed values survive a redraw.
function patch(el, wanted) {
  // A name need only be unique within what encloses it, and a form that changes its name starts empty.
  const keys = new WeakMap();
  const name = (tree) => {
    const named = new Map();
    for (const each of tree.querySelectorAll(NAMED)) {
      const own = IDENTITY.map((key) => each.getAttribute(key) ?? "").join("");
      let key = keys.get(each.parentElement.closest(NAMED)) ?? "";
      if (own) for (key += `/${each.nodeName}${each.getAttribute("type")}${own}`; named.has(key); ) key += "+";
      if (own) keys.set(each, key), named.set(key, each);
    }
    return named;
  };
  const [present, coming] = [name(el), name(wanted)];
  const [afterwards, blanks] = [[keepPlace(el)], []];
  // morphdom would move every element that follows a new one, and each would be laid out again.
  for (const [key, fresh] of [...coming].reverse()) {
    const next = !present.has(key) && present.get(keys.get(fresh.nextSibling));
    if (!next) continue;
    const blank = fresh.cloneNode();
    next.before(blank), present.set(key, blank), keys.set(blank, key);
    blanks.push(blank);
  }
  morphdom(el, wanted, {
    childrenOnly: true,
    getNodeKey: (node) => keys.get(node),
    onBeforeNodeDiscarded: (node) => !node.hasAttribute?.("data-kept"),
    onNodeAdded: (node) => node.nodeType === 1 && afterwards.push(() => arrive(node)),
    onBeforeElUpdated(old, fresh) {
      if (old.matches("dialog, details")) fresh.open = old.open;
      if (old.isEqualNode(fresh)) return false;
      const [typed, isNew] = [old.value, old.dataset.value !== fresh.dataset.value];
      if (old.matches("select")) afterwards.push(() => ((old.value = typed), (isNew || old.selectedIndex < 0) && setValue(old)));
      else if (isNew) setValue(fresh);
      else if (old.matches("textarea, input:not([type=file])")) Object.assign(fresh, { value: typed, checked: old.checked });
    },
  });
  afterwards.forEach((finish) => finish());
  blanks.forEach(arrive);
}

// morphdom moves whatever follows a new element, and a moved one forgets its focus, its scrolling and that it is modal.
function keepPlace(el) {
  const focused = el.contains(document.activeElement) && document.activeElement;
  const scrolled = [...scrollers].filter((each) => el.contains(each)).map((each) => [each, each.scrollTop]);
  return () => {
    for (const dialog of el.querySelectorAll("dialog[open]:not(:modal)")) dialog.close(), dialog.showModal();
    for (const [each, top] of scrolled) if (each.scrollTop !== top) each.scrollTop = top;
    if (focused?.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
    for (const each of scrollers) if (!each.isConnected) scrollers.delete(each);
  };
}
const scrollers = new Set(); // only what has been scrolled is measured, since measuring costs a layout

function arrive(element) {
  if (element.dataset.value !== undefined) setValue(element);
  if (element.dataset.start) element.value = element.dataset.start;
  if (element.nodeName === "DIALOG" && element.isConnected) element.showModal();
  if (element.hasAttribute("data-focus")) queueMicrotask(() => mayFocus(element) && element.focus());
}

// In a notebook a question that a cell raised leaves the focus there, or Shift+Enter would go no further.
const mayFocus = (element) => element.closest(".hw-page, dialog") || presses.wasInWidget;
