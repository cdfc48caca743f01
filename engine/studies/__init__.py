"""Studies that fit or compare several models."""
