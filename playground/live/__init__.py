"""The live core: from a request to bytes, whatever carries them."""
