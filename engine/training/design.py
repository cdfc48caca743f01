"""A design: the model that the user picked and its settings, apart from any data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ..base.settings import Settings
from ..models.families import family_of
from ..models.family import Family
from ..scoring import DecisionRule

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Design:
    """`settings` are by the family's name. A family with no entry has its defaults.

    The settings of the other families are kept, so that switching back to one loses nothing.
    """

    model: str
    settings: Mapping[str, Settings] = field(default_factory=dict)
    rule: DecisionRule = field(default_factory=DecisionRule)

    @property
    def family(self) -> Family[Any, Any]:
        return family_of(self.model)

    def settings_of(self, family: Family[S, Any]) -> S:
        own = self.settings.get(family.name)
        return own if isinstance(own, family.settings) else family.defaults

    def with_settings(self, family: Family[S, Any], settings: S) -> "Design":
        if settings == self.settings_of(family):
            return self
        return replace(self, settings={**self.settings, family.name: settings})
