"""Why nonlinearity: what layers of nonlinear units can do, and how many units it takes."""

from playground.lessons.nonlinearity.views import boolean, layers

VIEWS = layers.VIEWS | boolean.VIEWS
