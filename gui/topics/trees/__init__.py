"""The views of the trees topic."""

from gui.topic import Topic

TOPIC = Topic()
