/** The files that the user searches by. A URL holds only their ID, and this browser's IndexedDB holds their content. */

import { MAX_IMAGE_COUNT } from "./limits.js";

const MAX_UPLOAD_MEGABYTES = 100;
const MAX_STORED_UPLOADS = 10;
const MAX_AGE_MS = 7 * 24 * 3600 * 1000;
const STORE_NAME = "uploads";

/** @typedef {{id: string, owner: string | null, savedAt: number, files: File[]}} UploadRecord */

/** The uploads of this document, which stay usable if the browser refuses to store them. @type {Map<string, File[]>} */
const filesById = new Map();
/** @type {Formats} */
let formats = { model: [], drawing: [], unitless: [] };
/** @type {string | null} */
let currentUser = null;
/** Resolved once the database holds only the uploads of `currentUser`. @type {PromiseWithResolvers<IDBDatabase>} */
const database = Promise.withResolvers();

/** Delete the stored uploads of every other user. @param {string | null} user Null if nobody is signed in. */
export function bindUploadsToUser(user) {
  currentUser = user;
  database.resolve(openDatabase());
  database.promise.catch(() => {}); // Storage may be disabled.
}

/** Delete every stored upload. */
export async function deleteUploads() {
  currentUser = null;
  await database.promise.then((connection) => updateStore(connection)).catch(() => {}); // Storage may be disabled.
}

/**
 * Copy `files`, so that saving one again on disk does not invalidate it, and return their upload ID.
 * @param {File[]} files
 */
export async function saveUpload(files) {
  if (files.length > (files.some(({ name }) => isModelUpload(name)) ? 1 : MAX_IMAGE_COUNT)) {
    throw new Error(`a search takes one model or up to ${MAX_IMAGE_COUNT} images, not ${files.length} files`);
  }
  const copies = await Promise.all(files.map(copyFile));
  const [randomNumber] = crypto.getRandomValues(new BigUint64Array(1));
  const id = `${randomNumber.toString(36)}/${files.map(({ name }) => name).join(", ")}`;
  filesById.set(id, copies);
  await storeUpload(id, copies).catch(() => {}); // Without storage, the upload lasts until the next reload.
  return id;
}

/** @param {string} id @returns {Promise<File[]>} */
export async function loadUpload(id) {
  const files = filesById.get(id) ?? (await readUpload(id).catch(() => undefined))?.files;
  if (!files) throw new Error(`${formatUploadName(id)} is not stored in this browser; open the file again`);
  filesById.set(id, files);
  return files;
}

/** The filenames of an upload. @param {string} id */
export const formatUploadName = (id) => id.slice(id.indexOf("/") + 1);

/** @param {Formats} suffixes From the service's reader registry. */
export function setFormats(suffixes) {
  formats = suffixes;
}

/** @param {string} name @param {string[]} suffixes */
const hasSuffix = (name, suffixes) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));

/** @param {string} path */
export const isDrawingPath = (path) => hasSuffix(path, formats.drawing);

/** @param {string} uploadId */
export const isModelUpload = (uploadId) => hasSuffix(uploadId, formats.model);

/** Whether the upload's format has no length unit. @param {string} uploadId */
export const isUnitlessUpload = (uploadId) => hasSuffix(uploadId, formats.unitless);

/** @param {File} file */
async function copyFile(file) {
  if (file.size > MAX_UPLOAD_MEGABYTES * 2 ** 20) {
    throw new Error(
      `${file.name} exceeds the upload limit of ${MAX_UPLOAD_MEGABYTES} MB; export it at a lower resolution`,
    );
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read; if it is a directory, choose a file in it`);
  });
  return new File([content], file.name, { type: file.type });
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const waitForRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("partseek");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME, { keyPath: "id" });
  const connection = await waitForRequest(request);
  await updateStore(connection);
  return connection;
}

/** @param {string} id @param {File[]} files */
async function storeUpload(id, files) {
  const connection = await database.promise;
  await updateStore(connection, { id, owner: currentUser, savedAt: Date.now(), files });
}

/** @param {string} id @returns {Promise<UploadRecord | undefined>} */
async function readUpload(id) {
  const connection = await database.promise;
  return waitForRequest(connection.transaction(STORE_NAME).objectStore(STORE_NAME).get(id));
}

/**
 * Add `newRecord`, and delete the records of other users and those beyond the limits on age and count.
 * @param {IDBDatabase} connection @param {UploadRecord} [newRecord]
 */
async function updateStore(connection, newRecord) {
  const transaction = connection.transaction(STORE_NAME, "readwrite");
  const store = transaction.objectStore(STORE_NAME);
  if (newRecord) store.put(newRecord);
  /** @type {UploadRecord[]} */
  const records = await waitForRequest(store.getAll());
  records.sort((first, second) => second.savedAt - first.savedAt);
  for (const [index, { id, owner, savedAt }] of records.entries()) {
    if (owner !== currentUser || index >= MAX_STORED_UPLOADS || Date.now() - savedAt > MAX_AGE_MS) store.delete(id);
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
