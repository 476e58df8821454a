import { byId } from './dom.js';
/** @import { Rig } from './camera.js' */
/** @import { Binding, Send } from './messages.js' */

/** The server lets go of a tab that holds a control and falls silent. */
const REPEAT_MILLISECONDS = 250;
const AIM_RADIANS_A_PIXEL = 0.0022;
/** Under every binding's dead zone, and over a resting stick's noise. */
const STICK_NOISE = 0.04;

/** Sends keys, gamepads and mouse aim to the server, which holds the bindings. */
export class Input {
  /** @type {Set<string>} */
  #bound = new Set();
  /** @type {Record<string, number>} */
  #keys = {};
  /** @type {Record<string, number>} */
  #pad = {};
  #sent = '{}';
  #focused = true;
  mayAim = false;
  /** @type {Record<string, (shifted: boolean) => void>} Shortcuts that repeat while held. */
  repeating = {};

  /**
   * @param {Send} send
   * @param {Rig} rig
   * @param {Record<string, () => void>} shortcuts by control
   */
  constructor(send, rig, shortcuts) {
    this.send = send;
    this.rig = rig;
    this.shortcuts = shortcuts;
    addEventListener('keydown', (event) => this.#keyDown(event));
    addEventListener('keyup', (event) => this.#keyUp(event));
    addEventListener('blur', () => this.#focus(false));
    addEventListener('focus', () => this.#focus(true));
    document.addEventListener('visibilitychange', () => this.#focus(!document.hidden && document.hasFocus()));
    document.addEventListener('pointerlockchange', () => document.pointerLockElement || send({ do: 'unaim' }));
    // A clicked button or slider would otherwise keep Space, Enter and the arrows.
    addEventListener('pointerup', () => document.activeElement instanceof HTMLElement &&
      document.activeElement.matches('button, summary, [type=range], [type=checkbox]') && document.activeElement.blur());
    setInterval(() => this.#flush(true), REPEAT_MILLISECONDS);
    this.#listenToMouse(byId('view'));
  }

  /** @param {Binding[]} bindings */
  bind(bindings) {
    this.#bound = new Set(bindings.map((binding) => binding.control));
  }

  /** Reads the gamepads, which have no events. */
  poll() {
    const before = this.#pad;
    this.#pad = this.#focused ? readGamepads() : {};
    for (const control of Object.keys(this.#pad)) {
      if (!(control in before)) this.shortcuts[control]?.();
    }
    if (!this.mayAim && document.pointerLockElement) document.exitPointerLock();
    this.#flush(false);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToField(event)) return;
    const { code } = event;
    if (this.#bound.has(code)) {
      this.#keys[code] = 1;
      this.#flush(false);
    } else if (code in this.repeating) {
      this.repeating[code](event.shiftKey);
    } else if (code in this.shortcuts) {
      if (!event.repeat) this.shortcuts[code]();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    delete this.#keys[event.code];
    if (event.key === 'Meta') this.#keys = {}; // macOS reports no release while it is down
    this.#flush(false);
  }

  /** @param {boolean} focused */
  #focus(focused) {
    this.#focused = focused;
    if (focused) return;
    this.#keys = {};
    this.#pad = {};
    this.#flush(false);
  }

  /** @param {boolean} again even if nothing has changed */
  #flush(again) {
    const held = Object.fromEntries(Object.entries({ ...this.#keys, ...this.#pad }).filter(([control]) => this.#bound.has(control)));
    const text = JSON.stringify(held);
    if (text !== this.#sent || again && text !== '{}') this.send({ do: 'controls', held });
    this.#sent = text;
  }

  /** @param {HTMLElement} canvas */
  #listenToMouse(canvas) {
    let dragged = 0;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      dragged = 0;
      if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ movementX, movementY, buttons }) => {
      if (document.pointerLockElement) {
        this.send({ do: 'aim', swing: [movementX * AIM_RADIANS_A_PIXEL, -movementY * AIM_RADIANS_A_PIXEL] });
      } else if (buttons && (dragged += Math.hypot(movementX, movementY)) > 4) {
        if (buttons === 1) this.rig.swing(movementX, movementY);
        else this.rig.pan(movementX, movementY);
      }
    };
    canvas.onclick = () => {
      if (!this.mayAim || dragged > 4) return;
      this.rig.orbiting = false;
      canvas.requestPointerLock()?.catch(() => {}); // refused for a moment after Esc
    };
    canvas.addEventListener('wheel', (event) => this.rig.zoom(Math.sign(event.deltaY)), { passive: true });
  }
}

/**
 * A field keeps the keys that it uses, and letters still drive from a slider.
 * @param {KeyboardEvent} event
 */
function belongsToField({ target, code }) {
  if (!(target instanceof Element) || !target.matches('input, select, button, summary')) return false;
  return !code.startsWith('Key') || target.matches('[type=number]') && code === 'KeyE';
}

/** Gives every button and axis that is not at rest, the strongest of all the pads. */
function readGamepads() {
  /** @type {Record<string, number>} */
  const held = {};
  const note = (/** @type {string} */ control, /** @type {number} */ value) => {
    if (Math.abs(value) > Math.abs(held[control] ?? STICK_NOISE)) held[control] = Math.round(value * 100) / 100;
  };
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (pad?.mapping !== 'standard') continue; // another's axes may rest at -1
    pad.buttons.forEach((button, i) => note(`Button${i}`, button.value));
    pad.axes.forEach((value, i) => note(`Axis${i}`, value));
  }
  return held;
}
