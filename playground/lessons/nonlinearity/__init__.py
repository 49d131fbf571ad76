"""Why a network needs nonlinear units."""
