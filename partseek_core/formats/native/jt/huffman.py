"""The Huffman codec of JT 8. A packet stores only counts, so ties in the heap must break as in the encoder."""

from typing import NamedTuple

import numpy as np


class _Node(NamedTuple):
    weight: int
    symbol_index: int = -1
    children: tuple[_Node, ...] = ()  # for the bits 0 and 1


def decode_huffman(code_text: bytes, bit_count: int, occurrence_counts: list[int], symbol_count: int) -> list[int]:
    """Return the indices into `occurrence_counts` that the first `bit_count` bits of `code_text` encode."""
    heap: list[_Node] = []
    for index, count in enumerate(occurrence_counts):
        _push_node(heap, _Node(count, index))
    while len(heap) > 1:
        first = _pop_node(heap)
        second = _pop_node(heap)
        _push_node(heap, _Node(first.weight + second.weight, children=(second, first)))
    root = heap[0]
    if not root.children:
        return [0] * symbol_count
    indices = []
    node = root
    for bit in np.unpackbits(np.frombuffer(code_text, np.uint8))[:bit_count].tolist():
        node = node.children[bit]
        if not node.children:
            indices.append(node.symbol_index)
            node = root
    return indices


def _push_node(heap: list[_Node], node: _Node) -> None:
    index = len(heap)
    heap.append(node)
    while index and heap[parent := (index - 1) // 2].weight > node.weight:
        heap[index] = heap[parent]
        index = parent
    heap[index] = node


def _pop_node(heap: list[_Node]) -> _Node:
    top = heap[0]
    last = heap.pop()
    index = 0
    while (child := 2 * index + 1) < len(heap):
        if child + 1 < len(heap) and heap[child].weight > heap[child + 1].weight:
            child += 1
        if last.weight < heap[child].weight:
            break
        heap[index] = heap[child]
        index = child
    if heap:
        heap[index] = last
    return top
