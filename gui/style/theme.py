"""The theme: every colour, size and font, so that dark and presentation modes are one switch."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontDatabase, QFontMetricsF, QPen

from engine.base.notation import AS_WRITTEN, Notation

RESOURCES = Path(__file__).resolve().parents[2] / "resources"
_FALLBACK_FONT = "fonts/DejaVuSans.ttf"

Size = Literal["small", "body", "lead", "heading", "large"]
_PIXELS: dict[Size, int] = {"small": 12, "body": 14, "lead": 15, "heading": 17, "large": 21}
_SMALLEST_WHEN_PRESENTING = 13
# Makes the smallest text 24 px on a screen 1080 px high.
PRESENTING_SCALE_PER_PIXEL = 24 / _SMALLEST_WHEN_PRESENTING / 1080


@dataclass(frozen=True)
class Colours:
    """`ink`, `muted`, `validation`, `test` and `wrong` are fit for text on every background."""

    desk: str  # behind the cards
    card: str
    well: str  # sunken or selected areas on a card
    line: str  # borders and grid lines
    faint: str  # low-contrast lines; never text
    ink: str
    muted: str
    validation: str
    test: str
    wrong: str
    focus: str
    classes: tuple[str, ...]
    ramp: tuple[str, ...]  # from low to high values
    pens: tuple[str, ...]  # red, blue, green, orange, yellow and black ink


LIGHT = Colours(
    desk="#f1f3f6",
    card="#ffffff",
    well="#e9edf4",
    line="#d9dee7",
    faint="#97a0b0",
    ink="#1b2230",
    muted="#566074",
    validation="#7a3cc4",
    test="#0a6e66",
    wrong="#c22626",
    focus="#1f66d6",
    classes=(
        *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
        *("#b84a00", "#332288", "#99cc66", "#7c1845", "#111111"),
    ),
    ramp=("#2a4d9b", "#3f93c4", "#8fd0c3", "#f2d66b", "#e8833a", "#b3262e"),
    pens=("#e0162b", "#1446e0", "#08863a", "#f07000", "#f5cc00", "#111111"),
)
DARK = Colours(
    desk="#0e1118",
    card="#181d27",
    well="#293142",
    line="#343d4f",
    faint="#6b768b",
    ink="#eef1f6",
    muted="#aab3c4",
    validation="#c9a2ff",
    test="#5fd6c9",
    wrong="#ff8080",
    focus="#7db1ff",
    classes=(
        *("#2f8fdc", "#e69f00", "#12ad82", "#e08fbc", "#9fdcff"),
        *("#c9540a", "#6a52e8", "#f4ea55", "#b03a68", "#e6e6e6"),
    ),
    ramp=("#4a6fd0", "#3f9fd0", "#8fd0c3", "#f2d66b", "#ee8d45", "#e04a50"),
    pens=("#ff5c66", "#6fa8ff", "#45d97c", "#ff9838", "#ffe14a", "#ffffff"),
)


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    scale: float = 1.0
    presenting: bool = False
    interactive: bool = True  # False in a figure, where views paint no check boxes or grips
    notation: Notation = AS_WRITTEN

    @property
    def colours(self) -> Colours:
        return DARK if self.dark else LIGHT

    def px(self, size: float) -> int:
        """A length at scale 1, in this theme's pixels."""
        return round(size * self.scale)

    def invite(self, text: str) -> str:
        """A hint such as "Drag a bar". It is empty while presenting and in figures."""
        return "" if self.presenting else text

    def font(self, size: Size = "body", strong: bool = False) -> QFont:
        return QFont(_font(self.type_size(size), strong))

    def type_size(self, size: Size = "body") -> int:
        return self.px(max(_PIXELS[size], _SMALLEST_WHEN_PRESENTING if self.presenting else 0))

    def metrics(self, size: Size = "body", strong: bool = False) -> QFontMetricsF:
        return metrics_of(_font(self.type_size(size), strong))

    def pen(
        self,
        colour: str | QColor,
        width: float = 1.0,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> QPen:
        key = colour if isinstance(colour, str) else colour.rgba()
        return QPen(_pen(key, width * self.scale, style))

    def tint(self, colour: str | QColor, strength: float) -> QColor:
        """An opaque colour part of the way from the card's to the given one."""
        return mix(self.colours.card, colour, strength)

    def ramp(self, share: float) -> QColor:
        """The colour of a value, from 0 (lowest) to 1 (highest)."""
        stops = self.colours.ramp
        place = min(max(share, 0.0), 1.0) * (len(stops) - 1)
        index = min(int(place), len(stops) - 2)
        return mix(stops[index], stops[index + 1], place - index)

    def ink_on(self, background: str | QColor) -> QColor:
        """The text colour that reads best on a background."""
        inks = (self.colours.ink, self.colours.card)
        best = max(inks, key=lambda ink: contrast(ink, background))
        if contrast(best, background) < 4.5:
            best = max(("#000000", "#ffffff"), key=lambda ink: contrast(ink, background))
        return QColor(best)


def mix(start: str | QColor, end: str | QColor, share: float) -> QColor:
    pairs = zip(_channels(QColor(start).rgb()), _channels(QColor(end).rgb()), strict=True)
    red, green, blue = (round(low + (high - low) * share) for low, high in pairs)
    return QColor(red, green, blue)


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def contrast(one: str | QColor, other: str | QColor) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted((_luminance(QColor(one).rgb()), _luminance(QColor(other).rgb())))
    return (lighter + 0.05) / (darker + 0.05)


def _channels(rgb: int) -> tuple[int, int, int]:
    return rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255


@lru_cache(maxsize=1024)
def _luminance(rgb: int) -> float:
    channels = (channel / 255 for channel in _channels(rgb))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@lru_cache(maxsize=512)
def _pen(colour: str | int, width: float, style: Qt.PenStyle) -> QPen:
    """Cached, since making a pen is slower than copying one."""
    made = QColor(colour) if isinstance(colour, str) else QColor.fromRgba(colour)
    return QPen(QBrush(made), width, style, Qt.PenCapStyle.FlatCap)


@cache
def _family() -> str:
    for file in sorted((RESOURCES / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    # Inter lacks ∇ and ᵀ, and a system may have no font with them. ziafont includes one.
    if (typesetter := find_spec("ziafont")) and typesetter.origin:
        QFontDatabase.addApplicationFont(str(Path(typesetter.origin).parent / _FALLBACK_FONT))
    return "Inter"


@lru_cache(maxsize=256)
def metrics_of(font: QFont) -> QFontMetricsF:
    return QFontMetricsF(font)


@cache
def _font(pixels: int, strong: bool) -> QFont:
    font = QFont(_family())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    # Unhinted widths are the same on every screen and in every exported figure.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def stage_scale(size: QSize) -> float:
    """Text is as large a share of any screen as 24 px is of 1080, if that is 4:3 or wider."""
    return min(size.height(), size.width() * 3 / 4) * PRESENTING_SCALE_PER_PIXEL
