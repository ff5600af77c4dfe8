"""An explorer's settings: a dict, which a lesson reads as typed attributes.

class KNNSettings(Settings):
    k: int

class KNNExplorer(Explorer[KNNSettings, Result]):
    def compute(self, s: KNNSettings) -> Result: ...  # s.k, or s["k"]
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast, get_args

Changes = dict[str, Any]  # some settings, by name
Style = dict[str, Any]  # keywords for a panel


class Settings(dict[str, Any]):
    if not TYPE_CHECKING:  # so that mypy knows only the settings that a lesson declares

        def __getattr__(self, name: str) -> Any:
            if name not in self:
                raise AttributeError(f"There is no setting {name!r}.")
            return self[name]

    def __or__(self, changes: Mapping[str, Any]) -> Self:  # type: ignore[override]
        return type(self)({**self, **changes})


S = TypeVar("S", bound=Settings)
R = TypeVar("R")


class Typed(Generic[S, R]):
    """Has settings of class S, and results of class R."""

    _settings_class: ClassVar[type[Settings]] = Settings

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            for given in get_args(base)[:1]:
                kind = getattr(given, "__bound__", given)
                if isinstance(kind, type) and issubclass(kind, Settings):
                    cls._settings_class = kind
        # `e.settings` is a plain dict, and users pass it back, as in e.compute(e.settings).
        for name, method in list(vars(cls).items()):
            is_public = inspect.isfunction(method) and not name.startswith("_")
            if is_public and "s" in inspect.signature(method).parameters:
                setattr(cls, name, _taking_dicts(method))

    def _typed(self, settings: Mapping[str, Any]) -> S:
        is_typed = isinstance(settings, self._settings_class)
        return cast(S, settings if is_typed else self._settings_class(settings))


def _taking_dicts(method: Callable[..., Any]) -> Callable[..., Any]:
    place = [*inspect.signature(method).parameters].index("s") - 1  # after self

    @wraps(method)
    def typed(self: Typed[Any, Any], /, *args: Any, **keywords: Any) -> Any:
        given = args[place] if 0 <= place < len(args) else keywords.get("s")
        if not isinstance(given, dict) or isinstance(given, self._settings_class):
            return method(self, *args, **keywords)
        s = self._typed(given)
        if "s" in keywords:
            result = method(self, *args, **keywords | {"s": s})
        else:
            result = method(self, *args[:place], s, *args[place + 1 :], **keywords)
        return _in_step(result, s, given) if inspect.isgenerator(result) else result

    return typed


def _in_step(controls: Iterator[Any], s: Settings, given: Changes) -> Iterator[Any]:
    """The caller of `controls` adds each setting to its dict before it asks for the next."""
    for control in controls:
        yield control
        s.update(given)
