"""Turn whatever was passed as x and y into one array of finite numbers, or say what is wrong."""

import math
from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.arrays import Array

Predictors = ArrayLike | Mapping[str, ArrayLike]  # a DataFrame or a dict gives them names
EPS = float(np.finfo(float).eps)


class Name(NamedTuple):
    label: str  # for a table of coefficients
    phrase: str  # for a message
    given: bool = False  # by whoever made the data

    @classmethod
    def of_column(cls, name: object) -> "Name":
        return cls(str(name), f"column {name!r}", given=True)

    def __str__(self) -> str:
        return self.phrase


class Block(NamedTuple):
    """Variables of one type."""

    names: list[Name]
    values: NDArray[Any]  # a row for each


class Variables(NamedTuple):
    """The predictors and then y. Variable j is data[j] + offsets[j]."""

    names: list[Name]
    data: Array  # a fresh copy
    offsets: Array  # zero, except for integers too long for a float
    sizes: Array  # the largest absolute value in each row of data
    precision: Array  # the relative rounding of the type that each variable came in

    def divided_by(self, units: Array) -> "Variables":
        data, offsets, sizes = self.data / units[:, None], self.offsets / units, self.sizes / units
        return self._replace(data=data, offsets=offsets, sizes=sizes)


def variables(x: Predictors, y: ArrayLike) -> Variables:
    predictors, response = _blocks(x, "x"), _blocks(y, "y")
    if (count := len(_names(response))) != 1:
        raise ValueError(f"y must be one column, but it has {count}.")
    n, y_rows = predictors[0].values.shape[1], response[0].values.shape[1]
    if n != y_rows:
        advice = " Put each predictor in a column of x." if len(predictors[0].names) > 1 else ""
        raise ValueError(f"x has {n} rows and y has {y_rows}: they must pair up.{advice}")
    _refuse_other_rows([*x.values(), y] if isinstance(x, Mapping) else [x, y])
    return _gather(predictors + response)


def new_predictors(x: Predictors, fitted: list[Name]) -> Variables:
    """More rows of the predictors that were fitted. Named columns are matched by name."""
    blocks = _blocks([x] if isinstance(x, Real) else x, "x_new")
    names = _names(blocks)
    if len(names) != len(fitted):
        raise ValueError(
            f"The model has {len(fitted)} predictor(s), and x_new has {len(names)} column(s). "
            f"Give a row for each prediction, as in {[list(range(1, len(fitted) + 1))]}."
        )
    if len(names) > 1 and names[0].given and fitted[0].given and names != fitted:
        if set(names) != set(fitted):
            raise ValueError(f"x_new must have the columns {[name.label for name in fitted]}.")
        blocks = [blocks[names.index(name)] for name in fitted]
    return _gather(blocks)


def _names(blocks: list[Block]) -> list[Name]:
    return [name for block in blocks for name in block.names]


def _refuse_other_rows(parts: list[Any]) -> None:
    labelled = [part.index for part in parts if hasattr(part, "iloc")]
    if any(not index.equals(labelled[0]) for index in labelled[1:]):
        raise ValueError(
            "x and y have different row labels, so their rows may not pair up. "
            "Take both from one table, or pass .to_numpy() to pair them by position."
        )


def _gather(blocks: list[Block]) -> Variables:
    names = _names(blocks)
    data, offsets = np.empty((len(names), blocks[0].values.shape[1])), np.zeros(len(names))
    precision, start = offsets + EPS, 0
    for block in blocks:
        stop = start + len(block.names)
        if block.values.dtype.kind == "f":
            data[start:stop] = block.values
            if block.values.itemsize < 8:
                precision[start:stop] = np.finfo(block.values.dtype).eps
        else:
            for j, values in enumerate(block.values, start):
                data[j], offsets[j] = _numbers(names[j], values)
        start = stop
    sizes = np.maximum(data.max(axis=1), -data.min(axis=1))
    if not all(map(math.isfinite, sizes.tolist())):
        j, i = np.argwhere(~np.isfinite(data))[0]
        fault = "missing" if np.isnan(data[j, i]) else "infinite"
        raise ValueError(f"{names[j]} is {fault} in {_row(i)}. Mend that row or leave it out.")
    return Variables(names, data, offsets, sizes, precision)


def _blocks(data: Any, role: str) -> list[Block]:
    is_a_table = hasattr(data, "columns") and data.size
    if not (is_a_table or (isinstance(data, Mapping) and data)):
        return [_block(data, role)]
    blocks = [  # each column has its own type
        Block([Name.of_column(name)], _block(column, f"column {name!r}").values)
        for name, column in data.items()
    ]
    if {block.values.shape for block in blocks} != {(1, blocks[0].values.shape[1])}:
        raise ValueError(f"The entries of {role} must be single columns, all of one length.")
    return blocks


def _block(data: Any, role: str) -> Block:
    if np.ma.is_masked(data):
        data = np.where(data.mask, np.nan, data.data)
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(f"The rows of {role} are not all the same length.") from None
    if array.ndim not in (1, 2):
        found = f"has {array.ndim} dimensions" if array.ndim else f"is one {type(data).__name__}"
        raise ValueError(f"{role} must be a list or a table of numbers, but it {found}.")
    if not array.size:
        raise ValueError(f"{role} is empty.")
    if array.dtype.kind in "US":  # one word in a list makes NumPy turn every number into text
        array = np.asarray(data, dtype=object)
    values = array.reshape(len(array), -1).T
    if len(values) > 1:
        places = range(1, len(values) + 1)
        return Block([Name(f"x{j}", f"column {j} of {role}") for j in places], values)
    name = getattr(data, "name", None)
    return Block([Name(role, role) if name is None else Name.of_column(name)], values)


def _numbers(name: Name, values: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """Values that convert to floats, and the offset that was taken out of them."""
    if values.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or times. Convert them to a number, such as days.")
    if values.dtype.kind not in "biu":
        values = values.astype(object)
        for i, value in enumerate(values):
            if value is None or type(value).__name__ == "NAType":
                values[i] = np.nan
            elif not isinstance(value, Real | Decimal | np.bool_):
                raise ValueError(f"{name} has {value!r} in {_row(i)}, which is not a real number.")
    if values.dtype.kind in "iu" or all(isinstance(value, Integral) for value in values):
        low, high = int(values.min()), int(values.max())
        nearest_zero = min(abs(low), abs(high))
        too_long_for_a_float, close_together = nearest_zero > 2**52, high - low < nearest_zero
        if too_long_for_a_float and close_together:  # such as timestamps in nanoseconds
            offset = int(float(low))  # which a float holds exactly
            return (values - low).astype(float) + (low - offset), offset
    return values, 0


def _row(index: int) -> str:
    return f"row {index + 1} (position {index}, counting from 0)"
