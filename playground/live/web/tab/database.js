// The documents of all tabs, in IndexedDB. Each page of a tab has a record, and perhaps parts.

const STORES = ["records", "parts"]; // keyed by [tab, page] and by [tab, page, digest]

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Every key that begins with these. An array sorts after any string. @param {string[]} start */
const under = (...start) => IDBKeyRange.bound(start, [...start, []]);

export class Database {
  /** @param {string} name */
  static async open(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    return new Database(await result(request));
  }

  /** @param {IDBDatabase} connection */
  constructor(connection) {
    this.connection = connection;
    connection.onversionchange = () => connection.close();
  }

  /** @param {string} tab @param {string} page @returns {Promise<PageDocument | null>} */
  async read(tab, page) {
    const [[found], parts] = await Promise.all(this.#entries(STORES, under(tab, page)));
    if (!found) return null;
    return { record: found[1], parts: new Map(parts.map(([key, part]) => [key[2], part])) };
  }

  /** @returns {Promise<{ tab: string, page: string, record: PageRecord }[]>} */
  async records() {
    const entries = await this.#entries(["records"])[0];
    return entries.map(([[tab, page], record]) => ({ tab, page, record }));
  }

  /** `stored` names the parts that are there already, if that is known.
   * @param {string} tab @param {string} page @param {PageDocument} document
   * @param {Set<string>} [stored] */
  write(tab, page, document, stored) {
    return this.#change((records, parts) => {
      if (!stored) parts.delete(under(tab, page));
      for (const digest of stored ?? []) {
        if (!document.parts.has(digest)) parts.delete([tab, page, digest]);
      }
      for (const [digest, part] of document.parts) {
        if (!stored?.has(digest)) parts.put(part, [tab, page, digest]);
      }
      records.put(document.record, [tab, page]);
    });
  }

  /** @param {string} tab @returns {Promise<Map<string, PageDocument>>} */
  async readTab(tab) {
    const pages = new Map();
    for (const [[, page]] of await this.#entries(["records"], under(tab))[0]) {
      pages.set(page, await this.read(tab, page));
    }
    return pages;
  }

  /** @param {string} tab @param {Map<string, PageDocument>} pages */
  writeTab(tab, pages) {
    return Promise.all([...pages].map(([page, document]) => this.write(tab, page, document)));
  }

  /** @param {string} tab */
  deleteTab(tab) {
    return this.#change((...stores) => {
      for (const store of stores) store.delete(under(tab));
    });
  }

  /** @param {string[]} names @param {IDBKeyRange} [range] */
  #entries(names, range) {
    const transaction = this.connection.transaction(names);
    return names.map(async (name) => {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([
        result(store.getAllKeys(range)),
        result(store.getAll(range)),
      ]);
      return keys.map((key, i) => /** @type {[string[], any]} */ ([key, values[i]]));
    });
  }

  /** Commits at once, so that a reload in the next moment does not cancel it.
   * @param {(records: IDBObjectStore, parts: IDBObjectStore) => void} make */
  #change(make) {
    return new Promise((resolve, reject) => {
      const transaction = this.connection.transaction(STORES, "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        make(transaction.objectStore("records"), transaction.objectStore("parts"));
        transaction.commit();
      } catch (error) {
        reject(error);
        transaction.abort(); // half a document would be worse than an old one
      }
    });
  }
}
