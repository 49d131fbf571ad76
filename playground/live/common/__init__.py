"""What the playground and Compare share: sessions, documents and frames."""
