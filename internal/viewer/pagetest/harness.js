// Runs the built command, and opens its page in headless Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const hoverkit = path.join(root, 'bin', 'hoverkit');
const PATIENCE = 120_000; // software WebGL on a busy machine

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium')).find(fs.existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  assert.ok(executablePath, 'chromium is not on PATH; install it, or set CHROMIUM');
  return chromium.launch({
    executablePath,
    args: [
      '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', // no test reaches the real CDN
    ],
  });
}

/** Makes a folder that lasts as long as a test, and gives a function that names or writes a file in it. */
export function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'hoverkit-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return (name, text) => {
    if (text !== undefined) fs.writeFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  };
}

/** Starts a command that prints an address. Its stop presses Ctrl-C and gives the exit status. */
export async function serve(t, args) {
  const child = spawn(hoverkit, args[0] === 'serve' ? args : [...args, '--no-open']);
  let messages = '';
  child.stderr.on('data', (text) => messages += text);
  const exited = once(child, 'close');
  const stop = async () => (child.kill('SIGINT'), (await exited)[0]);
  t.after(stop);
  const [url] = await Promise.race([once(readline.createInterface(child.stdout), 'line'), exited]);
  assert.match(String(url), /^\w+:\/\/127\.0\.0\.1:/, messages);
  return { url, stop };
}

/** Opens a tab, and lists the errors and warnings on its console. */
export async function visit(t, browser, url, viewport = { width: 640, height: 400 }) {
  const context = await browser.newContext({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type()) && !/GPU stall|GL Driver|parallel_shader/.test(message.text())) errors.push(message.text());
  });
  t.after(() => errors.forEach((error) => t.diagnostic(error)));
  await page.goto(url);
  const text = (id) => page.locator(`#${id}`).textContent();
  const number = async (id) => parseFloat(await text(id));
  return { page, errors, text, number };
}

/** Waits until something reads as expected: a value, a pattern, or whatever a function accepts. */
export async function until(read, expected) {
  const accepts = typeof expected === 'function' ? expected : (value) => expected.test?.(value) ?? value === expected;
  for (const deadline = Date.now() + PATIENCE; ; await sleep(50)) {
    const value = await read();
    if (accepts(value)) return value;
    assert.ok(Date.now() < deadline, `${read} gave ${JSON.stringify(value)}, and never ${expected}`);
  }
}
