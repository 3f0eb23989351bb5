"""Parquet, as rows of named fields. A nested `translation`, as Hugging Face has it, gives its own columns."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from qelens.errors import needs_extra
from qelens.files.reading import MAX_WHOLE_FILE, InputFile

with needs_extra("parquet"):
    import pyarrow as pa
    from pyarrow import parquet

_BATCH = 256
_NESTED = "translation"


def parquet_rows(file: InputFile) -> Iterator[tuple[int, dict[str, Any]]]:
    with _opened(file) as table:
        batches = table.iter_batches(_BATCH, use_threads=False)
        nested = _nested_names(table.schema_arrow)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            if nested:
                row |= row.pop(_NESTED) or dict.fromkeys(nested)
            yield number, row


def with_cells(file: InputFile, cells: Iterable[tuple[int, str, str]]) -> bytes:
    """The file written again, with new text at each row number and column."""
    by_column: dict[str, dict[int, str]] = {}
    for number, column, text in cells:
        by_column.setdefault(column, {})[number - 1] = text
    if not by_column:
        return file.content()
    file.refuse_if_too_big()
    with _opened(file) as old:
        table, group = old.read(), old.metadata.row_group(0)
        for column, texts in by_column.items():
            is_nested = column in _nested_names(table.schema)
            index = table.schema.get_field_index(_NESTED if is_nested else column)
            values, field = table.column(index).to_pylist(), table.field(index)
            for row, text in texts.items():
                values[row] = values[row] | {column: text} if is_nested else text
            table = table.set_column(index, field, pa.array(values, field.type))
        compression = group.column(0).compression.replace("UNCOMPRESSED", "NONE")
        parquet.write_table(table, written := io.BytesIO(), group.num_rows, compression=compression)
    return written.getvalue()


def _nested_names(schema: Any) -> list[str]:
    kind = schema.field(_NESTED).type if _NESTED in schema.names else None
    return [field.name for field in kind] if isinstance(kind, pa.StructType) else []


@contextmanager
def _opened(file: InputFile) -> Iterator[Any]:
    with file.open() as stream:
        try:
            table = parquet.ParquetFile(stream)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            if any(group.total_byte_size > MAX_WHOLE_FILE for group in groups):
                raise file.error(
                    "has a row group over the limit of 1 GB, unpacked. Write it in smaller ones."
                )
            yield table
        except (pa.ArrowException, OSError, ValueError, KeyError) as error:
            raise file.error(f"cannot be read as Parquet ({str(error).strip()}). Write it again.") from error
