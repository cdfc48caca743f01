import os

# Before Qt or numpy is imported: no display is needed, and workers do not fight over the cores.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("BOUNDARY_LAB_TEST_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the tests marked thorough too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[each for each in items if "thorough" in each.keywords])
        items[:] = [each for each in items if "thorough" not in each.keywords]
