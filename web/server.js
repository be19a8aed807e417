// The page's requests. One that fails throws the server's own words.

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
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const headers = { ...options?.headers, Authorization: `Bearer ${localStorage.getItem(KEY)}` };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch((error) => {
    throw error instanceof TypeError ? new Error("the server does not answer; is hensoku serve still running?") : error;
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} path */
const get = async (path) => (await request(path)).json();

/** @type {(path: string, body: object) => Promise<any>} */
const post = async (path, body) =>
  (
    await request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) })
  ).json();

/**
 * Hands over each line of a search. Aborting it stops the search.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(line: any) => void} onLine
 */
async function stream(path, signal, onLine) {
  const reader = (await request(path, { method: "POST", signal })).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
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

/** @type {() => Promise<Listing[]>} */
export const fetchListings = () => get("games");

/** @type {(name: string) => Promise<Game>} */
export const fetchGame = (name) => get(`game?name=${encodeURIComponent(name)}`);

/** @type {(name: string) => Promise<{game: Game, position: Position}>} */
export const fetchPicture = (name) => get(`picture?name=${encodeURIComponent(name)}`);

/** @type {() => Promise<Entry[]>} */
export const fetchKeptGames = () => get("kept");

/** @type {(id: string) => Promise<Response>} */
export const removeKept = (id) => request(`kept/${encodeURIComponent(id)}`, { method: "DELETE" });

/** @type {(id: string) => Promise<Entry[]>} */
export const fetchList = (id) => get(`lists/${encodeURIComponent(id)}`);

/** @type {(id: string) => Promise<string>} */
export const fetchListPgn = async (id) => (await request(`lists/${encodeURIComponent(id)}/pgn`)).text();

/**
 * Opens a game or a list of games, and goes to it.
 * @param {Setup} setup
 */
export async function openTable(setup) {
  const { id, isList, warnings } = await post("tables", setup);
  history.pushState({ warnings }, "", isList ? `#list/${id}` : `#${id}`);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** A game on the server. */
export class RemoteTable {
  /** @param {string} id */
  constructor(id) {
    this.path = `tables/${encodeURIComponent(id)}`;
  }

  /** @returns {Promise<Game>} */
  game() {
    return get(`${this.path}/game`);
  }

  /**
   * @param {number} [at] after so many steps, and otherwise now
   * @returns {Promise<Scene>}
   */
  scene(at) {
    return get(at === undefined ? this.path : `${this.path}?at=${at}`);
  }

  /**
   * @param {Action} action
   * @param {number} version
   * @param {number} [at] the steps before the position that it is meant for, and otherwise all
   * @returns {Promise<Scene>}
   */
  act(action, version, at) {
    return post(this.path, { action, version, at });
  }

  async pgn() {
    return (await request(`${this.path}/pgn`)).text();
  }

  /**
   * There is no scene if something else has stopped the search.
   * @param {AbortSignal} signal
   * @returns {Promise<Scene | undefined>}
   */
  engineTurn(signal) {
    return new Promise((resolve, reject) =>
      stream(`${this.path}/turn`, signal, resolve).then(() => resolve(undefined), reject),
    );
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   * @param {(findings: Findings) => void} onFindings
   */
  analyse(at, signal, onFindings) {
    return stream(`${this.path}/analysis?at=${at}`, signal, onFindings);
  }
}
