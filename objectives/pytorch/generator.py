"""An objective as the source of a PyTorch function, which gives what `Objective.loss` gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from objectives import relatives
from objectives.base import Objective
from objectives.entropy import CrossEntropy, Likelihood, NthOrderCrossEntropy, TargetNode
from objectives.errors import InputError
from objectives.formula.interpretation import interpret
from objectives.formula.objective import Formula
from objectives.formula.tree import Call, Node, names
from objectives.heads import check_head
from objectives.margin import FigureOfMerit, Pairwise
from objectives.pytorch.printing import Printer, identifier, number
from objectives.pytorch.stable import Rewriter
from objectives.squared import AdditiveNoise, MeanLogSquare, MeanSquaredError

_IMPORTS = {
    "math": "import math\n",
    "torch": "import torch",
    "F": "import torch.nn.functional as F",
}
_TARGETS = {
    "tanh": "-1 and +1, shape (N, M)",
    "sigmoid": "zeros and ones, shape (N, M)",
    "softmax": "class indices, shape (N,)",
}

# A function defines only the variables that it needs, in the order in which they need each other.
_SIGMOID = {
    "labels": "target.to(logits.dtype)",
    "signs": "2 * labels - 1",
    "margins": "signs * logits",
    "outputs": "torch.tanh(logits / 2)",
    "probs": "torch.sigmoid(logits)",
    "log_probs": "F.logsigmoid(logits)",
    "log_1_minus_probs": "F.logsigmoid(-logits)",
    "p_true": "torch.sigmoid(margins)  # the probability of the right answer",
    "p_wrong": "torch.sigmoid(-margins)  # 1 - p, for the right answer's probability p",
    "log_p_true": "F.logsigmoid(margins)  # ln p, for the right answer's probability p",
    "log_p_wrong": "F.logsigmoid(-margins)",
}
_TANH = _SIGMOID | {"labels": "(1 + signs) / 2", "signs": "target.to(logits.dtype)"}
_SOFTMAX = _SIGMOID | {
    "labels": "F.one_hot(target, logits.shape[-1]).to(logits.dtype)",
    "itself": "torch.eye(logits.shape[-1], dtype=torch.bool, device=logits.device)",
    "log_odds": "logits - logits.unsqueeze(-2).masked_fill(itself, -math.inf).logsumexp(-1)",
    "margins": "signs * log_odds",
    "outputs": "2 * probs - 1",
    "probs": "F.softmax(logits, dim=-1)",
    "log_probs": "F.log_softmax(logits, dim=-1)",
    "log_1_minus_probs": "F.logsigmoid(-log_odds)",
}
_TRUE_CLASS_ALONE = _SOFTMAX | {
    "log_p_true": '-F.cross_entropy(logits, target, reduction="none")  # ln p of the true class',
    "p_true": "log_p_true.exp()",
    "p_wrong": "-torch.expm1(log_p_true)  # 1 - p",
    "log_p_wrong": "log_probs.masked_fill(labels == 1, -math.inf).logsumexp(-1)",
}


@dataclass(frozen=True)
class _Body:
    """`terms` is the loss of each output, or of each pattern, and `steps` lead up to it."""

    terms: str
    steps: Sequence[str] = ()


def source(objective: Objective, head: str = "sigmoid") -> str:
    """The text of a module that defines `loss(logits, target)`, with a result for each pattern."""
    check_head(head)
    if refusal := objective.refusal(head):
        raise InputError(refusal)
    body = _body(objective, head)
    one_term = head == "softmax" and (
        objective.has_one_softmax_term or isinstance(objective, Likelihood)
    )
    factor = ""
    if head == "tanh" and isinstance(objective, Likelihood) and objective.loss_scale != 1:
        factor = f"{number(1 / objective.loss_scale)} * "
    ending = [f"terms = {body.terms}", f"return {factor}terms.sum(-1)"]
    lines = [*body.steps, *([f"return {body.terms}"] if one_term else ending)]

    variables = {"tanh": _TANH, "sigmoid": _SIGMOID, "softmax": _SOFTMAX}[head]
    lines = _with_definitions(lines, _TRUE_CLASS_ALONE if one_term else variables)
    noisy = isinstance(objective, AdditiveNoise)
    settings = {n: v for n, v in objective.settings.items() if not (noisy and n == "seed")}
    lines[:0] = [f"{identifier(name)} = {number(value)}" for name, value in settings.items()]
    imports = [line for module, line in _IMPORTS.items() if module in _words(lines)]
    if isinstance(objective, Formula):
        lines.insert(0, f"# {' '.join(objective.formula.split())}")
    title = "in the paper's form" if head == "tanh" else f"with a {head}"
    docstring = [
        f'"""{objective.name}, {title}.',
        "",
        f"The logits have shape (N, M). The target holds {_TARGETS[head]}.",
        "It gives a loss for each pattern, so train with loss(logits, target).mean().",
        '"""',
    ]
    signature = f"def loss(logits, target{', noise=None' if noisy else ''}):"
    indented = (line and f"    {line}" for line in [*docstring, *lines])
    return "\n".join([*imports, "", "", signature, *indented, ""]).lstrip()


def _words(lines: Sequence[str]) -> list[str]:
    return re.findall(r"\w+", " ".join(line.partition("#")[0] for line in lines))


def _with_definitions(lines: list[str], variables: dict[str, str]) -> list[str]:
    defined: dict[str, str] = {}

    def define(code: Sequence[str]) -> None:
        for word in _words(code):
            if word in variables and word not in defined:
                define([variables[word]])
                defined[word] = f"{word} = {variables[word]}"

    define(lines)
    return [*defined.values(), *lines]


def _body(objective: Objective, head: str) -> _Body:
    match objective:
        case Formula():
            return _typed(objective, head)
        case Likelihood():
            return _likelihood(objective, head)
        case Pairwise():
            return _pairwise(objective)
    return _distance(objective, head)


def _likelihood(objective: Likelihood, head: str) -> _Body:
    binary = 'F.binary_cross_entropy_with_logits(logits, {}, reduction="none")'
    categorical = 'F.cross_entropy(logits, target, reduction="none"{})'
    match objective:
        case TargetNode():
            return _Body(
                "-log_p_true - sum((k < order) * p_wrong**k / k for k in range(1, m))",
                ["order = logits.new_tensor([n, m])  # of the two outputs"],
            )
        case NthOrderCrossEntropy():
            return _Body("-log_p_true - sum(p_wrong**k / k for k in range(1, n))")
        case CrossEntropy():
            return _Body(categorical.format("") if head == "softmax" else binary.format("labels"))
        case relatives.Focal(gamma=gamma) if 0 < gamma < 1:
            # The slope of a root is infinite where 1 - p has rounded to 0.
            return _Body("-torch.exp(gamma * log_p_wrong) * log_p_true")
        case relatives.Focal():
            return _Body("-(p_wrong**gamma) * log_p_true")
        case relatives.PolyOne():
            return _Body("-log_p_true + epsilon * p_wrong")
        case relatives.GeneralisedCrossEntropy():
            return _Body("-torch.expm1(q * log_p_true) / q  # (1 - p**q) / q")
        case relatives.LabelSmoothing() if head == "softmax":
            return _Body(categorical.format(", label_smoothing=epsilon"))
        case relatives.LabelSmoothing():
            steps = ["smoothed = (1 - epsilon) * labels + epsilon / 2"]
            if head == "sigmoid":
                return _Body(binary.format("smoothed"), steps)
            steps.append("best = torch.special.entr(smoothed) + torch.special.entr(1 - smoothed)")
            return _Body(binary.format("smoothed") + " - best", steps)
    raise _unknown(objective)


def _pairwise(objective: Pairwise) -> _Body:
    steps = ["lead = (outputs * labels).sum(-1, keepdim=True) - outputs  # of the true class"]
    match objective:
        case FigureOfMerit():
            steps.append("best = 1 / (1 + math.exp(-2 * beta))  # the score of the largest lead")
            return _Body("(1 - labels) * (best - torch.sigmoid(beta * lead))", steps)
        case relatives.PairwiseHinge():
            return _Body("(1 - labels) * (margin - lead).clamp(min=0)", steps)
    raise _unknown(objective)


def _distance(objective: Objective, head: str) -> _Body:
    paper = head == "tanh"
    pair = "outputs, signs" if paper else "probs, labels"
    match objective:
        case MeanSquaredError():
            return _Body(f'F.mse_loss({pair}, reduction="none")')
        case relatives.Huber():
            delta = "delta" if paper else "delta / 2"
            return _Body(f'F.huber_loss({pair}, reduction="none", delta={delta})')
        case MeanLogSquare():
            return _Body("torch.log1p((signs - outputs) ** 2 / 2)")
        case AdditiveNoise():
            steps = [
                "if noise is None:  # Training draws afresh at each step.",
                "    noise = sigma * torch.randn_like(logits)",
            ]
            if not paper:
                return _Body("(labels + noise / 2 - probs) ** 2", steps)
            steps += ["goal = signs + noise", "best = (goal - goal.clamp(-1, 1)) ** 2"]
            return _Body("(goal - outputs) ** 2 - best", steps)
    raise _unknown(objective)


def _typed(formula: Formula, head: str) -> _Body:
    read = interpret(formula.formula, formula.reading)
    tree = Rewriter(read.roles, formula.settings).stable(read.tree)
    if head != "softmax":
        tree = _with_logits(tree)
    printer, steps = Printer(formula.settings), []
    if set(names(tree)) & {"logits", *_SOFTMAX} == set():
        tree = Call("add", (Call("multiply", (0.0, "logits")), tree))
    # The paper's form is measured from the best value that each target allows.
    best = [float(formula.lowest_sigmoid_loss(np.array([t]))) for t in (1.0, -1.0)]
    if head == "tanh" and not np.allclose(best, 0, rtol=0, atol=1e-15):
        same = best[0] == best[1]
        lowest = number(best[0]) if same else "labels * {} + (1 - labels) * {}"
        steps.append(f"best = {lowest.format(*map(number, best))}  # the lowest that a term can be")
        tree = Call("subtract", (tree, "best"))
    return _Body(printer.code(tree), steps)


def _with_logits(node: Node) -> Node:
    """Under a sigmoid, an output's log-odds are its logit."""
    if isinstance(node, Call):
        return Call(node.operation, tuple(map(_with_logits, node.arguments)))
    return "logits" if node == "log_odds" else node


def _unknown(objective: Objective) -> InputError:
    return InputError(f"{objective.name} has no PyTorch source; the catalog's objectives have")
