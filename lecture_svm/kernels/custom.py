"""Kernels made from a user's own function."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture_svm._inputs import as_objects
from lecture_svm._progress import Progress
from lecture_svm.kernels.kernel import Kernel

# What Python, numpy and scipy say when they are given a number in place of a vector.
_NOT_A_VECTOR = re.compile(
    r"numpy\.(float|int|bool)|['\"]float['\"]|scalar|dimension|\b[012]-[dD]\b|unsized"
    r"|subscripts|tuple index|unpack"
)


def _apply(function: Callable[..., Any], *examples: Any) -> Any:
    """Call a user's function on copies, which it may change.

    An example with one feature is a number, unless the function uses it as a vector, as in x[0]
    or x @ z. Any other error is the user's own, and is raised at once.
    """
    if not isinstance(examples[0], np.ndarray):
        return function(*examples)
    if examples[0].shape == (1,):
        try:
            return function(*(example[0] for example in examples))
        except (TypeError, ValueError, IndexError, AttributeError) as error:
            if not _NOT_A_VECTOR.search(str(error)):
                raise
    return function(*map(copy, examples))


def _as_numbers(values: list[Any], ndim: int, complaint: str) -> np.ndarray:
    try:
        numbers = np.array(values)
        if numbers.dtype.kind not in "biufO":
            raise TypeError
        numbers = numbers.astype(float)
        numbers = numbers.reshape(len(values), -1) if ndim == 2 else numbers.reshape(len(values))
    except (TypeError, ValueError):
        raise ValueError(complaint) from None
    if numbers.size == 0 or not np.isfinite(numbers).all():
        raise ValueError(f"{complaint} It returned nothing, NaN or infinity for some example.")
    return numbers


@dataclass(frozen=True, repr=False, init=False)
class _UserKernel(Kernel):
    _function: Callable[..., Any]

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise TypeError(f"{type(self).__name__} needs a function, not {function!r}.")
        object.__setattr__(self, "_function", function)

    def _examples(self, X: Any) -> np.ndarray:
        return as_objects(X)

    def __repr__(self) -> str:
        name = getattr(self._function, "__name__", type(self._function).__name__)
        return f"{type(self).__name__}({name})"


class FeatureKernel(_UserKernel):
    """K(x, z) = psi(x) . psi(z), where `psi` maps one example to its list of features."""

    def __init__(self, psi: Callable[[Any], Any]) -> None:
        super().__init__(psi)

    def _psi(self, X: np.ndarray) -> np.ndarray:
        complaint = "psi must return the same number of finite numbers for every example."
        return _as_numbers([_apply(self._function, x) for x in X], 2, complaint)

    def _gram(self, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        features = self._psi(X if Z is X else np.concatenate([X, Z]))
        return features[: len(X)] @ features[-len(Z) :].T

    def _width(self, X: np.ndarray) -> int:
        return self._psi(X[:1]).shape[1]


class FunctionKernel(_UserKernel):
    """K(x, z) = f(x, z), for examples of any kind. `check_mercer` tests whether it is a kernel."""

    def __init__(self, f: Callable[[Any, Any], Any]) -> None:
        super().__init__(f)

    def _gram(self, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        complaint = "A kernel function must return one finite number for each pair of examples."
        G = np.empty((len(X), len(Z)))
        with Progress(f"Evaluating {self!r}") as progress:
            for i, x in enumerate(X):
                row = [_apply(self._function, x, z) for z in Z]
                G[i] = _as_numbers(row, 1, complaint)
                progress.report("row {:,} of {:,}", i + 1, len(X))
        return G
