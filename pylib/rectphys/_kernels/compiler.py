"""The decorators of this package: `kernel` for inner functions, `entry` for what Python calls.

All take their signature from the annotations, so that each function is compiled exactly once.
Numba would optimise and generate code for every function together with all that it calls, which
multiplies the first compile by the depth of the call tree. Kernels therefore stay as unoptimised
LLVM code until an entry links them.
"""

import copy
import typing
import warnings
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.core import caching, codegen, compiler, registry
from numba.core.compiler_lock import global_compiler_lock

from .._state import derived, saved
from . import cache
from .tables import STATE, TableType

State = Annotated[Any, STATE]
List = Annotated[Any, TableType(types.int64)]
Pieces = Annotated[Any, TableType(numba.from_dtype(derived.PIECE))]
Body = Annotated[Any, numba.from_dtype(saved.BODY.dtype)]
Extra = Annotated[Any, numba.from_dtype(saved.EXTRA.dtype)]
Frame = Annotated[Any, numba.from_dtype(derived.FRAME)]
Move = Annotated[Any, numba.from_dtype(derived.MOVE)]
Piece = Annotated[Any, numba.from_dtype(derived.PIECE)]
Part = Annotated[Any, numba.from_dtype(derived.PART)]
Shape = Annotated[Any, numba.from_dtype(derived.SHAPE)]
Contact = Annotated[Any, numba.from_dtype(derived.CONTACT)]
Bodies = Annotated[Any, types.Array(numba.from_dtype(saved.BODY.dtype), 1, "C", readonly=True)]
Wholes = Annotated[Any, types.Array(types.int64, 1, "C")]
WholeRows = Annotated[Any, types.Array(types.int64, 2, "C")]
Rows = Annotated[Any, types.Array(types.float64, 2, "C")]
Words = Annotated[Any, types.Array(numba.from_dtype(np.dtype("i4")), 2, "C", readonly=True)]
Reals = Annotated[Any, types.Array(types.float64, 2, "C", readonly=True)]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
# No reference counts, no exception on division, and never fast-math.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_kernels: list[Any] = []
_entries: list[Any] = []
_progress: Callable[[float, str], None] | None = None


def _numba_type(annotation: Any) -> Any:
    if typing.get_origin(annotation) is tuple:
        return types.Tuple([_numba_type(item) for item in typing.get_args(annotation)])
    return _PLAIN.get(annotation) or annotation.__metadata__[0]


def _signature(function: Callable[..., Any]) -> Any:
    hints = typing.get_type_hints(function, include_extras=True)
    result = _numba_type(hints.pop("return"))
    return result(*map(_numba_type, hints.values()))


class _DeferredLibrary(codegen.JITCodeLibrary):
    """Holds one function's code, and leaves linking and optimising to the entry that needs it."""

    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _EntryLibrary(codegen.JITCodeLibrary):
    def finalize(self) -> None:
        for library in self._linking_libraries:  # grows as it is read
            for callee in library._linking_libraries:
                if callee not in self._linking_libraries:
                    self._linking_libraries.append(callee)
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage.name != "external":
                function.linkage = "internal"
        manager, builder = self._codegen._module_pass_manager()
        manager.run(self._final_module, builder)


class _KernelCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx = copy.copy(self.state.targetctx)
        self.state.library = _DeferredLibrary(context.codegen(), function.__name__)
        # Numba wants a distinct built-in function to stand for the code. It is never called.
        context.get_executable = lambda *_: object().__sizeof__
        return super().compile_extra(function)


class _EntryCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _Dispatcher(registry.CPUDispatcher):
    def prepare(self) -> None:
        if not self.overloads:
            self.compile(_signature(self.py_func))
            self.disable_compile()
            if _progress is not None:
                functions = _kernels + _entries
                done = sum(bool(function.overloads) for function in functions)
                _progress(done / len(functions), self.py_func.__module__.rpartition(".")[2])

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        self.prepare()
        return super().get_call_template(arguments, keywords)


class _Locator(caching._CacheLocator):
    def get_cache_path(self) -> str:
        return str(cache.folder())

    def get_source_stamp(self) -> int:
        return 0  # the folder's name is the stamp

    def get_disambiguator(self) -> str:
        return "0"


class _CacheImplementation(caching.CompileResultCacheImpl):
    def __init__(self, function: Any) -> None:
        self._locator = _Locator()
        self._filename_base = function.__name__


class _Cache(caching.FunctionCache):
    _impl_class = _CacheImplementation

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all of its compiler, which loading does not need.
        try:
            return self._load_overload(signature, context)
        except Exception:  # whatever is wrong with a cached file, compiling again mends it
            self._forget()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            self._save_overload(signature, result)
        except OSError as error:
            warnings.warn(
                f"rectphys cannot keep its compiled engine in {cache.folder()} ({error}), so it"
                " will compile at every start. Set RECTPHYS_CACHE to a folder it can write to.",
                stacklevel=1,
            )

    def _forget(self) -> None:
        try:
            self.flush()
        except OSError:
            return


def _declare(function: Any, pipeline: Any, **options: bool) -> Any:
    return _Dispatcher(function, targetoptions={**_OPTIONS, **options}, pipeline_class=pipeline)


def kernel(function: _Function) -> _Function:
    """An inner function, which only other kernels can call."""
    # Left unsaid, forceinline would be inherited from whichever caller is compiled first.
    _kernels.append(_declare(function, _KernelCompiler, no_cpython_wrapper=True, forceinline=False))
    return typing.cast(_Function, _kernels[-1])


def inline(function: _Function) -> _Function:
    """A kernel that is copied into each caller, for the innermost loops."""
    _kernels.append(_declare(function, _KernelCompiler, no_cpython_wrapper=True, forceinline=True))
    return typing.cast(_Function, _kernels[-1])


def threaded_entry(function: _Function) -> _Function:
    """An entry that lets other threads run meanwhile."""
    return entry(function, nogil=True)


def entry(function: _Function, nogil: bool = False) -> _Function:
    """A function that Python calls. Its machine code is cached."""
    dispatcher = _declare(function, _EntryCompiler, nogil=nogil)
    dispatcher._cache = _Cache(function)
    _entries.append(dispatcher)
    return typing.cast(_Function, dispatcher)


@global_compiler_lock
def load_cached_entries() -> bool:
    """Load what the cache has, and say whether that was everything."""
    for dispatcher in _entries:
        if not dispatcher.overloads:
            signature = _signature(dispatcher.py_func)
            result = dispatcher._cache.load_overload(signature, dispatcher.targetctx)
            if result is None:
                return False
            dispatcher.add_overload(result)
            dispatcher.disable_compile()
    return True


@global_compiler_lock
def prepare_entries(progress: Callable[[float, str], None] | None) -> None:
    global _progress
    if load_cached_entries():
        return
    _progress = progress
    try:
        if progress is not None:
            progress(0.0, "start")
        for dispatcher in _entries:
            dispatcher.prepare()
    finally:
        _progress = None
