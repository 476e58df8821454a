// Loads the page in two steps, so that it can say which one failed.
import { setText } from './dom.js';

const { three, threeVersion } = document.body.dataset;

async function boot() {
  try {
    await import('three');
  } catch {
    setText('problem', `Cannot load three.js ${threeVersion} from ${three}\n` +
      'It is out of reach, or its files fail their integrity check.\n' +
      'To work offline, build hoverkit with "make build" where npm is installed, or give a mirror to --three-url.');
    return;
  }
  try {
    (await import('./main.js')).start();
  } catch (error) {
    setText('problem', `The page cannot start. It needs a browser with WebGL 2.\n${error}`);
  }
}

boot();
