"""Many features: the slice through them, the features two by two, and which of them matter."""

from gui.topics.features.tool import SliceTool
from gui.topics.topic import Topic

TOPIC = Topic(tools=(SliceTool,))
