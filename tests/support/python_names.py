"""A module's public names, with the members and arguments of each, as a program would use them."""

import ast
import inspect


def _arguments(thing):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [one.name for one in parameters if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)]


def _defined(body):
    for node in body:
        targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
        names = [getattr(node, "name", ""), *(getattr(target, "id", "") for target in targets)]
        yield from ((name, node) for name in names if name and not name.startswith("_"))


def names_in(module):
    """For pinning a release: each name that the module defines, with its arguments in order."""
    found = {}
    for name, node in _defined(ast.parse(inspect.getsource(module)).body):
        thing = getattr(module, name)
        found[name] = _arguments(thing) if isinstance(node, ast.FunctionDef | ast.ClassDef) else []
        for member, _ in _defined(node.body) if isinstance(node, ast.ClassDef) else ():
            if hasattr(thing, member):
                method = getattr(thing, member)
                found[f"{name}.{member}"] = _arguments(method) if inspect.isroutine(method) else []
    return found
