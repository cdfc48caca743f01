"""Questions about Bayes' rule, and the best rule for a known process."""

import numpy as np

from ...models.gaussian import bayes_rule
from ..draw import Draw
from ..parts import NumberPart
from ..question import Question, Skill
from ..writing import added, equals, frac, products, quotient, table, tex

BAYES = Skill("bayes", "Bayes' rule", "three-paths-to-a-classifier")


def second_class(priors: list[float], densities: list[float]) -> float:
    """Its probability, by Bayes' rule."""
    joints = np.log(np.multiply(priors, densities))[:, np.newaxis]
    return float(bayes_rule.posteriors(joints)[1, 0])


@BAYES.kind("bayes-rule", "A positive test")
def positive_test(draw: Draw) -> Question:
    ill = draw.pick((2, 4, 5, 10, 20))
    found = draw.pick((80, 90, 95))
    alarm = draw.pick((5, 10, 20))
    priors, chances = [1 - ill / 100, ill / 100], [alarm / 100, found / 100]
    both, positive = priors[1] * chances[1], float(np.dot(priors, chances))
    evidence = NumberPart(
        "What is the probability that a random person has a positive test?",
        positive,
        [
            "Add two cases: healthy and positive, and ill and positive. "
            "Each is a prior times the probability of a positive test.",
            f"${products(priors, chances)} {equals(positive)}$",
        ],
        [(both, "That counts only the ill people. Healthy people can have a positive test too.")],
        share=True,
    )
    posterior = NumberPart(
        "A person has a positive test. What is the probability that this person is ill?",
        second_class(priors, chances),
        [
            "[[Bayes' rule]]: divide the probability of “ill and positive” by that of “positive”.",
            rf"$P(\text{{ill}} \mid \text{{positive}}) = {quotient(both, positive)}$",
        ],
        [
            (chances[1], r"That is $P(\text{positive} \mid \text{ill})$. We need the opposite."),
            (chances[1] / sum(chances), "That ignores the priors. Most people are healthy."),
        ],
        share=True,
        follows=lambda positive: both / positive,
    )
    return Question(
        f"{ill}% of people have an illness. A test is positive for {found}% of the ill people, "
        f"and for {alarm}% of the healthy people.",
        [evidence, posterior],
    )


@BAYES.kind("bayes-error", "The least possible error")
def bayes_error(draw: Draw) -> Question:
    shares = np.array(draw.shuffled(draw.pick(((2, 3, 5), (1, 4, 5), (1, 3, 6), (2, 4, 4))))) / 10
    p = (
        np.array(draw.shuffled([draw.integer(1, 4), draw.integer(6, 9), draw.pick((1, 2, 7, 9))]))
        / 10
    )
    wrong = np.minimum(p, 1 - p)
    error, prior = float(shares @ wrong), float(shares @ p)
    part = NumberPart(
        "What is the [[Bayes error]], the error of the best possible rule?",
        error,
        [
            "At each $x$, the best rule answers the more probable class. "
            "It is wrong with the probability of the other class.",
            table([r"\text{answer}", *(p > 0.5).astype(int)], [r"P(\text{wrong})", *wrong]),
            f"${products(shares, wrong)} {equals(error)}$",
        ],
        [
            (wrong.mean(), "The values of $x$ are not equally common. Multiply by $P(x)$."),
            (min(prior, 1 - prior), "That rule gives the same answer everywhere. Let it use $x$."),
            (1 - error, "That is the accuracy. Subtract it from 1."),
        ],
        share=True,
    )
    return Question(
        "We know the process behind some data. The feature $x$ has three values, and the label $d$ "
        "is 0 or 1." + table(["x", 1, 2, 3], ["P(x)", *shares], [r"P(d = 1 \mid x)", *p]),
        [part],
    )


@BAYES.kind("naive-bayes", "Naive Bayes", "gaussian-classifiers")
def naive_bayes(draw: Draw) -> Question:
    tenths = draw.pick((2, 3, 4, 6, 7, 8))
    priors = [1 - tenths / 10, tenths / 10]
    first, second = np.reshape(draw.integers(1, 6, 4), (2, 2)) / 10
    p, joints = second_class(priors, (first * second).tolist()), first * second * priors
    factors = [r" \cdot ".join(map(tex, each)) for each in zip(priors, first, second, strict=True)]
    part = NumberPart(
        r"What is the probability $P(B \mid x)$?",
        p,
        [
            "Naive Bayes treats the features as independent. For each class, multiply the prior "
            "by both densities. Then divide by the sum for the two classes.",
            *(f"For {'AB'[k]}: ${factors[k]} {equals(joints[k])}$" for k in (0, 1)),
            rf"$P(B \mid x) = {frac(joints[1], added(joints))} {equals(p)}$",
        ],
        [
            (joints[1], "Divide that by the sum of the products of both classes."),
            (second_class([0.5, 0.5], (first * second).tolist()), "Multiply by the priors too."),
            (second_class(priors, (first + second).tolist()), "Multiply the two densities."),
        ],
        share=True,
    )
    rows = [r"\text{prior}", *priors], [r"p(x_1 \mid k)", *first], [r"p(x_2 \mid k)", *second]
    return Question(
        "A [[naive Bayes]] model has two classes $k$. The table has their priors, and the "
        "[[density]] of each feature at a new point $x$." + table(["k", "A", "B"], *rows),
        [part],
    )
