"""Checking users' settings with pydantic, in simkit's own words."""

from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from simkit.core.errors import MAX_MISTAKES, mistakes, unknown

M = TypeVar("M", bound=BaseModel)


class Model(BaseModel):
    """Refuses unknown keys, and values of the wrong type such as `players = true`."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def _keys_in(annotation: Any, path: tuple[int | str, ...]) -> list[str]:
    """The keys allowed in the table that `path` leads to."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        for depth, key in enumerate(path):
            if key in fields:
                return _keys_in(fields[str(key)].annotation, path[depth + 1 :])
        return [field.alias or key for key, field in fields.items()]
    return [key for inner in get_args(annotation) for key in _keys_in(inner, path)]


def _as_number(key: int | str) -> int | str:
    """In Python, a seat or a round may be given as a number, which the model reads as text."""
    return int(key) if isinstance(key, str) and key.isdecimal() and len(key) < 10 else key


def _place(path: tuple[int | str, ...], data: Any) -> str:
    """Pydantic's path without the steps that name a type in a union."""
    steps = []
    for key in path:
        if isinstance(data, list) and isinstance(key, int):
            steps.append(f"[{key}]")
        elif isinstance(data, dict) and key in data:
            steps.append(f".{key}")
        elif isinstance(data, dict) and (number := _as_number(key)) in data:
            steps.append(f".{key}")
            key = number
        else:
            continue
        data = data[key]
    return "".join(steps).lstrip(".")


def _unknown_key(model: type[BaseModel], path: tuple[int | str, ...], keys: list[str]) -> str:
    *table, key = path
    others = [other for other in keys if other != key]
    homes = [other for other in others if key in _keys_in(model, (*table, other))]
    if len(homes) == 1:
        return f"unknown key {key!r}; it belongs in the table {homes[0]!r}"
    return str(unknown("key", key, others))


def validate(model: type[M], data: Any, other_keys: tuple[str, ...] = ()) -> M:
    """Check data against a model. `other_keys` are valid at the top but handled elsewhere."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems: dict[str, str] = {}
        for problem in error.errors():
            if len(problems) > MAX_MISTAKES + 1:
                break
            path = problem["loc"]
            place = _place(path, data)
            if problem["type"] == "extra_forbidden":
                keys = _keys_in(model, path[:-1]) + list(other_keys if len(path) == 1 else ())
                table = _place(path[:-1], data)
                message = f"{table}: " * bool(table) + _unknown_key(model, path, keys)
            elif problem["type"] == "missing":
                message = f"{place}: " * bool(place) + f"{path[-1]!r} is missing"
            else:
                cause = problem["msg"].removeprefix("Input ").removeprefix("Value error, ")
                if problem["type"] == "model_type":
                    cause = "should be a table of keys and values"
                if problem["type"] != "value_error":
                    cause += f", not {problem['input']!r:.60}"
                message = f"{place}: " * bool(place) + cause
            problems.setdefault(place, message)
        raise mistakes(problems.values()) from None
