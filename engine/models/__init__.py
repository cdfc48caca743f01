"""The models and how they learn.

`family.py` is the contract, `families.py` the table of families, and each family has a folder.
"""
