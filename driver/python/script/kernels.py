"""Finds the CUDA sources that a file gives to PyTorch and CuPy, and makes translation units of them."""
from __future__ import annotations

import ast
import re

import arrays
import launches
import nvrtc
import strings
from calls import Call
from extensions import PathFollower, shell_words, strings_in
from literals import Char, File, Origin, Text
from values import Imported, Unknown, Value, is_list, items_of

# What load_inline puts before the sources.
CUDA_HEADERS = "#include <torch/types.h>\n#include <cuda.h>\n#include <cuda_runtime.h>\n"
CPP_HEADERS = "#include <torch/extension.h>\n"
OLD_STANDARD = re.compile(r"--?std=c\+\+(03|11|14)")  # The launches are written in C++17.
KERNEL_NAME = re.compile(r"[A-Za-z_][\w:]*(<[\w\s:,<>*+-]*>)?", re.A)


class Module:
    """One source for CuPy, with its options."""

    def __init__(self, node: ast.Call, source: Text, flags: Value) -> None:
        self.node, self.source, self.flags = node, source, flags
        self.instantiations: list[str] = []
        self.launches: list[launches.Launch] = []
        self.is_cooperative = False


class Kernel:
    def __init__(self, module: Module, cpp_name: str) -> None:
        self.module, self.cpp_name = module, cpp_name
        self.shared_limit: Value = None


def is_known_list(value: Value) -> bool:
    return value is None or (is_list(value) and all(isinstance(item, Text) for item in value))


def pieces_of(text: Text) -> list[list[int]]:
    """Each run of characters that has one origin: its offset in the unit, its bytes in the file, and the origin."""
    pieces: list[list[int]] = []
    offset, last = 0, Char("", -1, -1, Origin.SCAFFOLD)
    for char in text.chars:
        follows = char.start == last.end if char.origin >= Origin.COPY else char[1:3] == last[1:3]
        if follows and char.origin == last.origin:
            pieces[-1][2] = char.end
        else:
            pieces.append([offset, char.start, char.end, int(char.origin)])
        offset, last = offset + len(char.char.encode()), char
    return pieces


def unit(text: Text, flags: list[str], has_unknown_flags: bool, node: ast.Call) -> dict[str, object]:
    # C takes neither of these.
    text = Text([char._replace(char=" ", origin=Origin.STAND_IN)
                 if char.char == "\0" or "\ud800" <= char.char <= "\udfff" else char for char in text.chars])
    return {"text": text.string, "pieces": pieces_of(text), "flags": flags, "has_unknown_flags": has_unknown_flags,
            "line": node.lineno}


class KernelFollower(PathFollower):
    def __init__(self, file: File) -> None:
        super().__init__(file)
        self.modules: dict[object, Module] = {}
        self.programs: list[list[dict[str, object]]] = []
        self.gaps: dict[ast.Call, str] = {}

    def scaffold(self, code: str, node: ast.AST) -> Text:
        return self.file.placed(code, node, Origin.SCAFFOLD)

    def is_immutable(self, value: Value) -> bool:
        return isinstance(value, arrays.Array)

    def library_attribute(self, owner: Value, name: str) -> Value:
        return arrays.attribute(owner, name)

    def note_subscript(self, owner: Value) -> None:
        if isinstance(owner, arrays.Array):
            owner.uses.append("part")

    def note_return(self, value: Value) -> None:
        if isinstance(value, arrays.Array) and self.depth == 1:
            value.uses.append("other")

    def note_store(self, owner: Value, name: str, value: Value) -> None:
        if isinstance(owner, Kernel) and name == "max_dynamic_shared_size_bytes":
            owner.shared_limit = value

    def call_method(self, receiver: Value, name: str, call: Call) -> Value:
        if isinstance(receiver, Module) and name == "get_function":
            return self.kernel(receiver, call.argument(0, "name"))
        if isinstance(receiver, arrays.Array):
            return arrays.method(receiver, name, call)
        return super().call_method(receiver, name, call)

    def call_library(self, callee: Value, call: Call) -> Value:
        if isinstance(callee, Kernel):
            return self.launch(callee, call)
        written = getattr(call.node.func, "attr", getattr(call.node.func, "id", ""))
        path = callee.path if isinstance(callee, Imported) else written if isinstance(callee, Unknown) else ""
        name = path.split(".")[-1]
        if name in ("RawKernel", "RawModule"):
            return self.raw(name, call)
        if name == "load_inline" and (path == name or "cpp_extension" in path):
            return self.load_inline(call)
        if not name.endswith("_like"):
            for value in (*call.arguments, *call.keywords.values()):
                for array in (each for each in items_of(value) + (value,) if isinstance(each, arrays.Array)):
                    array.uses.append("other" if array is value else "part")
        return arrays.made_by(path, call) or super().call_library(callee, call)

    def raw(self, name: str, call: Call) -> Value:
        is_kernel = name == "RawKernel"
        source = call.argument(0 if is_kernel else None, "code")
        if not isinstance(source, Text):
            if source is not None:
                self.gaps[call.node] = f"the source given to {name} is built at run time"
            return None
        flags = call.argument(2 if is_kernel else None, "options")
        key = (source, tuple(strings_in(flags)), is_known_list(flags))
        module = self.modules.setdefault(key, Module(call.node, source, flags))
        module.is_cooperative |= call.argument(None, "enable_cooperative_groups", False) is not False
        module.instantiations += filter(KERNEL_NAME.fullmatch, strings_in(call.argument(None, "name_expressions")))
        return self.kernel(module, call.argument(1, "name")) if is_kernel else module

    @staticmethod
    def kernel(module: Module, name: Value) -> Kernel | None:
        if not isinstance(name, Text) or not KERNEL_NAME.fullmatch(name.string):
            return None
        is_defined = re.search(rf"\b{launches.bare_name(name.string)}\s*\(", module.source.string)
        return Kernel(module, name.string) if is_defined else None

    def launch(self, kernel: Kernel, call: Call) -> None:
        arguments = call.argument(2, "args")
        for array in {each for each in items_of(arguments) if isinstance(each, arrays.Array)}:
            array.uses.append("loop" if self.loops else "launch")
        limit = kernel.shared_limit
        if limit is None and self.stores["max_dynamic_shared_size_bytes"]:
            limit = Unknown("shared_limit")
        if not self.dead_branches:
            kernel.module.launches.append(launches.Launch(
                call.node, kernel.cpp_name, call.argument(0, "grid"), call.argument(1, "block"), arguments,
                call.argument(None, "shared_mem", 0), limit))

    def module_unit(self, module: Module) -> dict[str, object]:
        source = module.source.string
        text = nvrtc.adapted(module.source)
        text += self.scaffold("\n" + launches.PRELUDE, module.node)
        for number, name in enumerate(dict.fromkeys(module.instantiations)):
            text += self.scaffold(f"auto *const cudalint_instance_{number} = &{name};\n", module.node)
        written = [] if module.is_cooperative else [launches.LaunchWriter(self.file, launch, number).write(source)
                                                    for number, launch in enumerate(module.launches)]
        text += Text([char for each in written for char in each.chars])
        flags = [flag for flag in strings_in(module.flags) if not OLD_STANDARD.fullmatch(flag)]
        return unit(text, flags, not is_known_list(module.flags), module.node)

    def sources(self, value: Value, node: ast.Call) -> Text | None:
        if value is None or isinstance(value, Text):
            return value or Text([])
        return strings.joined(self.scaffold("\n", node), value)

    def load_inline(self, call: Call) -> None:
        node = call.node
        cpp, cuda = (self.sources(call.argument(*place), node) for place in ((1, "cpp_sources"), (2, "cuda_sources")))
        if cuda is None:
            self.gaps[node] = "the CUDA source given to load_inline is built at run time"
        elif cuda.chars and cpp is None:
            self.gaps[node] = "the C++ source given to load_inline is built at run time"
        if cuda is None or not cuda.chars:
            return
        has_headers = call.argument(None, "no_implicit_headers") is not True
        cuda = self.scaffold(CUDA_HEADERS if has_headers else "", node) + cuda + self.scaffold("\n", node)
        bindings = self.scaffold(self.bindings(call) if cpp else "", node)
        cpp_headers = self.scaffold(CPP_HEADERS if has_headers else "", node)
        if cpp and "{" in cpp.string:
            program = [self.inline_unit(cuda, "extra_cuda_cflags", call),
                       self.inline_unit(cpp_headers + cpp + bindings, "extra_cflags", call)]
        else:  # Mere declarations need no unit of their own.
            is_bound = cpp and all(name in cuda.string for name in self.functions_of(call))
            text = cpp_headers + cuda + bindings if is_bound and has_headers else cuda
            program = [self.inline_unit(text, "extra_cuda_cflags", call)]
        if program not in self.programs:
            self.programs.append(program)

    @staticmethod
    def functions_of(call: Call) -> list[str]:
        functions = call.argument(None, "functions")
        names = ([functions.string] if isinstance(functions, Text)
                 else list(functions) if isinstance(functions, dict) else strings_in(functions))
        return [name for name in names if re.fullmatch(r"[A-Za-z_]\w*", name, re.A)]

    def bindings(self, call: Call) -> str:
        definitions = "".join(f'm.def("{name}", &{name});\n' for name in self.functions_of(call))
        return f"\nPYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {{\n{definitions}}}\n" if definitions else ""

    @staticmethod
    def inline_unit(text: Text, keyword: str, call: Call) -> dict[str, object]:
        extra, folders = call.argument(None, keyword), call.argument(None, "extra_include_paths")
        flags = [f"-I{folder}" for folder in strings_in(folders)] + shell_words(extra)
        return unit(text, flags, not is_known_list(extra) or not is_known_list(folders), call.node)


def read_kernels(file: File) -> dict[str, object]:
    follower = KernelFollower(file)
    follower.follow()
    return {"programs": follower.programs + [[follower.module_unit(each)] for each in follower.modules.values()],
            "gaps": [{"line": node.lineno, "end_line": node.end_lineno, "message": message}
                     for node, message in follower.gaps.items()],
            "comments": list(file.directives())}
