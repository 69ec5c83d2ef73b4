import assert from "node:assert/strict";
import { Haystack } from "../../segviz/web/finder/matching.js";
import cases from "../text/matching_cases.json" with { type: "json" };

// A case is a query, and a text with its matches in ⟦brackets⟧.
for (const [name, [query, marked]] of Object.entries(cases)) {
  Deno.test(`matching: ${name}`, () => {
    let text = marked.replace(/[⟦⟧]/g, "");
    for (const [start, end] of new Haystack(text).find(query).reverse()) {
      text = `${text.slice(0, start)}⟦${text.slice(start, end)}⟧${text.slice(end)}`;
    }
    assert.equal(text, marked);
  });
}
