import { Vector3 } from 'three';
import { byId, setText } from './dom.js';
import { Minimap } from './minimap.js';
import { craftColor } from './palette.js';
/** @import { Rig } from './camera.js' */
/** @import { Hud as Instruments, Stage, State } from './messages.js' */
/** @import { World } from './world.js' */

/** The title, instruments, laps, map and reticle. */
export class Hud {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.map = new Minimap(stage);
    document.title = `${stage.title} - Hoverkit`;
    setText('title', stage.title.split(/[\\/]/).at(-1) ?? '');
    setText('description', stage.description);
  }

  /**
   * @param {State} state
   * @param {World} world
   * @param {Rig} rig
   */
  update(state, world, rig) {
    const { hud, focus } = state;
    const mayAim = this.stage.drivable && hud?.mode === 'flight' && !document.pointerLockElement;
    const following = !hud && focus >= 0 ? `following ${this.stage.bodies[focus].name}` : '';
    setText('status', state.status || (mayAim ? 'click to aim with the mouse' : following));
    setText('debug-button', `Debug ${state.debug}`);
    setText('camera-button', rig.chasing ? 'Chase' : 'Orbit');
    byId('hud').hidden = !hud;
    byId('laps').hidden = !hud?.laps;
    if (hud) {
      setText('craft', this.stage.bodies[focus].name);
      byId('hud').style.setProperty('--craft', craftColor(this.stage, focus));
      showInstruments(hud);
    }
    byId('reticle').hidden = !state.aim || !rig.pin(byId('reticle'), new Vector3(...state.aim).multiplyScalar(1000));
    this.map.draw(world, focus);
  }
}

/** @param {Instruments} hud */
function showInstruments({ speed, altitude, energy, mode, flags = [], laps }) {
  setText('speed', speed.toFixed(speed < 9.95 ? 1 : 0));
  setText('altitude', altitude?.toFixed(altitude < 99.95 ? 1 : 0) ?? '–');
  setText('mode', mode);
  setText('flags', flags.join(' · '));
  byId('energy').ariaValueNow = String(Math.round(100 * (energy ?? 0)));
  byId('energy-left').style.transform = `scaleX(${energy ?? 0})`;
  if (laps) {
    setText('lap', String(laps.count + 1));
    setText('last-lap', laps.last ? laps.last.toFixed(2) : '–');
    setText('best-lap', laps.best ? laps.best.toFixed(2) : '–');
  }
}
