"""What each family of models adds to the window. `views.py` is the table."""
