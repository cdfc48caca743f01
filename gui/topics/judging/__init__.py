"""The views of the judging topic."""

from gui.topic import Topic

TOPIC = Topic()
