// How requests reach `hensoku serve`. The static site has another module in its place, with the same exports.

const KEY = "key";

/** Moves the server's key from the address to the browser's storage, where every tab of this port finds it. */
export function takeKey() {
  const key = new URLSearchParams(location.search).get(KEY);
  if (!key) return;
  localStorage.setItem(KEY, key);
  history.replaceState(null, "", location.pathname + location.hash);
}

/**
 * @param {string} path
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
async function post(path, fields, signal) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${localStorage.getItem(KEY)}` };
  const options = { method: "POST", headers, body: JSON.stringify(fields), signal };
  const response = await fetch(`/api/${path}`, options).catch((error) => {
    throw error instanceof TypeError ? new Error("the server does not answer; is hensoku serve still running?") : error;
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {(name: string, fields?: object) => Promise<any>} */
export const ask = async (name, fields = {}) => (await post(name, fields)).json();

/**
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} signal
 * @param {(line: any) => void} onLine
 */
export async function stream(name, fields, signal, onLine) {
  const response = await post(`jobs/${name}`, fields, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = await reader?.read()) && !chunk.done && !signal.aborted;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Error(line.error);
      onLine(line);
    }
  }
}
