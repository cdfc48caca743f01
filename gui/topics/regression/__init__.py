"""The views of the regression topic."""

from gui.topic import Topic

TOPIC = Topic()
