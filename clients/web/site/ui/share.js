// Getting a link or some text to a friend.
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { button } from "./controls.js";
import { fetchAsMember } from "./downloads.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

/** @import { Attributes } from "../core/dom.js" */

const LETS_IN = "Anyone with this link can join this private site.";
const onThisMachine = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

/** The address of a page as a friend's device must ask for it. @param {string} path */
const publicAddress = (path) => new URL(path, (onThisMachine && session.catalogue?.address) || document.baseURI).href;

/** The same with the pass to a private site, after the `#`, which browsers send to no server. @param {string} path */
export const publicLink = (path) => publicAddress(path) + (session.pass && `#${session.pass}`);

/** The server adds the pass by itself, so that it is in no address that a log keeps. @param {string} path */
function qrCode(path) {
  const source = `qr.svg?${new URLSearchParams({ text: publicAddress(path) })}`;
  const image = h("img.qr", { src: !session.pass && source, alt: "The link as a QR code", width: 132, height: 132 });
  const load = async () => {
    image.src = `data:image/svg+xml,${encodeURIComponent(await (await fetchAsMember(source)).text())}`;
  };
  if (session.pass) load().catch(() => {}); // like any image that fails, it shows its description
  return image;
}

/** @param {string} text @param {HTMLElement} source */
async function copy(text, source) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard API, only the old command, which copies the selection.
    const holder = h("textarea.unseen", { readonly: true }, text);
    source.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    source.focus();
    return copied;
  }
}

/** @param {string} label @param {string} text @param {Attributes} attributes */
export function copyButton(label, text, attributes = {}) {
  const copied = session.pass && text.includes(session.pass) ? `Copied. ${LETS_IN}` : "Copied.";
  const element = button(
    [icon("copy"), label],
    async () =>
      toast((await copy(text, element)) ? copied : "This browser would not copy it. Select the text instead."),
    attributes,
  );
  return element;
}

/** A daily's result, with no spoilers and a way in. @param {string} game
 * @param {import("../../protocol.js").DailyResult} result */
export const dailyBoast = (game, { share }) => `${share}\n${publicLink(`daily/${game}`)}`;

/** A link to send, as text, behind a copy button and as a QR code. @param {string} path @param {string} label */
export function shareBox(path, label) {
  const link = publicLink(path);
  const text = h("input", { readonly: true, value: link, "aria-label": label });
  text.onfocus = () => text.select();
  return h(
    "div.share",
    qrCode(path),
    text,
    copyButton("Copy link", link),
    session.pass !== "" && h("p.aside", LETS_IN),
    onThisMachine &&
      !session.catalogue?.address &&
      h(
        "p.aside",
        "This link works only on this computer. To let in friends on your network, start the server with ",
        h("code", "samedeal serve --host 0.0.0.0"),
        ".",
      ),
  );
}
