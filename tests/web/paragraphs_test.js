/** @import { Alternative } from "../../segviz/web/paragraphs/scene.js" */
import assert from "node:assert/strict";
import { signedScore, spanName, spansOf } from "../../segviz/web/paragraphs/arcs.js";
import { distance, searchCaption } from "../../segviz/web/paragraphs/best_path_panes.js";
import { resultScene, searchScene } from "../../segviz/web/paragraphs/scene.js";
import { Trellis } from "../../segviz/web/paragraphs/trellis.js";
import { violationCaption } from "../../segviz/web/paragraphs/violations.js";

/** @param {Int32Array | Float32Array} array */
function pack(array) {
  return btoa(String.fromCharCode(...new Uint8Array(array.buffer)));
}

/** Six sentences, with a heading after the fifth. The best paragraphs end at 2, 5 and 6. */
function sixSentences(longest = 3) {
  const starts = [[0, 0], [0, 1], [2, 1], [2, 3], [2, 4], [5, 0]];
  const scores = [[0.5, 0], [2, 1], [-1, 0], [1, 0.5], [3, -0.5], [0.25, 0]];
  const behind = pack(Float32Array.of(0, 0, 0, 0.5, 0, 0.5, 0, 1.5, 0, 2.5, 0, 0));
  return new Trellis({
    id: "",
    text: "",
    colors: { best: "", rival: "", candidate: "", good: "", bad: "", neutral: "" },
    sentences: [..."abcdef"],
    forced: [5],
    longest,
    kept: 2,
    integers: {
      counts: pack(Int32Array.of(1, 2, 3, 3, 3, 1)),
      starts: pack(Int32Array.from(starts.flat())),
    },
    floats: {
      best: pack(Float32Array.of(0, 0.5, 2, 1, 3, 5, 5.25)),
      scores: pack(Float32Array.from(scores.flat())),
      behind,
      overall: behind,
    },
  });
}

/** @type {Alternative} */
const RUNNER_UP = { kind: "runner-up", gap: 1, ends: [1, 2, 5, 6], change: -0.5, themes: [] };

Deno.test("a step has its kept candidates, the winner first, and no padding", () => {
  const trellis = sixSentences();
  assert.deepEqual([0, 1, 5, 6].map((end) => trellis.candidates(end).length), [0, 1, 2, 1]);
  const { start, score, behind } = trellis.candidates(5)[1];
  assert.deepEqual([start, score, behind], [4, -0.5, 2.5]);
});

Deno.test("a step shows the best path so far, and the one that came second", () => {
  const trellis = sixSentences();
  const { ends, rival } = searchScene(trellis, 5);
  assert.deepEqual([ends, rival], [[2, 5], [2, 4, 5]]);
  assert.deepEqual(trellis.ends, [2, 5, 6]);
  assert.equal(searchScene(trellis, 6).rival, null);
});

Deno.test("a break moves between its neighbours, and makes no paragraph too long", () => {
  assert.deepEqual(sixSentences(3).reach(2), [2, 3]);
  assert.deepEqual(sixSentences(60).reach(2), [1, 4]);
  for (const gap of [0, 3, 5, 6]) assert.equal(sixSentences().reach(gap), null);
});

Deno.test("a dragged break is in its place before its cost is known", () => {
  const { rival, picked } = resultScene(sixSentences(), { gap: 2, to: 3 }, true, RUNNER_UP);
  assert.deepEqual([rival, picked], [[3, 5, 6], 3]);
});

Deno.test("a gap that is fixed or outside the text leaves the runner-up in view", () => {
  for (const gap of [0, 5, 99]) {
    const { rival, picked, focus } = resultScene(sixSentences(), { gap, to: 0 }, false, RUNNER_UP);
    assert.deepEqual([rival, picked, focus], [RUNNER_UP.ends, 0, 1]);
  }
});

Deno.test("words count sentences from 1", () => {
  assert.deepEqual(spansOf([2, 3]).map((span) => spanName(...span)), ["1–2", "3"]);
  const [place, what] = searchCaption(searchScene(sixSentences(), 5));
  assert.equal(place, "Sentence 5 of 6.");
  assert.match(what, /starts at 3\. Next best is 5\./);
});

Deno.test("a tiny score has no sign, and a tiny distance is not called zero", () => {
  assert.deepEqual([-0.004, -0.5, 1].map((x) => signedScore(x)), ["0.00", "−0.50", "+1.00"]);
  assert.deepEqual([-0.004, -0.5].map(distance), ["less than 0.01", "0.50"]);
});

Deno.test("the caption of training says who leads", () => {
  /** @param {number} wanted @param {number} lead @param {number} passes */
  const caption = (wanted, lead, passes) =>
    violationCaption({ rival: [], wanted, lead, slack: wanted - lead }, passes);
  assert.match(caption(3, 0, 0), /3 breaks wrong, yet tie/);
  assert.match(caption(1, -0.5, 2), /1 break wrong, yet beat the truth by 0\.50/);
  assert.match(caption(2, 0.5, 2), /leads by 0\.50, and should by 2/);
  assert.match(caption(2, -0.001, 2), /yet tie with the truth\.$/);
  assert.match(caption(0, 0, 2), /a full margin/);
});
