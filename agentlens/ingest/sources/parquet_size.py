"""How much a Parquet file unpacks to. The sizes that it states count a value once, however many rows repeat it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

_ROWS_BY_DICTIONARY = 4096
# Values that are stored as changes to the one before must be unpacked to be measured.
_ROWS_UNPACKED = 16
_LEAST_BYTES_A_VALUE = 4


def unpacked_sizes(source: Any, file: Any) -> Iterator[int]:
    """Parts that add up to about the whole, so that the caller can stop at a limit."""
    columns = [file.schema.column(at) for at in range(file.metadata.num_columns)]
    texts = [column.path for column in columns if column.physical_type == "BYTE_ARRAY"]
    by_dictionary = pq.ParquetFile(source, metadata=file.metadata, read_dictionary=texts)
    for group in range(file.num_row_groups):
        for at, column in enumerate(columns):
            chunk = file.metadata.row_group(group).column(at)
            yield max(chunk.total_uncompressed_size, chunk.num_values * max(column.length, _LEAST_BYTES_A_VALUE))
            if column.physical_type != "BYTE_ARRAY":
                continue
            with suppress(pa.ArrowException, OSError):  # Reading the rows reports damage.
                if "DELTA_BYTE_ARRAY" in chunk.encodings:
                    yield from _sizes(_leaves(file, group, column.path, _ROWS_UNPACKED))
                elif any(encoding.endswith("DICTIONARY") for encoding in chunk.encodings):
                    yield from _sizes(_leaves(by_dictionary, group, column.path, _ROWS_BY_DICTIONARY))


def _sizes(leaves: Iterator[Any]) -> Iterator[int]:
    import pyarrow.compute as pc

    entries = None
    for values in leaves:
        if not pa.types.is_dictionary(values.type):
            yield values.nbytes
            continue
        if entries and len(values.dictionary) > entries:
            return  # The writer gave up on its dictionary here, so the stated size covers the rest.
        entries = len(values.dictionary)
        yield pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0


def _leaves(file: Any, group: int, path: str, rows: int) -> Iterator[Any]:
    for batch in file.iter_batches(rows, [group], [path], use_threads=False):
        for values in batch.columns:
            while values.type.num_fields:
                values = values.field(0) if pa.types.is_struct(values.type) else values.flatten()
            yield values
