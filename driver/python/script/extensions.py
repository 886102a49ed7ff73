"""The flags that a setup.py, or a call of PyTorch's `load`, states for its extensions. Paths start from its folder."""
from __future__ import annotations

import ast
import posixpath
import shlex

from calls import Call
from follow import Follower
from literals import File, Text
from values import Imported, Value, is_list, is_number, items_of

EXTENSIONS = ("CUDAExtension", "CppExtension", "Extension")
SAME_PATH = ("abspath", "realpath", "normpath", "relpath", "fspath", "resolve", "absolute", "as_posix")


def strings_in(value: Value) -> list[str]:
    return [item.string for item in items_of(value) if isinstance(item, Text)]


def shell_words(flags: Value) -> list[str]:
    """PyTorch joins the flags of `load` and `load_inline` into one line for a shell."""
    line = " ".join(strings_in(flags))
    try:
        return shlex.split(line)
    except ValueError:
        return line.split()


def name_pattern(node: ast.AST) -> str:
    """A string that is put together, with `*` for each part that is not written out."""
    if isinstance(node, ast.JoinedStr):
        return "".join(map(name_pattern, node.values))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return name_pattern(node.left) + name_pattern(node.right)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else "*"


def macro(definition: Value) -> list[str]:
    if not is_list(definition) or len(definition) != 2 or not isinstance(definition[0], Text):
        return []
    name, value = definition[0].string, definition[1]
    if isinstance(value, Text) or is_number(value):
        return [f"{name}={getattr(value, 'string', value)}"]
    return [name] if value is None else []


class PathFollower(Follower):
    """Holds a path as its text."""

    def of_Name(self, node: ast.Name) -> Value:
        return self.file.placed("./file.py", node) if node.id == "__file__" else super().of_Name(node)

    def combine(self, node: ast.BinOp | ast.AugAssign, left: Value, right: Value) -> Value:
        is_path = isinstance(node.op, ast.Div) and isinstance(left, Text) and isinstance(right, Text)
        return self.path("join", (left, right), node) if is_path else super().combine(node, left, right)

    def path(self, operation: str, parts: tuple[Value, ...], node: ast.AST) -> Text | None:
        if not all(isinstance(part, Text) for part in parts):
            return None
        path = posixpath.join(*(part.string for part in parts)) if parts else "."
        if operation == "dirname":
            path = posixpath.normpath(posixpath.join(path, ".."))
        is_known = operation in SAME_PATH + ("join", "joinpath", "dirname", "Path", "getcwd", "cwd")
        return self.file.placed(path, node) if is_known else None

    def of_Attribute(self, node: ast.Attribute) -> Value:
        owner = self.value(node.value)
        is_parent = node.attr == "parent" and isinstance(owner, Text)
        return self.path("dirname", (owner,), node) if is_parent else self.attribute(owner, node.attr)

    def call_method(self, receiver: Value, name: str, call: Call) -> Value:
        is_path = isinstance(receiver, Text) and name != "join"
        return self.path(name, (receiver, *call.arguments), call.node) if is_path else None

    def call_library(self, callee: Value, call: Call) -> Value:
        is_path = isinstance(callee, Imported) and callee.path.startswith(("os.", "pathlib."))
        return self.path(callee.path.split(".")[-1], call.arguments, call.node) if is_path else None


class SetupFollower(PathFollower):
    def __init__(self, file: File) -> None:
        super().__init__(file)
        self.extensions: list[dict[str, list[str]]] = []
        self.variants: list[dict[str, list[str]]] = []  # Of `load`, whose script picks one of several sources.

    def truth(self, node: ast.expr) -> bool | None:
        """The build that is linted is CUDA's."""
        is_negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        flag = node.operand if is_negated else node
        words = getattr(flag, "id", getattr(flag, "attr", "")).lower().split("_")
        return is_negated if "hip" in words or "rocm" in words else super().truth(node)

    def call_library(self, callee: Value, call: Call) -> Value:
        name = callee.path.split(".")[-1] if isinstance(callee, Imported) else getattr(call.node.func, "id", "")
        if name == "glob" and call.arguments:
            return (call.arguments[0],)
        if name.capitalize() in EXTENSIONS or name in EXTENSIONS:
            self.add_extension(call)
        if name == "load" and isinstance(callee, Imported) and "cpp_extension" in callee.path:
            self.add_loaded(call)
        return super().call_library(callee, call)

    def add_extension(self, call: Call) -> None:
        extra = call.argument(None, "extra_compile_args")
        by_compiler = extra if isinstance(extra, dict) else {"nvcc": extra, "cxx": extra}
        definitions = items_of(call.argument(None, "define_macros"))
        if not self.dead_branches:
            self.extensions.append({
                "sources": strings_in(call.argument(1, "sources")),
                "include_dirs": strings_in(call.argument(2, "include_dirs")),
                "macros": [each for definition in definitions for each in macro(definition)],
                "nvcc": strings_in(by_compiler.get("nvcc")), "cxx": strings_in(by_compiler.get("cxx"))})

    def add_loaded(self, call: Call) -> None:
        sources = call.argument(1, "sources")
        extension = {
            "sources": strings_in((sources,) if isinstance(sources, Text) else sources),
            "include_dirs": strings_in(call.argument(5, "extra_include_paths")),
            "nvcc": shell_words(call.argument(3, "extra_cuda_cflags")),
            "cxx": shell_words(call.argument(2, "extra_cflags"))}
        patterns = [name_pattern(item) for each in ast.walk(call.node) if isinstance(each, ast.List) for item in each.elts]
        # Which branch runs is often settled by a constant that the user is meant to edit.
        (self.variants if self.dead_branches else self.extensions).append(extension)
        self.variants.append({**extension, "sources": [each for each in patterns if each.endswith(".cu")]})


def read_setup(file: File) -> dict[str, object]:
    follower = SetupFollower(file)
    follower.follow()
    return {"extensions": follower.extensions + follower.variants}
