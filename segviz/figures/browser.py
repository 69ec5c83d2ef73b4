"""What every picture drawn by our own JavaScript needs: its code, and data in compact form."""

import base64
import json
import posixpath
import re
from functools import cache
from importlib import resources
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from segviz.arrays import Ints

_WEB = Path(__file__).parents[1] / "web"
_IMPORT = re.compile(r'(?<=from ")\.\.?/[^"]+')
# Each module becomes a blob, after those that it imports, whose addresses it then needs.
_LINKER = """
const urls = {};
for (const [name, source] of Object.entries(modules)) {
  const linked = source.replace(/(?<=from ")segviz:([^"]+)/g, (_, other) => urls[other]);
  const parts = [linked, `\\n//# sourceURL=segviz/web/${name}`];
  urls[name] = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
}
export default (await import(Object.values(urls).at(-1))).default;
"""


class Record(msgspec.Struct, rename="camel"):
    """Data for the browser. web/channel/protocol.d.ts has the same types for JavaScript."""


class Message(Record, tag_field="kind", tag=True):
    """A record that carries the name of its class."""


@cache
def script(entry: str) -> str:
    """Return a module of `web/` and all that it imports as one, which needs no server."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        def other(found: re.Match[str]) -> str:
            return add(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[0])))

        if name not in modules:
            source = (_WEB / name).read_text(encoding="utf-8")
            # Types are imported in comments, and in circles.
            modules[name] = _IMPORT.sub(other, re.sub(r"/\*\* @import .*", "", source))
        return f"segviz:{name}"

    add(entry)
    # With no "<" in them, the modules can stand inside a script element.
    sources = json.dumps(modules).replace("<", r"\u003c")
    return f"const modules = {sources};{_LINKER}"


@cache
def style(*names: str) -> str:
    """Return style sheets of `web/`, joined."""
    return "\n".join((_WEB / name).read_text(encoding="utf-8") for name in names)


def pack(values: ArrayLike, dtype: str = "<i4") -> str:
    """Return an array's bytes in base64, which a browser reads far faster than a JSON list."""
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def utf16_offsets(text: str, offsets: ArrayLike) -> Ints:
    """Convert offsets from Python's code points to JavaScript's UTF-16 units."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    positions = np.asarray(offsets, dtype=np.int64)
    return positions + np.searchsorted(np.flatnonzero(points > 0xFFFF), positions)


def plotly_script() -> Path:
    """Return the plotly.js that came with the Plotly package. It is never fetched from outside."""
    return Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))


def to_json(record: object) -> str:
    """Spell a record for the browser. Notes go as plain strings, and NumPy's scalars as numbers."""
    return msgspec.json.encode(record, enc_hook=_plain).decode()


def _plain(value: str | np.generic) -> object:
    return str(value) if isinstance(value, str) else value.item()
