"""How layers warp space."""
