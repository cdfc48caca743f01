"""Small widgets that know nothing of machine learning."""
