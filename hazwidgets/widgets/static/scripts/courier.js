const STALL_MS = 8000;

// A gesture changes several panels. They wait for the last, so that the page is laid out and painted once.
function gathering() {
  const LONGEST_MS = 250;
  const waiting = new Set();
  let patience = null;
  const release = () => {
    clearTimeout(patience);
    patience = null;
    for (const call of waiting) waiting.delete(call), call();
  };
  return { release, hold: () => (patience ??= setTimeout(release, LONGEST_MS)), add: (call) => (patience ? waiting.add(call) : call()) };
}
const redraws = (window[Symbol.for("hazwidgets.redraws")] ??= gathering());

// Sends gestures, and marks the element busy until the kernel has answered them all.
function courier(el, model) {
  let unanswered = 0;
  let patience; // a timer, since a CSS animation would cost each click a frame
  const waiting = [];
  const post = { whenIdle: (call) => (unanswered ? waiting.push(call) : call()) };
  post.send = (message, buffers) => {
    if (!unanswered++) patience = setTimeout(() => el.setAttribute("data-stalled", ""), STALL_MS);
    el.setAttribute("aria-busy", "true");
    redraws.hold();
    // The websocket would drop a message past its limit without a word, so only the size of one is sent.
    const [size, limit] = [new TextEncoder().encode(JSON.stringify(message)).length, model.get("upload_limit")];
    if (size > limit) model.send({ do: "too_large", form: { size, limit } });
    else model.send({ ...message, drawn_for: post.drawnFor }, undefined, buffers);
  };
  model.on("change:_gestures", () => queueMicrotask(redraws.release)); // after any HTML that came with it
  model.on("msg:custom", (message) => {
    if (message.done) redraws.release();
    if (!message.done || !unanswered || --unanswered) return;
    clearTimeout(patience);
    el.removeAttribute("data-stalled");
    for (const call of waiting.splice(0)) call();
    if (!unanswered) el.removeAttribute("aria-busy");
  });
  return post;
}
