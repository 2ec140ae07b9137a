// Where each die's badge goes, so that it hides no die and no other badge.

const DIRECTIONS = 12;
const DIE_RADIUS_EDGES = 0.7; // from a die's centre to its corners
const FURTHER_OUT = [0, 1, 2]; // in badge radii, for a die with neighbours all round

/**
 * The centre of each badge, in the picture's pixels: the nearest free place, or else the least crowded.
 * @param {SeenDie[]} dice
 * @param {number} radius A badge's, in the picture's pixels.
 * @param {{left: number, top: number, wide: number, tall: number}} shown The part of the picture on show.
 */
export function badgePlaces(dice, radius, { left, top, wide, tall }) {
  const taken = dice.map(({ x, y, size }) => ({ x, y, radius: DIE_RADIUS_EDGES * size }));
  /** @param {{x: number, y: number}} place */
  const room = ({ x, y }) =>
    Math.min(
      ...taken.map((other) => Math.hypot(x - other.x, y - other.y) - other.radius),
      ...[x - left, left + wide - x, y - top, top + tall - y],
    );
  return dice.map((die) => {
    const places = FURTHER_OUT.flatMap((step) =>
      Array.from({ length: DIRECTIONS }, (_, n) => {
        const angle = (2 * Math.PI * n) / DIRECTIONS - Math.PI / 3;
        const reach = DIE_RADIUS_EDGES * die.size + (1.01 + step) * radius;
        return { x: die.x + reach * Math.cos(angle), y: die.y + reach * Math.sin(angle) };
      }),
    );
    /** A badge must not look as if it were another die's. @param {{x: number, y: number}} place */
    const ours = ({ x, y }) =>
      dice.every((other) => Math.hypot(x - other.x, y - other.y) >= Math.hypot(x - die.x, y - die.y));
    const best =
      places.find((place) => room(place) >= radius && ours(place)) ??
      places.reduce((freest, place) => (room(place) > room(freest) ? place : freest));
    taken.push({ ...best, radius });
    return best;
  });
}
