"""A numba type for SIMD vectors of eight float32, int32 or bool lanes, which LLVM compiles for any CPU.

It serves kernels that the auto-vectoriser cannot handle. Arithmetic, comparisons, `&`, `|`, `min`, `max`, `abs`,
`math.ceil` and `math.sqrt` apply to each lane, and a scalar operand is cast to the lanes' type. The operands of the
five functions must not be NaN. Indices are not checked.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

type Vector = Any  # exists only in compiled code

LANE_COUNT = 8
_LANE_INDICES = np.arange(LANE_COUNT, dtype=np.int32)
_MASK_BITS = (np.arange(2**LANE_COUNT)[:, None] >> _LANE_INDICES) & 1
# For each bit mask: the indices of its set bits, followed by those of its clear bits; and the number of set bits.
_SET_LANES = np.argsort(1 - _MASK_BITS, kind="stable").astype(np.int32)
_SET_LANE_COUNTS = _MASK_BITS.sum(axis=1)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector_type: _VectorType) -> None:
        lane_type = manager.lookup(vector_type.dtype).get_value_type()
        super().__init__(manager, vector_type, ir.VectorType(lane_type, LANE_COUNT))


_FLOATS = _VectorType(types.float32)
_INTEGERS = _VectorType(types.int32)
_MASK = _VectorType(types.boolean)


@intrinsic
def load_vector(_typing_context: Any, array: Any, _start: Any) -> Any:
    """Return the `LANE_COUNT` elements of the C-contiguous `array` from the flat index `start`."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer_type = context.get_value_type(signature.return_type).as_pointer()
        return builder.load(builder.bitcast(builder.gep(data, [arguments[1]]), pointer_type), align=4)

    return (_VectorType(array.dtype)(array, types.intp), generate) if array.layout == "C" else None


@intrinsic
def store_vector(_typing_context: Any, array: Any, _start: Any, value: Any) -> Any:
    """Write `value`, a vector or a scalar, to the elements that `load_vector(array, start)` reads."""

    def generate(context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        vector = _broadcast(context, builder, arguments[2], value, _VectorType(array.dtype))
        builder.store(vector, builder.bitcast(builder.gep(data, [arguments[1]]), vector.type.as_pointer()), align=4)

    return (types.void(array, types.intp, value), generate) if array.layout == "C" else None


@intrinsic
def gather_column(_typing_context: Any, table: Any, _rows: Any, _column: Any) -> Any:
    """Return `table[rows, column]`, for a 2D `table` and a vector of non-negative `rows`."""
    lane_type = types.float32 if isinstance(table.dtype, types.Float) else types.int32

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        array = context.make_array(table)(context, builder, arguments[0])
        result = context.get_value_type(signature.return_type)(None)
        for lane in map(cgutils.int32_t, range(LANE_COUNT)):
            row = builder.zext(builder.extract_element(arguments[1], lane), cgutils.intp_t)
            pointer = cgutils.get_item_pointer(context, builder, table, array, [row, arguments[2]])
            element = context.cast(builder, builder.load(pointer), table.dtype, lane_type)
            result = builder.insert_element(result, element, lane)
        return result

    return _VectorType(lane_type)(table, _INTEGERS, types.intp), generate


@intrinsic
def get_lane(_typing_context: Any, vector: Any, _lane: Any) -> Any:
    """Return the element of `vector` at index `lane`."""
    return vector.dtype(vector, types.intp), lambda _, builder, __, arguments: builder.extract_element(*arguments)


@intrinsic
def select_lanes(_typing_context: Any, _mask: Any, if_true: Any, if_false: Any) -> Any:
    """Return `np.where(mask, if_true, if_false)`. The lanes have the type of `if_true`, a vector or a scalar."""
    vector_type = if_true if isinstance(if_true, _VectorType) else _VectorType(if_true)

    def generate(context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> ir.Value:
        first = _broadcast(context, builder, arguments[1], if_true, vector_type)
        return builder.select(arguments[0], first, _broadcast(context, builder, arguments[2], if_false, vector_type))

    return vector_type(_MASK, if_true, if_false), generate


@intrinsic
def convert_to_floats(_typing_context: Any, _vector: Any) -> Any:
    """Convert an int32 vector to float32."""
    llvm_type = ir.VectorType(ir.FloatType(), LANE_COUNT)
    return _FLOATS(_INTEGERS), lambda _, builder, __, arguments: builder.sitofp(arguments[0], llvm_type)


@intrinsic
def convert_to_integers(_typing_context: Any, _vector: Any) -> Any:
    """Truncate a float32 vector to int32. A lane that is out of range gives an undefined value."""
    llvm_type = ir.VectorType(ir.IntType(32), LANE_COUNT)
    return _INTEGERS(_FLOATS), lambda _, builder, __, arguments: builder.fptosi(arguments[0], llvm_type)


@intrinsic
def pack_mask(_typing_context: Any, _mask: Any) -> Any:
    """Return a bool vector as a uint8, in which bit i is lane i."""
    return types.uint8(_MASK), lambda _, builder, __, arguments: builder.bitcast(arguments[0], ir.IntType(LANE_COUNT))


@numba.njit(forceinline=True)
def get_lane_indices() -> Vector:
    """Return the int32 vector 0, 1, ..., 7."""
    return load_vector(_LANE_INDICES, 0)


@numba.njit(forceinline=True)
def append_set_lanes(indices: np.ndarray, count: int, mask: Vector, first_index: int) -> int:
    """Append `first_index + i` to `indices[:count]` for each lane i that is set in `mask`, and return the new count.

    This does not branch. It may overwrite `LANE_COUNT` elements of the int32 array `indices`.
    """
    bits = pack_mask(mask)
    store_vector(indices, count, load_vector(_SET_LANES, LANE_COUNT * bits) + first_index)
    return count + int(_SET_LANE_COUNTS[bits])


def _broadcast(context: Any, builder: ir.IRBuilder, value: ir.Value, source: Any, target: _VectorType) -> ir.Value:
    if source == target:
        return value
    zeros = context.get_value_type(target)(None)
    vector = builder.insert_element(zeros, context.cast(builder, value, source, target.dtype), cgutils.int32_t(0))
    return builder.shuffle_vector(vector, zeros, ir.VectorType(cgutils.int32_t, LANE_COUNT)(None))


def _register_binary(function: Any, generate: Callable[..., ir.Value], result_type: Any = None) -> None:
    """Implement `function` as `generate(builder, left, right)`. `result_type` defaults to the operands' type."""

    def find_vector_type(left: Any, right: Any) -> Any:
        return next((operand for operand in (left, right) if isinstance(operand, _VectorType)), None)

    def infer_type(left: Any, right: Any) -> Any:
        return (vector_type := find_vector_type(left, right)) and (result_type or vector_type)

    def lower(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        vector_type = find_vector_type(*signature.args)
        operands = zip(arguments, signature.args, strict=True)
        return generate(builder, *(_broadcast(context, builder, *operand, vector_type) for operand in operands))

    type_callable(function)(lambda _context: infer_type)
    for operand_types in ((_VectorType, _VectorType), (_VectorType, types.Number), (types.Number, _VectorType)):
        lower_builtin(function, *operand_types)(lower)


def _register_unary(function: Any, intrinsic_name: str) -> None:
    type_callable(function)(lambda _context: lambda vector: vector if vector == _FLOATS else None)
    lower_builtin(function, _VectorType)(
        lambda _, builder, __, arguments: _call_intrinsic(builder, intrinsic_name, *arguments)
    )


def _is_float(vector: ir.Value) -> bool:
    return isinstance(vector.type.element, ir.FloatType)


def _create_arithmetic(name: str) -> Callable[..., ir.Value]:
    return lambda builder, left, right: getattr(builder, f"f{name}" if _is_float(left) else name)(left, right)


def _create_comparison(symbol: str) -> Callable[..., ir.Value]:
    return lambda builder, left, right: (builder.fcmp_ordered if _is_float(left) else builder.icmp_signed)(
        symbol, left, right
    )


def _create_extremum(name: str) -> Callable[..., ir.Value]:
    return lambda builder, left, right: _call_intrinsic(
        builder, f"{name}num" if _is_float(left) else f"s{name}", left, right
    )


def _call_intrinsic(builder: ir.IRBuilder, name: str, *operands: ir.Value) -> ir.Value:
    vector_type = operands[0].type
    lane_name, flags = ("f32", ("nnan", "nsz")) if _is_float(operands[0]) else ("i32", ())
    function_type = ir.FunctionType(vector_type, [vector_type] * len(operands))
    function = cgutils.get_or_insert_function(builder.module, function_type, f"llvm.{name}.v{LANE_COUNT}{lane_name}")
    return builder.call(function, operands, fastmath=flags)


def _register_operators() -> None:
    for name in ("add", "sub", "mul"):
        _register_binary(getattr(operator, name), _create_arithmetic(name))
    for name, symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "ne": "!="}.items():
        _register_binary(getattr(operator, name), _create_comparison(symbol), _MASK)
    _register_binary(operator.truediv, ir.IRBuilder.fdiv)
    _register_binary(operator.and_, ir.IRBuilder.and_)
    _register_binary(operator.or_, ir.IRBuilder.or_)
    _register_binary(min, _create_extremum("min"))
    _register_binary(max, _create_extremum("max"))
    _register_unary(abs, "fabs")
    _register_unary(math.ceil, "ceil")
    _register_unary(math.sqrt, "sqrt")


_register_operators()
