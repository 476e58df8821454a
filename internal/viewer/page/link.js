import { Frame } from './messages.js';
/** @import { News, Send } from './messages.js' */

/**
 * Opens the socket, whose address beside this module's carries the token.
 * @param {{news: (news: News) => void, frame: (frame: Frame) => void, closed: () => void}} on
 * @returns {Send}
 */
export function connect(on) {
  const socket = new WebSocket(new URL('../socket', import.meta.url).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => typeof data === 'string' ? on.news(JSON.parse(data)) : on.frame(new Frame(data));
  socket.onclose = on.closed;
  return (order) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
  };
}
