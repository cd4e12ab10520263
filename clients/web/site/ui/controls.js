// Buttons, forms and choices.
import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { games } from "../core/session.js";
import { icon } from "./icons.js";
import { explain } from "./states.js";
import { toast } from "./toast.js";

/** @import { Attributes, Child } from "../core/dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {[value: string, label: string][]} Choices */

let passwordFields = 0;

/** Runs `work` unless `control` is still busy with the last, and reports a refusal.
 * @param {Element} control @param {() => unknown} work @param {(words: string) => void} [report] */
export async function attempt(control, work, report = toast) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "cancelled")) report(explain(error));
  } finally {
    control.ariaBusy = null;
  }
}

/** A listener for a control that asks the server for something. @param {() => unknown} work */
export function acting(work) {
  return (/** @type {Event} */ event) => attempt(/** @type {Element} */ (event.currentTarget), work);
}

/** @param {Child} label @param {() => unknown} work @param {Attributes} attributes */
export function button(label, work, attributes = {}) {
  return h("button.button", { type: "button", onclick: acting(work), ...attributes }, label);
}

/** @param {IconName} picture @param {string} label @param {() => unknown} work @param {Attributes} attributes */
export function iconButton(picture, label, work, attributes = {}) {
  return button(icon(picture), work, { class: "plain square", "aria-label": label, title: label, ...attributes });
}

/** A form that shows its own refusals. @param {(values: Record<string, string>) => unknown} submit
 * @param {Child[]} content */
export function form(submit, ...content) {
  const problem = h("p.problem", { role: "alert" });
  const element = h("form.form", content, problem);
  element.onsubmit = (event) => {
    event.preventDefault();
    problem.replaceChildren();
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    attempt(
      element,
      () => submit(values),
      (words) => (problem.isConnected ? problem.append(words) : toast(words)),
    );
  };
  return element;
}

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", h("span", label), control);

/** @param {string} name @param {Attributes} attributes */
export const input = (name, attributes = {}) =>
  h("input", { name, required: true, autocomplete: "off", ...attributes });

/** A password that can be shown as it is typed. @param {string} label @param {string} name
 * @param {"current" | "new"} age */
export function passwordField(label, name, age) {
  const id = `password-${++passwordFields}`;
  const verbatim = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const secret = input(name, { id, type: "password", autocomplete: `${age}-password`, ...verbatim });
  const toggle = h("button.button.reveal", { type: "button", "aria-controls": id }, "Show");
  toggle.onpointerdown = (event) => event.preventDefault(); // so that a phone's keyboard stays open
  toggle.onclick = () => {
    const showing = secret.type === "password";
    secret.type = showing ? "text" : "password";
    toggle.textContent = showing ? "Hide" : "Show";
  };
  return h("div.field", h("span", h("label", { for: id }, label)), h("div.joined", secret, toggle));
}

/** @param {Choices} choices @param {string} [chosen] */
export const options = (choices, chosen) =>
  choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

/** @param {string} id @param {Child} content @param {(value: string) => unknown} choose */
export function select(id, content, choose) {
  const element = h("select", { id }, content);
  element.onchange = () => choose(element.value);
  return element;
}

/** @param {string} chosen @param {(game: string) => unknown} choose */
export function gameSelect(chosen, choose) {
  const families = Object.entries({ klondike: "Klondike", "sir-tommy": "Sir Tommy and relatives" });
  const groups = families.map(([family, label]) => {
    const members = games().filter((game) => game.family === family);
    return h(
      "optgroup",
      { label },
      options(
        members.map(({ id, name }) => [id, name]),
        chosen,
      ),
    );
  });
  return select("game", groups, choose);
}

/** A row of radio buttons. @param {string} label @param {Choices} choices @param {string} chosen
 * @param {(value: string) => unknown} choose */
export function segmented(label, choices, chosen, choose) {
  const name = label.toLowerCase().replaceAll(" ", "-");
  const radios = choices.map(([value, words]) => {
    const radio = { type: "radio", name, id: `${name}-${value}`, checked: value === chosen };
    return h("label", h("input", { ...radio, onchange: () => choose(value) }), h("span", words));
  });
  return h("div.segmented", { role: "radiogroup", "aria-label": label }, radios);
}
