"""CuPy's arrays and NumPy's scalars, as far as a launch needs them: how many bytes, and which number."""
from __future__ import annotations

import ast
import functools
import re
from typing import NamedTuple

from calls import Call
from literals import Text
from values import Imported, Unknown, Value, binary, is_list, is_number, is_size, is_whole_list

SIZED_TYPE = re.compile(r"(?:u?int|float|complex)(8|16|32|64|128)")
OTHER_TYPES = {"float": 8, "int": 8, "double": 8, "single": 4, "half": 2, "intc": 4, "bool": 1, "bool_": 1,
               "complex": 16, "f": 4, "d": 8, "i": 4, "f4": 4, "f8": 8, "i4": 4, "i8": 8}
# From a factory to the position of its dtype.
FROM_SHAPE = {"empty": 1, "zeros": 1, "ones": 1, "ndarray": 1, "full": 2}
FROM_ARRAY = {"empty_like": 1, "zeros_like": 1, "ones_like": 1, "full_like": 2, "asarray": 1, "array": 1,
              "ascontiguousarray": 1}


class Array:
    """One that owns its memory."""

    def __init__(self, shape: Value, item_bytes: int | None, call: Call, is_on_device: bool) -> None:
        self.name = ""
        self.shape = shape if is_list(shape) else (shape,) if is_size(shape) else (Unknown(),)
        self.has_known_rank = is_list(shape) or not isinstance(shape, Unknown)
        self.size = functools.reduce(functools.partial(binary, ast.Mult), self.shape or (1,))
        self.item_bytes = item_bytes
        self.node = call.node
        self.is_on_device = is_on_device
        self.starts_empty = False
        self.uses: list[str] = []  # In order: "launch", "loop", "part" or "other".

    def is_sole_output(self) -> bool:
        """Whether one launch must fill all of it."""
        return self.starts_empty and self.uses[:2] == ["launch", "other"] and set(self.uses[1:]) == {"other"}


class ItemType(NamedTuple):
    item_bytes: int | None


class Scalar(NamedTuple):
    value: Value


def item_bytes_of(dtype: Value) -> int | None:
    if isinstance(dtype, ItemType):
        return dtype.item_bytes
    name = dtype.path.split(".")[-1] if isinstance(dtype, Imported) else dtype.string if isinstance(dtype, Text) else ""
    sized = SIZED_TYPE.fullmatch(name)
    return int(sized[1]) // 8 if sized else OTHER_TYPES.get(name)


def attribute(owner: Value, name: str) -> Value:
    if isinstance(owner, ItemType) and name == "itemsize":
        return owner.item_bytes
    if not isinstance(owner, Array):
        return None
    known = {"size": owner.size, "itemsize": owner.item_bytes, "dtype": ItemType(owner.item_bytes),
             "shape": owner.shape if owner.has_known_rank else None,
             "nbytes": binary(ast.Mult, owner.size, owner.item_bytes)}
    if name not in known:
        owner.uses.append("other" if name in ("get", "sum", "max", "min", "mean") else "part")
    return known.get(name)


def method(owner: Array, name: str, call: Call) -> Value:
    if name not in ("astype", "copy"):
        return None
    item_bytes = item_bytes_of(call.argument(0, "dtype")) if name == "astype" else owner.item_bytes
    return like(owner, item_bytes, call, owner.is_on_device)


def like(model: Array, item_bytes: int | None, call: Call, is_on_device: bool) -> Array:
    array = Array(model.shape, item_bytes, call, is_on_device)
    array.has_known_rank = model.has_known_rank
    return array


def made_by(path: str, call: Call) -> Value:
    library, _, name = path.partition(".")
    if library not in ("cupy", "numpy"):
        return None
    first = call.argument(0, "shape")
    if name == "dtype":
        return ItemType(item_bytes_of(first))
    if SIZED_TYPE.fullmatch(name) or name == "intc":
        return Scalar(first if "int" in name or is_number(first) else Unknown())
    array = new_array(name, first, call, library == "cupy")
    if array and not is_whole_list(array.shape):
        return None
    if array:
        array.starts_empty = name.startswith("empty")
    return array


def new_array(name: str, first: Value, call: Call, is_on_device: bool) -> Array | None:
    dtype = call.argument({**FROM_SHAPE, **FROM_ARRAY}.get(name), "dtype")
    item_bytes = item_bytes_of(dtype)
    if name in FROM_ARRAY:
        if not isinstance(first, Array) or "shape" in call.keywords:
            return None
        return like(first, first.item_bytes if dtype is None else item_bytes, call, is_on_device)
    if dtype is None and name != "full":
        item_bytes = 8
    if name in FROM_SHAPE and "memptr" not in call.keywords:
        return Array(first, item_bytes, call, is_on_device)
    if name == "arange" and len(call.arguments) == 1:
        return Array((first,), item_bytes, call, is_on_device)
    if name in ("random.rand", "random.randn"):
        return Array(call.arguments, item_bytes, call, is_on_device)
    if name in ("random.random", "random.standard_normal") and len(call.arguments) <= 1:
        return Array(call.argument(0, "size"), item_bytes, call, is_on_device)
    return None
