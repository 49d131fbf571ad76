"""Beyond dense layers: a convolutional network on pictures, and a recurrent one on sequences."""

from playground.ui.lessons.beyond_dense import convolution, recurrence

VIEWS = convolution.VIEWS | recurrence.VIEWS
