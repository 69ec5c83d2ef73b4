"""Writes the protocol's records as TypeScript: `make types`."""

from pathlib import Path

from msgspec import inspect

from segviz.controller import protocol

FILE = Path(protocol.__file__).parents[1] / "web" / "channel" / "protocol.d.ts"
UNIONS = {"Command": protocol.Command, "Request": protocol.Request, "Update": protocol.Update}
PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "any",
}


def declarations():
    records = {}

    def spelt(kind):
        match kind:
            case inspect.StructType() | inspect.DataclassType():
                return record(kind)
            case inspect.UnionType():
                return " | ".join(map(spelt, kind.types))
            case inspect.LiteralType():
                return " | ".join(f'"{value}"' for value in kind.values)
            case inspect.ListType() | inspect.VarTupleType():
                return f"Array<{spelt(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(spelt, kind.item_types))}]"
            case inspect.DictType():
                whole = f"Record<{spelt(kind.key_type)}, {spelt(kind.value_type)}>"
                return whole if isinstance(kind.key_type, inspect.StrType) else f"Partial<{whole}>"
        return PLAIN[type(kind)]

    def record(kind):
        name = kind.cls.__name__
        fields = [f'kind: "{kind.tag}"'] if getattr(kind, "tag", None) else []
        fields += [f"{each.encode_name}: {spelt(each.type)}" for each in kind.fields]
        line = f"export type {name} = {{ {'; '.join(fields)} }};"
        assert records.setdefault(name, line) == line, f"Two records are called {name}."
        return name

    unions = [f"export type {n} = {spelt(inspect.type_info(u))};" for n, u in UNIONS.items()]
    head = "// Written by `make types` from segviz/controller/protocol.py, which explains them."
    return "\n".join([head, "", *unions, "", *records.values(), ""])


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8")
