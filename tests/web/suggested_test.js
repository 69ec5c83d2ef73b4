import assert from "node:assert/strict";
import { stepped } from "../../segviz/web/editor/suggested.js";

function walk(shown, ...steps) {
  let own = "";
  return steps.map((by) =>
    ({ title: shown, own } = stepped(["Bees", "Wax"], shown, own, by)).title
  );
}

Deno.test("steps go through the suggestions and come back to what was typed", () => {
  assert.deepEqual(walk("Mine", 1, 1, 1, -1), ["Bees", "Wax", "Mine", "Wax"]);
  assert.deepEqual(walk("", 1, -1), ["Bees", ""]);
});
