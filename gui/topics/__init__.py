"""The panels, layers and overlays that serve every model, in a package for each topic."""
