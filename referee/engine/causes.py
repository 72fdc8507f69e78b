"""Why a value was refused, in a person's words and not pydantic's."""

from pydantic_core import ErrorDetails

_BY_TYPE = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such thing",
    "greater_than": "it must be more than {gt}",
    "greater_than_equal": "it must be {ge} or more",
    "less_than": "it must be less than {lt}",
    "less_than_equal": "it must be {le} or less",
    "multiple_of": "it must be a multiple of {multiple_of}",
    "finite_number": "it must be a number",
    "too_short": "it must list {min_length} or more",
    "too_long": "it must list {max_length} or fewer",
    "string_too_short": "it must be {min_length} or more characters long",
    "string_too_long": "it must be {max_length} or fewer characters long",
    "string_pattern_mismatch": "it is not written in the right way",
    "literal_error": "it must be {expected}",
    "enum": "it must be {expected}",
    "union_tag_invalid": "its kind must be one of {expected_tags}",
    "union_tag_not_found": "it doesn't say what kind it is",
    "json_invalid": "it is not JSON: {error}",
    "value_error": "{error}",
    "assertion_error": "{error}",
}
# The rest come in families, such as int_type, int_parsing and int_from_float.
_BY_FAMILY = {
    "int": "it must be a whole number",
    "float": "it must be a number",
    "bool": "it must be true or false",
    "string": "it must be text",
    "list": "it must be a list",
    "tuple": "it must be a list",
    "dict": "it must be a set of named values",
    "model": "it must be a set of named values",
    "path": "it must be the name of a file or a folder",
}


def plain_cause(fault: ErrorDetails) -> str:
    """
    >>> plain_cause({"type": "greater_than_equal", "ctx": {"ge": 51}, "loc": (), "msg": "", "input": 3})
    'it must be 51 or more'
    """
    kind = fault["type"]
    words = _BY_TYPE.get(kind) or _BY_FAMILY.get(kind.partition("_")[0], "it is not in the right form")
    return words.format_map({name: _shown(value) for name, value in fault.get("ctx", {}).items()})


def _shown(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
