"""What each lesson computes, on the engine. Nothing here draws."""
