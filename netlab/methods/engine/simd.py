"""Eight floats as one value inside a kernel, so that an edge costs one vector multiply-add.

numba does not vectorise a loop over seven classes, and that loop is nearly all of inference. So
rows of class scores are padded to a multiple of ``LANES``, and kernels go through them a block at
a time with ``load``, ``store`` and arithmetic. LLVM maps these to the processor's own vectors.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from netlab._basics.arrays import Floats
from netlab._basics.compiled import inline

LANES = 8

_FLOAT = ir.FloatType()
_INT = ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)
_INT_VECTOR = ir.VectorType(_INT, LANES)
_CACHE_LINE = 64
_LN_2 = math.log(2)
_LOG2_E = math.log2(math.e)


def blank(rows: int, columns: int) -> Floats:
    """Zeros, wide enough for whole blocks, and placed so that no block spans two cache lines."""
    width = math.ceil(columns / LANES) * LANES
    memory = np.zeros(rows * width + _CACHE_LINE, np.float32)
    skip = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[skip : skip + rows * width].reshape(rows, width)


def padded(values: Floats, padding: float = 0.0) -> Floats:
    """A copy of the rows in the form that ``blank`` gives."""
    rows = blank(*values.shape)
    rows[:, : values.shape[1]] = values
    if padding:
        rows[:, values.shape[1] :] = padding
    return rows


class _Block(types.Type):
    """numba's type for ``LANES`` float32 values in a register."""

    def __init__(self) -> None:
        super().__init__("netlab.Block")


_BLOCK = _Block()


@register_model(_Block)
class _BlockModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _call(builder: Any, name: str, result: Any, *values: Any, flags: tuple[str, ...] = ()) -> Any:
    """Emit a call to one of LLVM's built-in functions."""
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, values, fastmath=flags)


def _blocks(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """The arguments as vectors, each number repeated in every lane."""
    blocks = []
    for value, kind in zip(values, signature.args, strict=True):
        if kind != _BLOCK:
            number = context.cast(builder, value, kind, types.float32)
            first = builder.insert_element(_VECTOR(None), number, _INT(0))
            value = builder.shuffle_vector(first, first, _INT_VECTOR(None))
        blocks.append(value)
    return blocks


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The address of ``rows[row, column]`` as that of a block. Nothing checks the bounds."""
    rows = context.make_array(signature.args[0])(context, builder, values[0])
    row, column = (context.cast(builder, values[i], signature.args[i], types.intp) for i in (1, 2))
    offset = builder.add(builder.mul(row, builder.extract_value(rows.shape, 1)), column)
    block = ir.VectorType(context.get_value_type(signature.args[0].dtype), LANES)
    return builder.bitcast(builder.gep(rows.data, [offset]), block.as_pointer())


@intrinsic
def load(_: Any, rows: Any, row: Any, column: Any) -> Any:
    """The block ``rows[row, column : column + LANES]``, of float32 or float64."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = builder.load(_address(context, builder, signature, values), align=4)
        return block if block.type == _VECTOR else builder.fptrunc(block, _VECTOR)

    return _BLOCK(rows, row, column), generate


@intrinsic
def store(_: Any, rows: Any, row: Any, column: Any, block: Any) -> Any:
    """Write a block where ``load`` would read it."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, signature, values), align=4)

    return types.void(rows, row, column, block), generate


@intrinsic
def prefetch(_: Any, rows: Any, row: Any, column: Any) -> Any:
    """Start to bring a block into the cache, for a ``load`` that will come soon."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        read, keep, data = _INT(0), _INT(3), _INT(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, read, keep, data)

    return types.void(rows, row, column), generate


def _unary(result: Any, emit: Callable[[Any, Any], Any]) -> Any:
    """A function of one block, or of a number in every lane, whose code ``emit`` writes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_blocks(context, builder, signature, values))

    return intrinsic(lambda _, block: (result(block), generate))


def _lanewise(name: str) -> Any:
    """LLVM's function of this name, applied to each lane."""
    return _unary(_BLOCK, lambda builder, x: _call(builder, f"llvm.{name}.v8f32", _VECTOR, x))


def _across(name: str, *start: Any) -> Any:
    """LLVM's reduction of this name, from all lanes to one number."""
    reduce = f"llvm.vector.reduce.{name}.v8f32"
    flags = ("reassoc", "nnan", "nsz")
    return _unary(types.float32, lambda b, x: _call(b, reduce, _FLOAT, *start, x, flags=flags))


def _exponent_bits(builder: Any, whole: Any) -> Any:
    """2 to each whole number, made by writing it into the exponent of a float32."""
    biased = builder.add(builder.fptosi(whole, _INT_VECTOR), _INT_VECTOR([127] * LANES))
    return builder.bitcast(builder.shl(biased, _INT_VECTOR([23] * LANES)), _VECTOR)


def _running_sum(builder: Any, block: Any) -> Any:
    for shift in (1, 2, 4):
        earlier = _INT_VECTOR([lane - shift if lane >= shift else LANES for lane in range(LANES)])
        block = builder.fadd(block, builder.shuffle_vector(block, _VECTOR(None), earlier))
    return block


def _count_positive(builder: Any, block: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered(">", block, _VECTOR(None)), ir.IntType(LANES))
    return builder.ctpop(bits)


splat = _unary(_BLOCK, lambda builder, block: block)
absolute = _lanewise("fabs")
sqrt = _lanewise("sqrt")
total = _across("fadd", _FLOAT(0))
largest = _across("fmax")
running_sum = _unary(_BLOCK, _running_sum)
count_positive = _unary(types.uint8, _count_positive)
_nearest_whole = _lanewise("rint")
_power_of_two = _unary(_BLOCK, _exponent_bits)


def _binary(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Let ``function`` take a block on the left, and a block or a number on the right."""

    @type_callable(function)
    def result_type(_: Any) -> Any:
        return lambda left, right: _BLOCK if left == _BLOCK else None

    @lower_builtin(function, _Block, types.Any)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_blocks(context, builder, signature, values))


_binary(operator.add, lambda builder, x, y: builder.fadd(x, y, flags=("contract",)))
_binary(operator.sub, lambda builder, x, y: builder.fsub(x, y, flags=("contract",)))
_binary(operator.mul, lambda builder, x, y: builder.fmul(x, y, flags=("contract",)))
_binary(np.maximum, lambda builder, x, y: builder.select(builder.fcmp_ordered(">", x, y), x, y))


@inline
def exp(block: Any) -> Any:
    """e to each lane, for lanes up to 0: 2 to a whole power, times a series for what is left."""
    power = np.maximum(block * _LOG2_E, -127)  # 2 to the -127 comes out as exactly 0.
    whole = _nearest_whole(power)
    x = (power - whole) * _LN_2
    series = (((((x * (1 / 720) + 1 / 120) * x + 1 / 24) * x + 1 / 6) * x + 1 / 2) * x + 1) * x + 1
    return series * _power_of_two(whole)
