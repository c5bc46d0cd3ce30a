"""Containers that arrange the other components."""

import htpy as h
from htpy import Node


def workspace(side: Node, main: Node, below: Node = None, style: str = "") -> Node:
    """Controls in a column beside the plots, or on a narrow screen above and below them."""
    return h.div(class_=["workspace", style])[h.div(".side")[side], main, h.div(".below")[below]]


def fold(summary: str, *children: Node, open: bool = False) -> Node:
    return h.details(open=open)[h.summary[summary], stack(*children)]


def row(*children: Node) -> Node:
    return h.div(".row")[children]


def stack(*children: Node) -> Node:
    return h.div(".stack")[children]
