"""The declaration of Edges."""

from savage_rules.engine.feature import Feature
from savage_rules.features.edges.modifiers import add_edges

FEATURE = Feature(modifiers=add_edges)
