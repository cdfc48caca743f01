"""The letters for a label, an output and a weight. All our own text is written with d, y and w."""

import re
from dataclasses import dataclass

from .sentence import Sentence, Strong

# A hidden neuron's output h must make room for the model's.
_OTHER_LETTERS = {"d": "y", "y": "h", "w": "θ", "h": "a"}
_LONE_LETTER = re.compile(r"(?<![A-Za-z'’])[dywh](?![A-Za-z])")
# In LaTeX, every letter is a symbol unless it is part of a command or of a word.
_LATEX = re.compile(
    r"\\(?:text\w*|mathrm|mathtt|mathsf|operatorname\*?|begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|([dywh])"
)


@dataclass(frozen=True)
class Notation:
    """With `theta`, a label is y, an output h and a weight θ. Never give it a user's text."""

    theta: bool = False

    def text(self, text: str) -> str:
        if not self.theta:
            return text
        return _LONE_LETTER.sub(lambda letter: _OTHER_LETTERS[letter[0]], text)

    def sentence(self, sentence: Sentence) -> Sentence:
        """Strong parts are numbers and names, and stay as they are."""
        return tuple(part if isinstance(part, Strong) else self.text(part) for part in sentence)

    def formula(self, latex: str) -> str:
        def renamed(match: re.Match[str]) -> str:
            return _OTHER_LETTERS[match[1]].replace("θ", r"\theta ") if match[1] else match[0]

        return _LATEX.sub(renamed, latex).replace(" _", "_").strip() if self.theta else latex


AS_WRITTEN = Notation()
