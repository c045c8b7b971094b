// Shows HTML that Python rendered, and reports what the user does to it. It holds no state and no rules.
//
// data-do="name"      a click calls the panel's do_name, with data-arg and the values of the enclosing data-form
// data-change="name"  the same when a control in it changes; data-live, on each keystroke
// data-upload="name"  a file input, of at most data-limit bytes; data-key, a keyboard shortcut
// data-start="text"   what a live box holds when it comes back into view; a redraw never overtakes the typing
// data-holds-keys     while it shows, only the shortcuts inside it work
// data-window="url"   a click opens it too; data-copy, a click puts it on the clipboard
// data-repeats        every press counts, where elsewhere a double one is one
// data-fit            its text shrinks until all of it shows, but for any data-spare="n", which fill what room is left, highest first

const PIECE_BYTES = 4 * 2 ** 20;
const extensions = []; // a sheet's further scripts each add a function, which is called for each view of it

const isShowing = (element) => element.getClientRects().length > 0; // Safari has checkVisibility only from 17.4

function saveFile(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function byName(element, read) {
  const controls = element.closest("[data-form]")?.querySelectorAll("[name]") ?? [];
  return Object.fromEntries([...controls].map((each) => [each.name, read(each)]));
}
const formOf = (element) => byName(element, (each) => (each.type === "checkbox" ? each.checked : each.value));
const labelsOf = (element) => byName(element, (each) => each.getAttribute("aria-label"));

// A served page carries its encounter's and its table's keys in its address, so that a refresh comes back to them.
function noteAddress(el) {
  const keys = el.querySelector("[data-resume]")?.dataset;
  if (!keys || !el.closest(".hw-page")) return;
  const address = new URL(location.href);
  for (const name of ["resume", "table"]) if (keys[name]) address.searchParams.set(name, keys[name]);
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

function fit(el) {
  for (const box of el.querySelectorAll("[data-fit]")) {
    const [spare, isTooTall] = [[...box.querySelectorAll("[data-spare]")], () => box.scrollHeight > box.clientHeight + 1];
    box.style.fontSize = "";
    for (const each of spare) each.hidden = false;
    if (!isTooTall()) continue;
    for (const each of spare) each.hidden = true;
    for (let size = 95; size >= 20 && isTooTall(); size -= 5) box.style.fontSize = `${size}%`;
    const full = new Set(); // what has had to leave one out takes no more, so that a list has no gaps
    for (const rank of new Set(spare.map((each) => each.dataset.spare).sort((a, b) => b - a))) {
      const alike = spare.filter((each) => each.dataset.spare === rank && !full.has(each.parentElement));
      for (const each of alike) each.hidden = false;
      if (isTooTall()) for (const each of alike) (each.hidden = true), full.add(each.parentElement);
    }
  }
}

function render({ model, el }) {
  const stop = new AbortController();
  const post = courier(el, model);
  const on = (type, handle, capture = false) => el.addEventListener(type, handle, { signal: stop.signal, capture });
  const tell = (name, element) => post.send({ do: name, arg: element.dataset.arg ?? "", form: formOf(element), labels: labelsOf(element) });
  const followers = [];
  const draw = () => {
    const dialog = el.querySelector("dialog");
    patch(el, Object.assign(document.createElement("div"), { innerHTML: model.get("html") }));
    // Nothing behind a dialog can take the focus, so a question that it made way for takes it now.
    if (dialog && !dialog.isConnected) el.closest(".hw-app")?.querySelector(".hw-prompt [data-focus]")?.focus();
    noteAddress(el);
    fit(el);
    for (const call of followers) call();
  };
  el.classList.add("hw");
  el.dataset.lmSuppressShortcuts = "true";
  draw();
  model.on("change:html", draw);
  new ResizeObserver(() => (noteAddress(el), fit(el))).observe(el); // it is not yet on the page when first drawn

  on("click", (event) => {
    const copied = event.target.closest("[data-copy]");
    if (copied) navigator.clipboard.writeText(copied.dataset.copy).then(() => (copied.textContent = "Copied"));
    const button = event.target.closest("[data-do]");
    if (!button || button.disabled || !presses.counts(event, button)) return;
    if (button.dataset.window) open(button.dataset.window, button.dataset.window, "popup,width=1280,height=720");
    button.closest("details.hw-menu")?.removeAttribute("open");
    tell(button.dataset.do, button);
  });
  on("change", async ({ target }) => {
    if (target.dataset.upload && target.files.length) {
      const [file] = target.files;
      const [size, limit] = [file.size, Number(target.dataset.limit || model.get("upload_limit"))];
      const message = { do: target.dataset.upload, arg: file.name, form: formOf(target) };
      const pieces = size > limit ? 0 : Math.ceil(size / PIECE_BYTES) || 1;
      if (!pieces) post.send({ do: "too_large", form: { size, limit } });
      for (let piece = 0; piece < pieces; piece++) {
        const bytes = await file.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES).arrayBuffer();
        post.send({ ...message, piece, more: piece + 1 < pieces }, [bytes]);
      }
      target.value = "";
    } else if (target.closest("[data-change]")) tell(target.closest("[data-change]").dataset.change, target);
  });
  // A file that is dropped on a form goes to that form's file input.
  const catcher = (event) => event.dataTransfer.types.includes("Files") && event.target.closest("[data-form]")?.querySelector("[data-upload]");
  on("dragover", (event) => catcher(event) && event.preventDefault());
  on("drop", (event) => {
    const input = catcher(event);
    if (!input) return;
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  let unsaved = null; // the dialog in which something has been typed that only its own button would keep
  on("input", ({ target }) => {
    if (target.dataset.live) tell(target.dataset.live, target);
    else if (target.matches("textarea, input:not([type])") && !target.closest("[data-change]")) unsaved = target.closest("dialog");
  });
  const guard = (event) => event.key === "Escape" && unsaved?.isConnected && !confirm("Close this, and lose what you typed?") && event.preventDefault();
  window.addEventListener("keydown", guard, { signal: stop.signal, capture: true });
  on("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.target.closest("[data-form]")?.querySelector("[data-default]")?.click();
  });
  on("scroll", ({ target }) => scrollers.add(target), true);
  on("cancel", (event) => event.target.matches("dialog") && (event.preventDefault(), tell("close", event.target)), true);
  document.addEventListener(
    "pointerdown",
    (event) => el.querySelectorAll("details.hw-menu[open]").forEach((menu) => menu.contains(event.target) || menu.removeAttribute("open")),
    { signal: stop.signal },
  );
  model.on("msg:custom", (message, buffers) => {
    if (message.download && isShowing(el)) saveFile(message.download, new Blob(buffers));
  });
  const sheet = { el, model, post, signal: stop.signal, afterDraw: (call) => followers.push(call) };
  for (const extend of extensions) extend(sheet);
  watchKeys(el, stop.signal);
  return () => stop.abort();
}

// If a busy page takes two seconds to load this module, anywidget still draws the widget, but from then on drops every
// message from the kernel. Those are then handed straight to the class that it extends, and what was missed is asked for.
function outlastLoading(model) {
  model.on("change:_loaded", (whole) => {
    whole._handle_comm_msg({ content: { data: {} } }).catch(() => {
      const plain = Object.getPrototypeOf(Object.getPrototypeOf(whole));
      whole._handle_comm_msg = plain._handle_comm_msg.bind(whole);
      whole.comm?.on_msg(whole._handle_comm_msg);
      whole.comm?.send({ method: "request_state" }, {});
    });
  });
  model.set("_loaded", Math.random()); // `model` is a stand-in, and only an event gives the whole one
}

function initialize({ model }) {
  dealAnswers(model);
  outlastLoading(model);
}

export default { initialize, render };
