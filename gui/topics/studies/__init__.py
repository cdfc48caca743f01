"""The views that fit or compare several models."""

from gui.topic import Topic

TOPIC = Topic()
