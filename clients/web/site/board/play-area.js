/** Where a game is played: the board, its input and its toolbar, joined to the server's messages. */

import { AutoPlay } from "./autoplay.js";
import { BoardView } from "./board.js";
import { make, pause } from "./dom.js";
import { calm, celebrate, shake } from "./flourish.js";
import { Hands } from "./hands.js";
import { stillThere } from "./intents.js";
import { Keyboard } from "./keyboard.js";
import { Marks } from "./marks.js";
import { optionsDialog } from "./options.js";
import { DECK_SIZE, landing, parseMove, topCard } from "./piles.js";
import { Pointer } from "./pointer.js";
import { MoveQueue } from "./queue.js";
import { play } from "./sound.js";
import { Toolbar } from "./toolbar.js";
import { UnsavedMoves } from "./unsaved.js";
import { describeMove, describeNews, sentence } from "./words.js";

/** @import { AskHint, Board, Hint, Moved, Play, ServerError } from "../../protocol.js" */
/** @import { Line, Reason } from "./delivery.js" */
/** @import { Intent } from "./intents.js" */
/** @import { GameInfo, Piles } from "./piles.js" */
/** @import { Shelf } from "./unsaved.js" */
/**
 * @typedef {object} Page
 * @property {(message: Play | AskHint) => void} send
 * @property {Line["ask"]} ask
 * @property {Shelf} shelf
 * @property {boolean} hints
 * @property {() => void} onResign
 */

/** Milliseconds from one move to the next that is made unasked, so that the eye can follow. */
const AUTO_BEAT = 130;
/** Milliseconds after that in which a tap on its pile was still meant for it. */
const REACTION = 250;

export class PlayArea {
  #life = new AbortController();
  #auto = new AutoPlay();
  #autoTimer = 0;
  #vacatedTimer = 0;
  #playedAt = 0;
  #atRestBy = 0;
  #celebration = Promise.resolve();
  #element;
  #game;
  #root;
  #view;
  #marks;
  #queue;
  #unsaved;
  #hands;
  #pointer;
  #keyboard;
  #toolbar;

  /** @param {HTMLElement} element @param {GameInfo} game @param {Page} page */
  constructor(element, game, { send, ask, shelf, hints, onResign }) {
    this.#element = element;
    this.#game = game;
    const dialog = optionsDialog(game, hints, () => this.#refresh());
    const options = () => dialog.showModal();
    const hint = () => hints && this.#hands.enabled && send({ type: "hint" });
    this.#toolbar = new Toolbar({
      undo: () => this.#hands.play("undo"),
      finish: () => this.#hands.play("finish"),
      hint: hints ? hint : undefined,
      options,
      resign: onResign,
    });
    const stage = make("div", { class: "sd-stage" });
    this.#root = element.appendChild(make("div", { class: "sd-table" }, make("div", {}, stage, this.#toolbar.bar)));
    this.#view = new BoardView(stage, game);
    stage.append(this.#toolbar.messages);
    this.#root.append(dialog);

    this.#marks = new Marks(this.#view);
    this.#unsaved = new UnsavedMoves(shelf, () => {
      this.#toolbar.say(this.#unsaved.element.textContent);
      this.#refresh();
    });
    this.#toolbar.messages.prepend(this.#unsaved.element);
    /** @type {import("./queue.js").Listener} */
    const listener = {
      played: (move, before) => this.#played(move, before),
      failed: (intent) => this.#failed(intent),
      refused: (reason) => this.#refused(reason),
      changed: () => this.#render(),
    };
    this.#queue = new MoveQueue(game, { send, ask }, listener, shelf.read());
    this.#hands = new Hands(this.#view, this.#marks, this.#queue);
    this.#pointer = new Pointer(this.#view, this.#hands);
    const commands = { say: (/** @type {string} */ text) => this.#toolbar.say(text), hint, help: options };
    this.#keyboard = new Keyboard(this.#view, this.#hands, this.#marks, commands, this.#life.signal);
    this.#hands.onHold = () => this.#refresh();
    this.#view.onResize = () => {
      calm(this.#view);
      this.#refresh();
    };
    this.#refresh();
  }

  /** @param {Board | Moved | Hint | ServerError} message */
  receive(message) {
    const queue = this.#queue;
    const { confirmed: before, state: earlier, seq } = queue;
    if (message.type === "hint") this.#showHint(message);
    else queue.hear(message);

    if (!earlier && queue.state) this.#begin();
    if (message.type === "moved" && queue.seq > seq) {
      this.#auto.note(message.move, before, queue.confirmed);
      this.#toolbar.say(describeNews(this.#game, before, message.changed));
    }
    if (queue.state?.cards === DECK_SIZE && earlier?.cards !== DECK_SIZE) this.#celebration = this.#celebrate();
  }

  disconnected() {
    this.#queue.disconnected();
  }

  /** @returns {Promise<void>} Resolves once a win has had its moment. */
  end() {
    this.#queue.close();
    this.#render();
    return this.#celebration;
  }

  destroy() {
    this.#life.abort();
    this.#hands.enabled = false;
    this.#queue.close();
    this.#unsaved.close();
    this.#view.destroy();
    this.#root.remove();
  }

  #begin() {
    play("deal");
    this.#toolbar.say("The cards are dealt.");
    if (this.#hands.inHand && !this.#queue.seq && this.#queue.settled)
      this.#toolbar.notify("Choose a column for the card in the gold ring.");
    if (!document.activeElement?.matches("input, textarea, dialog *")) this.#keyboard.focus();
  }

  #render() {
    const { state, shown, closed, unsaved } = this.#queue;
    if (closed) this.#unsaved.close();
    else this.#unsaved.update(unsaved);
    this.#hands.enabled = !closed && state !== undefined && state.cards < DECK_SIZE;
    if (state) this.#element.dataset.seq = String(state.seq);
    if (JSON.stringify(shown) !== JSON.stringify(this.#view.piles)) {
      this.#atRestBy = performance.now() + this.#view.show(shown, { animate: true });
    }
    this.#refresh();
  }

  /** Everything that follows from the cards and from what is held. */
  #refresh() {
    const { enabled } = this.#hands;
    const { state, settled } = this.#queue;
    this.#hands.refresh();
    this.#pointer.refresh();
    this.#keyboard.refresh();
    this.#marks.redraw();
    this.#toolbar.update(enabled ? state : undefined, this.#game.waste === "waste", this.#unsaved.overdue);
    this.#view.root.classList.toggle("sd-playing", enabled);
    this.#view.root.classList.toggle("sd-spent", state?.turnovers === 0);
    const automatic = this.#nextAutomatic() !== undefined;
    const wait = this.#playedAt + AUTO_BEAT - performance.now();
    if (automatic) this.#autoTimer ||= setTimeout(() => this.#playAutomatic(), wait);
    this.#element.toggleAttribute("data-busy", automatic || !settled);
  }

  #nextAutomatic() {
    const { state, settled, confirmed } = this.#queue;
    const free = this.#hands.enabled && !this.#hands.held && settled;
    return free && state ? this.#auto.next(confirmed, state) : undefined;
  }

  #playAutomatic() {
    this.#autoTimer = 0;
    const intent = this.#nextAutomatic();
    if (!intent) return this.#refresh();
    this.#vacate(typeof intent === "string" ? "" : intent.from);
    this.#hands.play(intent);
  }

  /** @param {string} pile */
  #vacate(pile) {
    this.#hands.vacated = this.#element.dataset.vacated = pile;
    clearTimeout(this.#vacatedTimer);
    if (pile) this.#vacatedTimer = setTimeout(() => this.#vacate(""), REACTION);
  }

  /** @param {string} move @param {Piles} before */
  #played(move, before) {
    this.#playedAt = performance.now();
    play(move === "d" ? "draw" : move === "finish" ? "deal" : parseMove(move).target === "f" ? "up" : "move");
    this.#marks.set("hint", []);
    this.#marks.set("hint-target", []);
    this.#toolbar.notify("");
    this.#toolbar.say(describeMove(this.#game, before, move));
  }

  /** @param {Intent} intent */
  #failed(intent) {
    const view = this.#view;
    if (typeof intent !== "string") {
      if (!stillThere(intent, view.piles)) return;
      shake(view.spritesOf({ pile: intent.from, size: intent.size }));
    }
    play("refuse");
  }

  /** @param {Reason} reason */
  #refused({ code, message }) {
    const overtaken = "This game has changed somewhere else, so your unsaved moves were dropped.";
    this.#toolbar.notify(code === "overtaken" ? overtaken : sentence(message));
  }

  /** @param {Hint} hint */
  #showHint({ seq, move, reason }) {
    if (seq !== this.#queue.seq || !this.#queue.settled) return;
    this.#toolbar.notify(sentence(reason));
    if (!move) return;
    const { piles } = this.#view;
    const { source, target, size } = parseMove(move);
    const pile = move === "d" ? "s" : source;
    const onto = target && landing(piles, topCard(piles, source) ?? "", target);
    this.#toolbar.say(`Hint: ${describeMove(this.#game, piles, move)}`);
    this.#marks.set("hint", pile in piles ? [{ pile, size }] : []);
    this.#marks.set("hint-target", onto ? [{ pile: onto, size: 1 }] : []);
  }

  async #celebrate() {
    this.#toolbar.say("You have won.");
    await pause(this.#atRestBy - performance.now());
    if (this.#life.signal.aborted) return;
    for (const sprite of this.#view.sprites) sprite.land();
    play("win");
    await pause(celebrate(this.#view));
  }
}
