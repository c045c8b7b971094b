// Where the map's names are while ships move. A name fades out for as long as it would touch a ship or another name.

const FADES_OVER = 0.2; // of overlap, in the drawing's units

// `movers` are the ships that are under way, each with its pose. Gives each name with its box and its opacity.
function namesAt({ context }, film, movers, time, high) {
  const nameOf = (label, opacity = 1) => {
    context.font = `600 100px ${FONT}`;
    label.half ??= context.measureText(label.text).width / 200; // in heights
    return { label, centre: label.centre, half: [high * label.half, high / 2], opacity, isPainted: true };
  };
  const gapsTo = (name, at, half) => at.map((each, axis) => Math.abs(each - name.centre[axis]) - name.half[axis] - half[axis]);
  const fade = (name, gap) => (name.opacity = Math.min(name.opacity, clamp(1 + gap / FADES_OVER)));
  const clearShip = (name, { at, reach }) => fade(name, Math.hypot(...gapsTo(name, at, [0, 0]).map((each) => Math.max(0, each))) - reach);

  const arrived = film.ships.filter((ship) => ship.offsets && ship.rests && !movers.some((each) => each.ship === ship));
  const discs = movers.map(({ ship, pose }) => ({ at: pose.at, reach: ship.reach, ship }));
  const names = [...film.labels, ...arrived.map((ship) => ship.label).filter(Boolean)].map((label) => nameOf(label));
  for (const name of names) for (const disc of discs) clearShip(name, disc);
  for (const { ship, pose } of movers.filter((each) => each.ship.label)) {
    const sets = ship.slides[0]?.start ?? ship.ends - 1;
    // A name that changes sides fades across, since it would otherwise pass over its ship.
    const [from, to, share] = [ship.offsets[0], ship.offsets.at(-1), smooth(clamp((time - sets) / (ship.ends - sets)))];
    const crosses = apart(from, to) > 1;
    const name = nameOf(ship.label, crosses ? Math.abs(2 * share - 1) : 1);
    name.centre = between(from, to, crosses ? Math.round(share) : share).map((each, axis) => each + pose.at[axis]);
    for (const disc of [...film.still, ...arrived, ...discs]) if (disc.ship !== ship) clearShip(name, disc);
    for (const other of names) if (other.opacity) fade(name, Math.max(...gapsTo(name, other.centre, other.half)));
    names.push({ ...name, moves: true, isPainted: ship.stays });
  }
  return names;
}
