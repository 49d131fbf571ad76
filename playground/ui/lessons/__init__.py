"""The lessons' controls and sentences, all in one frame."""
