"""The fields of a link that say what the page shows of the run."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from playground.experiment.validation import Record

Panel = Literal["data", "training", "network", "result"]
WITH_COMMAS = BeforeValidator(lambda text: text.split(",") if isinstance(text, str) else text)


class View(Record):
    view: Literal["weights", "gradients", "point", "space", "surface"] = "weights"
    layer: int | None = Field(default=None, ge=0)  # of the hidden space; None is the last one
    point: int = Field(default=0, ge=0)
    # The inputs along a slice, from 1. None is the pair that separates best.
    across: int | None = Field(default=None, ge=1)
    up: int | None = Field(default=None, ge=1)
    # With some named, the page is embedded: it has these panels alone, and no menu.
    panels: Annotated[tuple[Panel, ...], WITH_COMMAS, Field(max_length=4)] = ()

    @property
    def pair(self) -> tuple[int, int] | None:
        return (self.across - 1, self.up - 1) if self.across and self.up else None

    def link_fields(self) -> dict[str, str]:
        fields = {
            "view": "" if self.view == "weights" else self.view,
            "layer": str(self.layer) if self.view == "space" and self.layer is not None else "",
            "point": str(self.point) if self.view == "point" else "",
            "across": str(self.across) if self.pair else "",
            "up": str(self.up) if self.pair else "",
            "panels": ",".join(self.panels),
        }
        return {name: text for name, text in fields.items() if text}
