import { Rig } from './camera.js';
import { byId, setText, toggle } from './dom.js';
import { describeControls } from './help.js';
import { Hud } from './hud.js';
import { Input } from './input.js';
import { connect } from './link.js';
import { Playout } from './playout.js';
import { Studio } from './studio.js';
import { TransportBar } from './transport.js';
import { TuningPanel } from './tuning.js';
import { World } from './world.js';
/** @import { News, Stage, State } from './messages.js' */

const DEBUG_LEVELS = 3;

class Page {
  /** @type {{stage: Stage, world: World, playout: Playout, hud: Hud} | undefined} */
  scene;
  /** @type {State | undefined} */
  state;
  /** @type {World[]} Freed only once the next is drawn, which then needs no shader compiled again. */
  retired = [];
  ready = false;

  constructor() {
    this.studio = new Studio(/** @type {HTMLCanvasElement} */ (byId('view')));
    this.rig = new Rig(this.studio.camera);
    this.send = connect({
      news: (news) => this.hear(news),
      frame: (frame) => this.scene?.playout.add(frame, performance.now() / 1000),
      closed: () => setText('problem', 'Hoverkit has stopped, or the connection is lost. If it is still running, reload this page.'),
    });
    this.tuning = new TuningPanel(this.send);
    this.transport = new TransportBar(this.send);
    this.input = new Input(this.send, this.rig, this.shortcuts());
  }

  shortcuts() {
    const order = (/** @type {string} */ name) => () => this.send({ do: name });
    const buttons = {
      camera: () => this.rig.toggle(),
      debug: () => this.send({ do: 'debug', value: ((this.state?.debug ?? 0) + 1) % DEBUG_LEVELS }),
      tuning: () => this.tuning.toggle(),
      help: () => toggle('help'),
    };
    for (const [name, act] of Object.entries(buttons)) byId(`${name}-button`).onclick = act;
    return {
      KeyO: buttons.camera, KeyI: buttons.debug, KeyU: buttons.tuning, KeyH: buttons.help,
      Escape: () => byId('help').hidden = true,
      KeyN: order('next'), KeyP: order('automate'), Enter: order('restart'), Backspace: order('respawn'),
      Button8: order('respawn'), Button9: buttons.help, Button12: buttons.camera,
    };
  }

  /** @param {News} news */
  hear({ stage, timeline, tuning, problem }) {
    if (stage) {
      if (this.scene) this.retired.push(this.scene.world.leave());
      const world = new World(stage, this.studio);
      if (!this.scene) this.rig.survey(world.bounds());
      this.scene = { stage, world, playout: new Playout(stage), hud: new Hud(stage) };
      this.input.bind(stage.drivable ? stage.bindings : []);
    }
    if (timeline) {
      this.transport.load(timeline);
      this.input.repeating = this.transport.shortcuts();
    }
    if (tuning !== undefined) this.tuning.load(tuning);
    if (problem !== undefined) setText('problem', problem);
    if (this.scene && (stage || timeline || tuning !== undefined)) {
      describeControls(this.scene.stage, !byId('tuning-button').hidden, !byId('transport').hidden);
    }
  }

  /** @param {number} now s */
  draw(now) {
    this.input.poll();
    const instant = this.scene?.playout.at(now);
    if (!this.scene || !instant) return;
    const { world, hud } = this.scene;
    const state = this.state = instant.state;
    this.input.mayAim = this.scene.stage.drivable && state.hud?.mode === 'flight';
    world.place(instant);
    this.rig.update(instant, world.subject(state.focus));
    world.dress(instant, this.rig);
    this.studio.render();
    for (const old of this.retired.splice(0)) old.dispose();
    hud.update(state, world, this.rig);
    this.transport.update(state);
    if (!this.ready) {
      this.ready = true;
      this.send({ do: 'ready' });
    }
  }
}

export function start() {
  const page = new Page();
  const loop = (/** @type {number} */ milliseconds) => {
    requestAnimationFrame(loop);
    page.draw(milliseconds / 1000);
  };
  requestAnimationFrame(loop);
}
