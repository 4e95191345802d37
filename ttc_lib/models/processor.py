"""Whether this processor can run the built-in runner."""

import platform


def lacks_avx2() -> bool:
    """The runner is compiled for AVX2, and an x86 processor without it ends it at once."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return False
    import numpy

    simd = numpy.show_config(mode="dicts")["SIMD Extensions"]
    return not {"AVX2", "X86_V3"} & {*simd.get("baseline", ()), *simd.get("found", ())}
