// Follows the views that a server streams.

const SILENCE = 4000; // milliseconds

/** @type {(path: string, parameters: Record<string, string>) => string} */
export const address = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

/**
 * Passes on each view, or nothing while the server is silent.
 * @template View
 * @param {string} path
 * @param {(view?: View) => void} show
 */
export function watch(path, show) {
  const events = new EventSource(path);
  const restart = () => {
    events.close();
    show();
    watch(path, show);
  };
  let silence = setTimeout(restart, SILENCE);
  events.addEventListener("message", (event) => {
    clearTimeout(silence);
    silence = setTimeout(restart, SILENCE);
    show(JSON.parse(event.data));
  });
  events.addEventListener("error", () => show());
}
