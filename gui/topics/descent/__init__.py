"""The views of the descent topic."""

from gui.topic import Topic

TOPIC = Topic()
