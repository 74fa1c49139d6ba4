"""Turns a kernel package's typed Python into one Cython module.

It starts from the package's `@exported` functions and follows every name that they use. Constants
become literals, records become structs, and functions become `nogil` C functions, so Cython
refuses any line that would need a Python object.
"""

import ast
import ctypes
import importlib
import inspect
import math
import pkgutil
import sys
from collections.abc import Callable
from typing import Any, get_args, get_origin

from simkit.core.compiling import engine, native, vectors

C_TYPES = {
    ctypes.c_bool: "unsigned char",
    ctypes.c_uint8: "unsigned char",
    ctypes.c_int16: "short",
    ctypes.c_int32: "int",
    ctypes.c_float: "float",
    ctypes.c_size_t: "size_t",
    ctypes.c_uint64: "unsigned long long",
}
PRIMITIVES: dict[Any, str] = {
    native.ref: "(&{0})",
    native.address_of: "(<size_t>{0})",
    native.view: "(<{0}*>({1}))",
    native.bit64: "(1ULL << {0})",
    native.whole: "(<long long>({0}))",
    native.copy_into: "copy_record({0}, {1}, sizeof({0}[0]))",
    native.copy_between: (
        "copy_record(<char*>{0} + (<char*>{2} - <char*>{1}), {2}, <char*>({3} + 1) - <char*>{2})"
    ),
    native.clear: "clear_record({0}, sizeof({0}[0]))",
    native.call_pick: "(<pick_function>{0})({1}, {2}, {3}, {4})",
    vectors.at: "(&{0}[{1}])",
    math.sqrt: "sqrt({0})",
}
PRELUDE = """\
# cython: language_level=3, annotation_typing=False
from cpython.buffer cimport PyObject_GetBuffer, PyBuffer_Release, PyBUF_WRITABLE
from libc.math cimport sqrt

cdef extern from "basics.h" nogil:
    long long floor_divide(long long, unsigned long long)
    void seldom()
    void clear_record(void*, size_t)
    void copy_record(void*, void*, size_t)

ctypedef int (*pick_function)(size_t, size_t, int, unsigned long long) noexcept nogil

cdef inline void* memory_of(record, size_t size) except NULL:
    cdef Py_buffer buffer
    PyObject_GetBuffer(record, &buffer, PyBUF_WRITABLE)
    cdef void* memory = buffer.buf
    cdef size_t found = buffer.len
    PyBuffer_Release(&buffer)
    if found != size:
        raise TypeError(f"{type(record).__name__} is not the record that this function takes")
    return memory
"""
VECTORS = """\
cdef extern from "vectors.h" nogil:
    void prepare_vectors()
    void clear_units(short*, int)
    void add_units(short*, short*, short*, int)
    void sum_rows(short*, short*, short*, int, short*, short*, int)
    void pool(short*, short*, int, short*, int)
    int dot_rectified(short*, short*, int)
    int dot_integers(short*, short*, int)
    int list_positive(short*, int, int, short*, short*)
    void fill_zero(float*, int)
    void add_scaled(float*, float*, float, int)
    void add_rectified(float*, short*, float, int)
    void gate(float*, short*, short*, float*, int)
    double dot(float*, float*, int)
    void round_weights(short*, float*, int)
    void add_to_rows(float*, float*, int, short*, short*, int)

prepare_vectors()
"""


class TranslationError(Exception):
    """Kernel code that has no C equivalent."""


def _is_record(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, native.Record)


def _c_name(value: Any) -> str:
    return f"{value.__module__}.{value.__name__}".replace(".", "_")


def _is_harmless(node: ast.AST) -> bool:
    """Whether an expression is cheap, and safe to evaluate even where Python would skip it.

    It may read variables and their fields. It may not call, index, divide or follow a link.
    """
    if isinstance(node, ast.Attribute):
        return isinstance(node.value, ast.Name)
    if isinstance(node, (ast.Call, ast.Subscript, ast.Div, ast.FloorDiv, ast.Mod)):
        return False
    return all(map(_is_harmless, ast.iter_child_nodes(node)))


def _tests_for_none(node: ast.AST) -> bool:
    return any(isinstance(part, (ast.Is, ast.IsNot)) for part in ast.walk(node))


class Unit:
    """The Cython source of one extension module, gathered as names are met."""

    def __init__(self, exports: list[Callable[..., Any]], tracing: bool = False) -> None:
        self.exports, self.tracing = exports, tracing
        self.structs: list[str] = []
        self.tables: dict[tuple[int, ...], str] = {}
        self.functions: list[str] = []
        self.met: set[Any] = set()
        self.uses_vectors = False

    def struct(self, record: Any) -> str:
        """The C name of a record, declared after the records that it holds."""
        if record not in self.met:
            self.met.add(record)
            fields = [self._field(*field) for field in native.field_hints(record).items()]
            self.structs.append("\n    ".join([f"cdef struct {_c_name(record)}:", *fields]))
        return _c_name(record)

    def table(self, values: tuple[int, ...]) -> str:
        """The C name of a constant tuple of integers."""
        return self.tables.setdefault(values, f"table_{len(self.tables)}")

    def _field(self, name: str, hint: Any) -> str:
        if target := native.link_target(hint):
            return f"{self.struct(target)}* {name}"
        item, length = native.storage(hint), ""
        if issubclass(item, ctypes.Array):
            item, length = item._type_, f"[{item._length_}]"
        if _is_record(item):
            # An array of one decays to a pointer, which is how records are passed.
            return f"{self.struct(item)} {name}{length or '[1]'}"
        return f"{C_TYPES[item]} {name}{length}"

    def c_type(self, hint: Any, place: str) -> str:
        """The C type of an argument, a result or a variable."""
        if _is_record(hint):
            return f"{self.struct(hint)}*"
        found = {int: "int", bool: "bint", float: "double", None: "void"}.get(hint)
        found = found or C_TYPES.get(native.storage(hint))
        if found is None:
            raise TranslationError(f"{place}: needs an int, bool, float or Record annotation")
        return found

    def function(self, function: Any) -> str:
        """The C name of a function, translated on first use."""
        if function not in self.met:
            self.met.add(function)
            place = f"{function.__module__}.{function.__name__}"
            signature = inspect.signature(function)
            arguments = ", ".join(
                f"{self.c_type(argument.annotation, f'{place}({name})')} {name}"
                for name, argument in signature.parameters.items()
            )
            result = self.c_type(signature.return_annotation, place)
            head = f"cdef {result} {_c_name(function)}({arguments}) noexcept nogil:"
            self.functions.append("\n    ".join([head, *_Body(self, function, place).lines()]))
        return _c_name(function)

    def _wrapper(self, function: Any) -> str:
        """What Python calls. Other threads run meanwhile."""
        signature = inspect.signature(function)
        lines = [f"def {function.__name__}({', '.join(signature.parameters)}):"]
        for name, parameter in signature.parameters.items():
            c_type, value = self.c_type(parameter.annotation, name), name
            if _is_record(parameter.annotation):
                value = f"<{c_type}>memory_of({name}, sizeof({c_type[:-1]}))"
            lines.append(f"cdef {c_type} c_{name} = {value}")
        call = f"{self.function(function)}({', '.join(f'c_{n}' for n in signature.parameters)})"
        if signature.return_annotation is None:
            return "\n    ".join([*lines, f"with nogil: {call}"])
        lines.append(f"cdef {self.c_type(signature.return_annotation, 'result')} result")
        return "\n    ".join([*lines, f"with nogil: result = {call}", "return result"])

    def source(self) -> str:
        """The whole module, with a fingerprint of each file that went into it."""
        wrappers = [self._wrapper(function) for function in self.exports]
        addresses = ", ".join(f"'{f.__name__}': <size_t>&{_c_name(f)}" for f in self.exports)
        folders = {sys.modules[value.__module__].__package__ or "" for value in self.met}
        sources = {
            name: engine.fingerprint(inspect.getfile(module))
            for name, module in sorted(sys.modules.items())
            if name.rpartition(".")[0] in folders or module in (native, vectors)
        }
        footer = [f"ADDRESSES = {{{addresses}}}", f"SOURCES = {sources!r}\n"]
        tables = [
            f"cdef int[{len(values)}] {name} = {[int(value) for value in values]}"
            for values, name in self.tables.items()
        ]
        prelude = PRELUDE + VECTORS * self.uses_vectors
        return "\n\n".join([prelude, *self.structs, *tables, *self.functions, *wrappers, *footer])


class _Body(ast.NodeTransformer):
    """Rewrites one function's statements. Cython text travels in `ast.Name` nodes."""

    def __init__(self, unit: Unit, function: Any, place: str) -> None:
        self.unit, self.function, self.place = unit, function, place
        self.declarations: dict[str, str] = {}
        self.hints = dict(function.__annotations__)

    def lines(self) -> list[str]:
        tree: Any = ast.parse(inspect.getsource(self.function)).body[0]
        statements = tree.body[1:] if ast.get_docstring(tree) else tree.body
        text = "\n".join(ast.unparse(self.visit(statement)) for statement in statements)
        mark = ["seldom()"] * (self.function in native.SELDOM)
        return [*self.declarations.values(), *mark, *text.splitlines()]

    def _global(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Attribute):
            owner = self._global(node.value)
            return None if owner is None else getattr(owner, node.attr)
        if isinstance(node, ast.Name) and node.id not in self.function.__code__.co_varnames:
            return self.function.__globals__.get(node.id)
        return None

    def _literal(self, value: int) -> ast.expr:
        return ast.Name(f"{value:d}ULL" if value >= 2**31 else f"({value:d})")

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if node.value is None:
            return ast.Name("NULL")
        if isinstance(node.value, float):
            return node
        if not isinstance(node.value, int):
            raise TranslationError(f"{self.place}: {node.value!r} is not a number")
        return self._literal(node.value) if node.value >= 2**31 else node

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute | ast.Name) -> ast.AST:
        """C would work with two stored floats in 32 bits, where Python uses 64."""
        stored = isinstance(node.ctx, ast.Load) and self._hint(node) == native.Real
        self.generic_visit(node)
        return ast.Name(f"(<double>{ast.unparse(node)})") if stored else node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        value = self._global(node)
        if value is None:
            return self.visit_Subscript(node)
        if isinstance(value, int):
            return self._literal(value)
        if isinstance(value, float):
            return ast.Name(f"({value!r})")
        if isinstance(value, tuple):
            return ast.Name(self.unit.table(value))
        if _is_record(value):
            return ast.Name(self.unit.struct(value))
        if value in vectors.PRIMITIVES:
            self.unit.uses_vectors = True
            return ast.Name(value.__name__)
        if inspect.isfunction(value):
            return ast.Name(self.unit.function(value))
        raise TranslationError(f"{self.place}: {ast.unparse(node)} has no C equivalent")

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self.visit_Name(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        called = self._global(node.value.func) if isinstance(node.value, ast.Call) else None
        if called in native.TRACED and not self.unit.tracing:
            return ast.Pass()
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        template = PRIMITIVES.get(self._global(node.func))
        if template is None:
            return self.generic_visit(node)
        return ast.Name(template.format(*(ast.unparse(self.visit(a)) for a in node.args)))

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Dividing an integer by a positive constant needs none of Cython's tests."""
        of_integers = isinstance(node.op, ast.FloorDiv) and self._hint(node) is int
        if of_integers and (divisor := self._constant(node.right)) > 0:
            return ast.Name(f"floor_divide({ast.unparse(self.visit(node.left))}, {divisor:d})")
        return self.generic_visit(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """`and` and `or` of simple conditions need no branch, which a processor may mispredict.

        With `visit_If`, this saves up to 8% of random play.
        """
        first, *rest = node.values
        if not self._is_truth(node) or _tests_for_none(node) or not all(map(_is_harmless, rest)):
            return self.generic_visit(node)
        operator = " & " if isinstance(node.op, ast.And) else " | "
        values = [f"({ast.unparse(self.visit(value))})" for value in (first, *rest)]
        return ast.Name(f"({operator.join(values)})")

    def visit_If(self, node: ast.If) -> ast.AST:
        """Nor does `if condition: total += amount`, or `|=`, which takes the amount or 0."""
        add = node.body[0]
        if len(node.body) > 1 or node.orelse or not isinstance(add, ast.AugAssign):
            return self.generic_visit(node)
        if (
            isinstance(add.target, ast.Name)
            and isinstance(add.op, (ast.Add, ast.BitOr))
            and self._hint(add.target) is self._hint(add.value) is int
            and _is_harmless(add.value)
            and not _tests_for_none(node.test)
        ):
            amount, test = (ast.unparse(self.visit(part)) for part in (add.value, node.test))
            add.value = ast.Name(f"({amount}) & -<long long>(1 if ({test}) else 0)")
            return add
        return self.generic_visit(node)

    def _constant(self, node: ast.expr) -> int:
        """The value of an integer constant or of a product of them, or else 0."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            return self._constant(node.left) * self._constant(node.right)
        value = node.value if isinstance(node, ast.Constant) else self._global(node)
        return value if isinstance(value, int) else 0

    def _is_truth(self, node: ast.expr) -> bool:
        """Whether an expression's form makes it true or false."""
        if isinstance(node, ast.BoolOp):
            return all(self._hint(value) is bool for value in node.values)
        if isinstance(node, ast.Constant):
            return isinstance(node.value, bool)
        return isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)

    def _hint(self, node: ast.expr) -> Any:
        """An expression's annotation, as far as telling records, keys, floats and truths apart."""
        if isinstance(self._global(node) or getattr(node, "value", None), float):
            return float
        if self._is_truth(node):
            return bool
        if isinstance(node, ast.Name):
            return self.hints.get(node.id, int)
        if isinstance(node, ast.Attribute) and _is_record(owner := self._hint(node.value)):
            hint = native.field_hints(owner)[node.attr]
            return native.link_target(hint) or hint
        if isinstance(node, ast.Subscript):
            array, *_ = get_args(self._hint(node.value)) or (int,)
            return get_args(array)[0] if get_origin(array) is list else int
        if isinstance(node, ast.Call):
            called = self._global(node.func)
            if called is native.ref:
                return self._hint(node.args[0])
            if called is native.view:
                return self._global(node.args[0])
            if called is math.sqrt:
                return float
            if called is not None:
                return called.__annotations__.get("return", int)
        parts = [self._hint(p) for p in ast.iter_child_nodes(node) if isinstance(p, ast.expr)]
        if float in parts or native.Real in parts or isinstance(getattr(node, "op", 0), ast.Div):
            return float
        return native.Key if native.Key in parts and not isinstance(node, ast.Call) else int

    def _declare(self, target: ast.expr, value: ast.expr) -> None:
        """A variable is a record, a key, a float, or else a signed 64-bit integer."""
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=True):
                self._declare(*pair)
        elif isinstance(target, ast.Name) and target.id not in self.hints:
            hint = self._hint(value)
            hint = self.hints[target.id] = float if hint == native.Real else hint
            typed = _is_record(hint) or hint in (native.Key, float)
            c_type = self.unit.c_type(hint, self.place) if typed else "long long"
            self.declarations[target.id] = f"cdef {c_type} {target.id}"

    def visit_For(self, node: ast.For) -> ast.AST:
        self._declare(node.target, node.iter)
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        called = record = None
        if isinstance(node.value, ast.Call):
            called = self._global(node.value.func)
            record = self._global(node.value.args[0]) if called is native.unset else called
        if not _is_record(record):
            for target in node.targets:
                self._declare(target, node.value)
            return self.generic_visit(node)
        name = ast.unparse(node.targets[0])
        self.hints[name] = record
        self.declarations[name] = f"cdef {self.unit.struct(record)} {name}[1]"
        if called is native.unset:
            return ast.Pass()
        return ast.Expr(ast.Name(PRIMITIVES[native.clear].format(name)))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        raise TranslationError(f"{self.place}: a variable takes its type from its first value")


def translate(package: str) -> str:
    """The Cython source for a kernel package. `SIMKIT_ENGINE` must be `python`."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{package}.{module.name}")
    return Unit(engine.EXPORTS[package], getattr(sys.modules[package], "TRACING", False)).source()
