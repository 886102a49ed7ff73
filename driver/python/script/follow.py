"""Follows a file's statements in order, and works out the values that its text alone settles.

Nothing is run. Both sides of a branch are followed and then merged, and a loop's body is followed once with all that
it assigns unknown. A function is followed at its calls, or else once with unknown parameters.
"""
from __future__ import annotations

import ast
import collections
import operator
from typing import Iterable, NamedTuple

import strings
from calls import Call, call_builtin
from literals import File, Text
from values import (Imported, Unknown, Value, binary, is_list, is_number, is_whole_list, items_of, merged, negated,
                    unknowns_in)

DEEPEST_CALL = 4
MOST_STEPS = 200_000  # After these, no call is entered and no loop unrolled.
MOST_ROUNDS = 8
MOST_ITEMS = 32
LIST_CHANGES = ("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "update", "setdefault")
COMPARISONS = {ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
               ast.Gt: operator.gt, ast.GtE: operator.ge}


class Scope:
    def __init__(self, parent: Scope | None) -> None:
        self.parent = parent
        self.names: dict[str, Value] = {}
        self.returned: list[Value] = []


class Class:
    """A class, and also its instances."""

    def __init__(self) -> None:
        self.attributes: dict[str, Value] = {}


class Function(NamedTuple):
    node: ast.FunctionDef
    scope: Scope
    owner: Class | None


def changed_names(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if (isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)) and not isinstance(node, ast.Attribute)
                or isinstance(node, ast.Attribute) and node.attr in LIST_CHANGES):
            while isinstance(node, (ast.Subscript, ast.Attribute)):
                node = node.value
            names |= {node.id} if isinstance(node, ast.Name) else set()
    return names


class Follower:
    """A subclass gives meaning to a library, by the methods that come first."""

    def call_library(self, callee: Value, call: Call) -> Value:
        """None for a call that is not modelled."""

    def call_method(self, receiver: Value, name: str, call: Call) -> Value:
        """Likewise."""

    def library_attribute(self, owner: Value, name: str) -> Value:
        """Likewise."""

    def note_store(self, owner: Value, name: str, value: Value) -> None:
        """An attribute is set."""

    def note_subscript(self, owner: Value) -> None:
        """An item is read or written."""

    def note_return(self, value: Value) -> None:
        """A function gives it to its caller."""

    def is_immutable(self, value: Value) -> bool:
        """Whether a store to its items leaves all that is known of it."""
        return False

    def __init__(self, file: File) -> None:
        self.file = file
        self.scope = Scope(None)
        self.functions: dict[ast.AST, Function] = {}
        self.entered: set[ast.AST] = set()
        self.literals: dict[ast.AST, Text] = {}
        self.depth = self.steps = self.loops = self.dead_branches = self.conditions = 0
        nodes = list(ast.walk(file.tree))
        self.shared = {name for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}
        self.stores = collections.Counter(node.attr for node in nodes
                                          if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
        self.called = {getattr(node.func, "id", getattr(node.func, "attr", "")) for node in nodes
                       if isinstance(node, ast.Call)}

    def follow(self) -> None:
        self.block(self.file.tree.body)
        while waiting := [each for each in self.functions.values() if each.node not in self.entered]:
            waiting.sort(key=lambda each: (each.node.name != "__init__", each.node.name in self.called))
            for function in waiting:
                if function.node not in self.entered:
                    self.enter(function, None)

    def enter(self, function: Function, call: Call | None) -> Value:
        node, outer = function.node, self.scope
        self.entered.add(node)
        self.scope = Scope(function.scope)
        self.scope.names = self.parameters(function, call)
        self.depth += 1
        if self.block(node.body):
            self.scope.returned.append(None)
        self.depth -= 1
        returned, self.scope = self.scope.returned or [Unknown()], outer
        result = returned[0]
        for other in returned[1:]:
            result = merged(result, other)
        return Unknown() if result is None else result

    @staticmethod
    def assigned_in(node: ast.AST) -> set[str]:
        return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}

    def parameters(self, function: Function, call: Call | None) -> dict[str, Value]:
        spec = function.node.args
        positional = spec.posonlyargs + spec.args
        defaults = {**dict(zip(reversed(positional), reversed(spec.defaults))),
                    **dict(zip(spec.kwonlyargs, spec.kw_defaults))}
        names: dict[str, Value] = {each.arg: Unknown(each.arg) for each in (spec.vararg, spec.kwarg) if each}
        is_static = any(getattr(each, "id", "") == "staticmethod" for each in function.node.decorator_list)
        if function.owner and positional and not is_static:
            names[positional.pop(0).arg] = function.owner
        for index, parameter in enumerate(positional + spec.kwonlyargs):
            default = self.value(defaults[parameter]) if defaults.get(parameter) else Unknown(parameter.arg)
            if call:
                default = call.argument(index if index < len(positional) else None, parameter.arg, default)
            elif not default:  # None and 0 ask for the real value to be worked out, or given.
                default = Unknown(parameter.arg)
            names[parameter.arg] = default
        return names

    # Statements. Each says whether the next one can be reached.

    def block(self, statements: list[ast.stmt]) -> bool:
        return all(self.statement(each) for each in statements)

    def statement(self, node: ast.stmt) -> bool:
        goes_on = getattr(self, f"do_{type(node).__name__}", self.do_other)(node)
        return goes_on is not False and not isinstance(node, (ast.Raise, ast.Break, ast.Continue))

    def do_other(self, node: ast.AST) -> None:
        self.forget_assigned([node])
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.value(child)
            elif isinstance(child, ast.stmt):
                self.statement(child)
            else:
                self.do_other(child)
        self.forget_assigned([node])

    def do_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.value(node.value)

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            if not self.is_immutable(self.scope.names.get(name)):
                self.scope.names[name] = Unknown(name)

    def forget_assigned(self, nodes: list[ast.AST]) -> None:
        assigned = {name for node in nodes for name in self.assigned_in(node)}
        self.forget(changed_names(nodes) & self.scope.names.keys())
        for name in assigned:
            self.scope.names[name] = Unknown(name)
            self.scope.names[name].is_tested = True

    def do_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            top = alias.name.split(".")[0]
            self.scope.names[alias.asname or top] = Imported(alias.name if alias.asname else top)

    def do_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            self.scope.names[alias.asname or alias.name] = Imported(f"{node.module or ''}.{alias.name}")

    def do_FunctionDef(self, node: ast.FunctionDef) -> None:
        self.scope.names[node.name] = self.functions[node] = Function(node, self.scope, None)

    do_AsyncFunctionDef = do_FunctionDef

    def do_ClassDef(self, node: ast.ClassDef) -> None:
        outer, self.scope = self.scope, Scope(self.scope)
        self.block(node.body)
        owner = outer.names[node.name] = Class()
        for name, value in self.scope.names.items():
            if isinstance(value, Function):
                value = self.functions[value.node] = Function(value.node, outer, owner)
            if not self.stores[name]:
                owner.attributes[name] = value
        self.scope = outer

    def do_Return(self, node: ast.Return) -> bool:
        self.scope.returned.append(self.value(node.value) if node.value else None)
        self.note_return(self.scope.returned[-1])
        return False

    def do_Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def do_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.value(node.value))

    def do_AugAssign(self, node: ast.AugAssign) -> None:
        self.assign(node.target, self.combine(node, self.value(node.target), self.value(node.value)))

    def do_Assert(self, node: ast.Assert) -> None:
        self.truth(node.test)

    def do_With(self, node: ast.With) -> bool:
        for item in node.items:
            self.value(item.context_expr)
            if item.optional_vars:
                self.assign(item.optional_vars, Unknown())
        return self.block(node.body)

    def do_If(self, node: ast.If) -> bool:
        truth = self.truth(node.test)
        return self.branch([(node.body, truth is not False), (node.orelse, truth is not True)])

    def do_Try(self, node: ast.Try) -> bool:
        goes_on = self.branch([(node.body + node.orelse, True)] + [(each.body, True) for each in node.handlers])
        return self.block(node.finalbody) and goes_on

    def branch(self, sides: list[tuple[list[ast.stmt], bool]]) -> bool:
        """A side that can't run is followed too, for the sources in it."""
        before, ends = self.scope.names, []
        for statements, can_run in sides:
            self.scope.names, returned = dict(before), list(self.scope.returned)
            self.dead_branches += not can_run
            if self.block(statements) and can_run:
                ends.append(self.scope.names)
            self.dead_branches -= not can_run
            if not can_run:
                self.scope.returned = returned
        self.scope.names = ends[0] if ends else before
        for other in ends[1:]:
            for name, value in other.items():
                self.scope.names[name] = merged(self.scope.names.get(name, value), value)
        return bool(ends)

    def do_For(self, node: ast.For) -> None:
        items = self.value(node.iter)
        leaves_early = any(isinstance(each, (ast.Break, ast.Continue)) for each in ast.walk(node))
        if is_whole_list(items) and 0 < len(items) <= MOST_ROUNDS and not leaves_early and self.steps < MOST_STEPS:
            for item in items:
                self.assign(node.target, item)
                self.block(node.body)
            self.block(node.orelse)
        else:
            self.repeat(node)

    def repeat(self, node: ast.For | ast.While) -> None:
        self.forget_assigned([node])
        if isinstance(node, ast.While):
            self.truth(node.test)
        self.loops += 1
        self.block(node.body)
        self.loops -= 1
        self.forget_assigned([node])
        self.block(node.orelse)
        self.forget_assigned(node.orelse)

    do_While = repeat

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            if getattr(value, "name", None) == "":
                value.name = target.id
            self.scope.names[target.id] = value
        elif isinstance(target, (ast.Tuple, ast.List)):
            fits = not any(isinstance(each, ast.Starred) for each in target.elts)
            fits = fits and (not is_list(value) or len(value) == len(target.elts))
            for index, each in enumerate(target.elts):
                self.assign(each, self.item(value, index) if fits else Unknown())
        elif isinstance(target, ast.Starred):
            self.assign(target.value, Unknown())
        elif isinstance(target, ast.Attribute):
            owner = self.value(target.value)
            self.note_store(owner, target.attr, value)
            if isinstance(owner, Class) and self.stores[target.attr] == 1 and not self.dead_branches:
                owner.attributes[target.attr] = merged(owner.attributes.get(target.attr, value), value)
        elif isinstance(target, ast.Subscript):
            owner, key = self.value(target.value), self.key(target)
            self.note_subscript(owner)
            if isinstance(owner, dict) and isinstance(key, Text):
                self.assign(target.value, {**owner, key.string: value})
            elif isinstance(owner, dict) or is_list(owner):
                self.assign(target.value, Unknown())

    # Expressions.

    def value(self, node: ast.AST) -> Value:
        self.steps += 1
        value = getattr(self, f"of_{type(node).__name__}", self.of_other)(node)
        if self.conditions and not isinstance(node, ast.Name):
            self.note_tested(value)
        return value

    def note_tested(self, value: Value) -> None:
        for unknown in unknowns_in(value):
            unknown.root.is_tested = True

    def truth(self, node: ast.expr) -> bool | None:
        self.conditions += 1
        value = self.value(node)
        self.conditions -= 1
        self.note_tested(value)
        return bool(value) if is_number(value) or value is None else None

    def of_other(self, node: ast.AST) -> Value:
        outer, self.scope = self.scope, Scope(self.scope)
        self.forget(self.assigned_in(node) | {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)})
        self.loops += 1
        for child in ast.iter_child_nodes(node):
            self.value(child)
        self.loops -= 1
        self.scope = outer
        return Unknown()

    def of_ListComp(self, node: ast.ListComp) -> Value:
        loop = node.generators[0]
        items = self.value(loop.iter) if len(node.generators) == 1 and not loop.ifs else None
        if not is_whole_list(items) or len(items) > MOST_ITEMS or self.steps >= MOST_STEPS:
            return self.of_other(node)
        outer, self.scope, results = self.scope, Scope(self.scope), []
        for item in items:
            self.assign(loop.target, item)
            results.append(self.value(node.elt))
        self.scope = outer
        return tuple(results)

    of_GeneratorExp = of_ListComp

    def of_NamedExpr(self, node: ast.NamedExpr) -> Value:
        self.assign(node.target, self.value(node.value))
        return self.value(node.target)

    def of_Name(self, node: ast.Name) -> Value:
        scope = self.scope
        while scope and node.id not in scope.names:
            scope = scope.parent
        if node.id in self.shared and (scope is not self.scope or not self.depth):
            return Unknown(node.id)
        return scope.names[node.id] if scope else Imported(node.id)

    def of_Constant(self, node: ast.Constant) -> Value:
        if isinstance(node.value, str):
            return self.literal(node, node.value)
        return node.value if is_number(node.value) or node.value is None else Unknown()

    def literal(self, node: ast.AST, string: str) -> Text:
        if node not in self.literals:
            self.literals[node] = self.file.literal(node, string)
        return self.literals[node]

    def of_JoinedStr(self, node: ast.JoinedStr) -> Value:
        constant = self.literal(node, "".join(part.value for part in node.values if isinstance(part, ast.Constant)))
        chars, taken = [], 0
        for part in node.values:
            if isinstance(part, ast.Constant):
                chars += constant.chars[taken:taken + len(part.value)]
                taken += len(part.value)
                continue
            # Before Python 3.12, a field's own place is not reliable.
            place = constant.chars[taken - 1] if taken else self.file.placed(" ", node).chars[0]
            specification = self.value(part.format_spec) if part.format_spec else Text([])
            is_plain = isinstance(specification, Text) and part.conversion in (-1, ord("s"))
            value = self.value(part.value)
            text = strings.rendered(value, place, specification.string) if is_plain else None
            if text is None:
                return Unknown()
            chars += text.chars
        return Text(chars)

    def of_Tuple(self, node: ast.Tuple) -> Value:
        return self.items(node.elts)

    of_List = of_Tuple

    def items(self, nodes: list[ast.expr]) -> tuple[Value, ...]:
        return tuple(item for node in nodes for item in (
            items_of(self.value(node.value)) if isinstance(node, ast.Starred) else (self.value(node),)))

    def of_Dict(self, node: ast.Dict) -> Value:
        pairs = [(key and self.value(key), self.value(value)) for key, value in zip(node.keys, node.values)]
        is_known = all(isinstance(key, Text) for key, _ in pairs)
        return {key.string: value for key, value in pairs} if is_known else Unknown()

    def of_BinOp(self, node: ast.BinOp) -> Value:
        return self.combine(node, self.value(node.left), self.value(node.right))

    def combine(self, node: ast.BinOp | ast.AugAssign, left: Value, right: Value) -> Value:
        if isinstance(node.op, ast.Mod) and isinstance(left, Text):
            return strings.with_percent(left, right) or Unknown()
        return binary(type(node.op), left, right)

    def of_UnaryOp(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not) and is_number(operand):
            return not operand
        if self.conditions:
            self.note_tested(operand)
        return negated(operand) if isinstance(node.op, ast.USub) else Unknown()

    def of_Compare(self, node: ast.Compare) -> Value:
        operands = self.items([node.left] + node.comparators)
        compare = COMPARISONS.get(type(node.ops[0]))
        if len(operands) == 2 and compare and all(map(is_number, operands)):
            return compare(*operands)
        if not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            self.note_tested(operands)
        return Unknown()

    def of_IfExp(self, node: ast.IfExp) -> Value:
        truth, body, other = self.truth(node.test), self.value(node.body), self.value(node.orelse)
        return merged(body, other) if truth is None else body if truth else other

    def of_Attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(self.value(node.value), node.attr)

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Imported):
            return Imported(f"{owner.path}.{name}")
        if isinstance(owner, Class):
            return owner.attributes.get(name, Unknown(name))
        if isinstance(owner, Unknown):
            return Unknown(name) if self.stores[name] else owner.part(name)
        known = self.library_attribute(owner, name)
        return Unknown() if known is None else known

    def key(self, node: ast.Subscript) -> Value:
        return self.value(node.slice.value if type(node.slice).__name__ == "Index" else node.slice)  # Python 3.8.

    def of_Subscript(self, node: ast.Subscript) -> Value:
        owner = self.value(node.value)
        self.note_subscript(owner)
        return self.item(owner, self.key(node))

    def item(self, owner: Value, key: Value) -> Value:
        if isinstance(key, int) and is_whole_list(owner) and -len(owner) <= key < len(owner):
            return owner[key]
        if isinstance(key, int) and isinstance(owner, Unknown):
            return owner.part(key)
        return owner.get(key.string, Unknown()) if isinstance(owner, dict) and isinstance(key, Text) else Unknown()

    def of_Call(self, node: ast.Call) -> Value:
        is_method = isinstance(node.func, ast.Attribute)
        receiver = self.value(node.func.value) if is_method else None
        callee = self.attribute(receiver, node.func.attr) if is_method else self.value(node.func)
        call = self.call_of(node)
        if isinstance(callee, Function) and self.may_enter_calls():
            return self.enter(callee, call)
        result = call_builtin(callee.path, call, self.file) if isinstance(callee, Imported) else None
        if result is None and callee == Imported("len"):
            result = self.item(self.attribute(call.argument(0, ""), "shape"), 0)
        if result is None and is_method:
            result = self.call_own_method(receiver, node.func, call)
        if result is None:
            result = self.call_library(callee, call)
        return Unknown() if result is None else result

    def may_enter_calls(self) -> bool:
        return self.depth < DEEPEST_CALL and self.steps < MOST_STEPS and not self.dead_branches

    def call_of(self, node: ast.Call) -> Call:
        arguments, keywords, has_unknown = self.items(node.args), {}, False
        for keyword in node.keywords:
            value = self.value(keyword.value)
            if keyword.arg or isinstance(value, dict):
                keywords.update({keyword.arg: value} if keyword.arg else value)
            else:
                has_unknown = True
        return Call(node, arguments, keywords, has_unknown)

    def call_own_method(self, receiver: Value, method: ast.Attribute, call: Call) -> Value:
        name = method.attr
        if (is_list(receiver) or isinstance(receiver, dict)) and name in LIST_CHANGES:
            added = {"append": call.arguments, "extend": items_of(call.argument(0, ""))}.get(name)
            self.assign(method.value, receiver + added if is_list(receiver) and added is not None else Unknown())
            return Unknown()
        if isinstance(receiver, Unknown) and name in ("numel", "size") and len(call.arguments) <= 1:
            return self.item(receiver.part("shape"), call.arguments[0]) if call.arguments else receiver.part(name)
        result = strings.method(receiver, name, call.arguments, call.keywords) if isinstance(receiver, Text) else None
        return self.call_method(receiver, name, call) if result is None else result
