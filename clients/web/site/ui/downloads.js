// Files that come over HTTP. A private site gives them only to a request that says who is asking.
import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { credentials, session } from "../core/session.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Attributes } from "../core/dom.js" */

/** @param {string} path */
export async function fetchAsMember(path) {
  const response = await fetch(path, { headers: credentials() }).catch(() => {
    throw new Refusal("offline", "the server cannot be reached just now");
  });
  if (!response.ok) throw new Refusal("not_allowed", (await response.text()).trim());
  return response.blob();
}

/** @param {Blob} file @param {string} name */
export const save = (file, name) => h("a", { href: URL.createObjectURL(file), download: name }).click();

/** A plain link where the site is public. @param {string} label @param {string} path @param {string} name
 * @param {Attributes} attributes */
export function downloadButton(label, path, name, attributes = {}) {
  const content = [icon("download"), label];
  if (!session.catalogue?.private) return h("a.button", { href: path, download: name, ...attributes }, content);
  return button(content, async () => save(await fetchAsMember(path), name), attributes);
}
