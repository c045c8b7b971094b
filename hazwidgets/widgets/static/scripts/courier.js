const STALL_MS = 8000;

// What waits for the answer to a gesture on any sheet of the page, though not for long.
function awaiting() {
  const LONGEST_MS = 250;
  const waiting = [];
  let patience = null;
  const came = () => {
    clearTimeout(patience);
    patience = null;
    for (const call of waiting.splice(0)) call();
  };
  return { came, expect: () => (patience ??= setTimeout(came, LONGEST_MS)), after: (call) => (patience ? waiting.push(call) : call()) };
}
const answer = (window[Symbol.for("hazwidgets.answer")] ??= awaiting());

// An answer holds the new state of every sheet that the gesture changed, so that the page is laid out and painted once.
function passOnAnswers(model) {
  const update = async ([id, state]) => (await model.widget_manager.get_model(id)).set_state(state);
  model.on("msg:custom", ({ sheets }) => sheets && Promise.allSettled(Object.entries(sheets).map(update)).then(answer.came));
}

// Sends gestures, and marks the element busy until the kernel has answered them all.
function courier(el, model) {
  let unanswered = 0;
  let patience; // a timer, since a CSS animation would cost each click a frame
  const waiting = [];
  const post = { whenIdle: (call) => (unanswered ? waiting.push(call) : call()) };
  post.send = (message, buffers) => {
    if (!unanswered++) patience = setTimeout(() => el.setAttribute("data-stalled", ""), STALL_MS);
    el.setAttribute("aria-busy", "true");
    answer.expect();
    // The websocket would drop a message past its limit without a word, so only the size of one is sent.
    const [size, limit] = [new TextEncoder().encode(JSON.stringify(message)).length, model.get("upload_limit")];
    if (size > limit) model.send({ do: "too_large", form: { size, limit } });
    else model.send({ ...message, drawn_for: model.get("_drawn_for") }, undefined, buffers);
  };
  model.on("msg:custom", (message) => {
    if (message.done) answer.came();
    if (!message.done || !unanswered || --unanswered) return;
    clearTimeout(patience);
    el.removeAttribute("data-stalled");
    for (const call of waiting.splice(0)) call();
    if (!unanswered) el.removeAttribute("aria-busy");
  });
  return post;
}
