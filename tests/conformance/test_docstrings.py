import doctest
import pkgutil
from importlib import import_module

import referee


def test_every_example_in_a_docstring_is_true():
    names = [module.name for module in pkgutil.walk_packages(referee.__path__, "referee.")]
    results = [doctest.testmod(import_module(name)) for name in names if not name.endswith(".env")]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10
