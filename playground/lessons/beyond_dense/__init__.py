"""Convolutional and recurrent layers."""
