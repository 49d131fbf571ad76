"""What all lessons share: the frame, controls, charts, figures and terms."""
