"""Questions about the cost, its gradient and the steps of descent."""

from ..draw import Draw
from ..parts import OrderPart
from ..question import Question, Skill

DESCENT = Skill("descent", "Gradient descent by hand", "gradient-descent")


@DESCENT.kind("derive-gradient", "Derive the gradient", "why-cross-entropy")
def derive_gradient(draw: Draw) -> Question:
    j = draw.integer(1, 2)
    lines = [
        r"The loss is $L = -d \ln p - (1 - d) \ln(1 - p)$.",
        r"Its slope is $\frac{\partial L}{\partial p} = \frac{p - d}{p (1 - p)}$.",
        r"Multiply by $\frac{\partial p}{\partial z} = p (1 - p)$, which leaves $p - d$.",
        rf"Multiply by $\frac{{\partial z}}{{\partial w_{j}}} = x_{j}$, to get $(p - d) x_{j}$.",
        rf"Take the mean over the points: $\frac{{1}}{{m}} \sum (p - d) x_{j}$.",
    ]
    return Question(
        r"A [[logistic regression]] has $z = w_0 + w_1 x_1 + w_2 x_2$ and $p = \sigma(z)$. "
        "Its [[cost]] $J$ is the mean [[cross-entropy]]. The label is $d$.",
        [
            OrderPart.shuffled(
                draw,
                rf"Derive $\frac{{\partial J}}{{\partial w_{j}}}$, starting from one point's loss.",
                "Follow the chain from the loss to $p$, from $p$ to $z$, and then to the weight.",
                lines,
            )
        ],
    )
