"""A generated network as a name, so that a link or a command can ask for it again."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from netlab._basics.errors import NetlabError, listing
from netlab.datasets.synthetic import check, generate
from netlab.graph.network import Network

PREFIX = "generated"


class GeneratedNetwork(BaseModel):
    """The arguments of ``synthetic.generate``, named like ``generated:nodes=300,homophily=0.2``."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    nodes: int = 600
    classes: int = 3
    degree: float = 6.0
    homophily: float = 0.8
    signal: float = 0.3
    seed: int = 0

    @classmethod
    def from_name(cls, name: str) -> Self | None:
        """The arguments that a name spells out, or None if it is not that of a generated network."""
        prefix, _, values = name.partition(":")
        if prefix != PREFIX:
            return None
        pairs = [pair.partition("=") for pair in values.split(",") if pair]
        try:
            return cls.model_validate({key: value for key, _, value in pairs})
        except ValidationError:
            raise NetlabError(
                f"{name!r} is no recipe. Give numbers for {listing(cls.model_fields)}."
            ) from None

    @property
    def name(self) -> str:
        values = ",".join(
            f"{key}={value}" for key, value in self.model_dump(exclude_defaults=True).items()
        )
        return f"{PREFIX}:{values}".rstrip(":")

    def checked(self) -> Self:
        """The same arguments, after checking that a network can be made from them."""
        check(**dict(self))
        return self

    def generate(self) -> Network:
        return generate(**dict(self))
