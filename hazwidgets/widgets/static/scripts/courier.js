const STALL_MS = 8000;

// Hands each part of a gesture's answer (kit/answer.py) to its widget, as if it had come by itself.
function dealAnswers(model) {
  model.on("msg:custom", async ({ answer = [] }, buffers) => {
    const widgets = await Promise.allSettled(answer.map(({ id }) => model.widget_manager.get_model(id)));
    answer.forEach(({ state, content, span }, place) => {
      const widget = widgets[place].value; // one may have been closed since
      // A state takes its turn behind any that a sheet which is still loading has yet to take in.
      if (state) widget?._handle_comm_msg({ content: { data: { method: "update", state } } });
      else widget?.trigger("msg:custom", content, buffers.slice(...span));
    });
  });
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
    // The websocket would drop a message past its limit without a word, so only the size of one is sent.
    const [size, limit] = [new TextEncoder().encode(JSON.stringify(message)).length, model.get("upload_limit")];
    if (size > limit) model.send({ do: "too_large", form: { size, limit } });
    else model.send({ ...message, drawn_for: model.get("_drawn_for") }, undefined, buffers);
  };
  model.on("msg:custom", (message) => {
    if (!message.done || !unanswered || --unanswered) return;
    clearTimeout(patience);
    el.removeAttribute("data-stalled");
    for (const call of waiting.splice(0)) call();
    if (!unanswered) el.removeAttribute("aria-busy");
  });
  return post;
}
