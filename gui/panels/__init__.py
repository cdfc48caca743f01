"""The frame around every panel: its base class, its slot and the column of slots."""
