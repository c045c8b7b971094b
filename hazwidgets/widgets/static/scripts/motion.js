// Plays what map/projector.py sends. The kernel has already painted the step's end, and nothing here waits or is waited for.
// While ships move, the pieces' own canvas is hidden and the stage shows it, with those ships rubbed out and drawn anew.

function playMotion({ el, model, stage, signal }) {
  const [GLIDE_MS, LONGEST_HOLD_MS] = [900, 2000];
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  let [held, glide, film, leave] = [null, null, null, null];

  const rectangle = ([left, top, right, bottom]) => [left, top, right - left, bottom - top];
  const copyOf = (layers) => {
    const copy = Object.assign(document.createElement("canvas"), { width: layers[0].width, height: layers[0].height });
    const context = Object.assign(copy.getContext("2d"), { fillStyle: SPACE });
    context.fillRect(0, 0, copy.width, copy.height);
    for (const layer of layers) if (layer.width) context.drawImage(layer, 0, 0, copy.width, copy.height);
    return copy;
  };

  function cast(sent) {
    const ships = sent.ships.map((ship) => {
      const own = sent.parts.filter((part) => part.ship === ship.name);
      const ends = own.find((part) => part.kind === "Burst")?.start ?? Math.max(0, ...own.map((part) => part.start + part.lasts));
      return { ...ship, ends, slides: own.filter((part) => part.kind === "Slide") };
    });
    return { ...sent, ships, began: null, lasts: Math.max(0, ...sent.parts.map((part) => part.start + part.lasts)) };
  }

  function poseOf(ship, time) {
    const slide = ship.slides.findLast((each) => each.start <= time) ?? ship.slides[0];
    if (!slide) return { at: ship.at, degrees: ship.bearing, ways: [] };
    const pose = poseOn(slide, (time - slide.start) / slide.lasts);
    return { ...pose, ways: [pose.ahead, ...ship.slides.slice(ship.slides.indexOf(slide) + 1).map((each) => each.path)] };
  }

  function rubOut({ context }, acting, darts, names) {
    const disc = (at, radius) => (context.beginPath(), context.arc(...at, radius, 0, 7), context.fill());
    context.save();
    Object.assign(context, { globalCompositeOperation: "destination-out", fillStyle: "#000" });
    for (const { ship, pose } of acting) {
      if (ship.stays) disc(ship.at, ship.reach + 0.05);
      for (const way of pose.ways) strokeThrough(context, way, "#000", 0.3, 1);
    }
    for (const { label, half } of names.filter((each) => each.isPainted && (each.moves || each.opacity < 1))) {
      const [across, down] = [half[0] + 0.6 * half[1], 1.5 * half[1]];
      context.fillRect(label.centre[0] - across, label.centre[1] - down, 2 * across, 2 * down);
      if (label.leader) strokeThrough(context, label.leader, "#000", 0.14, 1);
    }
    for (const dart of darts) disc(dart.end, 0.88);
    context.restore();
  }

  const painted = () => glide?.to ?? stage.painted;

  // What the camera is leaving shows round what it is going to.
  function fillBehind({ context }) {
    context.save();
    Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: SPACE });
    for (const layer of stage.layers.slice(0, -1).reverse()) context.drawImage(layer, ...rectangle(glide.to));
    context.fillRect(...rectangle(glide.to));
    context.drawImage(glide.ground, ...rectangle(glide.left));
    context.fillRect(...rectangle(stage.view));
    context.restore();
  }

  // Only the pieces' canvas has a GM's picture of a ship, so it is copied from where the ship ends.
  function lift({ context }, ship, at, degrees) {
    context.save();
    context.translate(...at);
    context.rotate(((degrees - ship.bearing) * Math.PI) / 180);
    context.beginPath();
    context.arc(0, 0, ship.pictured, 0, 7);
    context.clip();
    Object.assign(context, { fillStyle: SPACE }).fill();
    context.translate(-ship.at[0], -ship.at[1]);
    context.drawImage(stage.layers.at(-1), ...rectangle(painted()));
    context.restore();
  }

  function drawShips(pen, acting, names) {
    const size = (film.text * rectangle(painted())[2]) / rectangle(stage.view)[2];
    const draw = (ship, at, degrees) => {
      pen.figures(ship.body, { at, degrees });
      if (ship.pictured && ship.rests) lift(pen, ship, at, degrees);
      pen.figures(ship.badge, { at });
    };
    for (const ship of film.ships) if (ship.rests && !acting.some((each) => each.ship === ship)) draw(ship, ship.at, ship.bearing);
    for (const { ship, pose } of acting) draw(ship, pose.at, pose.degrees);
    for (const { label, centre, opacity } of names) if (opacity) pen.label({ ...label, centre }, size, opacity);
  }

  function act(pen) {
    const [now, pieces] = [performance.now(), stage.layers.at(-1)];
    if (held && now - held.since < LONGEST_HOLD_MS) return pen.context.drawImage(held.all, ...rectangle(held.view)), true;
    const time = film ? now - (film.began ??= now) : 0;
    if (film && (time >= film.lasts || (stage.ahead && !glide))) film = null; // a pan or a zoom overtakes it
    const acting = film?.ships.filter((ship) => time < ship.ends).map((ship) => ({ ship, pose: poseOf(ship, time) })) ?? [];
    const darts = film?.parts.filter((part) => part.ending === "stays" && time < part.start + part.lasts) ?? [];
    const standsIn = Boolean(glide || acting.length || darts.length);
    pieces.style.opacity = standsIn ? 0 : "";
    if (standsIn) {
      pen.context.drawImage(pieces, ...rectangle(painted()));
      const names = film ? namesAt(pen, film, acting, time, (film.text * rectangle(painted())[2]) / stage.size[0]) : [];
      if (film) rubOut(pen, acting, darts, names);
      if (glide) fillBehind(pen);
      if (acting.length || darts.length) drawShips(pen, acting, names);
    }
    const letters = film && { pixels: film.text, high: film.text / stage.scale, top: stage.view[1] };
    for (const part of film?.parts ?? []) {
      const share = (time - part.start) / part.lasts;
      if (share >= 1 || (share < 0 && !part.was_there) || !EFFECTS[part.kind]) continue;
      pen.context.save();
      pen.context.setLineDash([]);
      EFFECTS[part.kind](pen, part, clamp(share), letters);
      pen.context.restore();
    }
    if (glide) {
      const share = (now - glide.began) / GLIDE_MS;
      stage.ahead = share < 1 ? between(glide.from, glide.to, smooth(share)) : null;
      if (share >= 1) glide = null;
      return true;
    }
    if (!film) stop();
    return Boolean(film);
  }

  function stop() {
    if (glide) stage.ahead = null;
    leave?.();
    held = glide = film = leave = null;
    for (const layer of el.parentElement ? stage.layers : []) layer.style.opacity = "";
    delete el.parentElement?.dataset.playing;
  }

  const receive = (message) => {
    if (!message.motion) return;
    if (stillness.matches || document.hidden || !isShowing(el) || !stage.painted || !stage.layers[0]?.width) return stop();
    if (message.motion === "hold") {
      const [layers, view] = [stage.layers, painted()];
      held = { all: copyOf(layers), ground: copyOf(layers.slice(0, 2)), view, since: performance.now() };
    } else if (message.film) {
      film = cast(message.film);
    } else if (held) {
      glide = { from: stage.view, to: message.view, left: held.view, ground: held.ground, began: performance.now() };
      [stage.ahead, held] = [glide.from, null];
    }
    leave ??= stage.add(act);
    el.parentElement.dataset.playing = "";
    stage.redraw();
  };
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => (model.off("msg:custom", receive), stop()));
}

extensions.push(playMotion);
