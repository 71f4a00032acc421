"""numba intrinsics for the inner loop of a search: a tile of int16 dot products, and a memory prefetch.

numba vectorises each dot product separately and then spends most of its time on horizontal sums. Here each vector lane
accumulates a different dot product, so there are none. The LLVM vector operations compile for any CPU.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

TILE_SIZE = 8  # a tile has this many query vectors and this many stored vectors; its sums fit in the AVX2 registers
LANE_COUNT = 2 * TILE_SIZE  # elements per vector load; a width must be a multiple of it
_INT8_VECTOR = ir.VectorType(ir.IntType(8), LANE_COUNT)
_PAIR_VECTOR = ir.VectorType(ir.IntType(16), LANE_COUNT)
_TERM_VECTOR = ir.VectorType(ir.IntType(32), LANE_COUNT)
_SUM_VECTOR = ir.VectorType(ir.IntType(32), TILE_SIZE)
_PREFETCH_FLAGS = (0, 3, 1)  # of `llvm.prefetch`: read access, highest temporal locality, data cache


def interleave_vectors(vectors: np.ndarray) -> np.ndarray:
    """Return int8 `vectors` (count, width) as int16 blocks (blocks, pairs, TILE_SIZE, 2), padded with zeros.

    A block holds each pair of adjacent elements of `TILE_SIZE` vectors contiguously.
    """
    count, width = vectors.shape
    padded = np.zeros((count + -count % TILE_SIZE, width + -width % LANE_COUNT), np.int16)
    padded[:count, :width] = vectors
    return np.ascontiguousarray(padded.reshape(-1, TILE_SIZE, padded.shape[1] // 2, 2).swapaxes(1, 2))


@intrinsic
def widen_vector(_typing_context: Any, source: Any, source_row: Any, target: Any, target_row: Any) -> Any:
    """Copy `source[source_row]` (int8) to `target[target_row]` (int16), and return its squared norm.

    Both arrays are C-contiguous and have the same width.
    """
    return types.int32(source, types.intp, target, types.intp), _generate_widening


@intrinsic
def compute_product_tile(_typing_context: Any, blocks: Any, block: Any, vectors: Any, start: Any, output: Any) -> Any:
    """Set `output[i, start + j]` to vector i of `blocks[block]` times `vectors[start + j]`, for i, j < TILE_SIZE.

    All arrays are C-contiguous. `blocks` is from `interleave_vectors`, `vectors` is int16 (count, 2 * pairs), and
    `output` is int32 (TILE_SIZE, count).
    """
    return types.void(blocks, types.intp, vectors, types.intp, output), _generate_product_tile


@intrinsic
def compute_maximum(_typing_context: Any, first: Any, second: Any) -> Any:
    """Return the larger of two floats. `max` compiles to a branch, and then to a masked store, which is slow."""

    def generate_call(_context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> ir.Value:
        float_type = arguments[0].type
        function = builder.module.declare_intrinsic(
            "llvm.maxnum", [float_type], ir.FunctionType(float_type, [float_type] * 2)
        )
        return builder.call(function, arguments, fastmath=("nnan", "nsz"))

    return first(first, second), generate_call


@intrinsic
def prefetch_element(_typing_context: Any, array: Any, offset: Any) -> Any:
    """Prefetch the cache line that holds the element at flat index `offset`. An out-of-range `offset` is safe."""
    return types.void(array, types.intp), _generate_prefetch


def _generate_widening(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
    source, target = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in (0, 2))
    _, source_row, _, target_row = arguments
    load_count = builder.udiv(builder.extract_value(source.shape, 1), source_row.type(LANE_COUNT))
    accumulator = cgutils.alloca_once_value(builder, _SUM_VECTOR(None))  # None is the zero vector
    with cgutils.for_range(builder, load_count) as loop:
        pointer = _get_pointer(builder, source, _INT8_VECTOR, source_row, load_count, loop.index)
        values = builder.sext(builder.load(pointer, align=1), _PAIR_VECTOR)
        builder.store(values, _get_pointer(builder, target, _PAIR_VECTOR, target_row, load_count, loop.index), align=2)
        _accumulate_products(builder, accumulator, values, values)
    function_type = ir.FunctionType(cgutils.int32_t, [_SUM_VECTOR])
    sum_lanes = cgutils.get_or_insert_function(builder.module, function_type, f"llvm.vector.reduce.add.v{TILE_SIZE}i32")
    return builder.call(sum_lanes, [builder.load(accumulator)])


def _generate_product_tile(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
    blocks, vectors, output = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in (0, 2, 4))
    _, block, _, start, _ = arguments
    index_type = start.type
    pair_count = builder.extract_value(blocks.shape, 1)

    accumulators = [cgutils.alloca_once_value(builder, _SUM_VECTOR(None)) for _ in range(TILE_SIZE)]
    with cgutils.for_range(builder, pair_count) as loop:
        block_pairs = builder.load(_get_pointer(builder, blocks, _PAIR_VECTOR, block, pair_count, loop.index), align=2)
        for j, accumulator in enumerate(accumulators):
            row = builder.add(start, index_type(j))
            pair = builder.load(_get_pointer(builder, vectors, cgutils.int32_t, row, pair_count, loop.index), align=2)
            lanes = builder.insert_element(_SUM_VECTOR(None), pair, cgutils.int32_t(0))
            repeated_pair = builder.bitcast(_shuffle_lanes(builder, lanes, lanes, [0] * TILE_SIZE), _PAIR_VECTOR)
            _accumulate_products(builder, accumulator, block_pairs, repeated_pair)

    output_width = builder.extract_value(output.shape, 1)
    for i, sums in enumerate(_transpose_tile(builder, [builder.load(accumulator) for accumulator in accumulators])):
        pointer = _get_pointer(builder, output, cgutils.int32_t, index_type(i), output_width, start)
        builder.store(sums, builder.bitcast(pointer, _SUM_VECTOR.as_pointer()), align=4)


def _get_pointer(
    builder: ir.IRBuilder, array: Any, element_type: ir.Type, row: ir.Value, row_length: ir.Value, column: ir.Value
) -> ir.Value:
    """Return the address of an element of `array`, viewed as rows of `row_length` values of `element_type`."""
    offset = builder.add(builder.mul(row, row_length), column)
    return builder.gep(builder.bitcast(array.data, element_type.as_pointer()), [offset])


def _accumulate_products(builder: ir.IRBuilder, accumulator: ir.Value, first: ir.Value, second: ir.Value) -> None:
    """Add to lane i of `accumulator` the products of lanes 2i and 2i + 1 of two int16 vectors."""
    terms = builder.mul(builder.sext(first, _TERM_VECTOR), builder.sext(second, _TERM_VECTOR))
    even, odd = (_shuffle_lanes(builder, terms, terms, range(start, LANE_COUNT, 2)) for start in (0, 1))
    builder.store(builder.add(builder.load(accumulator), builder.add(even, odd)), accumulator)


def _transpose_tile(builder: ir.IRBuilder, rows: list[ir.Value]) -> list[ir.Value]:
    """Transpose `TILE_SIZE` vectors. The pass for each `bit` exchanges that bit of the row and lane indices."""
    for bit in (1, 2, 4):
        for low in (row for row in range(TILE_SIZE) if not row & bit):
            first, second = rows[low], rows[low + bit]
            lanes = [TILE_SIZE + lane - bit if lane & bit else lane for lane in range(TILE_SIZE)]
            rows[low] = _shuffle_lanes(builder, first, second, lanes)
            rows[low + bit] = _shuffle_lanes(builder, first, second, [lane + bit for lane in lanes])
    return rows


def _shuffle_lanes(builder: ir.IRBuilder, first: ir.Value, second: ir.Value, lanes: Sequence[int]) -> ir.Value:
    """Return the given `lanes` of `first` concatenated with `second`."""
    return builder.shuffle_vector(first, second, ir.VectorType(cgutils.int32_t, len(lanes))(list(lanes)))


def _generate_prefetch(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
    array, offset = arguments
    data = context.make_array(signature.args[0])(context, builder, array).data
    address = builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t)
    operands = [address, *map(cgutils.int32_t, _PREFETCH_FLAGS)]
    function_type = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
    builder.call(cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0"), operands)
