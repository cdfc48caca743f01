"""Boundary Lab. Its public API is `boundarylab.engine`."""


def _find_the_checkout() -> None:
    """An editable install leaves the code in the checkout, which it puts on `sys.path`."""
    import sys
    from pathlib import Path

    if not (Path(__file__).parent / "engine").is_dir():
        source = Path("resources", "packaging", "boundarylab")
        __path__[:0] = [each for each in sys.path if each and (each / source).is_dir()][:1]


_find_the_checkout()
