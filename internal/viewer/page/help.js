import { byId, make } from './dom.js';
/** @import { Stage } from './messages.js' */

/** @type {Record<string, string>} */
const ACTIONS = {
  throttle: 'Forward, back', turn: 'Turn right, left', strafe: 'Strafe right, left', lift: 'Rise, sink',
  pitch: 'Nose up, down', roll: 'Roll right, left', boost: 'Boost', drift: 'Drift', brake: 'Air brake',
  toggle_flight: 'Hover or fly', toggle_gear: 'Landing gear',
};

/** @type {Record<string, string>} */
const PAD = {
  Button0: 'A', Button1: 'B', Button2: 'X', Button3: 'Y', Button4: 'LB', Button5: 'RB', Button6: 'LT', Button7: 'RT',
  Button13: 'D-pad down', Axis0: 'Left stick', Axis1: 'Left stick', Axis2: 'Right stick', Axis3: 'Right stick',
};

/** @typedef {[string, string[], string?]} Row What it does, its keys, and its part of a gamepad. */

/** @type {Row[]} */
const LOOKING = [
  ['Chase or orbit', ['O'], 'D-pad up'], ['Orbit, pan, zoom', [], 'Drag, right-drag, wheel'],
  ['Debug level', ['I']], ['This help', ['H'], 'Start'],
];

/** @type {Row[]} */
const PLAYING = [['Back to autopilot', ['P']], ['Drive the next craft', ['N']], ['Restart the scene', ['Enter']], ['Tuning panel', ['U']]];

/** @type {Row[]} */
const WATCHING = [
  ['Pause, play', ['Space']], ['One substep', ['←', '→']], ['One second', ['Shift', '←', '→']], ['Slower, faster', ['[', ']']],
  ['Last, next mark', [',', '.']], ['Start, end', ['Home', 'End']], ['List the marks', ['L']], ['Follow the next', ['N']],
];

/**
 * Fills the help overlay with the controls that this page has.
 * @param {Stage} stage
 * @param {boolean} playing whether the scene is ours to restart and tune
 * @param {boolean} watching whether there is a timeline
 */
export function describeControls(stage, playing, watching) {
  byId('help').replaceChildren(
    stage.drivable ? table('Craft', craftRows(stage)) : '',
    watching ? table('Playback', WATCHING) : '',
    table('Scene', playing ? [...PLAYING, ...LOOKING] : LOOKING));
}

/**
 * @param {Stage} stage
 * @returns {Row[]}
 */
function craftRows({ bindings }) {
  const rows = Object.entries(ACTIONS).map(([action, words]) => {
    const controls = bindings.filter((binding) => binding.action === action).map((binding) => binding.control);
    const keys = new Set(controls.filter((control) => !(control in PAD)).map(keyName));
    return /** @type {Row} */ ([words, [...keys], controls.flatMap((control) => PAD[control] ?? []).join(', ')]);
  });
  return [...rows, ['Respawn', ['Backspace'], 'Back'], ['Mouse aim, in flight', [], 'Click; Esc lets go']];
}

/** @param {string} code */
function keyName(code) {
  const arrows = /** @type {Record<string, string>} */ ({ ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' });
  return arrows[code] ?? code.replace(/^Key|(Left|Right)$/, '');
}

/**
 * @param {string} title
 * @param {Row[]} rows
 */
function table(title, rows) {
  return make('table', {}, make('caption', {}, title), ...rows.map(([words, keys, other = '']) => make('tr', {},
    make('th', {}, words),
    ...keys.length ? [make('td', {}, ...keys.map((key) => make('kbd', {}, key)))] : [],
    make('td', { colSpan: keys.length ? 1 : 2 }, other))));
}
