import { byId, make, setText, toggle } from './dom.js';
/** @import { Mark, Send, State, Timeline } from './messages.js' */

const SPEEDS = [1 / 64, 1 / 16, 1 / 4, 1 / 2, 1, 2, 4, 16];

/** Pause, steps, speed, and a scrubber under the marks of failures and events. */
export class TransportBar {
  /** @type {Timeline} */
  #timeline = { ticks: 0, rate: 1, expects: 0, marks: [] };
  #tick = 0;
  #paused = false;
  #speed = 1;
  #scrubber = /** @type {HTMLInputElement} */ (byId('scrubber'));
  #pace = /** @type {HTMLSelectElement} */ (byId('pace'));

  /** @param {Send} send */
  constructor(send) {
    this.order = (/** @type {string} */ name, /** @type {number} */ value) => send({ do: name, value });
    this.#pace.append(...SPEEDS.map((speed) => new Option(speed < 1 ? `1/${1 / speed}×` : `${speed}×`, String(speed))));
    this.#pace.onchange = () => {
      this.order('speed', Number(this.#pace.value));
      this.#pace.blur();
    };
    this.#scrubber.oninput = () => this.order('seek', this.#scrubber.valueAsNumber);
    byId('pause').onclick = () => this.order('pause', Number(!this.#paused));
    byId('step-back').onclick = () => this.order('step', -1);
    byId('step-on').onclick = () => this.order('step', 1);
    byId('marks-button').onclick = () => toggle('mark-list');
  }

  /** @returns {Record<string, (shifted: boolean) => void>} */
  shortcuts() {
    const stride = (/** @type {boolean} */ shifted) => shifted ? Math.round(this.#timeline.rate) : 1;
    const shiftSpeed = (/** @type {number} */ by) => this.order('speed', SPEEDS[SPEEDS.indexOf(this.#speed) + by] ?? this.#speed);
    return {
      Space: () => byId('pause').click(),
      KeyL: () => toggle('mark-list'),
      ArrowLeft: (shifted) => this.order('step', -stride(shifted)),
      ArrowRight: (shifted) => this.order('step', stride(shifted)),
      BracketLeft: () => shiftSpeed(-1),
      BracketRight: () => shiftSpeed(1),
      Comma: () => this.order('seek', this.#timeline.marks.findLast((mark) => mark.tick < this.#tick)?.tick ?? 0),
      Period: () => this.order('seek', this.#timeline.marks.find((mark) => mark.tick > this.#tick)?.tick ?? this.#timeline.ticks),
      Home: () => this.order('seek', 0),
      End: () => this.order('seek', this.#timeline.ticks),
    };
  }

  /** @param {Timeline} timeline */
  load(timeline) {
    this.#timeline = timeline;
    this.#scrubber.max = String(timeline.ticks);
    const failures = timeline.marks.filter((mark) => mark.failed);
    const events = timeline.marks.filter((mark) => !mark.failed);
    byId('marks').replaceChildren(...[...events, ...failures].map((mark) => {
      const pin = this.#button(mark);
      pin.style.left = `${100 * mark.tick / Math.max(timeline.ticks, 1)}%`;
      return pin;
    }));
    byId('mark-list').replaceChildren(...[...failures, ...events].map((mark) =>
      this.#button(mark, make('time', {}, this.#seconds(mark.tick)), mark.text)));
    byId('mark-list').hidden = failures.length === 0;
    byId('marks-button').classList.toggle('failed', failures.length > 0);
    setText('marks-button', failures.length ? `${failures.length} failed` : timeline.expects ? `${timeline.expects} passed` : 'Events');
    byId('transport').hidden = false;
  }

  /**
   * @param {Mark} mark
   * @param {(Node | string)[]} content
   */
  #button({ tick, failed, text }, ...content) {
    const title = `${this.#seconds(tick)} s, ${text}`;
    return make('button', { className: failed ? 'failed' : '', title, onclick: () => this.order('seek', tick) }, ...content);
  }

  /** @param {number} tick */
  #seconds(tick) {
    return (tick / this.#timeline.rate).toFixed(3);
  }

  /** @param {State} state */
  update({ tick, transport }) {
    if (!transport) return;
    [this.#tick, this.#paused, this.#speed] = [tick, transport.paused, transport.speed];
    if (!this.#scrubber.matches(':active')) this.#scrubber.value = String(tick);
    if (document.activeElement !== this.#pace) this.#pace.value = String(transport.speed);
    setText('pause', transport.paused ? 'Play' : 'Pause');
    setText('clock', `${this.#seconds(tick)} s`);
  }
}
