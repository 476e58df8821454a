import { byId, make, setText, toggle } from './dom.js';
/** @import { Send, Setting, Tuning } from './messages.js' */

/** @typedef {{row: HTMLElement, show: (setting: Setting, insist: boolean) => void}} Control */

/** A control for each scalar setting that the server declares. */
export class TuningPanel {
  /** @type {Map<string, Control>} */
  #controls = new Map();
  #builtFor = '';

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    byId('untune').onclick = () => send({ do: 'untune' });
    byId('copy').onclick = copyYAML;
  }

  toggle() {
    if (!byId('tuning-button').hidden) toggle('tuning');
  }

  /** @param {Tuning | null} tuning */
  load(tuning) {
    byId('tuning-button').hidden = !tuning;
    if (!tuning) {
      byId('tuning').hidden = true;
      return;
    }
    const subject = JSON.stringify([tuning.craft, tuning.settings.map((setting) => setting.original)]);
    if (subject !== this.#builtFor) this.#build(tuning.settings);
    this.#builtFor = subject;
    setText('tuned-craft', tuning.craft);
    setText('refusal', tuning.refusal);
    setText('yaml', tuning.yaml);
    setText('copy', 'Copy YAML');
    for (const setting of tuning.settings) {
      const control = this.#controls.get(setting.key);
      control?.show(setting, tuning.refusal !== '');
      control?.row.classList.toggle('changed', setting.value !== setting.original);
    }
  }

  /** @param {Setting[]} settings */
  #build(settings) {
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    for (const setting of settings) {
      const name = setting.key.includes('.') ? setting.key.split('.')[0] : 'drive';
      const group = groups.get(name) ?? make('details', { open: groups.size === 0 }, make('summary', {}, name));
      const control = makeControl(setting, (value) => this.send({ do: 'tune', key: setting.key, value }));
      group.append(control.row);
      groups.set(name, group);
      this.#controls.set(setting.key, control);
    }
    byId('settings').replaceChildren(...groups.values());
  }
}

/**
 * @param {Setting} setting
 * @param {(value: number) => void} change
 * @returns {Control}
 */
function makeControl(setting, change) {
  const { key, kind, unit, doc, choices = [] } = setting;
  const name = make('span', {}, key.replace(/.*\./, ''), ' ', make('small', {}, unit));
  const row = make('div', { className: 'setting', title: doc }, name);
  if (kind === 'flag') {
    const box = make('input', { type: 'checkbox', ariaLabel: key });
    box.onchange = () => change(Number(box.checked));
    row.append(box);
    return { row, show: ({ value }) => box.checked = value !== 0 };
  }
  if (kind === 'choice') {
    const menu = make('select', { ariaLabel: key }, ...choices.map((choice) => new Option(choice)));
    menu.onchange = () => change(menu.selectedIndex);
    row.append(menu);
    return { row, show: ({ value }) => menu.selectedIndex = value };
  }
  const slider = make('input', { type: 'range', ariaLabel: key, ...sliderRange(setting) });
  slider.oninput = () => change(slider.valueAsNumber);
  const field = make('input', { type: 'number', step: 'any', ariaLabel: `${key}, exactly` });
  field.onchange = () => {
    if (Number.isFinite(field.valueAsNumber)) change(field.valueAsNumber);
    field.blur();
  };
  row.append(slider, field);
  return {
    row,
    show({ value }, insist) {
      if (insist || document.activeElement !== slider) slider.value = String(value);
      if (insist || document.activeElement !== field) field.value = String(value);
    },
  };
}

/**
 * A setting's legal range is far wider than its useful one, so the slider reaches a
 * few times the scene's value. The field beside it takes the rest.
 * @param {Setting} setting
 */
function sliderRange({ kind, min, max, original, default: standard }) {
  const top = Math.min(max, 4 * Math.max(Math.abs(original), Math.abs(standard)) || Math.min(max, 10));
  const step = kind === 'count' ? 1 : Number(`1e${Math.floor(Math.log10(top / 50))}`);
  const bottom = Number((Math.ceil(Math.max(min, -top) / step) * step).toPrecision(12));
  return { min: String(bottom), max: String(top), step: String(step) };
}

async function copyYAML() {
  const yaml = byId('yaml');
  try {
    await navigator.clipboard.writeText(yaml.textContent ?? '');
    setText('copy', 'Copied');
  } catch { // over a network, plain HTTP has no clipboard
    getSelection()?.selectAllChildren(yaml);
    setText('copy', 'Press Ctrl+C');
  }
}
