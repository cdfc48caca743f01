import pytest

from tests.gui.random_user import RandomUser, steady_clock


@pytest.mark.parametrize("seed", range(4))
def test_a_random_user_meets_no_fault(drive, tmp_path, monkeypatch, seed):
    steady_clock(monkeypatch)
    user = RandomUser(drive(), seed, tmp_path)
    try:
        for _ in range(500):
            user.act()
    finally:
        print("The last actions:", *user.recent, sep="\n")
