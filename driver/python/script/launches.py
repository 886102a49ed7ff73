"""Writes a launch from Python as a C++ function that makes the same launch. What is unknown is a parameter."""
from __future__ import annotations

import ast
import re
from typing import NamedTuple

from arrays import Array, Scalar
from literals import File, Origin, Text
from values import Unknown, Value, binary, is_size, is_whole_list, unknowns_in

PRELUDE = """
template <int I, class... P> __type_pack_element<I, P...> cudalint_parameter(void (*)(P...));
"""
RESERVED = set("""alignas alignof asm auto bool case catch char compl concept const constexpr decltype default delete dim3
    do double enum explicit export extern false float friend goto inline int long mutable namespace new nullptr operator
    private protected public register requires short signed sizeof static struct switch template this throw true typedef
    typeid typename union unsigned using virtual void volatile xor defined""".split())
NUMBER_TYPE = re.compile(r"\s*(const\s+)?(u?int(\d+_t)?|unsigned|signed|long|short|char|bool|float|double|s?size_t|ptrdiff_t)\s")
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)


class Launch(NamedTuple):
    node: ast.Call
    kernel: str  # As C++ names it.
    grid: Value
    block: Value
    arguments: Value
    shared_bytes: Value
    shared_limit: Value  # None unless the kernel has opted in to more.


def bare_name(kernel: str) -> str:
    return kernel.split("<")[0].split(":")[-1]


def parameters_of(kernel: str, source: str) -> list[str] | None:
    """None unless it is plain to see, with no macro or #if in the way."""
    name = bare_name(kernel)
    lists = re.findall(rf"__global__[^;{{}}]*?\b{name}\s*\(([^()#]*)\)\s*{{", COMMENT.sub(" ", source))
    if len(lists) != 1 or "..." in lists[0]:
        return None
    flat = lists[0]
    while (shorter := re.sub(r"<[^<>]*>", "", flat)) != flat:
        flat = shorter
    return [] if flat.strip() in ("", "void") else flat.split(",")


def is_shape(value: Value) -> bool:
    return is_whole_list(value) and 1 <= len(value) <= 3


class LaunchWriter:
    def __init__(self, file: File, launch: Launch, number: int) -> None:
        self.file, self.launch, self.number = file, launch, number
        self.types: list[str] = []
        self.names: dict[object, str] = {}
        self.parameters: list[str] = []
        self.before: list[Text] = []
        self.after: list[Text] = []

    def scaffold(self, code: str) -> Text:
        return self.file.placed(code, self.launch.node, Origin.SCAFFOLD)

    def new_name(self, key: object, wish: str) -> str:
        name = wish if re.fullmatch(r"[A-Za-z]\w*", wish, re.A) else "value"
        while name in RESERVED or name in self.names.values() or name in re.findall(r"\w+", self.launch.kernel):
            name += "_"
        self.names[key] = name
        return name

    def parameter(self, type_name: str, wish: str, key: object = None) -> str:
        if key not in self.names:
            name = self.new_name(object() if key is None else key, wish)
            self.parameters.append(f"{type_name} {name}")
            return name
        return self.names[key]

    def size(self, value: Value, wish: str) -> str:
        value = value.value if isinstance(value, Scalar) else value
        if not is_size(value):
            return self.parameter("int", wish)
        if isinstance(value, int):
            return str(int(value))
        if isinstance(value, Unknown):
            return self.parameter("int", value.name or wish, value)
        if any(unknown.root.is_tested for unknown in unknowns_in(value)):
            return self.parameter("int", wish, value)
        # In 64 bits it would tell the analysis that the author expects huge sizes, which Python doesn't show.
        return value.pattern.format(*(self.size(operand, wish) for operand in value.operands))

    def dimensions(self, shape: Value, wish: str) -> str:
        if not is_shape(shape):
            return self.parameter("dim3", wish)
        return f"dim3({', '.join(self.size(each, f'{wish}_{axis}') for each, axis in zip(shape, 'xyz'))})"

    def buffer(self, array: Array) -> str:
        if array in self.names:
            return self.names[array]
        size = self.size(binary(ast.Mult, array.size, array.item_bytes), "bytes")
        name = self.new_name(array, array.name or "array")
        allocation = f"void *{name}; cudaMalloc(&{name}, {size});\n"
        self.before.append(self.file.placed(allocation, array.node, Origin.SCAFFOLD))
        host = self.parameter("void *", f"{name}_on_host")
        if array.is_sole_output():
            self.after.append(self.scaffold(f"cudaMemcpy({host}, {name}, {size}, cudaMemcpyDeviceToHost);\n"))
        else:
            self.before.append(self.scaffold(f"cudaMemcpy({name}, {host}, {size}, cudaMemcpyHostToDevice);\n"))
        return name

    def argument(self, index: int, value: Value, declaration: str | None) -> str:
        type_name = f"cudalint_type_{self.number}_{index}"
        self.types.append(f"using {type_name} = decltype(cudalint_parameter<{index}>({self.launch.kernel}));\n")
        value = value.value if isinstance(value, Scalar) else value
        is_pointer = declaration is not None and ("*" in declaration or "[" in declaration)
        if isinstance(value, Array) and value.is_on_device and value.item_bytes and is_pointer:
            return f"({type_name}){self.buffer(value)}"
        if not is_pointer and NUMBER_TYPE.match(declaration or ""):
            if isinstance(value, float) and abs(value) < 1e30:
                return f"({type_name}){value!r}"
            if is_size(value) and (not isinstance(value, Unknown) or value in self.names):
                return f"({type_name}){self.size(value, 'size')}"
        declared = re.findall(r"\w+", declaration or "")[-1:] or [""]
        return self.parameter(type_name, getattr(value, "name", "") or declared[0])

    def write(self, source: str) -> Text:
        launch = self.launch
        declarations = parameters_of(launch.kernel, source)
        values = launch.arguments if is_whole_list(launch.arguments) else None
        # With no launch in sight, the analysis chooses the blocks that suit the kernel.
        if not is_shape(launch.block) or (declarations is None and values is None):
            return Text([])
        if declarations is None:
            declarations = [None] * len(values)
        values = values if values is not None and len(values) == len(declarations) else [Unknown()] * len(declarations)
        configuration = (f"{self.dimensions(launch.grid, 'grid')}, {self.dimensions(launch.block, 'block')}, "
                         f"{self.size(launch.shared_bytes, 'shared_mem')}")
        # The arrays go first, so that a size that they use is known as one.
        order = sorted(range(len(values)), key=lambda index: not isinstance(values[index], Array))
        arguments = {index: self.argument(index, values[index], declarations[index]) for index in order}
        if launch.shared_limit is not None:
            self.before.append(self.scaffold(
                f"cudaFuncSetAttribute({launch.kernel}, cudaFuncAttributeMaxDynamicSharedMemorySize, "
                f"{self.size(launch.shared_limit, 'shared_limit')});\n"))
        call = f"{launch.kernel}<<<{configuration}>>>({', '.join(arguments[index] for index in sorted(order))})"
        head = "".join(self.types) + "".join(f"#undef {name}\n" for name in self.names.values())
        head += f"void python_launch_{self.number}({', '.join(self.parameters)}) {{\n"
        parts = [self.scaffold(head), *self.before, self.file.placed(call, launch.node),
                 self.scaffold(";\nif (cudaGetLastError() || cudaDeviceSynchronize()) __builtin_trap();\n"),
                 *self.after, self.scaffold("}\n")]
        return Text([char for part in parts for char in part.chars])
