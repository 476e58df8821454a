/** @import { Stage } from './messages.js' */

const CRAFTS = ['#ff6b35', '#3a86ff', '#06d6a0', '#ffc933', '#9b5de5', '#ff5fa2', '#9bdc28', '#e8f1f7'];
const PROPS = ['#e9a23b', '#5b9bd5', '#e4644f', '#62b58f', '#a98bd8', '#e8d9b5'];

/** @type {[RegExp, string][]} */
const SURFACES = [
  [/water|sea|lake/, '#0f7fb8'], [/ice|snow/, '#d5ecf7'], [/sand|dune/, '#dcbc7d'], [/grass|turf/, '#6f9a52'],
  [/dirt|mud|wood/, '#8a6844'], [/road|tarmac|asphalt/, '#454b57'], [/lava|fire/, '#e2491b'], [/wall|concrete/, '#c9ccd1'],
];

/**
 * @param {Stage} stage
 * @param {number} index
 */
export function craftColor({ bodies }, index) {
  return bodies[index].color ?? CRAFTS[(index - bodies.findIndex((body) => body.craft)) % CRAFTS.length];
}

/** @param {number} index */
export function propColor(index) {
  return PROPS[index % PROPS.length];
}

/** @param {string} surface */
export function surfaceColor(surface) {
  return SURFACES.find(([words]) => words.test(surface.toLowerCase()))?.[1];
}
