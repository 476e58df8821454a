import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, scratch } from './harness.js';

test('the pin has the hashes of the locked three.js', () => {
  const { integrity } = JSON.parse(fs.readFileSync(path.join(root, 'internal/viewer/three/pin.json')));
  for (const [name, hash] of Object.entries(integrity)) {
    const file = fs.readFileSync(path.join(root, 'node_modules/three/build', name));
    assert.equal(hash, `sha384-${createHash('sha384').update(file).digest('base64')}`);
  }
});

test('the build goes on without npm, or with one that fails', (t) => {
  const file = scratch(t);
  for (const name of ['package.json', 'package-lock.json', 'internal/viewer/embed-three.sh', 'internal/viewer/three/pin.json']) {
    fs.cpSync(path.join(root, name), file(name));
  }
  fs.mkdirSync(file('tools'));
  for (const tool of ['dirname', 'find', 'mktemp', 'cp', 'rm']) {
    fs.symlinkSync(process.env.PATH.split(':').map((folder) => path.join(folder, tool)).find(fs.existsSync), file(`tools/${tool}`));
  }
  const embed = (reason) => {
    const { status, stderr } = spawnSync(file('internal/viewer/embed-three.sh'), { env: { PATH: file('tools') }, encoding: 'utf8' });
    assert.equal(status, 0);
    assert.match(stderr, reason);
    assert.deepEqual(fs.readdirSync(file('internal/viewer/three')), ['pin.json']);
  };
  embed(/npm is not installed/);
  fs.chmodSync(file('tools/npm', '#!/bin/sh\nexit 1\n'), 0o755);
  embed(/npm could not fetch it/);
});
