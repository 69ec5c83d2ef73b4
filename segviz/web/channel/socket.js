// The channel to a controller in the app: a WebSocket that comes back by itself.

/** @import { Request, Update } from "./protocol.d.ts" */

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} hear
 * @property {(isOpen: boolean) => void} connected
 */
/**
 * @typedef {object} Channel
 * @property {(listener: Listener) => void} open
 * @property {(request: Request) => void} send Drops the request while there is no connection.
 * @property {() => void} close
 */

const RETRY_MILLISECONDS = [100, 300, 500, 500, 500, 1000];

/**
 * One of the server's own addresses. It is relative to the page as it was loaded, like Streamlit's
 * scripts, and so holds under any base path or proxy.
 * @param {string} path
 */
export function serverUrl(path) {
  const loaded = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  return new URL(`_segviz/${path}`, loaded).href;
}

/** Half of an emoji is no text, and would have the whole request refused. @param {Request} request */
export function encoded(request) {
  return JSON.stringify(
    request,
    (_, value) => typeof value === "string" ? value.toWellFormed() : value,
  );
}

/** @implements {Channel} */
export class SocketChannel {
  /** @param {string} path */
  constructor(path) {
    this.url = serverUrl(path).replace(/^http/, "ws");
    /** @type {WebSocket | null} */
    this.socket = null;
    this.failures = 0;
    this.isClosed = false;
  }

  /** @param {Listener} listener */
  open(listener) {
    if (this.isClosed) return;
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => listener.connected(true);
    socket.onmessage = ({ data }) => {
      this.failures = 0;
      if (!this.isClosed) listener.hear(JSON.parse(data));
    };
    socket.onclose = () => {
      if (this.isClosed) return;
      listener.connected(false);
      const wait = RETRY_MILLISECONDS[Math.min(this.failures++, RETRY_MILLISECONDS.length - 1)];
      setTimeout(() => this.open(listener), wait);
    };
  }

  /** @param {Request} request */
  send(request) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(encoded(request));
  }

  close() {
    this.isClosed = true;
    this.socket?.close();
  }
}
