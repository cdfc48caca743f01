"""The earlier name of `check_names`, which tests/released imports."""

from gui.teaching.name_check import check_names

vet = check_names
