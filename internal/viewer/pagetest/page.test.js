import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { hoverkit, launch, root, scratch, serve, until, visit } from './harness.js';

const BIKE = `
duration: 6
description: <img src=x> stays text
crafts:
  - {name: bike, position: [0, 1.5, 0], drive: {max_speed: 20}}
bodies:
  - {name: ground, shape: {plane: [0, 1, 0]}}
`;

let browser;
before(async () => browser = await launch());
after(() => browser.close());

/** Checks the console when the steps are done. */
async function withPage(t, args, steps) {
  const server = await serve(t, args);
  const tab = await visit(t, browser, server.url);
  await tab.page.locator('#hud').waitFor();
  await steps(tab);
  assert.deepEqual(tab.errors, []);
  await tab.page.close();
  assert.equal(await server.stop(), 0);
}

test('keys, a gamepad and the mouse fly the craft, and the recording replays', async (t) => {
  const file = scratch(t);
  await withPage(t, ['play', file('bike.yaml', BIKE), '--record', file('flight.hkr')], async ({ page, text, number }) => {
    assert.equal(await text('description'), '<img src=x> stays text');
    await page.keyboard.down('w');
    await until(() => number('speed'), 20);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await until(() => number('speed'), (speed) => speed < 15);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await page.keyboard.up('w');
    await page.keyboard.press('Backspace');
    await until(() => number('speed'), 0);

    await page.keyboard.press('t');
    await until(() => text('mode'), 'flight');
    await page.evaluate(() => navigator.getGamepads = () => [{ mapping: 'standard', buttons: [], axes: [0, 0, 0, -1] }]);
    await until(() => number('altitude'), (altitude) => altitude > 5);
    await page.evaluate(() => navigator.getGamepads = () => []);

    await page.mouse.click(320, 180);
    await until(() => page.evaluate(() => document.pointerLockElement?.id), 'view');
    await page.locator('#view').dispatchEvent('pointermove', { movementX: 60 });
    await page.locator('#reticle').waitFor();

    for (const level of [1, 2, 0]) {
      await page.keyboard.press('i');
      await until(() => text('debug-button'), `Debug ${level}`);
      assert.equal(/flight, .* m\/s/.test(await text('labels')), level === 2);
    }
    await page.keyboard.press('o');
    await until(() => text('camera-button'), 'Orbit');
    await page.keyboard.press('h');
    assert.match(await page.locator('#help').innerText(), /Rise, sink\s+Space\s*V/);
  });
  assert.match(execFileSync(hoverkit, ['replay', file('flight.hkr')], { encoding: 'utf8' }), /verified/);
});

test('a slider tunes the craft, and saving the file reloads it', async (t) => {
  const file = scratch(t);
  await withPage(t, ['play', file('bike.yaml', BIKE)], async ({ page, text, number }) => {
    await page.keyboard.press('u');
    await page.getByRole('slider', { name: 'hover_height' }).fill('2.5');
    await until(() => number('altitude'), 2.5);
    await page.locator('#copy').click();
    await until(() => page.evaluate(() => navigator.clipboard.readText()), /drive:\n {2}hover_height: 2.5\n {2}max_speed: 20\n$/);
    const damping = page.getByLabel('damping, exactly', { exact: true });
    await damping.fill('-3');
    await damping.press('Enter');
    await until(() => text('refusal'), /damping/);
    assert.equal(await damping.inputValue(), '8');

    file('bike.yaml', BIKE.replace('max_speed', 'max_sped'));
    await until(() => text('problem'), /bike.yaml:5:.*max_speed/);
    await page.keyboard.down('w');
    await until(() => number('speed'), 20);
    file('bike.yaml', BIKE.replace('max_speed: 20', 'max_speed: 12'));
    await until(() => number('speed'), 12);
    assert.equal(await text('problem'), '');
  });
});

test('a recording scrubs, steps, and goes to its marks', async (t) => {
  const file = scratch(t);
  const scene = BIKE.replace('drive:', 'inputs: [{at: 1, throttle: 1}], drive:') + 'expect: [{value: bike.speed, at: 4, max: 10}]';
  assert.throws(() => execFileSync(hoverkit, ['run', file('bike.yaml', scene), '--record', file('run.hkr')]), { status: 1 });
  await withPage(t, ['view', file('run.hkr')], async ({ page, text, number }) => {
    assert.equal(await text('marks-button'), '1 failed');
    await page.keyboard.press('l');
    await page.locator('#marks .failed').click();
    await until(() => text('clock'), '4.000 s');
    assert.equal(await number('speed'), 20);

    await page.locator('#scrubber').fill('60');
    await until(() => text('clock'), '0.500 s');
    assert.equal(await number('speed'), 0);
    await page.locator('#step-on').click();
    await until(() => text('clock'), '0.508 s');
    await page.locator('#pace').selectOption('4');
    await page.keyboard.press('Space');
    await until(() => text('clock'), '6.000 s');
    assert.equal(await text('pause'), 'Play');
  });
});

test('join opens the page on a craft that the keys drive', async (t) => {
  const server = await serve(t, ['serve', scratch(t)('bike.yaml', BIKE), '--listen=127.0.0.1:0']);
  await withPage(t, ['join', server.url], async ({ page, number }) => {
    await page.keyboard.down('w');
    await until(() => number('speed'), 20);
    assert.ok(await page.locator('#tuning-button').isHidden());
  });
});

test('every kind of shape and field is drawn', async (t) => {
  const server = await serve(t, ['view', path.join(root, 'internal/viewer/testdata/everything.yaml')]);
  const { page, errors, text } = await visit(t, browser, server.url, { width: 320, height: 200 });
  await page.locator('#hud').waitFor();
  await page.keyboard.press('End');
  await until(() => text('pause'), 'Play');
  // The craft is pure magenta, which nothing else is.
  const magenta = await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => {
    const pen = new OffscreenCanvas(160, 100).getContext('2d');
    pen.drawImage(document.getElementById('view'), 0, 0, 160, 100);
    resolve(pen.getImageData(0, 0, 160, 100).data.filter((red, i, all) => i % 4 === 0 && Math.min(red, all[i + 2]) > all[i + 1] + 90).length);
  })));
  assert.ok(magenta > 30, `only ${magenta} pixels show the craft`);
  assert.deepEqual(errors, []);
});

test('three.js from a CDN runs only if it is whole', async (t) => {
  let extra = '';
  const referrers = [];
  const cdn = http.createServer((request, response) => {
    referrers.push(request.headers.referer);
    const name = path.basename(request.url);
    response.writeHead(request.url.startsWith('/build/') ? 200 : 404, { 'Content-Type': 'text/javascript', 'Access-Control-Allow-Origin': '*' });
    response.end(fs.readFileSync(path.join(root, 'node_modules/three/build', name), 'utf8') + (name === 'three.core.js' ? extra : ''));
  }).listen(0, '127.0.0.1');
  t.after(() => cdn.close());
  await once(cdn, 'listening');
  const play = (folder) => ['play', 'hover', '--three-url', `http://127.0.0.1:${cdn.address().port}/${folder}`];

  await withPage(t, play('build'), () => assert.deepEqual(referrers, [undefined, undefined]));
  extra = '\nglobalThis.altered = true;';
  for (const folder of ['build', 'missing']) {
    const { page, text } = await visit(t, browser, (await serve(t, play(folder))).url);
    await until(() => text('problem'), new RegExp(`Cannot load three.js .* from http://127.0.0.1:\\d+/${folder}/`));
    assert.equal(await page.evaluate(() => globalThis.altered), undefined);
  }
});
