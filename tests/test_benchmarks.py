"""The benchmarks need data that the tests lack, but a rename in qelens must not break them unseen."""

import importlib
import pkgutil

import pytest

import benchmarks


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(benchmarks.__path__)])
def test_a_benchmark_finds_what_it_imports(name):
    try:
        assert importlib.import_module(f"benchmarks.{name}").__doc__
    except ModuleNotFoundError as error:
        if error.name.startswith(("qelens", "benchmarks")):
            raise
        pytest.skip(f"its peer {error.name} is not installed")
