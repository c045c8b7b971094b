// Follows the mouse, pen or fingers over the GM's map, and tells the kernel of a gesture once, when it ends.
//
// On the surface:
// data-stroke  how the tool draws: "free", "line", "pair" or "spot". With none, the pointer selects.
// data-grips   what a drag can carry, as {name: hexes}
// data-boxes   a box selects ships
// A button marked data-zoom="factor" zooms, and 0 fits the map.

extensions.push(({ el, post, signal, stage, camera, sketch }) => {
  const CLICK_PX = 6; // a press that moves less is a click
  const WHEEL_ENDS_MS = 200;
  const fingers = new Map(); // the pointers that are down, and where
  let drag = null; // its kind is "click" until it moves, and then "carry", "box" or "pan"; or it is a "stroke" or "pinch"
  let wheeling;

  const options = { signal, passive: false };
  const on = (type, handle) => el.addEventListener(type, (event) => event.target === stage.surface && stage.view && handle(event), options);
  const pixels = (event) => pixelsOf(event, stage.surface);
  const hexUnder = (event) => hexAt(stage.fromPixels(pixels(event)));

  function begin(event) {
    const { stroke, grips } = stage.surface.dataset;
    const [at, adds] = [hexUnder(event), event.shiftKey || event.ctrlKey || event.metaKey];
    const grip = Object.entries(JSON.parse(grips)).find(([, hexes]) => hexes.some((each) => isSameHex(each, at)))?.[0];
    const kind = event.button === 1 ? "pan" : stroke ? "stroke" : "click";
    drag = { kind, stroke, grip, adds, path: [at], pressed: pixels(event), from: stage.fromPixels(pixels(event)) };
    if (kind !== "click") sketch.show(drag);
  }

  function kindOnceMoved({ grip, adds }) {
    const boxes = "boxes" in stage.surface.dataset;
    if (adds && boxes) return "box";
    return grip ? "carry" : boxes && !camera.isZoomed ? "box" : "pan";
  }

  function follow(event, before) {
    const [now, at] = [pixels(event), hexUnder(event)];
    if (drag.kind === "click") {
      if (Math.hypot(...minus(now, drag.pressed)) < CLICK_PX) return;
      [drag.kind, before] = [kindOnceMoved(drag), drag.pressed];
    }
    if (drag.kind === "pinch") pinch(event, before);
    else if (drag.kind === "pan") camera.pan(minus(now, before));
    else if (drag.kind === "box") drag.to = stage.fromPixels(now);
    else if (drag.stroke === "free") drag.path.push(...hexesTo(drag.path.at(-1), at));
    else if (drag.stroke === "line") drag.path = straightRun(drag.path[0], at);
    else drag.path = drag.stroke === "spot" ? [at] : [drag.path[0], at];
    sketch.show(drag);
  }

  function pinch(event, before) {
    const [now, other] = [pixels(event), [...fingers].find(([id]) => id !== event.pointerId)?.[1]];
    if (!other) return (drag.held = null), camera.pan(minus(now, before));
    const apart = (finger) => Math.max(1, Math.hypot(...minus(finger, other)));
    const middle = (finger) => finger.map((each, axis) => (each + other[axis]) / 2);
    drag.held ??= stage.fromPixels(middle(before)); // the point of the map that stays between the fingers
    camera.zoom(apart(now) / apart(before));
    camera.pan(minus(middle(now), stage.toPixels(drag.held)));
  }

  function messageOf({ kind, path, grip, adds, from, to }) {
    if (kind === "pan" || kind === "pinch") return null;
    const isStill = path.every((at) => isSameHex(at, path[0]));
    if (kind === "box" && !isSameHex(hexAt(from), hexAt(to))) return { do: "box", form: { corners: [from, to], adds } };
    if (isStill) return { do: "click", form: { at: path[0], adds } };
    return kind === "carry" ? { do: "carry", form: { grip, from: path[0], to: path.at(-1) } } : { do: "stroke", form: { path } };
  }

  // What was drawn stays until the kernel has painted what came of it.
  function end(message) {
    const ended = drag;
    drag = null;
    fingers.clear();
    camera.rest();
    if (message) post.send(message), post.whenIdle(() => sketch.forget(ended));
    else sketch.forget(ended);
  }

  on("pointerdown", (event) => {
    if (drag && event.isPrimary) end(); // its release never came
    if (presses.fellThrough(event)) return;
    if (buttonOf(event) === 2) return post.send({ do: "right_click", form: { at: hexUnder(event) } });
    if (event.button > 2 || fingers.size > 1) return;
    stage.surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixels(event));
    sketch.point(hexUnder(event));
    if (drag) sketch.forget(drag), sketch.show((drag = { kind: "pinch" }));
    else begin(event);
  });
  on("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (before && !event.buttons) end();
    else if (before) follow(event, before), fingers.set(event.pointerId, pixels(event));
    sketch.point(hexUnder(event));
  });
  on("pointerup", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    if (Math.hypot(...minus(pixels(event), before))) follow(event, before);
    fingers.delete(event.pointerId);
    if (!fingers.size) end(messageOf(drag));
  });
  on("pointercancel", (event) => fingers.has(event.pointerId) && end());
  on("pointerout", (event) => event.pointerType === "mouse" && sketch.point(null));
  const giveUp = (event) => event.key === "Escape" && drag && (end(), event.preventDefault());
  window.addEventListener("keydown", giveUp, { signal, capture: true });
  window.addEventListener("blur", () => drag && end(), { signal });

  on("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && !el.closest(".hw-page")) return; // in a notebook a bare wheel scrolls the page
    event.preventDefault();
    const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 20; // on a trackpad, in small steps
    const turned = event.deltaY * (event.deltaMode ? 33 : isPinch ? 6 : 1);
    camera.zoom(1.0015 ** -Math.max(-600, Math.min(600, turned)), pixels(event));
    clearTimeout(wheeling);
    wheeling = setTimeout(() => drag || camera.rest(), WHEEL_ENDS_MS);
  });
  const zoomBy = ({ target }) => {
    const button = target.closest("[data-zoom]");
    if (button && stage.view) camera.zoom(Number(button.dataset.zoom)), camera.rest();
  };
  el.addEventListener("click", zoomBy, { signal });
  // Even with touch-action off, a flick starts a fling that moves nothing, and the next tap is spent on stopping it.
  on("touchmove", (event) => event.preventDefault());
  on("contextmenu", (event) => (event.preventDefault(), event.stopPropagation()));
});
