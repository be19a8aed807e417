// Keeps the service's files in IndexedDB, which all the tabs of a site share.

const NAME = "hensoku";
const VERSION = 1;
const FILES = "files";
const BY_STAMP = "stamp";

/** A `Record` of `src/memory_storage.rs`. @typedef {{name: string, stamp: number}} FileRecord */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () =>
    request.result.createObjectStore(FILES, { keyPath: "name" }).createIndex(BY_STAMP, "stamp");
  return resultOf(request);
}

export class Database {
  /** Why the last changes are only in memory. @type {string | undefined} */
  fault;

  #service;
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** The service has all the records up to this one. */
  #lastStamp = 0;

  /** @param {import("../wasm/hensoku.js").BoardService} service */
  constructor(service) {
    this.#service = service;
  }

  /**
   * Reads what is new, does some work, and writes what that has changed. It is one transaction, so no other tab comes
   * between. If the database fails, the work is done all the same, and the next call tries to write it.
   * @template T
   * @param {() => T} work
   */
  async around(work) {
    const files = await this.#catchUp().catch((error) => this.#fail(error));
    const outcome = work();
    if (files) await this.#write(files).catch((error) => this.#fail(error));
    return outcome;
  }

  async #catchUp() {
    this.#connection ??= await connect();
    this.#connection.onversionchange = () => this.#disconnect();
    const files = this.#connection.transaction(FILES, "readwrite").objectStore(FILES);
    const records = await resultOf(files.index(BY_STAMP).getAll(IDBKeyRange.lowerBound(this.#lastStamp, true)));
    this.#service.loadFiles(JSON.stringify(records));
    this.#note(records);
    return files;
  }

  /** @param {IDBObjectStore} files */
  async #write(files) {
    /** @type {FileRecord[]} */
    const records = JSON.parse(this.#service.unsavedFiles());
    for (const record of records) files.put(record);
    await new Promise((resolve, reject) => {
      files.transaction.oncomplete = resolve;
      files.transaction.onabort = () => reject(files.transaction.error);
    });
    this.#service.markFilesSaved();
    this.#note(records);
    this.fault = undefined;
  }

  /** @param {FileRecord[]} records */
  #note(records) {
    for (const { stamp } of records) this.#lastStamp = Math.max(this.#lastStamp, stamp);
  }

  /** @param {Error | null} error */
  #fail(error) {
    this.fault = `the browser's storage has failed: ${error?.message || error?.name}`;
    this.#disconnect();
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = undefined;
  }
}
