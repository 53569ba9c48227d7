// Ships that would hide each other are drawn side by side, so that each can be seen and picked.

/** Two ships are kept this far apart, as a share of their mean length. */
const APART = 1.15;
const PASSES = 12;
/** In radians. Ships on the very same spot part in directions that differ by this much. */
const SCATTER = 2.4;

/** Takes a list of {pose, length}, and gives the pose at which to draw each. */
export function unstacked(ships) {
  const poses = ships.map(({ pose }) => [...pose]);
  for (let pass = 0, crowded = true; crowded && pass < PASSES; pass++) {
    crowded = false;
    for (let one = 0; one < ships.length; one++) {
      for (let other = one + 1; other < ships.length; other++) {
        const [right, up] = [poses[other][0] - poses[one][0], poses[other][1] - poses[one][1]];
        const overlap = (APART * (ships[one].length + ships[other].length)) / 2 - Math.hypot(right, up);
        if (overlap < 0.01) continue;
        const angle = right || up ? Math.atan2(up, right) : SCATTER * other;
        push(poses[one], angle, -overlap / 2);
        push(poses[other], angle, overlap / 2);
        crowded = true;
      }
    }
  }
  return poses;
}

function push(pose, angle, by) {
  pose[0] += by * Math.cos(angle);
  pose[1] += by * Math.sin(angle);
}
