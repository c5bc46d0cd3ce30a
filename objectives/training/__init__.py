"""A feed-forward network that learns from any objective."""

from objectives.training.classifier import Classifier, train, train_together
from objectives.training.learning import Recipe

__all__ = ["Classifier", "Recipe", "train", "train_together"]
