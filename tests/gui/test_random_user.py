import pytest

from tests.gui.random_user import RandomUser


@pytest.mark.parametrize("seed", range(4))
def test_a_random_user_meets_no_fault(drive, tmp_path, monkeypatch, seed):
    user = RandomUser(drive(), seed, tmp_path, monkeypatch)
    try:
        for _ in range(450):
            user.act()
    finally:
        print("The last actions:", *user.recent, sep="\n")
