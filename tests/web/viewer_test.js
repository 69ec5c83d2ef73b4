import assert from "node:assert/strict";
import { stopFor } from "../../segviz/web/channel/recorded.js";
import { clock, shortened } from "../../segviz/web/common/wording.js";
import { TIDIED } from "../../segviz/web/editor/card.js";
import { completions } from "../../segviz/web/editor/tags.js";
import { bare } from "../../segviz/web/finder/finder.js";
import { excerpt } from "../../segviz/web/finder/passages.js";
import { placeAt } from "../../segviz/web/playback/playback.js";
import { ticks } from "../../segviz/web/stage/axis.js";
import { mapWords } from "../../segviz/web/stage/map_rows.js";
import { nearestStop } from "../../segviz/web/stage/sliders.js";
import { rangeAround } from "../../segviz/web/stage/zoom.js";
import { Analysis } from "../../segviz/web/viewer/analysis.js";
import { readableParagraphs } from "../../segviz/web/viewer/text.js";

const pack = (values) => btoa(String.fromCharCode(...new Uint8Array(values.buffer)));
const ints = (...values) => pack(Int32Array.from(values));

function sections(...ends) {
  const row = ends.map((end, index) => ({ start: ends[index - 1] ?? 0, end, tags: [] }));
  return { kind: "Sections", levels: [{ name: "topic" }], rows: [row] };
}

/** Four sentences of one word each, in two topics. */
function analysis() {
  const spans = ints(0, 3, 4, 7, 8, 11, 12, 15);
  const found = new Analysis({ source: { text: "Bee bee Ash elm", spans }, colors: {} });
  found.take(sections(2, 4));
  found.take({
    kind: "Tokens",
    spans,
    words: ints(0, 0, 1, 2),
    sentenceStarts: ints(0, 1, 2, 3, 4),
  });
  return found;
}

Deno.test("a title outlives a change of the boundaries only if its section does", () => {
  const found = analysis();
  found.take({ kind: "Titles", ends: [[2, 4]], titles: [["Bees", "Trees"]] });
  found.take(sections(2, 3, 4));
  assert.deepEqual(found.rows()[0].map((each) => each.automatic), ["Bees", undefined, undefined]);
});

Deno.test("evidence belongs to the boundary that opens a section", () => {
  const found = analysis();
  found.take({ kind: "Support", ends: [[2, 4]], supported: [[true]], chances: [[0.5]] });
  assert.deepEqual(found.rows()[0].map((each) => each.chance), [undefined, 0.5]);
  assert.deepEqual([found.height(2), found.height(3), found.neighbours(2)], [1, 0, [0, 4]]);
});

Deno.test("gamma is summed by word, and one of another shape is not used", () => {
  const found = analysis();
  const words = (width, ...bytes) => ({
    kind: "Words",
    gamma: { stride: 1, width, shares: pack(Uint8Array.from(bytes)) },
  });
  found.take(words(2, 255, 0, 51, 204, 0, 255, 0, 255));
  const { counts, total } = found.lexicon.expected({ level: 0, start: 0, end: 2 });
  assert.deepEqual([counts.get(0), total, found.lexicon.claimant(1)], [1.2, 1.2, 1]);
  found.take(words(2, 255, 0));
  assert.equal(found.lexicon.gamma, null);
  found.take(words(4, ...Array(16).fill(0)));
  assert.equal(found.lexicon.gamma, null);
});

Deno.test("a word is found whole before it is found by its start", () => {
  const { lexicon } = analysis();
  assert.deepEqual(["ASH", "el", "oak", " "].map((word) => lexicon.find(word)), [1, 2, null, null]);
  assert.equal(lexicon.spelling(0), "bee");
});

Deno.test("the map has rows only for the segments in view, and no word twice", () => {
  const words = { ends: [[5, 10]], typical: [[[1, 2], [3, 4]], [[2, 9]]] };
  assert.deepEqual(mapWords(words, { from: 0, to: 10 }, 20, [4]), [[1, 3], [2, 9]]);
  assert.deepEqual(mapWords(words, { from: 6, to: 10 }, 20, []), [[3, 4], [2, 9]]);
});

Deno.test("a zoom stays inside the text", () => {
  assert.deepEqual(rangeAround(2, 10, 100), [0, 10]);
  assert.deepEqual(rangeAround(99, 10, 100), [90, 100]);
  assert.deepEqual(rangeAround(50, 0, 100), [48.5, 51.5]);
  assert.equal(rangeAround(50, 100, 100), null);
});

Deno.test("ticks are round sentences, or round times where they are spoken", () => {
  const view = { from: 0, to: 4, width: 180 };
  assert.deepEqual(ticks({ ...view, to: 199 }, null), [[0, "0"], [100, "100"]]);
  assert.deepEqual(ticks(view, [0, 20, 40, 60]), [[0, "0:00"], [1.5, "0:30"], [3, "1:00"]]);
});

Deno.test("a thumb rests on the stop that is nearest by ratio", () => {
  assert.equal(nearestStop({ stops: [1, 10, 100], value: 40 }), 2);
});

Deno.test("fields are tidied as the controller tidies them", () => {
  assert.equal(TIDIED.title("  Two   words "), "Two words");
  assert.equal(TIDIED.tags("a, a ,, b  c,"), "a, b c");
});

Deno.test("clocks and excerpts", () => {
  assert.deepEqual([65.9, 3845].map(clock), ["1:05", "1:04:05"]);
  assert.deepEqual([shortened("🐝🐝🐝", 2), shortened("abc", 2, true)], ["🐝🐝…", "…bc"]);
});

Deno.test("an only child is listed only if it says something of its own", () => {
  const listed = (writing) => {
    const found = analysis();
    const section = (number, start, end) => ({ number, start, end, title: "", note: "", tags: [] });
    const fine = [section("1.1", 0, 1), section("1.2", 1, 2), {
      ...section("2.1", 2, 4),
      ...writing,
    }];
    const coarse = [section("1", 0, 2), { ...section("2", 2, 4), title: "Trees" }];
    found.take({ kind: "Sections", levels: [], rows: [fine, coarse] });
    return found.outline().map(({ number }) => number).join(" ");
  };
  assert.deepEqual([{}, { title: "Trees" }].map(listed), Array(2).fill("1 1.1 1.2 2"));
  assert.deepEqual(
    [{ title: "Ash" }, { tags: ["a"] }].map(listed),
    Array(2).fill("1 1.1 1.2 2 2.1"),
  );
});

Deno.test("the model breaks speech and overlong paragraphs, and leaves an author's alone", () => {
  const found = [2, 10, 20, 40];
  const ends = (source) => [...new Set(readableParagraphs(source, found))].sort((a, b) => a - b);
  assert.deepEqual(ends({ paragraphs: [] }), found);
  assert.deepEqual(ends({ paragraphs: [5, 40] }), [5, 10, 20, 40]);
  assert.deepEqual(ends({ paragraphs: [5, 25, 40] }), [5, 25, 40]);
  assert.deepEqual(ends({ paragraphs: [25, 40], times: [0] }), [2, 10, 20, 25, 40]);
});

Deno.test("the last tag completes in any case, to one that the section lacks", () => {
  const known = ["Exam", "example", "dam", "dam"];
  assert.deepEqual(completions("dam,ex", known).map(({ text }) => text), [
    "dam, Exam, ",
    "dam, example, ",
  ]);
  assert.deepEqual(completions("Exam, ", known).map(({ tag }) => tag), ["example", "dam"]);
  assert.deepEqual(completions("dam", known), []);
});

Deno.test("an excerpt is cut between words", () => {
  const text = `${"before ".repeat(20)}HIT${" afterwards".repeat(20)}`;
  const { before, match, after } = excerpt(text, [140, 143]);
  assert.match(`${before}|${match}|${after}`, /^…(before )+\|HIT\|( afterwards)+…$/);
  assert.deepEqual(excerpt("One. Two. Three.", [5, 12], 5, 9), {
    before: "",
    match: "Two. Th",
    after: "",
  });
});

Deno.test("a time is a place within the sentence being spoken", () => {
  assert.deepEqual([0, 2, 4, 6, 99].map((time) => placeAt([2, 6, 10], time)), [0, 0, 0.5, 1, 2]);
});

Deno.test("a recorded slider moves the others only where it must", () => {
  const stops = [[8, 12], [8, 20], [8, 30], [16, 20], [16, 30]].map((values) => ({ values }));
  assert.deepEqual(stopFor(stops, stops[2], 0, 16).values, [16, 30]);
  assert.deepEqual(stopFor(stops, stops[0], 0, 16).values, [16, 20]);
  assert.equal(stopFor(stops, stops[1], 0, 99), stops[1]);
});

Deno.test("a query loses a tag's sign and the quotation marks around it, and nothing else", () => {
  const typed = ["#exam", '"air drag"', "“air dr", "#", '"', 'C# "sharp"'];
  assert.deepEqual(typed.map(bare), ["exam", "air drag", "air dr", "#", '"', 'C# "sharp"']);
});
