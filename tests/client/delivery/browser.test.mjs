// The browser's queue through the scenarios, whose form is described in test_scenarios.py.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import { Delivery } from "../../../clients/web/site/board/delivery.js";

const scenarios = JSON.parse(readFileSync(new URL("scenarios.json", import.meta.url), "utf8"));

function spelledOut(lines = []) {
  return lines.flatMap((line) => {
    const [range, first, last] = line.match(/(\d+)\.\.(\d+)/) ?? [];
    return range ? Array.from({ length: last - first + 1 }, (_, i) => line.replace(range, Number(first) + i)) : line;
  });
}

for (const { name, start = 0, steps } of scenarios) {
  test(name, async () => {
    let seen, answer, endPause;
    const line = {
      send: ({ seq, move }) => seen.sends.push(`move ${seq} ${move}`),
      ask({ type }) {
        seen.sends.push(type);
        return new Promise((resolve, reject) => {
          answer = { resolve, reject };
        });
      },
    };
    const dropped = (moves, { code }) => seen.dropped.push(...moves.map(({ seq }) => `${seq} ${code}`));
    const pause = () =>
      new Promise((resolve) => {
        endPause = resolve;
      });
    const delivery = new Delivery(line, dropped, pause);
    delivery.connect();
    delivery.hear({ type: "board", seq: start });

    for (const step of steps) {
      seen = { sends: [], stored: [], dropped: [] };
      const before = delivery.pending.map(({ seq }) => seq);
      for (const move of step.play?.split(" ") ?? []) delivery.add(move);
      if (step.line === "up") delivery.connect();
      if (step.line === "down") delivery.disconnect();
      if (step.pause) endPause();
      for (const [type, first, second] of spelledOut(step.hear).map((message) => message.split(" "))) {
        if (type === "done") answer.resolve();
        else if (type === "refused") answer.reject({ code: first });
        else delivery.hear({ type, seq: Number(first), [type === "error" ? "code" : "move"]: second });
      }
      await setImmediate();
      const elsewhere = [...delivery.pending.map(({ seq }) => seq), ...seen.dropped.map(Number.parseFloat)];
      seen.stored = before.filter((seq) => !elsewhere.includes(seq)).map(String);
      const expected = Object.fromEntries(Object.keys(seen).map((kind) => [kind, spelledOut(step[kind])]));
      assert.deepEqual(seen, expected, `at ${JSON.stringify(step)}: ${JSON.stringify(seen)}`);
    }
    assert.deepEqual(delivery.pending, []);
  });
}
