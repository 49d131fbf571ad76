"""Beyond dense layers: a convolutional network on pictures, and a recurrent one on sequences."""

from playground.lessons.beyond_dense.views import convolution, recurrence

VIEWS = convolution.VIEWS | recurrence.VIEWS
