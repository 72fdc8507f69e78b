"""Results that are kept by the thing that they were worked out from, and so go when it does."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Memo:
    """Results by key, for an owner that never changes. A copy of the owner starts with an empty one.

    >>> memo = Memo()
    >>> memo.get("answer", lambda: 42), memo.get("answer", lambda: 0)
    (42, 42)
    """

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._results:
            self._results.setdefault(key, work())
        result: T = self._results[key]
        return result

    def __reduce__(self) -> tuple[type["Memo"], tuple[()]]:
        return Memo, ()


class Recent(Generic[T]):
    """The last few results, for keys that can be compared but not hashed, such as scenes and blocks.

    >>> recent = Recent(most=2)
    >>> recent.get([1], lambda: "first"), recent.get([1], lambda: "second")
    ('first', 'first')
    """

    def __init__(self, most: int) -> None:
        self._results: deque[tuple[object, T]] = deque(maxlen=most)

    @property
    def newest(self) -> T | None:
        return self._results[0][1] if self._results else None

    def get(self, key: object, work: Callable[[], T]) -> T:
        for known, result in self._results.copy():
            if known is key or known == key:
                return result
        result = work()
        self._results.appendleft((key, result))
        return result
