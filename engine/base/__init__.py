"""Settings, sentences, errors, arrays and long work: what every other package uses."""
