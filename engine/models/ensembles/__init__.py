"""Many trees. Start reading at `forest`, `boosting` or `adaboost`: each holds one algorithm."""
