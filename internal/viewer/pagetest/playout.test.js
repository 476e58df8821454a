import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Playout } from '../page/playout.js';

const SPEED = 550;
const frameAt = (clock, x, state = {}) => ({ clock, state, poses: Float64Array.of(0, 0, 0, 0, 0, 0, 1, x, 0, 0, 0, 0, 0, 1) });

for (const hertz of [30, 60, 144, 240]) {
  test(`motion is even at ${hertz} Hz, though frames come up to 20 ms late`, () => {
    const playout = new Playout({ bodies: [] });
    const arrival = (i) => 100 + 0.008 * i + 0.02 * (i * 0.618 % 1);
    for (let draw = 0, sent = 0, last; draw < 6 * hertz; draw++) {
      const now = 100.03 + draw / hertz;
      for (; arrival(sent) <= now; sent++) playout.add(frameAt(0.008 * sent, 1e7 + SPEED * 0.008 * sent), arrival(sent));
      const { poses, clock } = playout.at(now);
      if (draw > 3 * hertz) {
        assert.ok(Math.abs((poses[7] - last) * hertz / SPEED - 1) < 0.021, `a step of ${poses[7] - last} m`);
        assert.ok(now - 100 - clock < 0.045, 'the picture is late');
      }
      last = poses[7];
    }
  });
}

test('a cut or a respawn is not blended', () => {
  const places = (states) => {
    const playout = new Playout({ bodies: [{ slot: 1 }] });
    return new Set(Array.from({ length: 40 }, (_, i) => {
      if (i % 4 === 0) playout.add(frameAt(i / 400, i < 16 ? 0 : 100, states[Number(i >= 16)]), i / 400);
      return playout.at(i / 400).poses[7];
    }));
  };
  assert.ok(places([{}, {}]).size > 2);
  assert.deepEqual(places([{ cuts: 0 }, { cuts: 1 }]), new Set([0, 100]));
  assert.deepEqual(places([0, 1].map((resets) => ({ crafts: [{ body: 0, resets }] }))), new Set([0, 100]));
});
