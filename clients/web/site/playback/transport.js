// One clock for any number of reels: play, pause, step, scrub and speed.
import { fill, h, setText } from "../core/dom.js";
import { iconButton, segmented } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Reel } from "./reel.js" */

const SPEEDS = ["0.5", "1", "2", "4", "8"];
const LONGEST_FRAME = 250; // a hidden tab gets no frames, and should not leap ahead when it is shown again

export class Transport {
  time = 0;
  #duration = 0;
  #speed = 1;
  #frame = 0;
  /** When each move was made, in order. @type {number[]} */
  #stops = [];
  #draw;
  #label;
  #reading = h("span.reading");
  #toggle = iconButton("play", "Play", () => (this.#frame ? this.pause() : this.play()), { class: "primary square" });
  scrubber = h("input.scrubber", { type: "range", min: 0, "aria-label": "Position" });

  /** @param {(time: number) => void} draw @param {(time: number) => string} label @param {AbortSignal} signal */
  constructor(draw, label, signal) {
    this.#draw = draw;
    this.#label = label;
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber);
    this.scrubber.onkeydown = (event) => this.#press(event);
    const speeds = segmented(
      "Speed",
      SPEEDS.map((speed) => [speed, `${speed.replace("0.5", "½")}×`]),
      "1",
      (speed) => {
        this.#speed = Number(speed);
      },
    );
    const back = iconButton("stepBack", "Previous move", () => this.step(-1), { class: "square" });
    const forward = iconButton("step", "Next move", () => this.step(1), { class: "square" });
    this.element = h("div.transport", back, this.#toggle, forward, this.#reading, speeds);
    addEventListener(
      "keydown",
      (event) => event.target instanceof Element && event.target.matches("body, main") && this.#press(event),
      { signal },
    );
    signal.addEventListener("abort", () => this.pause());
  }

  /** @param {Reel[]} reels */
  load(reels, duration = Math.max(...reels.map((reel) => reel.duration))) {
    this.#stops = reels.flatMap(({ frames }) => frames.map(({ at }) => at)).sort((a, b) => a - b);
    this.#duration = duration;
    this.scrubber.max = String(duration);
    this.#seek(this.time);
  }

  /** @param {number} time */
  jump(time) {
    this.pause();
    this.#seek(time);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const made = this.#stops.findLast((stop) => stop <= this.time) ?? 0;
    if (direction > 0) this.jump(this.#stops.find((stop) => stop > this.time) ?? this.#duration);
    else this.jump(this.#stops.findLast((stop) => stop < made) ?? 0);
  }

  play() {
    cancelAnimationFrame(this.#frame);
    if (this.time >= this.#duration) this.#seek(0);
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      this.#seek(this.time + Math.min(now - last, LONGEST_FRAME) * this.#speed);
      last = now;
      if (this.time < this.#duration) this.#frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.#frame = requestAnimationFrame(advance);
    this.#offer("pause", "Pause");
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#offer("play", "Play");
  }

  /** @param {"play" | "pause"} picture @param {string} label */
  #offer(picture, label) {
    fill(this.#toggle, icon(picture));
    this.#toggle.ariaLabel = this.#toggle.title = label;
  }

  /** @param {number} time */
  #seek(time) {
    this.time = Math.min(Math.max(0, time), this.#duration);
    this.scrubber.value = String(this.time);
    this.scrubber.ariaValueText = this.#label(this.time);
    setText(this.#reading, this.#label(this.time));
    this.#draw(this.time);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") this.step(-1);
    else if (event.key === "ArrowRight") this.step(1);
    else if (event.key === " ") this.#toggle.click();
    else return;
    event.preventDefault();
  }
}
