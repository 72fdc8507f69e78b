"""The kit as docs/kit.txt lists it. `python -m tests.support.kit_listing` prints that page."""

import ast
import inspect
from copy import copy
from functools import cache
from importlib import import_module

from referee import kit
from referee.kit import testing

HEADING = """\
# What `from referee import kit` promises: each name, with its fields, methods and arguments.
# A class also has what is listed for its bases. Whatever is not listed here may change.
"""
INTERNAL = {
    "Board": "beside memo model_copy",
    "BoardWorld": "being_painted",
    "Button": "counter",
    "DiceTable": "chance_of check_column expression wording",
    "Die": "blank",
    "DraftModel": "read",
    "Draw": "answer instead_of last sealed",
    "Form": "buttons press ready typed",
    "Game": "begin bot_answer club_habits from_position keeper load package sheets",
    "Gazette": "payments",
    "Match": "__init__ step_bots waiting",
    "Page": "check stored suffix",
    "PieceSet": "club_figure knowing",
    "Primer": "words",
    "Roll": "answer instead_of last sealed",
    "Say": "__init__ chore",
    "TableRow": "effects_text span",
    "Throw": "rolled",
    "World": "agreed claims treaties",
    "painting.Canvas": "all_findings check_shape completed fitted layers owners_in sites",
    "painting.Kind": "named",
    "painting.Layer": "assumes described filled kind",
    "painting.Number": "shown",
    "painting.Pick": "shown",
    "painting.Several": "shown",
    "painting.Stack": "key",
}
INTERNAL_EVERYWHERE = {"allows", "exported_as", "model_config", "tag"}


@cache
def _body(module):
    return ast.parse(inspect.getsource(import_module(module))).body


def _name(node):
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
    return getattr(target, "id", None) or getattr(target, "name", "")


def _definition(module, name):
    """Its statement and its docstring, followed through any import."""
    body = _body(module)
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
            return _definition(node.module, name)
        if _name(node) == name:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                return node, ast.get_docstring(node)
            return node, following.value.value if isinstance(following, ast.Expr) else None
    raise LookupError(f"{module} has no {name}")


def promised():
    """Each name, with its object, its statement and its docstring."""
    homes = {name: (home, name) for name, home in kit._HOMES.items()}
    for module in (*(getattr(kit, name) for name in kit._MODULES), testing):
        inside = module.__name__.removeprefix("referee.kit.")
        homes |= {f"{inside}.{name}": (module.__name__, name) for name in module.__all__}
    return {
        name: (getattr(import_module(home), own), *_definition(home, own))
        for name, (home, own) in sorted(homes.items(), key=lambda item: ("." in item[0], item[0].lower()))
    }


def _line(name, node):
    if isinstance(node, ast.FunctionDef):
        kinds = {ast.unparse(one) for one in node.decorator_list}
        returns = ast.unparse(node.returns)
        if kinds & {"property", "cached_property"}:
            return f"{name}: {returns}"
        return f"def {name}({ast.unparse(node.args)}) -> {returns}"
    if isinstance(node.value, ast.Dict) and node.value.keys:
        node = copy(node)
        node.value = None
    return name + ast.unparse(node).removeprefix(_name(node))


def _members(cls):
    return {_name(node): node for node in _definition(cls.__module__, cls.__name__)[0].body}


def _class_lines(name, cls, public):
    """With the members of any base that has no public name of its own, and without what it overrides."""
    ours = [one for one in cls.__mro__ if one.__module__.startswith("referee") and "[" not in one.__name__]
    bases = [one for one in ours[1:] if one in public]
    nearest = [public[one] for one in bases if not any(one in other.__mro__[1:] for other in bases)]
    yield f"class {name}({', '.join(nearest)})".removesuffix("()")
    above = [one for one in ours if any(one in base.__mro__ for base in bases)]
    skipped = {"", *INTERNAL.get(name, "").split(), *INTERNAL_EVERYWHERE}.union(*map(_members, above))
    fields = getattr(cls, "__dataclass_fields__", {}).values()
    first_keyword = next((field.name for field in fields if field.kw_only is True), None)
    own = {
        member: node for one in reversed(ours) if one not in above for member, node in _members(one).items()
    }
    for member, node in own.items():
        if member == first_keyword:
            yield "    _: KW_ONLY"
        if member not in skipped and (member[0] != "_" or member in ("__init__", "__call__")):
            yield f"    {_line(member, node)}"


def listing():
    names = promised()
    public = {thing: name for name, (thing, node, _) in names.items() if isinstance(node, ast.ClassDef)}
    parts = [
        "\n".join(_class_lines(name, thing, public)) if isinstance(node, ast.ClassDef) else _line(name, node)
        for name, (thing, node, _) in names.items()
    ]
    return "\n".join([HEADING, *parts, ""])


if __name__ == "__main__":
    print(listing(), end="")
